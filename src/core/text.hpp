// Text from files: encodings, case and numbers. Nothing here depends on the locale.
#pragma once

#include "core/bytes.hpp"

#include <charconv>
#include <concepts>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::core {

/// The text itself when it is UTF-8; otherwise it is read as Windows-1252.
std::string to_utf8(std::string_view text);

/// UTF-8 with control characters replaced, so that a name in a file cannot drive a terminal.
std::string printable(std::string_view text);

/// The text of a file, without its byte order mark and with every line ending in '\n'. UTF-16
/// becomes UTF-8; other bytes stay as they are, since they may name files in any code page.
std::string decode_text(ByteView bytes);

/// These four know ASCII letters only.
std::string lower_case(std::string_view text);
std::string upper_case(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
bool starts_ignoring_case(std::string_view text, std::string_view prefix);

/// Quoted where the system's shells need it. A leading '-' is taken for that of a path, and gets
/// "./".
std::string shell_word(std::string_view text);

std::string_view trim(std::string_view text);

/// The trimmed pieces between any of `separators`, without the empty ones.
std::vector<std::string_view> split(std::string_view text, std::string_view separators);

/// Reads finite numbers from the start of the text for as long as there are any, as C's scanf does.
/// The rest of `numbers` is left as it is.
void read_floats(std::string_view text, std::span<float> numbers);

/// `std::from_chars` for integers, and the same for floating point, which not every standard
/// library has. A number that is too large is out of range, and one that is too small is zero.
std::from_chars_result from_chars(const char* first, const char* last, float& value);
std::from_chars_result from_chars(const char* first, const char* last, double& value,
                                  bool with_exponent = true);
std::from_chars_result from_chars(const char* first, const char* last, std::integral auto& value) {
    return std::from_chars(first, last, value);
}

/// The number, when the whole text is one and it fits in T.
template <class T>
std::optional<T> parse_number(std::string_view text) {
    if (text.starts_with('+')) {
        text.remove_prefix(1);
    }
    T value{};
    const auto [end, failure] = core::from_chars(text.data(), text.data() + text.size(), value);
    if (failure != std::errc{} || end != text.data() + text.size()) {
        return std::nullopt;
    }
    return value;
}

} // namespace diorama::core
