#include "games/warcraft/format/mdl_text.hpp"

#include <algorithm>
#include <charconv>

namespace diorama::warcraft::mdx::mdl {

std::string text_of(float number) {
    std::array<char, 64> digits{};
    return {digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number,
                                         std::chars_format::fixed)
                               .ptr};
}

std::string text_of(const Text& text) {
    std::string inside = text.value;
    std::ranges::replace(inside, '"', '\'');
    // A carriage return, until `write_mdl` turns it back, so that no indent gets into the text.
    std::ranges::replace(inside, '\n', '\r');
    return '"' + inside + '"';
}

std::string text_of(const CellRange& range) {
    return text_of(std::array{range.first, range.last, range.repeats});
}

Lines block(std::string_view head, const Lines& inside) {
    Lines lines = fmt::format("{} {{\n", head);
    for (const char c : inside) {
        lines += lines.back() == '\n' ? "\t" : "";
        lines += c;
    }
    return lines + "}\n";
}

Lines flags_of(std::uint32_t flags, std::span<const words::Flag> known) {
    Lines lines;
    for (const auto& [keyword, bit] : known) {
        lines += (flags & bit) == 0 ? "" : fmt::format("{},\n", keyword);
        flags &= ~bit;
    }
    return lines;
}

void Statements::put_track(std::string_view keyword, Lines track) {
    if (list_.empty() || list_.back().first != keyword) {
        list_.emplace_back(keyword, std::move(track));
    } else {
        list_.back().second = track.empty() ? "static " + list_.back().second : std::move(track);
    }
}

Lines Statements::take(std::initializer_list<std::string_view> keywords) {
    Lines taken;
    for (const std::string_view wanted : keywords) {
        for (auto& [keyword, lines] : list_) {
            taken += keyword == wanted ? std::exchange(lines, {}) : "";
        }
    }
    return taken;
}

void Statements::omit(std::string_view value, std::initializer_list<std::string_view> keywords) {
    std::erase_if(list_, [&](const auto& one) {
        const Lines plain = fmt::format("{} {},\n", one.first, value);
        return std::ranges::count(keywords, one.first) > 0 &&
               (one.second == plain || one.second == "static " + plain);
    });
}

Lines Statements::rest() const {
    Lines all;
    for (const auto& [keyword, lines] : list_) {
        all += lines;
    }
    return all;
}

} // namespace diorama::warcraft::mdx::mdl
