// GIF, through ffmpeg. One palette serves the whole clip, so that nothing flickers, and it is known
// only after the last frame. So the frames wait on the disk, packed, while a first run finds the
// palette, and a second run maps them to it.
#include "core/try.hpp"
#include "media/ffmpeg.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <algorithm>
#include <cmath>

namespace diorama::media {
namespace {

/// Reads a spool from its start, a piece at a time. Past its end there are zeros.
class SpoolReader {
public:
    explicit SpoolReader(const Spool& spool) : spool_{spool} {}

    std::uint64_t offset() const { return offset_; }
    void skip(std::size_t count) { offset_ += count; }

    std::uint8_t byte() {
        constexpr std::size_t piece_size = 1 << 16;
        if (offset_ - piece_start_ >= piece_.size()) {
            piece_start_ = offset_;
            piece_ = spool_.read(offset_, piece_size);
        }
        const std::uint64_t index = offset_++ - piece_start_;
        return piece_.empty() ? 0 : piece_[index];
    }

private:
    const Spool& spool_;
    core::Bytes piece_;
    std::uint64_t piece_start_ = 0;
    std::uint64_t offset_ = 0;
};

enum Block : std::uint8_t {
    extension = 0x21,
    picture = 0x2C,
    trailer = 0x3B,
    graphic_control = 0xF9,
};

/// A frame's delay is a 16-bit count of hundredths of a second.
struct LastDelay {
    std::uint64_t offset = 0;
    long earlier = 0; ///< The sum of those before it.
};

void skip_colour_table(SpoolReader& reader, std::uint8_t flags) {
    constexpr std::uint8_t has_table = 0x80;
    constexpr std::uint8_t size_bits = 0x07;
    if ((flags & has_table) != 0) {
        reader.skip(std::size_t{3} << ((flags & size_bits) + 1));
    }
}

/// None unless the GIF is whole.
std::optional<LastDelay> find_last_delay(const Spool& gif) {
    SpoolReader reader{gif};
    reader.skip(10); // The signature and the size.
    const std::uint8_t screen_flags = reader.byte();
    reader.skip(2);
    skip_colour_table(reader, screen_flags);
    std::optional<LastDelay> last;
    long sum = 0;
    std::uint8_t block = reader.byte();
    for (; block == extension || block == picture; block = reader.byte()) {
        if (block == picture) {
            reader.skip(8); // The position and the size.
            skip_colour_table(reader, reader.byte());
            reader.skip(1); // The size of a code.
        } else if (reader.byte() == graphic_control) {
            reader.skip(2); // The size and the flags.
            last = LastDelay{reader.offset(), sum};
            sum += reader.byte();
            sum += reader.byte() << 8;
            reader.skip(1); // The transparent colour.
        }
        while (const std::uint8_t size = reader.byte()) {
            reader.skip(size);
        }
    }
    return block == trailer ? last : std::nullopt;
}

class GifEncoder final : public Encoder {
public:
    GifEncoder(output::PendingFile& file, const ClipOptions& options)
        : file_{file}, options_{options}, palette_{file} {}

    Result<> start() {
        if (const std::error_code cause = frames_.open(file_)) {
            return output::write_error(file_.path(), cause);
        }
        return palette_.start(
            options_, fmt::format("-vf {},palettegen -pix_fmt bgra -f rawvideo", thinning()));
    }

    Result<> add(const Image& frame, double /*start*/) override {
        const core::Bytes& pixels = frame.pixels;
        packed_.resize(libdeflate_deflate_compress_bound(packer_.get(), pixels.size()));
        packed_sizes_.push_back(libdeflate_deflate_compress(
            packer_.get(), pixels.data(), pixels.size(), packed_.data(), packed_.size()));
        if (const std::error_code cause =
                frames_.append(std::span{packed_}.first(packed_sizes_.back()))) {
            return output::write_error(file_.path(), cause);
        }
        return palette_.feed(pixels);
    }

    Result<> finish(double duration) override {
        Ffmpeg mapping{file_};
        Result<> done = palette_.finish();
        done = done ? start_mapping(mapping) : done;
        done = done ? replay(mapping) : done;
        done = done ? mapping.finish() : done;
        return done ? commit(mapping, duration) : done;
    }

private:
    std::string thinning() const {
        constexpr double fastest_fps = 50; // That browsers play a GIF at.
        return options_.fps > fastest_fps ? fmt::format("fps={}:eof_action=pass", fastest_fps)
                                          : "null";
    }

    Result<> start_mapping(Ffmpeg& mapping) const {
        constexpr std::uint64_t palette_bytes = std::uint64_t{256} * 4;
        const Spool& palette = palette_.output();
        if (palette.size() != palette_bytes) {
            return palette_.cut_short();
        }
        // An ordered dither stays still from frame to frame.
        return mapping.start(
            options_,
            fmt::format("-filter_complex "
                        "[0]{}[a];[a][1]paletteuse=dither=bayer:bayer_scale=4 -loop 0 -f gif",
                        thinning()),
            &palette, "-f rawvideo -pixel_format bgra -video_size 16x16");
    }

    Result<> replay(Ffmpeg& mapping) const {
        const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> unpacker{
            libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
        core::Bytes pixels(std::size_t{4} * options_.width * options_.height);
        std::uint64_t offset = 0;
        for (const std::size_t size : packed_sizes_) {
            const core::Bytes packed = frames_.read(std::exchange(offset, offset + size), size);
            if (libdeflate_deflate_decompress(unpacker.get(), packed.data(), packed.size(),
                                              pixels.data(), pixels.size(),
                                              nullptr) != LIBDEFLATE_SUCCESS) {
                return file_.failure("its temporary file cannot be read back");
            }
            DIORAMA_TRY(mapping.feed(pixels));
        }
        return {};
    }

    /// Changes the last frame's delay so that all add up to `duration`. ffmpeg only repeats the
    /// delay before it, which is not the same when delays alternate, as at 30 fps.
    Result<> commit(const Ffmpeg& mapping, double duration) {
        constexpr long shortest_delay = 2; // Browsers stretch anything shorter.
        constexpr long longest_delay = 0xFFFF;
        const Spool& gif = mapping.output();
        const std::optional<LastDelay> last = find_last_delay(gif);
        if (!last) {
            return mapping.cut_short();
        }
        core::ByteWriter delay;
        delay.write(static_cast<std::uint16_t>(std::clamp(
            std::lround(duration * 100) - last->earlier, shortest_delay, longest_delay)));
        Result<> done = gif.copy_to(file_, 0, last->offset);
        file_.append(delay.finish());
        done = done ? gif.copy_to(file_, last->offset + sizeof(std::uint16_t), gif.size()) : done;
        return done ? file_.commit() : done;
    }

    output::PendingFile& file_;
    ClipOptions options_;
    Ffmpeg palette_;
    Spool frames_;
    std::vector<std::size_t> packed_sizes_;
    core::Bytes packed_;
    std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> packer_{
        libdeflate_alloc_compressor(1), libdeflate_free_compressor};
};

} // namespace

Result<std::unique_ptr<Encoder>> gif_encoder(output::PendingFile& file,
                                             const ClipOptions& options) {
    auto encoder = std::make_unique<GifEncoder>(file, options);
    DIORAMA_TRY(encoder->start());
    return encoder;
}

} // namespace diorama::media
