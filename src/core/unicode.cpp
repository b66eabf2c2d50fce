// All that is asked of ICU.
#include "core/code_page.hpp"
#include "core/diagnostics.hpp"
#include "core/terminal.hpp"
#include "core/text.hpp"

#include <fmt/core.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unicode/unistr.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <array>
#include <limits>

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): `length_of` gives each call the size.
namespace diorama::core {
namespace {

std::int32_t length_of(std::string_view text) {
    return static_cast<std::int32_t>(
        std::min<std::size_t>(text.size(), std::numeric_limits<std::int32_t>::max()));
}

icu::UnicodeString from_utf8(std::string_view text) {
    return icu::UnicodeString::fromUTF8({text.data(), length_of(text)});
}

std::string utf8_of(const icu::UnicodeString& text) {
    std::string utf8;
    text.toUTF8String(utf8);
    return utf8;
}

std::string converted(std::string_view bytes, const char* converter) {
    return utf8_of({bytes.data(), length_of(bytes), converter});
}

/// ICU's own name for a converter; empty when it has none.
std::string canonical(const std::string& name) {
    UErrorCode status = U_ZERO_ERROR;
    const char* known = ucnv_getAlias(name.c_str(), 0, &status);
    return known != nullptr ? known : "";
}

/// UTF-16 or UTF-32, if that is what a file's text starts in.
const char* wide_encoding_of(std::string_view bytes) {
    constexpr std::int32_t enough = 32;
    constexpr std::int32_t least_confidence = 30; // Any bytes at all score 10 as UTF-16.
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUCharsetDetectorPointer detector{ucsdet_open(&status)};
    ucsdet_setText(detector.getAlias(), bytes.data(), std::min(length_of(bytes), enough), &status);
    const UCharsetMatch* match = ucsdet_detect(detector.getAlias(), &status);
    if (match == nullptr || ucsdet_getConfidence(match, &status) < least_confidence) {
        return nullptr;
    }
    const char* name = ucsdet_getName(match, &status);
    const std::string_view family = std::string_view{name}.substr(0, 6);
    return family == "UTF-16" || family == "UTF-32" ? name : nullptr;
}

/// Two bytes of a Chinese, Japanese or Korean page are often valid UTF-8, for a letter of a rare
/// alphabet. Those scripts themselves take three bytes in it.
bool is_utf8_by_chance(std::string_view text) {
    const icu::UnicodeString whole = from_utf8(text);
    const std::u16string_view units{whole.getBuffer(), static_cast<std::size_t>(whole.length())};
    const auto takes_three_bytes = [](char16_t unit) { return unit >= 0x800; };
    const auto is_rare = [](char16_t unit) {
        return unit > 0xFF && (unit < 0x400 || unit > 0x45F);
    };
    return std::ranges::any_of(units, is_rare) && std::ranges::none_of(units, takes_three_bytes);
}

/// The controls, the separators of lines and paragraphs, and all that reorders the text around it.
/// ICU's tables for these few would be a sixteenth of the web player; a test holds the list to
/// them.
bool is_control(UChar32 code) {
    constexpr auto ranges = std::to_array<std::pair<UChar32, UChar32>>({{0, 0x1F},
                                                                        {0x7F, 0x9F},
                                                                        {0x61C, 0x61C},
                                                                        {0x200E, 0x200F},
                                                                        {0x2028, 0x202E},
                                                                        {0x2066, 0x2069}});
    return std::ranges::any_of(
        ranges, [code](auto range) { return code >= range.first && code <= range.second; });
}

/// As UTF-8, with `replacement(code)` in the place of each control.
std::string with_controls_as(std::string_view text, const auto& replacement) {
    const icu::UnicodeString whole = from_utf8(to_utf8(text));
    icu::UnicodeString shown;
    for (std::int32_t at = 0; at < whole.length(); at = whole.moveIndex32(at, 1)) {
        if (const UChar32 code = whole.char32At(at); is_control(code)) {
            shown.append(from_utf8(replacement(code)));
        } else {
            shown.append(code);
        }
    }
    return utf8_of(shown);
}

} // namespace

Result<CodePage> CodePage::named(std::string_view name) {
    // To ICU, "cp949" and some others are IBM's pages. Users mean those of Windows.
    const std::string number{name.substr(starts_ignoring_case(name, "cp") ? 2 : 0)};
    const std::string windows = canonical("windows-" + number);
    CodePage page{windows.empty() ? canonical(std::string{name}) : windows};
    constexpr std::string_view ascii = "a\\/.+~";
    if (!page.is_given() || page.decode(ascii) != ascii) {
        return caller_error("unknown-encoding", {},
                            fmt::format("\"{}\" is no code page that names can be in", name),
                            "use one such as gbk, big5, cp949, shift_jis or cp1251; Unicode is "
                            "read without --encoding");
    }
    return page;
}

CodePage CodePage::for_dos() const {
    constexpr auto pairs = std::to_array<std::pair<const char*, const char*>>({
        {"windows-1250", "ibm-852"},
        {"windows-1251", "ibm-866"},
        {"windows-1252", "ibm-850"},
        {"windows-1253", "ibm-737"},
        {"windows-1254", "ibm-857"},
        {"windows-1255", "ibm-862"},
        {"windows-1256", "ibm-720"},
        {"windows-1257", "ibm-775"},
    });
    const std::string own = canonical(converter());
    for (const auto& [windows, dos] : pairs) {
        if (canonical(windows) == own) {
            return CodePage{dos};
        }
    }
    return *this;
}

std::string CodePage::to_utf8(std::string_view text) const {
    if (!is_utf8(text)) {
        return decode(text);
    }
    if (is_given() && !is_ascii(text) && is_utf8_by_chance(text)) {
        // Only a page of two bytes a letter reads it as the same number of letters.
        if (std::string other = decode(text);
            from_utf8(other).length() == from_utf8(text).length() && encode(other) == text) {
            return other;
        }
    }
    return std::string{text};
}

std::string CodePage::decode(std::string_view bytes) const {
    return converted(bytes, converter());
}

std::string CodePage::encode(std::string_view text) const {
    const icu::UnicodeString whole = from_utf8(text);
    std::string bytes(whole.extract(0, whole.length(), nullptr, 0, converter()), '\0');
    whole.extract(0, whole.length(), bytes.data(), length_of(bytes), converter());
    return bytes;
}

bool is_ascii(std::string_view text) {
    return std::ranges::all_of(as_bytes(text), [](std::uint8_t byte) { return byte < 0x80; });
}

bool is_utf8(std::string_view text) {
    UErrorCode status = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, text.data(), length_of(text), &status);
    return status != U_INVALID_CHAR_FOUND;
}

std::string fold_case(std::string_view text) {
    if (is_ascii(text)) {
        return lower_case(text);
    }
    UErrorCode status = U_ZERO_ERROR;
    icu::UnicodeString folded =
        icu::Normalizer2::getNFDInstance(status)->normalize(from_utf8(text), status);
    return utf8_of(icu::Normalizer2::getNFCInstance(status)->normalize(folded.foldCase(), status));
}

std::string to_utf8(std::string_view text) {
    return CodePage{}.to_utf8(text);
}

std::string printable(std::string_view text) {
    return with_controls_as(text, [](UChar32) { return "?"; });
}

std::string escape_controls(std::string_view text, std::string_view kept) {
    return with_controls_as(text, [kept](UChar32 code) {
        const auto ascii = static_cast<char>(code);
        return code < 0x80 && kept.find(ascii) != std::string_view::npos
                   ? std::string{ascii}
                   : fmt::format("\\u{:04x}", code);
    });
}

std::string decode_text(ByteView bytes) {
    constexpr std::string_view byte_order_mark = "\uFEFF";
    const char* wide = wide_encoding_of(as_text(bytes));
    std::string text = wide ? converted(as_text(bytes), wide) : std::string{as_text(bytes)};
    text.erase(0, text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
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

} // namespace diorama::core
// NOLINTEND(bugprone-suspicious-stringview-data-usage)
