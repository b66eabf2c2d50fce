// MP3, through libmpg123. libsndfile would use it too, but lets it print its complaints.
#include "audio/decoder.hpp"

#include <mpg123.h>

#include <algorithm>

namespace diorama::audio {
namespace {

class Mp3Decoder final : public Decoder {
public:
    explicit Mp3Decoder(core::ByteView stream) : stream_{stream} {
        mpg123_handle* mp3 = handle_.get();
        mpg123_param(mp3, MPG123_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
        mpg123_replace_reader_handle(
            mp3,
            [](void* from, void* to, std::size_t count) -> ssize_t {
                return MemoryStream::read(to, static_cast<std::int64_t>(count), from);
            },
            [](void* from, off_t offset, int whence) -> off_t {
                return MemoryStream::seek(offset, whence, from);
            },
            nullptr);
        long stated_rate = 0;
        if (mpg123_open_handle(mp3, &stream_) == MPG123_OK &&
            mpg123_getformat(mp3, &stated_rate, &channels, nullptr) == MPG123_OK) {
            rate = static_cast<int>(stated_rate);
            // A stream that changes its format on the way is converted to the first.
            mpg123_format_none(mp3);
            mpg123_format(mp3, stated_rate, channels, MPG123_ENC_FLOAT_32);
            mpg123_param(mp3, MPG123_ADD_FLAGS, MPG123_AUTO_RESAMPLE, 0);
        }
    }

    std::span<float> next(std::span<float> values) override {
        std::size_t bytes = 0;
        int status = MPG123_NEW_FORMAT;
        while (status == MPG123_NEW_FORMAT && bytes == 0) {
            status = mpg123_read(handle_.get(), values.data(), values.size_bytes(), &bytes);
        }
        // Tags and padding may follow the last frame, so only a loss of more than those counts.
        constexpr std::int64_t longest_trailer = 4096;
        const std::int64_t unread = MemoryStream::size(&stream_) - MemoryStream::tell(&stream_);
        damaged |= status == MPG123_ERR && unread > longest_trailer;
        return values.first(bytes / sizeof(float));
    }

    std::int64_t frame_count() override {
        mpg123_scan(handle_.get());
        return mpg123_length(handle_.get());
    }

private:
    MemoryStream stream_;
    std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr),
                                                                     mpg123_delete};
};

core::ByteView mpeg_stream_in_wav(core::ByteView file) {
    constexpr std::uint16_t layer_3_format = 0x55;
    core::ByteReader reader{file};
    reader.take(12); // "RIFF", the size and "WAVE".
    bool is_mpeg = false;
    while (reader.remaining() >= 8) {
        const auto tag = reader.read<core::Tag>();
        const std::size_t stated = reader.read<std::uint32_t>();
        const core::ByteView chunk = reader.take(std::min(stated, reader.remaining()));
        reader.take(std::min(stated % 2, reader.remaining()));
        if (tag == core::tag("fmt ")) {
            is_mpeg = core::ByteReader{chunk}.read<std::uint16_t>() == layer_3_format;
        } else if (tag == core::tag("data") && is_mpeg && !chunk.empty()) {
            return chunk;
        }
    }
    return is_mpeg ? file : core::ByteView{};
}

} // namespace

core::ByteView mpeg_stream_in(core::ByteView file) {
    if (core::as_text(file).starts_with("RIFF")) {
        return mpeg_stream_in_wav(file);
    }
    const bool has_frame_sync = file.size() >= 2 && file[0] == 0xFF && file[1] >= 0xE0;
    return has_frame_sync ? file : core::ByteView{};
}

std::unique_ptr<Decoder> mp3_decoder(core::ByteView stream) {
    return std::make_unique<Mp3Decoder>(stream);
}

} // namespace diorama::audio
