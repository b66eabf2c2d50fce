#include "cli/batch/output_folder.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/listings.hpp"
#include "cli/batch/names.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"
#include "platform/file.hpp"

#include <fmt/core.h>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

std::string output_for(const StoredFile& file) {
    return fmt::format("{}/{}", gallery_files_name, file.name);
}

Diagnostic taken(const fs::path& place, bool is_input) {
    return core::error("output-taken", {core::text_of(place)},
                       is_input ? "the output would overwrite an input"
                                : "the output would overwrite something that batch did not write",
                       "move that away, or choose another -o");
}

} // namespace

OutputFolder::OutputFolder(fs::path folder, const BatchOptions& options, const Jobs& jobs,
                           const Sources& sources)
    : folder_{std::move(folder)}, options_{options}, jobs_{jobs}, sources_{sources},
      journal_{folder_, options}, series_{series_of(options.format, options.each_sequence)},
      states_(jobs.all.size(), State::waiting) {
    for (const Job& job : jobs.all) {
        by_name_.emplace(job.name, &job);
    }
}

Result<> OutputFolder::open(const Observer& observer) {
    listings_stamp_ = Listings::stamp_of(folder_);
    DIORAMA_TRY(Listings::check_places(folder_));
    DIORAMA_TRY(journal_.open());
    real_prefix_ = core::text_of(platform::real_path(folder_) / "");
    {
        const platform::File others_wait = journal_.lock();
        read_journal();
        for (std::size_t i = 0; i < jobs_.all.size(); ++i) {
            if (const Result<> free = check_name(jobs_.all[i]); !free) {
                DIORAMA_TRY(jobs_.all[i].is_extra() ? Result<>{} : free);
                observer.warn(core::as_warning(free.error()));
                states_[i] = State::left_out;
            }
        }
        sweep();
    }
    for (std::size_t i = options_.shard; i < jobs_.all.size(); i += options_.shards) {
        const std::optional<Json> entry = latest_entry(jobs_.all[i]);
        if (states_[i] == State::waiting && entry && is_current(*entry, jobs_.all[i])) {
            states_[i] = State::done;
        }
    }
    return {};
}

/// Empty when it has none on disk. The journal has it from the output folder, so that a tree that
/// holds both can be copied.
fs::path OutputFolder::origin_in(const Latest& entry) const {
    const fs::path stored = core::path_of(bytes_of_json_text(entry.origin));
    return stored.empty() ? stored
                          : origin_of(core::text_of(
                                core::resolved(stored, origin_of(core::text_of(folder_)))));
}

/// Refuses a job whose outputs would replace those that another command made from another file.
Result<> OutputFolder::check_name(const Job& job) const {
    const auto latest = latest_.find({job.name, series_});
    if (latest == latest_.end() || latest->second.outputs.empty()) {
        return {};
    }
    const fs::path origin = origin_in(latest->second);
    const std::string& output = latest->second.outputs[0];
    if (jobs_.cover(origin) || !platform::exists(origin) ||
        platform::is_same_file(origin, core::path_of(job.input)) || !is_own(output)) {
        return {};
    }
    return core::caller_error(
        "output-taken", core::text_of(folder_ / core::path_of(output)),
        fmt::format("it was made from {}, and the output of {} would replace it",
                    core::text_of(origin), job.input),
        "choose another -o, or name a folder that holds both");
}

void OutputFolder::read_journal() {
    journal_.read([this](const Json& entry, Journal::Line line) {
        auto outputs = entry["outputs"].get<std::vector<std::string>>();
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            digests_[outputs[i]].insert(entry["digests"][i].get<std::string>());
        }
        Latest& latest =
            latest_[{entry["name"].get<std::string>(), entry["series"].get<std::string>()}];
        if (entry["turn"] >= latest.turn) {
            latest = {entry["turn"], line, entry["origin"], std::move(outputs),
                      Sources::files_read(entry["sources"], real_prefix_)};
        }
    });
}

std::optional<Json> OutputFolder::latest_entry(const Job& job) const {
    const auto latest = latest_.find({job.name, series_});
    if (latest == latest_.end()) {
        return std::nullopt;
    }
    // The journal may have been deleted meanwhile, and another begun.
    std::optional<Json> entry = journal_.entry_at(latest->second.line);
    if (entry && (*entry)["name"] != job.name) {
        entry.reset();
    }
    return entry;
}

bool OutputFolder::is_stored(const StoredFile& file) const {
    const platform::FileStatus status =
        platform::status_of(folder_ / core::path_of(output_for(file)));
    return status.type == fs::file_type::regular && status.size == file.size;
}

bool OutputFolder::is_current(const Json& entry, const Job& job) const {
    if (!entry.contains("report") || !sources_.has_same_settings(entry["sources"], job) ||
        !sources_.has_same_files(entry["sources"])) {
        return false;
    }
    return std::ranges::all_of(stored_files_of(entry),
                               std::bind_front(&OutputFolder::is_stored, this)) &&
           std::ranges::equal(entry["outputs"], entry["digests"],
                              [this](const std::string& output, const std::string& digest) {
                                  return digest_of(folder_ / core::path_of(output)) == digest;
                              });
}

/// Whether the outputs of the latest entry of some name and series should stay.
bool OutputFolder::is_wanted(const NameAndSeries& key, const Latest& entry) const {
    const auto named = by_name_.find(key.first);
    const Job* job = named == by_name_.end() ? nullptr : named->second;
    // Either a running shard has just made it, or the job's shard is about to judge it.
    if (entry.turn >= journal_.turn() || (job != nullptr && key.second == series_)) {
        return true;
    }
    const fs::path origin = origin_in(entry);
    if (job != nullptr && origin == origin_of(job->input)) {
        const std::optional<Json> whole = journal_.entry_at(entry.line);
        return whole && sources_.has_same_files((*whole)["sources"]);
    }
    // It belongs to another command that writes here, unless this one would have found its input.
    return origin.empty() ||
           (!jobs_.cover(origin) && platform::status_of(origin).type != fs::file_type::not_found);
}

bool OutputFolder::is_behind_link(const std::string& output) const {
    for (fs::path up = core::path_of(output); up.has_filename(); up = up.parent_path()) {
        if (platform::own_type_of(folder_ / up) == fs::file_type::symlink) {
            return true;
        }
    }
    return false;
}

bool OutputFolder::is_own(const std::string& output) const {
    const auto known = digests_.find(output);
    return known != digests_.end() && !inputs_.contains(output) &&
           known->second.contains(digest_of(folder_ / core::path_of(output)).value_or("none")) &&
           !is_behind_link(output);
}

void OutputFolder::sweep() {
    std::set<std::string> wanted;
    inputs_.clear();
    for (const auto& [key, latest] : latest_) {
        if (is_wanted(key, latest)) {
            inputs_.insert(latest.inputs.begin(), latest.inputs.end());
            wanted.insert(latest.outputs.begin(), latest.outputs.end());
        }
    }
    for (const auto& [output, digests] : digests_) {
        if (!wanted.contains(output) && is_own(output) &&
            platform::remove_file(folder_ / core::path_of(output))) {
            for (fs::path up = core::path_of(output).parent_path(); !up.empty();
                 up = up.parent_path()) {
                platform::remove_empty_folder(folder_ / up);
            }
        }
    }
}

fs::path OutputFolder::staging_folder(std::size_t job) const {
    return journal_.staging_folder() / core::path_of(std::to_string(job));
}

Result<> OutputFolder::check_place(const std::string& output, const std::string& digest) const {
    const fs::path place = folder_ / core::path_of(output);
    // Nothing is lost with a file that is empty, or has the very bytes that replace it.
    const bool is_free = !platform::exists(place) || platform::status_of(place).size == 0 ||
                         digest_of(place) == digest || is_own(output);
    return is_free && !is_behind_link(output) ? Result<>{} : taken(place, inputs_.contains(output));
}

Result<> OutputFolder::check_stored_place(const StoredFile& file) const {
    const fs::path place = folder_ / core::path_of(output_for(file));
    const bool is_free =
        !platform::exists(place) || platform::status_of(place).size == 0 || is_stored(file);
    return is_free && !is_behind_link(output_for(file)) ? Result<>{} : taken(place, false);
}

Result<> OutputFolder::move_into_place(std::size_t job, const std::string& output) const {
    const fs::path staged = staging_folder(job) / core::path_of(output);
    const fs::path place = folder_ / core::path_of(output);
    if (platform::File file; platform::exists(place) && !file.open_to_read(staged)) {
        file.take_mode_of(place);
    }
    std::error_code cause = platform::make_folders(place.parent_path());
    cause = cause ? cause : platform::rename(staged, place);
    return cause ? output::write_error(place, cause) : Result<>{};
}

Result<> OutputFolder::accept(std::size_t job, Json& entry) {
    const std::string& input = jobs_.all[job].input;
    entry["series"] = series_;
    const fs::path origin = core::relative(origin_of(input), origin_of(core::text_of(folder_)));
    entry["origin"] =
        platform::exists(core::path_of(input)) ? bytes_as_json_text(core::text_of(origin)) : "";
    entry.emplace("sources", nullptr);
    for (std::string& file : Sources::files_read(entry["sources"], real_prefix_)) {
        inputs_.insert(std::move(file));
    }

    const platform::File others_wait = journal_.lock();
    const auto outputs = entry["outputs"].get<std::vector<std::string>>();
    Result<> placed;
    for (std::size_t i = 0; placed && i < outputs.size(); ++i) {
        placed = check_place(outputs[i], entry["digests"][i]);
    }
    const std::vector<StoredFile> stored = stored_files_of(entry);
    for (std::size_t i = 0; placed && i < stored.size(); ++i) {
        placed = check_stored_place(stored[i]);
    }
    // The journal comes first, so that a kill leaves no output that it does not know.
    DIORAMA_TRY(placed ? journal_.add(entry) : Result<>{});
    for (std::size_t i = 0; placed && i < outputs.size(); ++i) {
        placed = move_into_place(job, outputs[i]);
    }
    for (std::size_t i = 0; placed && i < stored.size(); ++i) {
        placed = is_stored(stored[i]) ? placed : move_into_place(job, output_for(stored[i]));
    }
    platform::remove_tree(staging_folder(job));
    states_[job] = State::done;
    if (placed) {
        return {};
    }
    mark_failed(entry, "failed", placed.error());
    return journal_.add(entry);
}

Result<> OutputFolder::publish(const GalleryOptions& options, const Observer& observer,
                               const std::function<void(std::size_t, const Json&)>& visit) {
    platform::remove_tree(journal_.staging_folder());
    // Of shards that end together, the last to get here has seen all the others' work.
    const platform::File others_wait = journal_.lock();
    read_journal();
    sweep();
    DIORAMA_TRY(Listings::stamp_of(folder_) == listings_stamp_ ? Result<>{}
                                                               : Listings::check_places(folder_));
    Listings listings{folder_, options, observer};
    DIORAMA_TRY(listings.open());
    const auto is_mine = [this](std::size_t job) {
        return job % options_.shards == options_.shard;
    };
    const auto listed_entry = [&](std::size_t job) {
        // A run that was stopped has not come to all its jobs, and their entries are out of date.
        const bool is_listed =
            is_mine(job) ? states_[job] == State::done : states_[job] != State::left_out;
        return is_listed ? latest_entry(jobs_.all[job]) : std::nullopt;
    };
    for (std::size_t i = 0; i < jobs_.all.size(); ++i) {
        if (const auto entry = jobs_.all[i].is_extra() ? listed_entry(i) : std::nullopt) {
            listings.expect_texture(*entry);
        }
    }
    for (std::size_t i = 0; i < jobs_.all.size(); ++i) {
        if (const std::optional<Json> entry = listed_entry(i)) {
            DIORAMA_TRY(listings.add(jobs_.all[i], *entry));
            if (is_mine(i)) {
                visit(i, *entry);
            }
        }
    }
    return listings.commit(inputs_);
}

} // namespace diorama::batch
