#include "cli/batch/journal.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/manifest.hpp"
#include "cli/batch/names.hpp"
#include "cli/batch/report.hpp"
#include "cli/batch/sources.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <fstream>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr int journal_version = 2;
/// Of a shard's file. In version 1 its name had none.
constexpr std::string_view shard_prefix = "shard-";

/// Such as "3-of-8.jsonl".
bool is_shard_name(std::string_view name) {
    const std::vector<std::string_view> parts = core::split(name, "-.");
    return parts.size() == 4 && core::parse_number<std::uint32_t>(parts[0]) && parts[1] == "of" &&
           core::parse_number<std::uint32_t>(parts[2]) && parts[3] == "jsonl";
}

bool is_sound(const Json& entry) {
    return is_entry(entry) && entry.contains("digests") && entry.contains("sources") &&
           entry.value("journal", Json{}) == journal_version &&
           entry.value("turn", Json{}).is_number_integer() &&
           entry.value("series", Json{}).is_string() && entry.value("origin", Json{}).is_string() &&
           (!entry.contains("report") || is_report(entry["report"]));
}

std::ifstream open_stream(const fs::path& path) {
    return std::ifstream{platform::system_path(path), std::ios::binary};
}

/// An entry of version 1 or of a manifest, as one of today's that names its outputs and has to be
/// redone. Where it has no digests, a file that is no newer than `written` counts as its output.
Json taken_over(const Json& earlier, const fs::path& folder, std::chrono::microseconds written) {
    Json entry = shared_part(earlier);
    if (!entry.contains("digests")) {
        entry["outputs"] = entry["digests"] = Json::array();
        for (const std::string path : earlier["outputs"]) {
            const auto digest = platform::status_of(folder / core::path_of(path)).written <= written
                                    ? digest_of(folder / core::path_of(path))
                                    : std::nullopt;
            if (digest) {
                entry["outputs"].push_back(path);
                entry["digests"].push_back(*digest);
            }
        }
    }
    const std::string first = earlier["outputs"].empty() ? "" : earlier["outputs"][0];
    const bool is_in_folder = first.starts_with(entry["name"].get<std::string>() + '/');
    const Json turn = earlier.value("turn", Json{});
    entry.update({{"journal", journal_version},
                  {"turn", turn.is_number_integer() ? turn : Json(0)},
                  {"series",
                   series_of(vfs::extension_of(first).substr(first.empty() ? 0 : 1), is_in_folder)},
                  {"origin", bytes_as_json_text(core::text_of(origin_of(entry["input"])))},
                  {"sources", nullptr}});
    return entry;
}

} // namespace

std::string series_of(std::string_view format, bool each_sequence) {
    return fmt::format("{}{}", format, each_sequence ? " each-sequence" : "");
}

Journal::Journal(const fs::path& output_folder, const BatchOptions& options)
    : output_folder_{output_folder}, folder_{output_folder / core::path_of(journal_name)},
      own_path_{folder_ / core::path_of(fmt::format("{}{}-of-{}.jsonl", shard_prefix, options.shard,
                                                    options.shards))},
      staging_{fs::path{own_path_}.replace_extension(".new")} {}

Result<> Journal::append(const std::string& text) const {
    const std::error_code cause = own_.write(core::as_bytes(text));
    return cause ? output::write_error(own_path_, cause) : Result<>{};
}

std::vector<fs::path> Journal::files(bool of_version_1) const {
    const std::string_view prefix = of_version_1 ? "" : shard_prefix;
    std::vector<fs::path> files;
    for (const auto& [name, type] : platform::list_folder(folder_).entries) {
        if (name.starts_with(prefix) && is_shard_name(name.substr(prefix.size()))) {
            files.push_back(folder_ / core::path_of(name));
        }
    }
    std::ranges::sort(files);
    return files;
}

Result<> Journal::take_over(const std::vector<fs::path>& earlier) const {
    // Some disks round times to this, and the files of a copied folder are a moment apart.
    constexpr auto slack = 2s;
    for (const fs::path& path : earlier) {
        const std::chrono::microseconds written = platform::status_of(path).written + slack;
        std::string text;
        std::ifstream file = open_stream(path);
        for (std::string line; std::getline(file, line);) {
            for (const Json& entry : entries_in(Json::parse(line, nullptr, false))) {
                text += core::to_line(taken_over(entry, output_folder_, written)) + '\n';
            }
        }
        DIORAMA_TRY(append(text));
    }
    return {};
}

Result<> Journal::open() {
    std::error_code cause = platform::make_folders(folder_);
    if (cause = cause ? cause : own_.open_to_append(own_path_); cause) {
        return output::write_error(own_path_, cause);
    }
    own_.lock();
    platform::remove_tree(staging_);

    const platform::File others_wait = lock();
    const std::vector<fs::path> old_files = files(true);
    const bool is_new =
        old_files.empty() && std::ranges::all_of(files(false), [](const fs::path& file) {
            return platform::status_of(file).size == 0;
        });
    // The last line may have been cut short.
    DIORAMA_TRY(is_new ? Result<>{} : append("\n"));
    DIORAMA_TRY(
        take_over(is_new ? std::vector{output_folder_ / core::path_of(manifest_name)} : old_files));
    for (const fs::path& file : old_files) {
        platform::remove_file(file);
    }
    return {};
}

platform::File Journal::lock() const {
    platform::File lock;
    if (!lock.open_to_append(folder_ / "lock")) {
        lock.lock();
    }
    return lock;
}

void Journal::read(const std::function<void(const Json&, Line)>& visit) {
    std::int64_t last_turn = 0;
    for (fs::path& path : files(false)) {
        if (std::ranges::count(files_, path, &ShardFile::path) == 0) {
            files_.push_back({std::move(path)});
        }
    }
    for (std::size_t i = 0; i < files_.size(); ++i) {
        auto& [path, offset] = files_[i];
        std::ifstream file = open_stream(path);
        file.seekg(offset);
        for (std::string line; std::getline(file, line);
             offset += std::ssize(line) + (file.eof() ? 0 : 1)) {
            if (const Json entry = Json::parse(line, nullptr, false); is_sound(entry)) {
                last_turn = std::max<std::int64_t>(last_turn, entry["turn"]);
                visit(entry, {i, offset});
            }
        }
    }
    turn_ = turn_ == 0 ? last_turn + 1 : turn_;
}

std::optional<Json> Journal::entry_at(Line line) const {
    std::string text;
    std::getline(open_stream(files_[line.file].path).seekg(line.offset), text);
    Json entry = Json::parse(text, nullptr, false);
    if (!is_sound(entry)) {
        return std::nullopt;
    }
    return std::optional<Json>{std::in_place, std::move(entry)};
}

Result<> Journal::add(Json entry) {
    entry.update({{"journal", journal_version}, {"turn", turn_}});
    return append(core::to_line(entry) + '\n');
}

} // namespace diorama::batch
