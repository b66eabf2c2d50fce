// Binary files as strings, put together field by field.
#pragma once

#include "core/bytes.hpp"

namespace diorama::test {

template <core::Plain T>
void pack_into(core::ByteWriter& writer, const T& value) {
    writer.write(value);
}

inline void pack_into(core::ByteWriter& writer, const std::string& bytes) {
    writer.write_bytes(core::as_bytes(bytes));
}

template <class T>
void pack_into(core::ByteWriter& writer, const std::vector<T>& values) {
    for (const T& value : values) {
        pack_into(writer, value);
    }
}

/// Numbers, strings and vectors of either, end to end.
template <class... Values>
std::string pack(const Values&... values) {
    core::ByteWriter writer;
    (pack_into(writer, values), ...);
    return std::string{core::as_text(writer.finish())};
}

template <class... Values>
std::string shorts(Values... values) {
    return pack(static_cast<std::uint16_t>(values)...);
}

template <class... Values>
std::string octets(Values... values) {
    return pack(static_cast<std::uint8_t>(values)...);
}

/// Zeros, with these fields at their offsets.
inline std::string record(std::size_t size,
                          const std::vector<std::pair<int, std::string>>& fields) {
    std::string bytes(size, '\0');
    for (const auto& [offset, field] : fields) {
        bytes.replace(offset, field.size(), field);
    }
    return bytes;
}

inline std::string chunk(const std::string& tag, const std::string& payload) {
    return pack(tag, static_cast<std::uint32_t>(payload.size()), payload);
}

} // namespace diorama::test
