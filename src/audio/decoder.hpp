// What the decoders of sound files have in common.
#pragma once

#include "core/bytes.hpp"

#include <cstdio>
#include <memory>

namespace diorama::audio {

/// Bytes, read through the callbacks of a C library.
class MemoryStream {
public:
    explicit MemoryStream(core::ByteView bytes) : bytes_{bytes} {}

    static std::int64_t size(void* stream) { return std::ssize(self(stream).bytes_); }
    static std::int64_t tell(void* stream) { return self(stream).position_; }
    static std::int64_t seek(std::int64_t offset, int whence, void* stream);
    static std::int64_t read(void* to, std::int64_t count, void* stream);

private:
    static MemoryStream& self(void* stream) { return *static_cast<MemoryStream*>(stream); }

    core::ByteView bytes_;
    std::int64_t position_ = 0;
};

class Decoder {
public:
    Decoder() = default;
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    virtual ~Decoder() = default;

    /// Fills the start of `values` with whole frames, and returns that part. Empty at the end.
    virtual std::span<float> next(std::span<float> values) = 0;
    /// Negative when it is unknown.
    virtual std::int64_t frame_count() = 0;

    /// Both are zero when the file cannot be opened.
    int rate = 0;
    int channels = 0;
    bool damaged = false; ///< A part of what was read so far had to be left out.
};

/// The MPEG audio in a file, bare or wrapped as a WAV. Empty when it holds none.
core::ByteView mpeg_stream_in(core::ByteView file);
std::unique_ptr<Decoder> mp3_decoder(core::ByteView stream);

} // namespace diorama::audio
