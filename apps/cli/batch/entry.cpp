#include "cli/batch/entry.hpp"

#include "cli/batch/hash.hpp"
#include "core/paths.hpp"
#include "media/media.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "vfs/source_file.hpp"

namespace diorama::batch {
namespace {

const std::string& processor() {
    static const std::string name = platform::processor_name();
    return name;
}

/// It cannot lead out of the output folder.
bool is_output(const Json& path) {
    if (!path.is_string()) {
        return false;
    }
    const std::string text = path;
    return media::medium_of(core::path_of(text)) && !text.starts_with('/') &&
           !text.starts_with('.') && text.find("/.") == std::string::npos &&
           text.find('\0') == std::string::npos;
}

bool is_diagnostic(const Json& one) {
    return one.contains("code") && one["code"].is_string() && one.contains("message") &&
           one["message"].is_string();
}

bool is_list_of(const Json& list, bool (*is_item)(const Json&)) {
    return list.is_array() && std::ranges::all_of(list, is_item);
}

} // namespace

Json entry_for(const Job& job, std::string_view status) {
    return {{"input", core::to_utf8(job.input)},
            {"member", job.member.empty() ? Json() : Json(core::to_utf8(job.member))},
            {"name", job.name},
            {"outputs", Json::array()},
            {"digests", Json::array()},
            {"status", status},
            {"diagnostics", Json::array()},
            {"driver", nullptr},
            {"processor", processor()}};
}

void mark_failed(Json& entry, std::string_view status, const Diagnostic& error) {
    entry["status"] = status;
    entry["outputs"] = entry["digests"] = Json::array();
    entry.erase("report");
    entry["diagnostics"].push_back(core::json_of(error));
}

Diagnostic cause_of_failure(const Json& entry) {
    const Json& last = entry["diagnostics"].back();
    return {.code = last["code"],
            .file =
                last["file"].get_ref<const std::string&>().empty() ? entry["input"] : last["file"],
            .offset = last["offset"].is_null() ? std::nullopt
                                               : std::optional<std::uint64_t>{last["offset"]},
            .line = last["line"].is_null() ? std::nullopt : std::optional<int>{last["line"]},
            .message = last["message"],
            .advice = last["advice"]};
}

bool is_entry(const Json& entry) {
    constexpr std::array fields{"input",  "member",      "name",   "outputs",
                                "status", "diagnostics", "driver", "processor"};
    if (!std::ranges::all_of(fields, [&](const char* field) { return entry.contains(field); })) {
        return false;
    }
    const auto is_text = [](const Json& value) { return value.is_string(); };
    return is_text(entry["input"]) && is_text(entry["name"]) && is_text(entry["status"]) &&
           is_list_of(entry["outputs"], is_output) &&
           is_list_of(entry["diagnostics"], is_diagnostic) &&
           (!entry.contains("digests") || (is_list_of(entry["digests"], is_text) &&
                                           entry["digests"].size() == entry["outputs"].size()));
}

Json shared_part(const Json& entry) {
    static const Json fields = entry_for({}, "");
    Json part = Json::object();
    for (const auto& field : fields.items()) {
        if (entry.contains(field.key())) {
            part[field.key()] = entry[field.key()];
        }
    }
    return part;
}

std::optional<std::string> digest_of(const std::filesystem::path& file) {
    constexpr std::size_t piece = std::size_t{1} << 20;
    if (platform::own_type_of(file) != std::filesystem::file_type::regular) {
        return std::nullopt;
    }
    const Result<vfs::SourceFile> opened = vfs::SourceFile::open(file, {});
    if (!opened) {
        return std::nullopt;
    }
    Hash hash;
    for (std::uint64_t offset = 0; offset < opened->size(); offset += piece) {
        const Result<core::Bytes> bytes = opened->read(offset, piece);
        if (!bytes) {
            return std::nullopt;
        }
        hash.append(core::as_text(*bytes));
    }
    return hash.text();
}

} // namespace diorama::batch
