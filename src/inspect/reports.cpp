#include "inspect/reports.hpp"

#include "inspect/skipped.hpp"

namespace diorama::inspect {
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

Json report_of(std::span<const Diagnostic> diagnostics) {
    Json list = Json::array();
    for (const Diagnostic& one : diagnostics) {
        list.push_back(core::json_of(one));
    }
    return list;
}

Json report_of(const Description& description) {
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
    json["diagnostics"] = report_of(description.warnings);
    return json;
}

Json report_of(const Checked& checked) {
    Json findings = Json::array();
    for (const auto& [meaning, file, subject, message] : checked.findings) {
        findings.push_back({{"code", meaning->code},
                            {"severity", to_string(meaning->grade)},
                            {"file", file},
                            {"where", to_string(subject)},
                            {"message", message},
                            {"fixable", meaning->fixable},
                            {"why", meaning->why},
                            {"mend", meaning->mend}});
    }
    Json repairs = Json::array();
    for (const auto& [code, file, subject, message, clean_up] : checked.repairs) {
        repairs.push_back({{"code", code},
                           {"file", file},
                           {"where", to_string(subject)},
                           {"message", message},
                           {"clean_up", clean_up}});
    }
    Json result{{"files", checked.files},
                {"findings", findings},
                {"notes", checked.notes},
                {"repairs", repairs},
                {"outputs", checked.outputs}};
    add_skipped(checked.skipped, result);
    return result;
}

Json render_report(std::string_view output, const Rendered& rendered,
                   std::span<const Diagnostic> warnings) {
    return {{"output", core::to_utf8(output)},
            {"sequence", rendered.sequence ? Json(*rendered.sequence) : Json()},
            {"sequence_name", rendered.sequence ? Json(rendered.sequence_name) : Json()},
            {"time_ms", core::json_of(rendered.time)},
            {"duration_ms", core::json_of(rendered.duration)},
            {"frames", rendered.frames},
            {"eye", core::json_of(rendered.camera.eye)},
            {"target", core::json_of(rendered.camera.target)},
            {"fov", core::json_of(rendered.camera.fov_degrees)},
            {"driver", rendered.driver},
            {"diagnostics", report_of(warnings)}};
}

Json conversion_report(std::span<const std::string> written, std::span<const Diagnostic> warnings) {
    Json outputs = Json::array();
    for (const std::string& path : written) {
        outputs.push_back(core::to_utf8(path));
    }
    return {{"outputs", std::move(outputs)}, {"diagnostics", report_of(warnings)}};
}

} // namespace diorama::inspect
