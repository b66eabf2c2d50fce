#include "cli/batch/batch.hpp"

#include "api/input.hpp"
#include "cli/batch/entry.hpp"
#include "cli/batch/output_folder.hpp"
#include "cli/batch/player.hpp"
#include "cli/batch/pool.hpp"
#include "cli/batch/work.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "media/media.hpp"
#include "platform/process.hpp"

#include <fmt/core.h>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

Json entry_of(const Job& job, const Ending& ending, const BatchOptions& options) {
    if (ending.kind == Ending::Kind::answered) {
        return Json::parse(ending.text);
    }
    const std::string file = job.member.empty() ? job.input : job.input + ':' + job.member;
    const Diagnostic error =
        ending.kind == Ending::Kind::timeout
            ? core::error("timeout", {file}, fmt::format("it took over {} s", options.timeout_s),
                          "raise --timeout")
        : ending.kind == Ending::Kind::memory
            ? core::error("memory", {file}, fmt::format("it took over {} MB", options.memory_mb),
                          "raise --memory")
            : core::error("crashed", {file}, "its worker ended: " + ending.text);
    Json entry = entry_for(job, error.code);
    mark_failed(entry, error.code, error);
    return entry;
}

Diagnostic note(std::string code, std::string message, std::string_view advice = {}) {
    return {.code = std::move(code),
            .severity = Severity::note,
            .message = std::move(message),
            .advice = std::string{advice}};
}

/// Writes the manifest and the gallery, and gives one hint if files were missing.
Result<> publish(OutputFolder& outputs, const Jobs& jobs, const GalleryOptions& gallery,
                 std::vector<std::string>& lacking, const Observer& observer) {
    bool kept_apart = false;
    Result<> published =
        outputs.publish(gallery, observer, [&](std::size_t job, const Json& entry) {
            if (std::ranges::any_of(entry["diagnostics"], is_missing_file)) {
                lacking.push_back(jobs.all[job].member.empty() ? jobs.all[job].input
                                                               : jobs.all[job].member);
                kept_apart = kept_apart || is_kept_apart(jobs.all[job]);
            }
        });
    if (!lacking.empty()) {
        observer.warn(
            note("files-not-found",
                 fmt::format("{} {} files, which the manifest names", lacking.size(),
                             lacking.size() == 1 ? "asset lacks" : "assets lack"),
                 kept_apart ? sharing_advice : "pass the folder that has them as --data"));
    }
    return published;
}

/// The data layers, and what mounting them asked of the disk.
struct Mounted {
    Mounted(const Request& request, const BatchOptions& options)
        : data{mount(request.input)},
          sources{request, options, *shared->disk(), shared->disk()->take_record()} {}

    Result<Files> mount(const InputRequest& input) const {
        std::string no_file;
        shared->disk()->start_record();
        return api::mount_data(input, no_file, shared);
    }

    std::shared_ptr<vfs::SharedFiles> shared = std::make_shared<vfs::SharedFiles>();
    Result<Files> data;
    Sources sources;
};

/// A job and the folder for its outputs, as fields with a zero byte after each: no path holds one.
std::string task_of(const Job& job, const fs::path& folder) {
    std::string task;
    for (const std::string& field :
         {job.input, job.member, job.root, core::text_of(job.fence.folder),
          std::string{job.fence.loose_files_only ? "loose" : ""}, job.name,
          std::to_string(static_cast<int>(job.role)), core::text_of(folder)}) {
        task += field + '\0';
    }
    return task;
}

std::pair<Job, fs::path> job_of(std::string_view task) {
    const auto next = [&task] {
        std::string field{task.substr(0, task.find('\0'))};
        task.remove_prefix(std::min(field.size() + 1, task.size()));
        return field;
    };
    Job job{next(), next(), next(), {core::path_of(next()), !next().empty()}, next()};
    job.role = static_cast<Job::Role>(core::parse_number<int>(next()).value_or(0));
    return {std::move(job), core::path_of(next())};
}

} // namespace

Result<> serve(const Request& request, const BatchOptions& options) {
    const Mounted mounted{request, options};
    DIORAMA_TRY(mounted.data);
    JobRunner runner{request, options, mounted.sources, *mounted.data, *mounted.shared};
    return serve_pool([&](std::string_view task, const std::function<void()>& progress) {
        const auto [job, folder] = job_of(task);
        return core::to_line(runner.paint(job, folder, progress));
    });
}

Result<Batched> run(const Request& request, const BatchOptions& options, const fs::path& folder,
                    std::vector<std::string> arguments, const Observer& observer) {
    if (options.format == "glb" && options.each_sequence) {
        return core::caller_error("unknown-output", {}, "a GLB holds every sequence",
                                  "leave --each-sequence out");
    }
    if (options.format != "glb" && !media::medium_of(core::path_of("a." + options.format))) {
        return core::caller_error("unknown-output", {},
                                  fmt::format("--format cannot be \"{}\"", options.format),
                                  "use png, jpg, webp, gif, mp4, webm, wav or glb");
    }
    Result<PlayerFiles> player = options.viewer ? find_player(options.viewer_files) : PlayerFiles{};
    DIORAMA_TRY(player);
    const Mounted mounted{request, options};
    DIORAMA_TRY(mounted.data);

    std::ranges::for_each(mounted.data->notes(), observer.warn);

    const Result<Jobs> jobs = find_jobs(options, *mounted.data, folder);
    DIORAMA_TRY(jobs);
    OutputFolder outputs{folder, options, *jobs, mounted.sources};
    DIORAMA_TRY(outputs.open(observer));
    Batched batched{.skipped = jobs->skipped};
    for (std::string& sentence : inspect::describe_skipped(batched.skipped)) {
        observer.warn(note("files-skipped", std::move(sentence)));
    }
    const auto tally = [&](std::size_t job) -> Tally& {
        return jobs->all[job].is_extra() ? batched.textures : batched.assets;
    };
    std::vector<std::size_t> waiting;
    for (std::size_t i = options.shard; i < jobs->all.size(); i += options.shards) {
        switch (outputs.state_of(i)) {
        case OutputFolder::State::waiting:
            waiting.push_back(i);
            break;
        case OutputFolder::State::done:
            ++tally(i).kept;
            break;
        case OutputFolder::State::left_out:
            ++tally(i).failed;
            break;
        }
    }

    // The cores are shared out between workers, so each draws on one thread.
    platform::suggest_environment("LP_NUM_THREADS", "0");
    const int threads = request.play.stage.threads;
    std::size_t ended = 0;
    const auto done = [&](std::size_t job, const Ending& ending) -> Result<> {
        Json entry = entry_of(jobs->all[job], ending, options);
        if (entry["status"] == "machine") {
            Diagnostic error = cause_of_failure(entry);
            error.blame = Blame::machine;
            return error;
        }
        Result<> accepted = outputs.accept(job, entry);
        if (entry["status"] != "ok") {
            const Diagnostic cause = cause_of_failure(entry);
            observer.warn(jobs->all[job].is_extra() ? core::as_warning(cause) : cause);
        }
        ++(entry["status"] == "ok" ? tally(job).rendered : tally(job).failed);
        observer.progress(++ended, waiting.size());
        return accepted;
    };
    const auto task = [&](std::size_t job) {
        return task_of(jobs->all[job], outputs.staging_folder(job));
    };
    arguments.emplace(arguments.begin(), worker_word);
    const Result<> ran =
        run_pool({waiting, task, done},
                 {threads > 0 ? static_cast<std::size_t>(threads) : platform::core_count(),
                  std::chrono::duration<double>{options.timeout_s}, options.memory_mb << 20},
                 arguments);
    const Result<> published =
        publish(outputs, *jobs, {request, *std::move(player)}, batched.lacking, observer);
    DIORAMA_TRY(ran);
    DIORAMA_TRY(published);
    return batched;
}

} // namespace diorama::batch
