#include "cli/batch/manifest.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/names.hpp"

namespace diorama::batch {
namespace {

std::string page_of(const Json& entry) {
    return std::string{gallery_files_name} + '/' + page_name(entry["name"].get<std::string>());
}

} // namespace

Json manifest_line(const Job& job, const Json& entry, Json textures) {
    Json line = shared_part(entry);
    line["kind"] = job.role == Job::Role::model ? "model" : "texture";
    for (const char* field : {"format", "size", "counts", "details", "sequences", "findings"}) {
        line[field] = entry.contains("report") ? entry["report"][field] : Json();
    }
    line["page"] = page_of(entry);
    line["textures"] = std::move(textures);
    return line;
}

Json texture_item(const Json& entry) {
    Json item;
    for (const char* field : {"input", "member", "name", "outputs", "digests"}) {
        item[field] = entry[field];
    }
    item["page"] = page_of(entry);
    return item;
}

bool is_manifest_line(const Json& line) {
    static const Json fields = manifest_line({}, entry_for({}, ""), {});
    if (!is_entry(line)) {
        return false;
    }
    const auto items = line.items();
    return std::all_of(items.begin(), items.end(),
                       [](const auto& field) { return fields.contains(field.key()); });
}

std::vector<Json> entries_in(const Json& line) {
    std::vector<Json> entries;
    if (!is_entry(line)) {
        return entries;
    }
    entries.push_back(line);
    for (const Json& texture : line.value("textures", Json{})) {
        Json entry = shared_part(line);
        entry.update(texture.is_object() ? texture : Json::object());
        if (is_entry(entry)) {
            entries.push_back(std::move(entry));
        }
    }
    return entries;
}

} // namespace diorama::batch
