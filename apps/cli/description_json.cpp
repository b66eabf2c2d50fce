#include "description_json.hpp"

namespace diorama::cli {
namespace {

Json json_of(const Value& value);

struct ToJson {
    Json operator()(std::monostate /*nothing*/) const { return nullptr; }
    Json operator()(const auto& scalar) const { return scalar; }

    Json operator()(const Value::List& list) const {
        Json array = Json::array();
        for (const Value& element : list) {
            array.push_back(json_of(element));
        }
        return array;
    }

    Json operator()(const Value::Record& record) const {
        Json object = Json::object();
        for (const auto& [name, value] : record) {
            object[name] = json_of(value);
        }
        return object;
    }
};

Json json_of(const Value& value) {
    return std::visit(ToJson{}, value.data);
}

Json json_of(const Dependency& dependency) {
    const std::optional<Dependency::Match>& found = dependency.found;
    return {{"path", dependency.path},
            {"kind", to_string(dependency.kind)},
            {"found", found.has_value()},
            {"layer", found ? Json(found->layer) : Json()},
            {"found_as", found ? Json(found->path) : Json()},
            {"rule", found ? Json(to_string(found->rule)) : Json()}};
}

} // namespace

Json description_json(const Description& description) {
    Json json{{"file", description.file},
              {"layer", description.layer},
              {"format", description.format},
              {"version", json_of(Value{description.version})},
              {"counts", Json::object()}};
    for (const auto& [name, count] : description.counts) {
        json["counts"][name] = count;
    }
    json.update(ToJson{}(description.details));
    json["dependencies"] = Json::array();
    for (const Dependency& dependency : description.dependencies) {
        json["dependencies"].push_back(json_of(dependency));
    }
    json["diagnostics"] = Json::array();
    for (const Diagnostic& warning : description.warnings) {
        json["diagnostics"].push_back(core::json_of(warning));
    }
    return json;
}

} // namespace diorama::cli
