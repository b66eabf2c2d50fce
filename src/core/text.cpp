#include "core/text.hpp"

#include "core/terminal.hpp"

#include <fast_float/fast_float.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace diorama::core {
namespace {

constexpr char32_t replacement_character = 0xFFFD;

/// Windows-1252 differs from Latin-1 from 0x80 to 0x9F.
constexpr std::array<char16_t, 32> windows_1252 = {
    0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
    0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
    0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

bool is_surrogate(char32_t code) {
    return code >= 0xD800 && code <= 0xDFFF;
}

void append_utf8(std::string& text, char32_t code) {
    if (code < 0x80) {
        text += static_cast<char>(code);
        return;
    }
    const int followers = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text += static_cast<char>((0xFF80 >> followers) | (code >> (6 * followers)));
    for (int i = followers - 1; i >= 0; --i) {
        text += static_cast<char>(0x80 | ((code >> (6 * i)) & 0x3F));
    }
}

/// Takes one character off the front. None where the bytes are not UTF-8.
std::optional<char32_t> take_utf8(ByteView& bytes) {
    constexpr std::array<char32_t, 5> smallest = {0, 0, 0x80, 0x800, 0x10000};
    const auto length = static_cast<std::size_t>(std::countl_one(bytes[0]));
    if (length == 1 || length > 4 || length > bytes.size()) {
        return std::nullopt;
    }
    char32_t code = bytes[0] & (0x7F >> length);
    for (std::size_t i = 1; i < length; ++i) {
        if ((bytes[i] & 0xC0) != 0x80) {
            return std::nullopt;
        }
        code = (code << 6) | (bytes[i] & 0x3F);
    }
    if (code < smallest[length] || code > 0x10FFFF || is_surrogate(code)) {
        return std::nullopt;
    }
    bytes = bytes.subspan(std::max<std::size_t>(length, 1));
    return code;
}

bool is_utf8(ByteView bytes) {
    while (!bytes.empty() && take_utf8(bytes)) {
    }
    return bytes.empty();
}

/// The C0 and C1 controls, the separators of lines and paragraphs, and all that has Unicode's
/// property Bidi_Control, which reorders the text around it.
bool is_control(char32_t code) {
    return code < 0x20 || (code >= 0x7F && code <= 0x9F) || code == 0x061C || code == 0x200E ||
           code == 0x200F || (code >= 0x2028 && code <= 0x202E) ||
           (code >= 0x2066 && code <= 0x2069);
}

/// As UTF-8, with `replacement(code)` in the place of each control.
std::string with_controls_as(std::string_view text, const auto& replacement) {
    const std::string utf8 = to_utf8(text);
    std::string shown;
    shown.reserve(utf8.size());
    for (ByteView rest = as_bytes(utf8); !rest.empty();) {
        if (const char32_t code = take_utf8(rest).value_or(0); is_control(code)) {
            shown += replacement(code);
        } else {
            append_utf8(shown, code);
        }
    }
    return shown;
}

std::string from_utf16(ByteView bytes, std::endian order) {
    const std::size_t high = order == std::endian::big ? 0 : 1;
    const auto unit = [&](std::size_t at) -> char32_t {
        return at + 1 < bytes.size() ? (bytes[at + high] << 8) | bytes[at + 1 - high] : 0;
    };
    std::string text;
    for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
        char32_t code = unit(at);
        if ((code & 0xFC00) == 0xD800 && (unit(at + 2) & 0xFC00) == 0xDC00) {
            at += 2;
            code = 0x10000 + ((code & 0x3FF) << 10) + (unit(at) & 0x3FF);
        }
        append_utf8(text, is_surrogate(code) ? replacement_character : code);
    }
    return text;
}

std::string to_single_bytes(ByteView bytes) {
    const std::string_view text = as_text(bytes);
    if (text.starts_with("\xEF\xBB\xBF")) {
        return std::string{text.substr(3)};
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        return from_utf16(bytes.subspan(2),
                          bytes[0] == 0xFE ? std::endian::big : std::endian::little);
    }
    // Without a mark, UTF-16 shows by the zero halves of its first two characters.
    if (bytes.size() >= 4 && (bytes[0] == 0) != (bytes[1] == 0) &&
        (bytes[0] == 0) == (bytes[2] == 0) && (bytes[1] == 0) == (bytes[3] == 0)) {
        return from_utf16(bytes, bytes[0] == 0 ? std::endian::big : std::endian::little);
    }
    return std::string{text};
}

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

template <class Float>
std::from_chars_result read_float(const char* first, const char* last, Float& value,
                                  fast_float::chars_format format) {
    Float read = 0;
    const auto [end, failure] = fast_float::from_chars(first, last, read, format);
    if (failure == std::errc::invalid_argument) {
        return {end, failure};
    }
    const bool is_word = std::ranges::any_of(first, end, [](char c) { return lower(c) == 'i'; });
    if (std::isinf(read) && !is_word) {
        return {end, std::errc::result_out_of_range};
    }
    value = read;
    return {end, {}};
}

} // namespace

std::string to_utf8(std::string_view text) {
    if (is_utf8(as_bytes(text))) {
        return std::string{text};
    }
    std::string converted;
    for (const std::uint8_t byte : as_bytes(text)) {
        append_utf8(converted, byte >= 0x80 && byte < 0xA0 ? windows_1252[byte - 0x80] : byte);
    }
    return converted;
}

std::string printable(std::string_view text) {
    return with_controls_as(text, [](char32_t) { return '?'; });
}

std::string escape_controls(std::string_view text, std::string_view kept) {
    return with_controls_as(text, [kept](char32_t code) {
        const auto ascii = static_cast<char>(code);
        return code < 0x80 && kept.find(ascii) != std::string_view::npos
                   ? std::string{ascii}
                   : fmt::format("\\u{:04x}", static_cast<unsigned>(code));
    });
}

std::string decode_text(ByteView bytes) {
    std::string text = to_single_bytes(bytes);
    auto out = text.begin();
    char previous = 0;
    for (const char c : text) {
        if (c != '\n' || previous != '\r') {
            *out++ = c == '\r' ? '\n' : c;
        }
        previous = c;
    }
    text.erase(out, text.end());
    return text;
}

std::string lower_case(std::string_view text) {
    std::string folded{text};
    std::ranges::transform(folded, folded.begin(), lower);
    return folded;
}

std::string upper_case(std::string_view text) {
    std::string folded{text};
    std::ranges::transform(folded, folded.begin(), upper);
    return folded;
}

bool equal_ignoring_case(std::string_view a, std::string_view b) {
    return std::ranges::equal(a, b, {}, lower, lower);
}

bool starts_ignoring_case(std::string_view text, std::string_view prefix) {
    return equal_ignoring_case(text.substr(0, prefix.size()), prefix);
}

std::from_chars_result from_chars(const char* first, const char* last, float& value) {
    return read_float(first, last, value, fast_float::general);
}

std::from_chars_result from_chars(const char* first, const char* last, double& value,
                                  bool with_exponent) {
    return read_float(first, last, value, with_exponent ? fast_float::general : fast_float::fixed);
}

void read_floats(std::string_view text, std::span<float> numbers) {
    for (float& number : numbers) {
        text = trim(text);
        text.remove_prefix(text.starts_with('+') ? 1 : 0);
        double read = 0;
        const auto [end, failure] = core::from_chars(text.data(), text.data() + text.size(), read);
        if (failure != std::errc{} || !(std::abs(read) <= std::numeric_limits<float>::max())) {
            return;
        }
        number = static_cast<float>(read);
        text.remove_prefix(end - text.data());
    }
}

std::string shell_word(std::string_view text) {
    const auto plain = [](char c) {
        return (c >= '0' && c <= '9') || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
               std::string_view{"/._-"}.find(c) != std::string_view::npos;
    };
    std::string word = text.starts_with('-') ? "./" : "";
    for (const char c : text) {
        word += c == '\'' ? std::string{"'\\''"} : std::string{c};
    }
    return !text.empty() && std::ranges::all_of(text, plain) ? word : '\'' + word + '\'';
}

std::string_view trim(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(spaces), text.size()));
    return text.substr(0, text.find_last_not_of(spaces) + 1);
}

std::vector<std::string_view> split(std::string_view text, std::string_view separators) {
    std::vector<std::string_view> pieces;
    while (!text.empty()) {
        const std::size_t end = std::min(text.find_first_of(separators), text.size());
        if (const std::string_view piece = trim(text.substr(0, end)); !piece.empty()) {
            pieces.push_back(piece);
        }
        text.remove_prefix(std::min(end + 1, text.size()));
    }
    return pieces;
}

} // namespace diorama::core
