#include "explain_text.hpp"

#include <fmt/core.h>

namespace diorama::cli {
namespace {

constexpr std::size_t widest_key = 32;
constexpr std::size_t widest_value = 44;

std::string text_of(const Json& value) {
    return core::printable(value.get<std::string>());
}

std::string quoted(const Json& value) {
    return '"' + text_of(value) + '"';
}

void add_definition(const Json& entity, const std::string& indent, std::string& out) {
    const Json& definition = entity["definition"];
    if (definition.is_null()) {
        out += indent + (entity["known"] ? "its def is built in\n" : "its def is unknown\n");
        return;
    }
    out += fmt::format("{}its def is at {} in {}\n", indent, text_of(definition["origin"]),
                       text_of(definition["layer"]));
    for (const Json& parent : definition["parents"]) {
        out += fmt::format("{}  inherits {}\n", indent, text_of(parent));
    }
    for (const Json& loser : definition["hides"]) {
        out += fmt::format("{}  hides the def at {}\n", indent, text_of(loser));
    }
}

void add_entity(const Json& entity, const std::string& indent, std::string& out) {
    add_definition(entity, indent, out);
    std::size_t key_width = 0;
    std::size_t value_width = 0;
    std::vector<std::string> keys;
    for (const auto& [key, value] : entity["args"].items()) {
        if (!core::starts_ignoring_case(key, "editor_")) {
            keys.push_back(key);
            key_width = std::max(key_width, std::min(key.size(), widest_key));
            value_width = std::max(value_width, std::min(quoted(value).size(), widest_value));
        }
    }
    for (const std::string& key : keys) {
        out +=
            fmt::format("{}{:<{}}  {:<{}}  {}\n", indent, core::printable(key), key_width,
                        quoted(entity["args"][key]), value_width, text_of(entity["origins"][key]));
        for (const Json& under : entity["hidden"].value(key, Json::array())) {
            out += fmt::format("{}{:>{}}  {:<{}}  {}\n", indent, "hides", key_width,
                               quoted(under["value"]), value_width, text_of(under["origin"]));
        }
    }
    for (const Json& child : entity["attachments"]) {
        out += fmt::format("\n{}{}", indent, text_of(child["key"]));
        out += text_of(child["name"]).empty() ? "" : " as " + quoted(child["name"]);
        out += text_of(child["position"]).empty() ? "" : " at " + quoted(child["position"]);
        out += '\n';
        add_entity(child, indent + "  ", out);
    }
}

} // namespace

std::string explain_text(const Json& explanation) {
    std::string out = text_of(explanation["name"]);
    if (!explanation["difficulty"].is_null()) {
        const std::string name = text_of(explanation["difficulty_name"]);
        out += fmt::format(" at difficulty {}{}", explanation["difficulty"].get<int>(),
                           name.empty() ? "" : " (" + name + ")");
    }
    if (!explanation["inhibited"].is_null()) {
        out += " does not spawn: " + text_of(explanation["inhibited"]);
    }
    out += '\n';
    add_entity(explanation, "  ", out);
    out.pop_back();
    return out;
}

} // namespace diorama::cli
