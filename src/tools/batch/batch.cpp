#include "tools/batch/batch.hpp"

#include "output/file.hpp"
#include "output/media.hpp"
#include "platform/process.hpp"
#include "tools/batch/journal.hpp"
#include "tools/batch/pool.hpp"
#include "tools/batch/work.hpp"
#include "tools/input.hpp"

#include <fmt/core.h>

#include <set>

namespace diorama::tools {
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
    entry["diagnostics"].push_back(json_of(error));
    return entry;
}

Diagnostic last_diagnostic(const Json& entry) {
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

/// Takes away the temporary files of a worker that died while it wrote, or of any.
void sweep(const std::set<fs::path>& folders, std::optional<int> process) {
    for (const fs::path& folder : folders) {
        output::remove_leftovers(folder, process);
    }
}

std::set<fs::path> folders_of(const Job& job, const fs::path& folder) {
    return {folder / job.name, (folder / job.name).parent_path()};
}

} // namespace

Result<Batched> batch(const Request& request, const BatchOptions& options, const fs::path& folder,
                      const Observer& observer) {
    if (!output::medium_of("a." + options.format)) {
        return core::caller_error("unknown-output", {},
                                  fmt::format("--format cannot be \"{}\"", options.format),
                                  "use png, jpg, webp, gif, mp4, webm or wav");
    }
    std::string no_file;
    const Result<Files> data = mount_data(request.input, no_file);
    const Result<Jobs> jobs = data ? find_jobs(request, options, *data, folder) : data.error();
    if (!jobs) {
        return jobs.error();
    }
    Journal journal{*jobs, folder};
    if (const Result<> opened = journal.open(options); !opened) {
        return opened.error();
    }
    Batched batched;
    std::vector<std::size_t> waiting;
    std::set<fs::path> unfinished;
    for (std::size_t i = options.shard; i < jobs->all.size(); i += options.shards) {
        if (journal.is_done(i)) {
            ++batched.kept;
        } else {
            waiting.push_back(i);
            unfinished.merge(folders_of(jobs->all[i], folder));
        }
    }
    // Other shards may be writing there at this moment.
    if (options.shards == 1) {
        sweep(unfinished, std::nullopt);
    }

    // The cores are shared out between workers, so each draws on one thread.
    platform::suggest_environment("LP_NUM_THREADS", "0");
    const int threads = request.play.stage.threads;
    Painter painter{request, options, *jobs, *data, folder};
    const auto work = [&](std::size_t job, const std::function<void()>& progress) {
        return to_line(painter.paint(jobs->all[job], progress));
    };
    const auto done = [&](std::size_t job, const Ending& ending) -> Result<> {
        Json entry = entry_of(jobs->all[job], ending, options);
        if (entry["status"] == "machine") {
            Diagnostic error = last_diagnostic(entry);
            error.blame = Blame::machine;
            return error;
        }
        if (entry["status"] != "ok") {
            sweep(folders_of(jobs->all[job], folder), ending.process);
            observer.warn(last_diagnostic(entry));
        }
        ++(entry["status"] == "ok" ? batched.rendered : batched.failed);
        observer.progress(batched.rendered + batched.failed, waiting.size());
        return journal.add(std::move(entry));
    };
    const Result<> ran =
        run_pool(waiting,
                 {threads > 0 ? static_cast<std::size_t>(threads) : platform::core_count(),
                  std::chrono::duration<double>{options.timeout_s}, options.memory_mb << 20},
                 work, done);
    const Result<> published = journal.publish();
    if (!ran || !published) {
        return ran ? published.error() : ran.error();
    }
    return batched;
}

} // namespace diorama::tools
