#include "cli/batch/sources.hpp"

#include "api/request_options.hpp"
#include "cli/batch/hash.hpp"
#include "core/paths.hpp"
#include "diorama/version.hpp"

namespace diorama::batch {
namespace {

/// Of all options that can change an output.
Hash hash_of(const Request& request, const BatchOptions& options) {
    Hash hash;
    hash.add_all(DIORAMA_VERSION_TEXT, options.format, options.each_sequence, options.viewer);
    for (const auto& [name, value] : api::settings_of(request)) {
        hash.add_all(name, value.value_or(""));
    }

    return hash;
}

/// Whatever in it is damaged is left out, and then the answers do not match.
vfs::Questions questions_in(const Json& sources, std::string_view about_folder = {}) {
    const std::string prefix = bytes_as_json_text(about_folder);
    vfs::Questions questions;
    const auto asked = sources.find("asked");
    if (asked == sources.end() || !asked->is_array()) {
        return questions;
    }
    for (const Json& row : *asked) {
        if (row.is_array() && !row.empty() && std::ranges::all_of(row, &Json::is_string) &&
            row[0].get_ref<const std::string&>().starts_with(prefix)) {
            auto& about_path = questions[bytes_of_json_text(row[0].get<std::string>())];
            for (std::size_t i = 1; i < row.size(); ++i) {
                about_path.insert(bytes_of_json_text(row[i].get<std::string>()));
            }
        }
    }
    return questions;
}

} // namespace

std::string bytes_as_json_text(std::string_view bytes) {
    std::string text;
    for (const unsigned char byte : bytes) {
        if (byte >= 0x80) {
            text += static_cast<char>(0xC0 | byte >> 6);
        }
        text += static_cast<char>(byte >= 0x80 ? byte & 0xBF : byte);
    }
    return text;
}

std::string bytes_of_json_text(std::string_view text) {
    std::string bytes;
    int high_bits = 0;
    for (const unsigned char unit : text) {
        if (unit >= 0xC0) {
            high_bits = unit << 6;
        } else {
            bytes += static_cast<char>(unit >= 0x80 ? high_bits | (unit & 0x3F) : unit);
        }
    }
    return bytes;
}

Sources::Sources(const Request& request, const BatchOptions& options, vfs::DiskCache& disk,
                 const vfs::Questions& mounting)
    : disk_{disk}, settings_{hash_of(request, options).add(answers_to(mounting)).text()} {}

std::string Sources::answers_to(const vfs::Questions& questions) const {
    Hash hash;
    for (const auto& [path, about_path] : questions) {
        for (const std::string& question : about_path) {
            hash.add_all(path, question, disk_.answer(path, question));
        }
    }
    return hash.text();
}

std::string Sources::settings_of(const Job& job) const {
    return Hash{}
        .add_all(settings_, job.input, core::text_of(origin_of(job.input)), job.member, job.root,
                 core::text_of(job.fence.folder), job.fence.loose_files_only, job.is_extra())
        .text();
}

Json Sources::describe(const Job& job, const vfs::Questions& asked) const {
    Json rows = Json::array();
    for (const auto& [path, about_path] : asked) {
        Json row = Json::array({bytes_as_json_text(path)});
        for (const std::string& question : about_path) {
            row.push_back(bytes_as_json_text(question));
        }
        rows.push_back(std::move(row));
    }
    return {
        {"settings", settings_of(job)}, {"answers", answers_to(asked)}, {"asked", std::move(rows)}};
}

bool Sources::has_same_settings(const Json& sources, const Job& job) const {
    return sources.contains("settings") && sources["settings"] == settings_of(job);
}

bool Sources::has_same_files(const Json& sources) const {
    return sources.contains("answers") && sources["answers"] == answers_to(questions_in(sources));
}

std::vector<std::string> Sources::files_read(const Json& sources, const std::string& folder) {
    std::vector<std::string> files;
    for (const auto& [path, about_path] : questions_in(sources, folder)) {
        if (vfs::DiskCache::was_read(about_path)) {
            files.push_back(path.substr(folder.size()));
        }
    }
    return files;
}

} // namespace diorama::batch
