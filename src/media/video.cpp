// MP4 and WebM, with sound, through ffmpeg.
#include "core/try.hpp"
#include "media/ffmpeg.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

namespace diorama::media {
namespace {

constexpr std::string_view to_bt709 = "scale=out_color_matrix=bt709:flags=bicubic+accurate_rnd";
constexpr std::string_view bt709_tags =
    "-colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 -color_range tv";

std::string mp4_options(const ClipOptions& options) {
    return fmt::format("-vf {}{} -pix_fmt yuv420p {} "
                       "-c:v libx264 -preset veryfast -crf 18 -c:a aac -b:a 160k "
                       "-movflags +faststart -f mp4",
                       options.transparent ? "premultiply=inplace=1," : "", to_bt709, bt709_tags);
}

std::string webm_options(const ClipOptions& options) {
    // Taken in pairs, the colours of an odd row would be read past its end.
    return fmt::format("-vf {}{} -pix_fmt {} {} -c:v libvpx-vp9 -deadline realtime -cpu-used 6 "
                       "-auto-alt-ref 0 -crf 20 -b:v 0 -c:a libopus -b:a 128k -f webm",
                       to_bt709, options.width % 2 == 1 ? "+full_chroma_inp" : "",
                       options.transparent ? "yuva420p" : "yuv420p", bt709_tags);
}

std::uint64_t big_endian(core::ByteView bytes) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : bytes) {
        value = value << 8 | byte;
    }
    return value;
}

/// Whether its boxes fill it, and hold both the pictures and their index.
bool is_whole_mp4(const Spool& clip) {
    bool has_index = false;
    bool has_data = false;
    for (std::uint64_t at = 0; at < clip.size();) {
        const core::Bytes header = clip.read(at, 16);
        core::ByteReader reader{header};
        std::uint64_t size = big_endian(reader.take(4));
        const auto type = reader.read<core::Tag>();
        size = size == 1 ? big_endian(reader.take(8)) : size;
        if (reader.failed() || size < 8 || size > clip.size() - at) {
            return false;
        }
        has_index = has_index || type == core::tag("moov");
        has_data = has_data || type == core::tag("mdat");
        at += size;
    }
    return has_index && has_data;
}

/// Whether its header and its segment fill it. The segment's size is the last thing written.
bool is_whole_webm(const Spool& clip) {
    constexpr std::uint64_t header_id = 0x1A45DFA3;
    constexpr std::uint64_t segment_id = 0x18538067;
    std::uint64_t at = 0;
    for (const std::uint64_t id : {header_id, segment_id}) {
        const core::Bytes header = clip.read(at, 12);
        core::ByteReader reader{header};
        const bool matches = big_endian(reader.take(4)) == id;
        // The leading zeros of a size count its further bytes.
        const int length = std::min(std::countl_zero(reader.peek<std::uint8_t>()) + 1, 8);
        const std::uint64_t size =
            big_endian(reader.take(length)) & ((std::uint64_t{1} << (7 * length)) - 1);
        if (!matches || reader.failed()) {
            return false;
        }
        at += reader.offset() + size;
    }
    return at == clip.size();
}

/// Repeats the last column and the last row to fill the larger size.
core::Bytes extended(const Image& frame, int width, int height) {
    constexpr std::size_t pixel_size = 4;
    const std::size_t row_size = frame.width * pixel_size;
    core::ByteWriter pixels;
    for (int y = 0; y < height; ++y) {
        const core::ByteView row =
            std::span{frame.pixels}.subspan(std::min(y, frame.height - 1) * row_size, row_size);
        pixels.write_bytes(row);
        pixels.write_bytes(row.last(width > frame.width ? pixel_size : 0));
    }
    return pixels.finish();
}

class VideoEncoder final : public Encoder {
public:
    VideoEncoder(output::PendingFile& file, Medium medium, const ClipOptions& options)
        : file_{file}, is_mp4_{medium == Medium::mp4}, options_{options}, ffmpeg_{file} {
        // The H.264 that every player knows has a colour for each two pixels by two.
        options_.width += is_mp4_ ? options.width % 2 : 0;
        options_.height += is_mp4_ ? options.height % 2 : 0;
    }

    Result<> start() {
        const std::string words = is_mp4_ ? mp4_options(options_) : webm_options(options_);
        if (options_.sound == nullptr || options_.sound->samples.size() < 2) {
            return ffmpeg_.start(options_, words);
        }
        const std::vector<float>& samples = options_.sound->samples;
        const core::ByteView bytes{reinterpret_cast<const std::uint8_t*>(samples.data()),
                                   samples.size() / 2 * 2 * sizeof(float)};
        std::error_code cause = track_.open(file_);
        if (cause = cause ? cause : track_.append(bytes); cause) {
            return output::write_error(file_.path(), cause);
        }
        return ffmpeg_.start(options_, words, &track_,
                             fmt::format("-f f32le -ar {} -ac 2", options_.sound->sample_rate));
    }

    Result<> add(const Image& frame, double /*start*/) override {
        return frame.width == options_.width && frame.height == options_.height
                   ? ffmpeg_.feed(frame.pixels)
                   : ffmpeg_.feed(extended(frame, options_.width, options_.height));
    }

    Result<> finish(double /*duration*/) override {
        DIORAMA_TRY(ffmpeg_.finish());
        const Spool& clip = ffmpeg_.output();
        if (!(is_mp4_ ? is_whole_mp4(clip) : is_whole_webm(clip))) {
            return ffmpeg_.cut_short();
        }
        const Result<> copied = clip.copy_to(file_, 0, clip.size());
        return copied ? file_.commit() : copied;
    }

private:
    output::PendingFile& file_;
    bool is_mp4_;
    ClipOptions options_; ///< With the size that is encoded.
    Spool track_;         ///< It must outlive ffmpeg, which on Windows opens it by its name.
    Ffmpeg ffmpeg_;
};

} // namespace

Result<std::unique_ptr<Encoder>> video_encoder(output::PendingFile& file, Medium medium,
                                               const ClipOptions& options) {
    auto encoder = std::make_unique<VideoEncoder>(file, medium, options);
    DIORAMA_TRY(encoder->start());
    return encoder;
}

} // namespace diorama::media
