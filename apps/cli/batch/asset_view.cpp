#include "cli/batch/asset_view.hpp"

#include "api/games.hpp"
#include "cli/batch/names.hpp"
#include "cli/batch/sequence_groups.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::batch {
namespace {

constexpr std::size_t most_users = 60;
/// A texture up to this size is an icon, and is shown with sharp pixels.
constexpr int icon_side = 128;

std::string link_to(std::string_view path) {
    std::string link;
    for (const char c : path) {
        const bool is_plain =
            (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '-' && c <= '9') || c == '_';
        link += is_plain ? std::string{c} : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
    }
    return link;
}

/// Such as "12,480".
std::string grouped(std::uint64_t number) {
    return number < 1000 ? std::to_string(number)
                         : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string size_text(double bytes) {
    return bytes < 1e3       ? fmt::format("{} bytes", bytes)
           : bytes < 999'500 ? fmt::format("{:.0f} KB", bytes / 1e3)
                             : fmt::format("{:.1f} MB", bytes / 1e6);
}

std::string seconds_text(double milliseconds) {
    return fmt::format("{:g} s", std::round(milliseconds / 10) / 100);
}

/// For the name of a count or a detail in `info`.
std::string label_of(std::string name) {
    // The format's own names for these two are PREM and PRE2.
    if (name.starts_with("particle_emitters")) {
        return name.ends_with('2') ? "Particle emitters" : "Model emitters";
    }
    std::ranges::replace(name, '_', ' ');
    return core::upper_case(name.substr(0, 1)) + name.substr(std::min<std::size_t>(name.size(), 1));
}

Json medium_of(const std::string& output) {
    const bool is_video = output.ends_with(".mp4") || output.ends_with(".webm");
    const bool is_sound = output.ends_with(".wav");
    return {{"output", link_to(output)},
            {"is_video", is_video},
            {"is_sound", is_sound},
            {"is_picture", !is_video && !is_sound}};
}

/// Whether it has an output for each sequence.
bool has_clips(const Json& line) {
    return !line["outputs"].empty() && line["outputs"].size() == line["sequences"].size() &&
           line["outputs"][0].get<std::string>().starts_with(line["name"].get<std::string>() + '/');
}

Json groups_of(const Json& line, std::size_t shown) {
    std::vector<std::string> names;
    for (const Json& sequence : line["sequences"]) {
        names.push_back(sequence["name"]);
    }
    const bool with_clips = has_clips(line);
    Json groups = Json::array();
    for (const auto& [name, indices] : group_sequences(names)) {
        Json sequences = Json::array();
        for (const std::size_t i : indices) {
            const Json& sequence = line["sequences"][i];
            const Json& clip = sequence["shortened_to_ms"];
            sequences.push_back({{"index", i},
                                 {"name", names[i].empty() ? "Unnamed" : names[i]},
                                 {"duration", seconds_text(sequence["duration_ms"])},
                                 {"loops", sequence["loops"]},
                                 {"shortened", clip.is_number() ? seconds_text(clip) : ""},
                                 {"is_shown", with_clips && i == shown},
                                 {"clip", with_clips ? medium_of(line["outputs"][i]) : Json()}});
        }
        groups.push_back({{"name", name}, {"sequences", std::move(sequences)}});
    }
    return groups;
}

Json facts_of(const Json& line) {
    Json facts = Json::array();
    const auto add = [&](const std::string& name, std::string value) {
        if (!value.empty()) {
            facts.push_back({{"label", label_of(name)}, {"value", std::move(value)}});
        }
    };
    for (const auto& count : line["counts"].items()) {
        add(count.key(), count.value() == 0 ? "" : grouped(count.value()));
    }
    for (const auto& detail : line["details"].items()) {
        const Json& value = detail.value();
        if (detail.key() != "version") {
            add(detail.key(), value.is_string()    ? value.get<std::string>()
                              : value.is_boolean() ? (value == true ? "yes" : "no")
                                                   : value.dump());
        }
    }
    return facts;
}

Json faults_of(const Json& report) {
    Json faults = report["faults"];
    for (Json& fault : faults) {
        const std::size_t count = fault["count"];
        fault["more"] = count - std::min(count, fault["places"].size());
        // A journal outlives a code.
        if (const FindingCode* code = api::games().code(fault["code"].get<std::string>())) {
            fault.update({{"grade", to_string(code->grade)},
                          {"why", code->why},
                          {"mend", code->mend},
                          {"is_fixable", code->fixable},
                          {"is_serious", code->grade >= Grade::severe}});
        }
    }
    return faults;
}

/// What its card says of it in a few words.
Json highlights_of(const Json& line) {
    const Json& details = line["details"];
    Json highlights = Json::array();
    if (details.contains("width") && details.contains("height")) {
        highlights.push_back(
            fmt::format("{} × {}", details["width"].dump(), details["height"].dump()));
    }
    if (const std::uint64_t triangles = line["counts"].value("triangles", 0U); triangles > 0) {
        highlights.push_back(counted(triangles, "triangle"));
    }
    if (!line["sequences"].empty()) {
        highlights.push_back(counted(line["sequences"].size(), "sequence"));
    }
    highlights.push_back(size_text(line["size"]));
    return highlights;
}

Json grades_of(const Json& findings) {
    Json grades = Json::array();
    const auto add = [&](const char* grade, bool is_noun) {
        if (const std::uint64_t count = findings[grade]; count > 0) {
            grades.push_back(
                {{"grade", grade},
                 {"text", is_noun ? counted(count, grade) : grouped(count) + ' ' + grade}});
        }
    };
    add("error", true);
    add("severe", false);
    add("warning", true);
    add("unused", false);
    return grades;
}

Json player_of(const Json& report) {
    const Json& stored = report["stored"];
    if (stored.empty()) {
        return nullptr;
    }
    Json needs = Json::array();
    for (const Json& file : stored) {
        needs.push_back(Json::array({file["path"], file["name"]}));
    }
    return {{"source", stored[0]["name"]},
            {"path", stored[0]["path"]},
            {"needs", needs.dump(-1, ' ', true, Json::error_handler_t::replace)}};
}

void add_report(const Json& line, const Json& report, Json& view) {
    const Json& details = line["details"];
    const Json& findings = line["findings"];
    const std::size_t shown = has_clips(line) ? report["typical_sequence"].get<std::size_t>() : 0;
    const std::uint64_t serious =
        findings["error"].get<std::uint64_t>() + findings["severe"].get<std::uint64_t>();
    Json grades = grades_of(findings);
    view["cover"] = shown < line["outputs"].size() ? medium_of(line["outputs"][shown]) : Json();
    view["format"] = core::upper_case(line["format"].get<std::string>());
    view["version"] = details.value("version", Json());
    view["size"] = line["size"];
    view["triangles"] = line["counts"].value("triangles", 0U);
    view["is_icon"] = details.contains("width") && details["width"] <= icon_side &&
                      details.value("height", Json()) <= icon_side;
    view["highlights"] = highlights_of(line);
    view["facts"] = facts_of(line);
    view["has_facts"] = !view["facts"].empty();
    view["sequence_count"] = line["sequences"].size();
    view["has_clips"] = has_clips(line);
    view["groups"] = groups_of(line, shown);
    view["is_checked"] = true;
    view["serious"] = serious;
    view["worst"] = serious > 0 ? grades[0] : Json();
    view["grades"] = std::move(grades);
    view["faults"] = faults_of(report);
    view["notes"] = report["notes"];
    view["is_partly_checked"] = !report["notes"].empty();
    view["player"] = player_of(report);
}

/// The name of its file, as the upload has it.
std::string title_of(const Json& line) {
    const std::string path = line["member"].is_string() ? line["member"] : line["input"];
    const std::string title = path.substr(path.find_last_of("/\\") + 1);
    return title.empty() ? path : title;
}

} // namespace

Json view_of(const Json& line, const Json& report, std::span<const std::string> users) {
    const std::string name = line["name"];
    const Json& diagnostics = line["diagnostics"];
    const bool has_failed = line["status"] != "ok" && !diagnostics.empty();
    const std::size_t warnings = diagnostics.size() - (has_failed ? 1 : 0);
    Json view{{"title", title_of(line)},
              {"folder", vfs::folder_of(name)},
              {"folder_link", link_to(vfs::folder_of(name))},
              {"page", link_to(line["page"].get<std::string>())},
              {"kind", line["kind"]},
              {"failure", has_failed ? diagnostics.back() : Json()},
              {"status", line["status"]},
              {"warning_count", warnings},
              {"texture_count", line["textures"].size()},
              {"user_count", users.size()},
              {"more_users", users.size() - std::min(users.size(), most_users)}};
    for (std::size_t i = 0; i < warnings; ++i) {
        view["warnings"].push_back(diagnostics[i]["message"]);
    }
    for (const Json& texture : line["textures"]) {
        view["textures"].push_back(
            {{"title", title_of(texture)},
             {"page", link_to(texture["page"].get<std::string>())},
             {"preview", texture["outputs"].empty() ? Json() : medium_of(texture["outputs"][0])}});
    }
    for (const std::string& user : users.first(std::min(users.size(), most_users))) {
        view["users"].push_back({{"name", user}, {"page", link_to(page_name(user))}});
    }
    if (!report.empty()) {
        add_report(line, report, view);
    }
    return view;
}

} // namespace diorama::batch
