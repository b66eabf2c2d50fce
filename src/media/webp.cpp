// Animated WebP, through libwebp. Every frame is encoded whole: libwebp's animation encoder keeps
// the pixels that changed only a little, which leaves trails behind a fading glow.
// The container is written here, since libwebp's own writer holds all the frames in memory.
#include "core/diagnostics.hpp"

#include "core/paths.hpp"
#include "media/encoder.hpp"
#include "media/spool.hpp"

#include <fmt/core.h>
#include <webp/encode.h>

#include <algorithm>
#include <cmath>

namespace diorama::media {
namespace {

/// Browsers stretch a frame of 10 ms or less to 100 ms, so faster clips drop frames.
constexpr long shortest_frame_ms = 11;

WebPConfig lossy_config(bool transparent) {
    WebPConfig config{};
    WebPConfigInit(&config);
    config.quality = 92;
    config.method = transparent ? 0 : 1; // Alpha is lossless, and slow at any higher method.
    config.segments = 1; // One quantiser for all, so that faint areas get no coarser one.
    config.sns_strength = 0;
    return config;
}

int append_to_bytes(const std::uint8_t* data, std::size_t size, const WebPPicture* picture) {
    static_cast<core::ByteWriter*>(picture->custom_ptr)->write_bytes({data, size});
    return 1;
}

std::optional<core::Bytes> encode(const Image& frame, bool transparent) {
    const WebPConfig config = lossy_config(transparent);
    core::ByteWriter writer;
    WebPPicture picture{};
    WebPPictureInit(&picture);
    picture.width = frame.width;
    picture.height = frame.height;
    picture.writer = append_to_bytes;
    picture.custom_ptr = &writer;
    const auto import = transparent ? WebPPictureImportRGBA : WebPPictureImportRGBX;
    const bool encoded = import(&picture, frame.pixels.data(), frame.width * 4) != 0 &&
                         WebPEncode(&config, &picture) != 0;
    WebPPictureFree(&picture);
    return encoded ? std::optional{writer.finish()} : std::nullopt;
}

void write_24_bits(core::ByteWriter& writer, long value) {
    for (int shift = 0; shift < 24; shift += 8) {
        writer.write(static_cast<std::uint8_t>(value >> shift));
    }
}

void write_chunk_header(core::ByteWriter& writer, std::string_view tag, std::uint64_t size) {
    writer.write(core::tag(tag));
    writer.write(static_cast<std::uint32_t>(size));
}

class WebpEncoder final : public Encoder {
public:
    WebpEncoder(output::PendingFile& file, const ClipOptions& options)
        : file_{file}, options_{options} {}

    std::error_code open() { return stills_.open(file_); }

    Result<> add(const Image& frame, double start) override {
        const long start_ms = std::lround(start * 1000);
        if (!frames_.empty() && start_ms - frames_.back().start_ms < shortest_frame_ms) {
            return {};
        }
        const std::optional<core::Bytes> still = encode(frame, options_.transparent);
        if (!still) {
            return file_.failure("libwebp cannot encode a frame");
        }
        // Only a picture with alpha needs the extended format.
        const bool has_alpha = core::as_text(*still).substr(riff_size).starts_with("VP8X");
        const std::uint64_t first = stills_.size();
        frames_.push_back({first + riff_size + (has_alpha ? features_size : 0),
                           first + still->size(), start_ms, has_alpha});
        const std::error_code cause = stills_.append(*still);
        return cause ? output::write_error(file_.path(), cause) : Result<>{};
    }

    Result<> finish(double duration) override {
        const long end_ms = std::lround(duration * 1000);
        if (frames_.size() > 1 && end_ms - frames_.back().start_ms < shortest_frame_ms) {
            frames_.pop_back();
        }
        const Result<> written = frames_.size() == 1 ? stills_.copy_to(file_, 0, frames_[0].end)
                                                     : write_animation(end_ms);
        return written ? file_.commit() : written;
    }

private:
    /// Each of these includes its chunk's header.
    static constexpr std::size_t riff_size = 12;
    static constexpr std::size_t features_size = 18;
    static constexpr std::size_t looping_size = 14;
    static constexpr std::size_t frame_header_size = 24;
    static constexpr std::size_t chunk_header_size = 8;

    /// Its chunks lie in `stills_`, from `first` up to `end`.
    struct Frame {
        std::uint64_t first;
        std::uint64_t end;
        long start_ms;
        bool has_alpha;

        std::uint64_t size() const { return frame_header_size + end - first; }
    };

    void write_sides(core::ByteWriter& writer) const {
        write_24_bits(writer, options_.width - 1);
        write_24_bits(writer, options_.height - 1);
    }

    core::Bytes file_header(std::uint64_t file_size) const {
        constexpr std::uint32_t animated = 0x02;
        constexpr std::uint32_t with_alpha = 0x10;
        core::ByteWriter header;
        write_chunk_header(header, "RIFF", file_size - chunk_header_size);
        header.write(core::tag("WEBP"));
        write_chunk_header(header, "VP8X", features_size - chunk_header_size);
        header.write(animated | (std::ranges::any_of(frames_, &Frame::has_alpha) ? with_alpha : 0));
        write_sides(header);
        write_chunk_header(header, "ANIM", looping_size - chunk_header_size);
        header.write(std::uint32_t{0}); // The background.
        header.write(std::uint16_t{0}); // It loops without end.
        return header.finish();
    }

    core::Bytes frame_header(const Frame& frame, long end_ms) const {
        constexpr std::uint8_t no_blending = 0x02;
        core::ByteWriter header;
        write_chunk_header(header, "ANMF", frame.size() - chunk_header_size);
        write_24_bits(header, 0); // Its left and its top.
        write_24_bits(header, 0);
        write_sides(header);
        write_24_bits(header, end_ms - frame.start_ms);
        header.write(no_blending);
        return header.finish();
    }

    Result<> write_animation(long end_ms) {
        std::uint64_t size = riff_size + features_size + looping_size;
        for (const Frame& frame : frames_) {
            size += frame.size();
        }
        if (size > UINT32_MAX) {
            return file_.failure("a WebP has at most 4 GiB");
        }
        file_.append(file_header(size));
        Result<> written;
        for (std::size_t i = 0; i < frames_.size() && written; ++i) {
            file_.append(frame_header(frames_[i],
                                      i + 1 < frames_.size() ? frames_[i + 1].start_ms : end_ms));
            written = stills_.copy_to(file_, frames_[i].first, frames_[i].end);
        }
        return written;
    }

    output::PendingFile& file_;
    ClipOptions options_;
    Spool stills_; ///< Each frame as a file of its own.
    std::vector<Frame> frames_;
};

} // namespace

Result<std::unique_ptr<Encoder>> webp_encoder(output::PendingFile& file,
                                              const ClipOptions& options) {
    if (std::max(options.width, options.height) > WEBP_MAX_DIMENSION) {
        return core::caller_error(
            "output-invalid", core::text_of(file.path()),
            fmt::format("a WebP has at most {} pixels a side", WEBP_MAX_DIMENSION));
    }
    auto encoder = std::make_unique<WebpEncoder>(file, options);
    if (const std::error_code cause = encoder->open()) {
        return output::write_error(file.path(), cause);
    }
    return encoder;
}

} // namespace diorama::media
