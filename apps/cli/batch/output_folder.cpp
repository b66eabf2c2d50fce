#include "cli/batch/output_folder.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/listings.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "output/file.hpp"
#include "platform/disk.hpp"
#include "platform/file.hpp"

#include <fmt/core.h>

namespace diorama::batch {

namespace fs = std::filesystem;

OutputFolder::OutputFolder(fs::path folder, const BatchOptions& options, const Jobs& jobs,
                           const Sources& sources)
    : folder_{std::move(folder)}, options_{options}, jobs_{jobs}, sources_{sources},
      journal_{folder_, options}, series_{series_of(options.format, options.each_sequence)},
      done_(jobs.all.size()) {
    for (const Job& job : jobs.all) {
        by_name_.emplace(job.name, &job);
    }
}

Result<> OutputFolder::open() {
    DIORAMA_TRY(Listings::check_places(folder_));
    DIORAMA_TRY(journal_.open());
    real_prefix_ = core::text_of(platform::real_path(folder_) / "");
    {
        const platform::File others_wait = journal_.lock();
        read_journal();
        for (const Job& job : jobs_.all) {
            DIORAMA_TRY(check_name(job));
        }
        sweep();
    }
    for (std::size_t i = options_.shard; i < jobs_.all.size(); i += options_.shards) {
        const std::optional<Json> entry = latest_entry(jobs_.all[i]);
        done_[i] = entry && is_current(*entry, jobs_.all[i]);
    }
    return {};
}

/// Empty when it has none on disk. The journal has it from the output folder, so that a tree that
/// holds both can be copied.
fs::path OutputFolder::origin_in(const Json& entry) const {
    const fs::path stored = core::path_of(bytes_of_json_text(entry["origin"].get<std::string>()));
    return stored.empty() ? stored
                          : origin_of(core::text_of(
                                core::resolved(stored, origin_of(core::text_of(folder_)))));
}

/// Refuses a job whose outputs would replace those that another command made from another file.
Result<> OutputFolder::check_name(const Job& job) const {
    const std::optional<Json> entry = latest_entry(job);
    if (!entry || (*entry)["outputs"].empty()) {
        return {};
    }
    const fs::path origin = origin_in(*entry);
    const std::string output = (*entry)["outputs"][0];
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
    latest_.clear();
    journal_.read([this](const Json& entry, Journal::Line line) {
        note_outputs(entry);
        Latest& latest =
            latest_[{entry["name"].get<std::string>(), entry["series"].get<std::string>()}];
        if (entry["turn"] >= latest.turn) {
            latest = {entry["turn"], line};
        }
    });
}

std::optional<Json> OutputFolder::latest_entry(const Job& job) const {
    const auto latest = latest_.find({job.name, series_});
    if (latest == latest_.end()) {
        return std::nullopt;
    }
    return journal_.entry_at(latest->second.line);
}

void OutputFolder::note_outputs(const Json& entry) {
    for (std::size_t i = 0; i < entry["outputs"].size(); ++i) {
        digests_[entry["outputs"][i]].insert(entry["digests"][i].get<std::string>());
    }
}

void OutputFolder::note_inputs(const Json& entry) {
    for (const std::string& file : Sources::files_read(entry["sources"])) {
        if (file.starts_with(real_prefix_)) {
            inputs_.insert(file.substr(real_prefix_.size()));
        }
    }
}

bool OutputFolder::is_current(const Json& entry, const Job& job) const {
    if (entry["status"] != "ok" || !sources_.has_same_settings(entry["sources"], job) ||
        !sources_.has_same_files(entry["sources"])) {
        return false;
    }
    return std::ranges::equal(entry["outputs"], entry["digests"],
                              [this](const std::string& output, const std::string& digest) {
                                  return digest_of(folder_ / core::path_of(output)) == digest;
                              });
}

/// Whether the outputs of the latest entry of some name and series should stay.
bool OutputFolder::is_wanted(const Json& entry) const {
    const auto named = by_name_.find(entry["name"].get<std::string>());
    const Job* job = named == by_name_.end() ? nullptr : named->second;
    // Either a running shard has just made it, or the job's shard is about to judge it.
    if (entry["turn"] >= journal_.turn() || (job != nullptr && entry["series"] == series_)) {
        return true;
    }
    const fs::path origin = origin_in(entry);
    if (job != nullptr && origin == origin_of(job->input)) {
        return sources_.has_same_files(entry["sources"]);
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
        if (const std::optional<Json> entry = journal_.entry_at(latest.line);
            entry && is_wanted(*entry)) {
            note_inputs(*entry);
            wanted.merge((*entry)["outputs"].get<std::set<std::string>>());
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
    if (is_free && !is_behind_link(output)) {
        return {};
    }
    return core::error("output-taken", {core::text_of(place)},
                       inputs_.contains(output)
                           ? "the output would overwrite an input"
                           : "the output would overwrite something that batch did not write",
                       "move that away, or choose another -o");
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
    note_inputs(entry);

    const platform::File others_wait = journal_.lock();
    const auto outputs = entry["outputs"].get<std::vector<std::string>>();
    Result<> placed;
    for (std::size_t i = 0; placed && i < outputs.size(); ++i) {
        placed = check_place(outputs[i], entry["digests"][i]);
    }
    // The journal comes first, so that a kill leaves no output that it does not know.
    DIORAMA_TRY(placed ? journal_.add(entry) : Result<>{});
    for (std::size_t i = 0; placed && i < outputs.size(); ++i) {
        placed = move_into_place(job, outputs[i]);
    }
    platform::remove_tree(staging_folder(job));
    done_[job] = true;
    if (placed) {
        return {};
    }
    mark_failed(entry, "failed", placed.error());
    return journal_.add(entry);
}

Result<> OutputFolder::publish(const std::function<void(std::size_t, const Json&)>& visit) {
    platform::remove_tree(journal_.staging_folder());
    // Of shards that end together, the last to get here has seen all the others' work.
    const platform::File others_wait = journal_.lock();
    read_journal();
    sweep();
    Result<Listings> listings = Listings::create(folder_);
    DIORAMA_TRY(listings);
    for (std::size_t i = 0; i < jobs_.all.size(); ++i) {
        const bool is_mine = i % options_.shards == options_.shard;
        const std::optional<Json> entry = latest_entry(jobs_.all[i]);
        // A run that was stopped has not come to all its jobs, and their entries are out of date.
        if (entry && (!is_mine || done_[i])) {
            listings->add(manifest_part(*entry));
            if (is_mine) {
                visit(i, *entry);
            }
        }
    }
    return listings->commit();
}

} // namespace diorama::batch
