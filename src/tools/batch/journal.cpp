#include "tools/batch/journal.hpp"

#include "output/file.hpp"
#include "tools/batch/gallery.hpp"

#include <fmt/core.h>

#include <fstream>

namespace diorama::tools {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_folder = ".journal";
constexpr int journal_version = 1;

bool is_texts(const Json& list) {
    return list.is_array() && std::ranges::all_of(list, &Json::is_string);
}

/// A kill may have cut a line short.
bool is_sound(Json& entry) {
    return entry.is_object() && entry["journal"] == journal_version && entry["name"].is_string() &&
           entry["input"].is_string() && entry["status"].is_string() &&
           is_texts(entry["outputs"]) && entry["diagnostics"].is_array() &&
           std::ranges::all_of(entry["diagnostics"], [](const Json& one) {
               return one.contains("message") && one["message"].is_string();
           });
}

} // namespace

Result<> Journal::append(const std::string& text) const {
    const std::error_code cause = own_.write(core::as_bytes(text));
    return cause ? output::write_error(own_path_, cause) : Result<>{};
}

bool Journal::holds(const Json& entry, const Job& job) const {
    Json sources = entry.value("sources", Json::object());
    const auto exists = [this](const Json& output) {
        std::error_code absent;
        return fs::is_regular_file(folder_ / output.get<std::string>(), absent);
    };
    using Texts = std::vector<std::string>;
    return entry["status"] == "ok" && sources.is_object() && is_texts(sources["read"]) &&
           is_texts(sources["missed"]) && std::ranges::all_of(entry["outputs"], exists) &&
           sources["stamp"] ==
               jobs_.stamp(job, sources["read"].get<Texts>(), sources["missed"].get<Texts>());
}

void Journal::read() {
    std::map<std::string_view, std::size_t> by_name;
    for (const Job& job : jobs_.all) {
        by_name.emplace(job.name, by_name.size());
    }
    std::error_code absent;
    files_.assign(fs::directory_iterator{folder_ / journal_folder, absent}, {});
    places_.assign(jobs_.all.size(), {});
    std::vector<std::int64_t> latest(jobs_.all.size());
    for (std::size_t i = 0; i < files_.size(); ++i) {
        std::ifstream file{files_[i]};
        std::streamoff offset = 0;
        for (std::string line; std::getline(file, line); offset += std::ssize(line) + 1) {
            Json entry = Json::parse(line, nullptr, false);
            const auto job = is_sound(entry) && entry["turn"].is_number_integer()
                                 ? by_name.find(entry["name"].get<std::string>())
                                 : by_name.end();
            // Only the last to write an output knows what is in it.
            if (job != by_name.end() && entry["turn"] >= latest[job->second]) {
                latest[job->second] = entry["turn"];
                turn_ = std::max(turn_, latest[job->second]);
                places_[job->second] = {i, offset, holds(entry, jobs_.all[job->second])};
            }
        }
    }
}

Result<> Journal::open(const BatchOptions& options) {
    own_path_ =
        folder_ / journal_folder / fmt::format("{}-of-{}.jsonl", options.shard, options.shards);
    std::error_code cause;
    fs::create_directories(own_path_.parent_path(), cause);
    read();
    ++turn_;
    cause = cause ? cause : own_.open_to_append(own_path_);
    // The last line may have been cut short.
    return cause ? output::write_error(own_path_, cause) : append("\n");
}

Result<> Journal::add(Json entry) {
    entry.update({{"journal", journal_version}, {"turn", turn_}});
    return append(to_line(entry) + '\n');
}

Result<> Journal::publish() {
    // Of shards that end together, the last to get here has seen all the others' work.
    platform::File lock;
    if (!lock.open_to_append(folder_ / journal_folder / "lock")) {
        lock.lock();
    }
    read();
    const auto manifest = output::PendingFile::create(folder_ / "manifest.jsonl");
    const auto gallery =
        manifest ? output::PendingFile::create(folder_ / "index.html") : manifest.error();
    if (!gallery) {
        return gallery.error();
    }
    output::PendingFile& lines = **manifest;
    output::PendingFile& page = **gallery;
    page.append(core::as_bytes(gallery_start()));
    for (const Place& place : places_) {
        if (place.file < files_.size()) {
            std::string line;
            std::getline(std::ifstream{files_[place.file]}.seekg(place.offset), line);
            Json entry = Json::parse(line);
            for (const char* own : {"journal", "turn", "sources"}) {
                entry.erase(own);
            }
            lines.append(core::as_bytes(to_line(entry) + '\n'));
            page.append(core::as_bytes(gallery_card(entry)));
        }
    }
    page.append(core::as_bytes(gallery_end()));
    Result<> written = page.seal();
    written = written ? lines.commit() : written;
    return written ? page.commit() : written;
}

} // namespace diorama::tools
