// The fields that a map's binary files share.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <algorithm>

namespace diorama::warcraft::w3x {

/// Four characters. Unlike paths, ids mind their case.
inline std::string read_id(core::ByteReader& reader) {
    return std::string{core::as_text(reader.take(4))};
}

/// Up to a NUL.
inline std::string read_text(core::ByteReader& reader) {
    std::string text;
    while (const char letter = reader.read<char>()) {
        text += letter;
    }
    return text;
}

/// A count, and that many entries of this size.
inline void skip_list(core::ByteReader& reader, std::size_t entry_size) {
    reader.take(std::min<std::size_t>(reader.read<std::uint32_t>(), reader.remaining()) *
                entry_size);
}

/// For a file without which the map can still be drawn.
inline Diagnostic cut_short(std::string_view file, const core::ByteReader& reader) {
    return core::warning("map-file-unreadable", {file, reader.offset()},
                         "it is cut off or damaged here, and the rest is not read");
}

} // namespace diorama::warcraft::w3x
