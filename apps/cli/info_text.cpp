#include "info_text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::cli {
namespace {

using Row = std::vector<std::string>;

constexpr std::size_t page_width = 100;

std::string spaced(std::string key) {
    std::ranges::replace(key, '_', ' ');
    return key;
}

std::size_t width_of(const std::string& text) {
    return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string cell(const Json& value) {
    if (value.is_string()) {
        return core::printable(core::trim(value.get_ref<const std::string&>()));
    }
    if (value.is_boolean()) {
        return value.get<bool>() ? "yes" : "no";
    }
    if (value.is_number_float()) {
        return fmt::format("{:g}", value.get<double>());
    }
    if (!value.is_structured()) {
        return value.is_null() ? "-" : value.dump();
    }
    Row parts;
    std::transform(value.begin(), value.end(), std::back_inserter(parts), cell);
    const bool nested = !value.empty() && value.front().is_object();
    return fmt::format("{}", fmt::join(parts, value.is_object() ? " " : nested ? "; " : ", "));
}

std::string wrapped(const Row& phrases) {
    std::string text;
    std::size_t used = page_width;
    for (const std::string& phrase : phrases) {
        const bool fits = used + width_of(phrase) + 3 <= page_width;
        text += fmt::format("{}{}{}", text.empty() ? "" : ",", fits ? " " : "\n  ", phrase);
        used = (fits ? used : 0) + width_of(phrase) + 2;
    }
    return text;
}

std::string table(const Json& list) {
    std::vector<Row> rows{{"#"}};
    for (const auto& column : list.front().items()) {
        rows[0].push_back(spaced(column.key()));
    }
    for (const Json& entry : list) {
        rows.push_back({std::to_string(rows.size() - 1)});
        std::transform(entry.begin(), entry.end(), std::back_inserter(rows.back()), cell);
    }
    std::vector<std::size_t> widths(rows[0].size());
    for (const Row& row : rows) {
        for (std::size_t i = 0; i < widths.size(); ++i) {
            widths[i] = std::max(widths[i], width_of(row[i]));
        }
    }
    std::string text;
    for (const Row& row : rows) {
        text += '\n';
        for (std::size_t i = 0; i < widths.size(); ++i) {
            text += "  " + row[i] +
                    std::string(i + 1 < widths.size() ? widths[i] - width_of(row[i]) : 0, ' ');
        }
    }
    return text;
}

std::string section(const Json& value) {
    if (value.is_array() && value.front().is_object()) {
        return table(value);
    }
    Row phrases;
    for (const auto& entry : value.items()) {
        if (value.is_array()) {
            phrases.push_back(cell(entry.value()));
        } else if (const std::string text = cell(entry.value());
                   !text.empty() && entry.value() != 0) {
            phrases.push_back(spaced(entry.key()) + " " +
                              (entry.value().is_array() ? "(" + text + ")" : text));
        }
    }
    return wrapped(phrases);
}

} // namespace

std::string info_text(const Json& description) {
    Row facts;
    std::string sections;
    for (const auto& entry : description.items()) {
        const Json& value = entry.value();
        // Diagnostics have gone to standard error already, and nodes would bury all else.
        if (value.empty() || entry.key() == "diagnostics" || entry.key() == "nodes") {
            continue;
        }
        if (value.is_structured()) {
            // A map's name comes before its thousand members.
            sections.insert(entry.key() == "map" ? 0 : sections.size(),
                            fmt::format("\n\n{}:{}", spaced(entry.key()), section(value)));
        } else {
            facts.push_back(fmt::format("{:<11} {}", spaced(entry.key()) + ":", cell(value)));
        }
    }
    return fmt::format("{}{}", fmt::join(facts, "\n"), sections);
}

} // namespace diorama::cli
