#include "core/text.hpp"

#include <fast_float/fast_float.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::core {
namespace {

char lower(char c) {
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

char upper(char c) {
    return c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
}

#ifdef _WIN32
constexpr std::string_view plain_signs = "/._-:\\";

/// cmd and PowerShell both take double quotes. Where PowerShell would find a variable or the end
/// within them, it gets its own single ones.
std::string in_quotes(std::string_view text) {
    const auto holds = [text](std::string_view sign) {
        return text.find(sign) != std::string_view::npos;
    };
    if (std::ranges::none_of(split("$ ` \" \u201C \u201D \u201E", " "), holds)) {
        return '"' + std::string{text} + '"';
    }
    std::string word = "'";
    for (const char c : text) {
        word += c;
        for (const std::string_view quote : {"'", "\u2018", "\u2019", "\u201A", "\u201B"}) {
            word += word.size() > quote.size() && word.ends_with(quote) ? quote : "";
        }
    }
    return word + '\'';
}
#else
constexpr std::string_view plain_signs = "/._-";

std::string in_quotes(std::string_view text) {
    std::string word = "'";
    for (const char c : text) {
        word += c == '\'' ? std::string{"'\\''"} : std::string{c};
    }
    return word + '\'';
}
#endif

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
    return read_float(first, last, value, fast_float::chars_format::general);
}

std::from_chars_result from_chars(const char* first, const char* last, double& value,
                                  bool with_exponent) {
    return read_float(first, last, value,
                      with_exponent ? fast_float::chars_format::general
                                    : fast_float::chars_format::fixed);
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
               plain_signs.find(c) != std::string_view::npos;
    };
    const std::string word = (text.starts_with('-') ? "./" : "") + std::string{text};
    return !text.empty() && std::ranges::all_of(text, plain) ? word : in_quotes(word);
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
