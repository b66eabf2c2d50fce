#include "cli/batch/report.hpp"

#include "cli/batch/gallery_files.hpp"

#include <algorithm>

namespace diorama::batch {
namespace {

/// Of one code's findings. A broken exporter can give one for each of a thousand bones.
constexpr std::size_t most_places = 12;

/// Those that are single values, such as a texture's width.
Json details_of(const Description& description) {
    Json details = Json::object();
    if (description.version) {
        details["version"] = *description.version;
    }
    for (const Named<Value>& detail : description.details) {
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (std::is_arithmetic_v<T> || std::same_as<T, std::string>) {
                    details[detail.name] = value;
                }
            },
            detail.value.data);
    }
    return details;
}

Json sequences_of(const Report& report) {
    Json sequences = Json::array();
    for (const Sequence& sequence : report.sequences) {
        const std::optional<Time> clip = sequences.size() < report.shortened_to.size()
                                             ? report.shortened_to[sequences.size()]
                                             : std::nullopt;
        sequences.push_back({{"name", core::trim(sequence.name)},
                             {"duration_ms", core::json_of(sequence.duration)},
                             {"loops", sequence.loops},
                             {"shortened_to_ms", clip ? core::json_of(*clip) : Json()}});
    }
    return sequences;
}

Json grades_of(std::span<const Finding> findings) {
    Json grades;
    for (const Grade grade : {Grade::error, Grade::severe, Grade::warning, Grade::unused}) {
        grades[to_string(grade)] =
            std::ranges::count(findings, grade, [](const Finding& one) { return one.code->grade; });
    }
    return grades;
}

/// By code, the worst first.
Json faults_of(std::vector<Finding> findings, const std::string& own_file) {
    std::ranges::stable_sort(findings, {}, [](const Finding& one) {
        return std::pair{-static_cast<int>(one.code->grade), one.code->code};
    });
    Json faults = Json::array();
    for (auto first = findings.begin(); first != findings.end();) {
        const auto end = std::find_if(first, findings.end(),
                                      [&](const Finding& one) { return one.code != first->code; });
        const std::span alike{first, end};
        Json places = Json::array();
        for (const Finding& one : alike.first(std::min(alike.size(), most_places))) {
            places.push_back({{"file", one.file == own_file ? "" : one.file},
                              {"where", to_string(one.subject)},
                              {"message", one.message}});
        }
        faults.push_back(
            {{"code", first->code->code}, {"count", alike.size()}, {"places", std::move(places)}});
        first = end;
    }
    return faults;
}

/// In `shape`, a list has one item that stands for all, and so does the key "*". Null stands for
/// anything.
bool has_shape(const Json& value, const Json& shape) {
    if (shape.is_null() || shape.is_number()) {
        return shape.is_null() || value.is_number();
    }
    if (value.type() != shape.type()) {
        return false;
    }
    if (shape.is_array() || shape.contains("*")) {
        return std::ranges::all_of(
            value, [&](const Json& item) { return has_shape(item, shape.front()); });
    }
    if (shape.is_object()) {
        for (const auto& field : shape.items()) {
            const auto found = value.find(field.key());
            if (found == value.end() || !has_shape(*found, field.value())) {
                return false;
            }
        }
    }
    return true;
}

} // namespace

Json json_of(const Report& report) {
    Json counts = Json::object();
    for (const auto& [name, count] : report.description.counts) {
        counts[name] = count;
    }
    Json stored = Json::array();
    for (const auto& [path, name, size] : report.stored) {
        stored.push_back({{"path", path}, {"name", name}, {"size", size}});
    }
    return {{"format", report.description.format},
            {"size", report.size},
            {"counts", std::move(counts)},
            {"details", details_of(report.description)},
            {"sequences", sequences_of(report)},
            {"findings", grades_of(report.checked.findings)},
            {"faults", faults_of(report.checked.findings, report.description.file)},
            {"notes", report.checked.notes},
            {"typical_sequence", report.typical_sequence},
            {"file", report.file},
            {"uses", report.uses},
            {"stored", std::move(stored)}};
}

bool is_report(const Json& report) {
    static const Json shape = Json::parse(R"({
        "format": "", "size": 0, "counts": {"*": 0}, "details": {"*": null},
        "sequences": [{"name": "", "duration_ms": 0, "loops": true, "shortened_to_ms": null}],
        "findings": {"error": 0, "severe": 0, "warning": 0, "unused": 0},
        "faults": [{"code": "", "count": 0, "places": [{"file": "", "where": "", "message": ""}]}],
        "notes": [""], "typical_sequence": 0, "file": "", "uses": [""],
        "stored": [{"path": "", "name": "", "size": 0}]})");
    return has_shape(report, shape) && std::ranges::all_of(report["stored"], [](const Json& file) {
               return is_stored_name(file["name"].get_ref<const std::string&>());
           });
}

std::vector<StoredFile> stored_files_of(const Json& entry) {
    std::vector<StoredFile> files;
    if (entry.contains("report")) {
        for (const Json& file : entry["report"]["stored"]) {
            files.push_back({file["path"], file["name"], file["size"]});
        }
    }
    return files;
}

} // namespace diorama::batch
