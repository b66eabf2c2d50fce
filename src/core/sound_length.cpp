#include "core/sound_length.hpp"

#include <algorithm>

namespace diorama::core {
namespace {

std::optional<Time> time_of(std::uint64_t units, std::uint32_t units_per_second) {
    if (units_per_second == 0 || units > UINT32_MAX) {
        return std::nullopt;
    }
    return Time{std::chrono::seconds{units}} / units_per_second;
}

std::optional<Time> wav_length(ByteReader reader) {
    reader.take(12); // "RIFF", a size and "WAVE".
    std::uint32_t bytes_per_second = 0;
    while (reader.remaining() > 0) {
        const Tag name = reader.read<Tag>();
        const std::size_t stated = reader.read<std::uint32_t>();
        ByteReader chunk = reader.section(std::min(stated, reader.remaining()));
        if (name == tag("data")) {
            return time_of(chunk.remaining(), bytes_per_second);
        }
        if (name == tag("fmt ")) {
            chunk.take(8); // The encoding, the channels and the rate.
            bytes_per_second = chunk.read<std::uint32_t>();
        }
        reader.take(stated % 2);
    }
    return std::nullopt;
}

/// The last page says how many frames have been decoded by its end.
std::optional<Time> vorbis_length(ByteView file) {
    using namespace std::string_view_literals;
    const std::size_t header = as_text(file).find("\1vorbis");
    const std::size_t page = as_text(file).rfind("OggS\0"sv);
    if (header == std::string_view::npos || page == std::string_view::npos) {
        return std::nullopt;
    }
    ByteReader first{file.subspan(header)};
    first.take(12); // The mark, the version and the channels.
    ByteReader last{file.subspan(page)};
    last.take(6); // The mark, the version and the flags.
    const auto frames = last.read<std::uint64_t>();
    return last.failed() ? std::nullopt : time_of(frames, first.read<std::uint32_t>());
}

} // namespace

std::optional<Time> stated_length(ByteView file) {
    const ByteReader reader{file};
    if (reader.peek<Tag>() == tag("RIFF")) {
        return wav_length(reader);
    }
    return reader.peek<Tag>() == tag("OggS") ? vorbis_length(file) : std::nullopt;
}

} // namespace diorama::core
