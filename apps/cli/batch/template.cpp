#include "cli/batch/template.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cassert>

namespace diorama::batch {
namespace {

struct PageFile {
    std::string_view name;
    std::string_view text;
};

constexpr std::array page_files{
#include "cli/batch/pages.inc"
};

/// Ten thousand cards have no use for their source's layout.
std::string without_indents(std::string_view text) {
    std::string plain;
    for (const char c : text) {
        if (!plain.ends_with('\n') || (c != ' ' && c != '\n')) {
            plain += c;
        }
    }
    return plain;
}

void append_escaped(const std::string& text, std::string& page) {
    const bool is_plain = std::ranges::all_of(text, [](char c) { return c >= ' ' && c <= '~'; });
    for (const char c : is_plain ? text : core::printable(text)) {
        if (c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
            page += fmt::format("&#{};", int{c});
        } else {
            page += c;
        }
    }
}

/// From the innermost scope that has it, or else null.
const Json& value_of(const std::string& name, const std::vector<const Json*>& scopes) {
    static const Json nothing;
    for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) {
        if (name == ".") {
            return **scope;
        }
        if (const auto found = (*scope)->find(name); found != (*scope)->end()) {
            return *found;
        }
    }
    return nothing;
}

bool is_anything(const Json& value) {
    return value.is_string()    ? !value.get_ref<const std::string&>().empty()
           : value.is_boolean() ? value.get<bool>()
           : value.is_number()  ? value != 0
                                : !value.empty();
}

} // namespace

std::string_view page_file(std::string_view name) {
    const auto* found = std::ranges::find(page_files, name, &PageFile::name);
    assert(found != page_files.end());
    return found->text;
}

Template::Template(std::string_view text) {
    parse(text, parts_);
}

/// Up to the end of the text, or of the section that it is in.
void Template::parse(std::string_view& text, std::vector<Part>& parts) {
    while (!text.empty()) {
        const std::size_t start = text.find("{{");
        parts.push_back({0, without_indents(text.substr(0, start))});
        if (start == std::string_view::npos) {
            return;
        }
        const std::size_t end = text.find("}}", start);
        const std::string_view tag = text.substr(start + 2, end - start - 2);
        text.remove_prefix(end + 2);
        if (tag.starts_with('/')) {
            return;
        }
        if (tag.starts_with('>')) {
            std::string_view other = core::trim(page_file(tag.substr(1)));
            parse(other, parts);
        } else if (tag.starts_with('#') || tag.starts_with('^')) {
            parse(text, parts.emplace_back(Part{tag[0], std::string{tag.substr(1)}}).parts);
        } else {
            parts.push_back({'=', std::string{tag}});
        }
    }
}

void Template::fill(const std::vector<Part>& parts, std::vector<const Json*>& scopes,
                    std::string& page) {
    for (const Part& part : parts) {
        if (part.kind == 0) {
            page.append(part.text, page.ends_with('\n') && part.text.starts_with('\n') ? 1 : 0);
            continue;
        }
        const Json& value = value_of(part.text, scopes);
        const auto fill_within = [&](const Json& scope) {
            scopes.push_back(&scope);
            fill(part.parts, scopes, page);
            scopes.pop_back();
        };
        if (part.kind == '=') {
            if (value.is_string()) {
                append_escaped(value.get_ref<const std::string&>(), page);
            } else if (value.is_number()) {
                page += value.dump();
            }
        } else if (part.kind == '#' && value.is_array()) {
            std::ranges::for_each(value, fill_within);
        } else if (is_anything(value) == (part.kind == '#')) {
            fill_within(value);
        }
    }
}

std::string Template::fill(const Json& values) const {
    std::vector<const Json*> scopes{&values};
    std::string page;
    fill(parts_, scopes, page);
    return page;
}

} // namespace diorama::batch
