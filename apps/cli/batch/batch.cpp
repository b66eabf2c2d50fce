#include "cli/batch/batch.hpp"

#include "api/input.hpp"
#include "cli/batch/entry.hpp"
#include "cli/batch/output_folder.hpp"
#include "cli/batch/pool.hpp"
#include "cli/batch/work.hpp"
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
Result<> publish(OutputFolder& outputs, const Jobs& jobs, const Observer& observer) {
    std::size_t lacking = 0;
    bool kept_apart = false;
    Result<> published = outputs.publish([&](std::size_t job, const Json& entry) {
        if (std::ranges::any_of(entry["diagnostics"], is_missing_file)) {
            ++lacking;
            kept_apart = kept_apart || is_kept_apart(jobs.all[job]);
        }
    });
    if (lacking > 0) {
        observer.warn(
            note("files-not-found",
                 fmt::format("{} {} files, which the manifest names", lacking,
                             lacking == 1 ? "asset lacks" : "assets lack"),
                 kept_apart ? sharing_advice : "pass the folder that has them as --data"));
    }
    return published;
}

} // namespace

Result<Batched> run(const Request& request, const BatchOptions& options, const fs::path& folder,
                    const Observer& observer) {
    if (!media::medium_of("a." + options.format)) {
        return core::caller_error("unknown-output", {},
                                  fmt::format("--format cannot be \"{}\"", options.format),
                                  "use png, jpg, webp, gif, mp4, webm or wav");
    }
    const auto shared = std::make_shared<vfs::SharedFiles>();
    std::string no_file;
    shared->disk()->start_record();
    const Result<Files> data = api::mount_data(request.input, no_file, shared);
    const Sources sources{request, options, *shared->disk(), shared->disk()->take_record()};
    DIORAMA_TRY(data);
    const Result<Jobs> jobs = find_jobs(options, *data, folder);
    DIORAMA_TRY(jobs);
    OutputFolder outputs{folder, options, *jobs, sources};
    DIORAMA_TRY(outputs.open());
    Batched batched{.skipped = jobs->skipped};
    for (std::string& sentence : inspect::describe_skipped(batched.skipped)) {
        observer.warn(note("files-skipped", std::move(sentence)));
    }
    std::vector<std::size_t> waiting;
    for (std::size_t i = options.shard; i < jobs->all.size(); i += options.shards) {
        if (outputs.is_done(i)) {
            ++batched.kept;
        } else {
            waiting.push_back(i);
        }
    }

    // The cores are shared out between workers, so each draws on one thread.
    platform::suggest_environment("LP_NUM_THREADS", "0");
    const int threads = request.play.stage.threads;
    Painter painter{request, options, sources, *data, *shared};
    const auto work = [&](std::size_t job, const std::function<void()>& progress) {
        return core::to_line(painter.paint(jobs->all[job], outputs.staging_folder(job), progress));
    };
    const auto done = [&](std::size_t job, const Ending& ending) -> Result<> {
        Json entry = entry_of(jobs->all[job], ending, options);
        if (entry["status"] == "machine") {
            Diagnostic error = cause_of_failure(entry);
            error.blame = Blame::machine;
            return error;
        }
        Result<> accepted = outputs.accept(job, entry);
        if (entry["status"] != "ok") {
            observer.warn(cause_of_failure(entry));
        }
        ++(entry["status"] == "ok" ? batched.rendered : batched.failed);
        observer.progress(batched.rendered + batched.failed, waiting.size());
        return accepted;
    };
    const Result<> ran =
        run_pool(waiting,
                 {threads > 0 ? static_cast<std::size_t>(threads) : platform::core_count(),
                  std::chrono::duration<double>{options.timeout_s}, options.memory_mb << 20},
                 work, done);
    const Result<> published = publish(outputs, *jobs, observer);
    DIORAMA_TRY(ran);
    DIORAMA_TRY(published);
    return batched;
}

} // namespace diorama::batch
