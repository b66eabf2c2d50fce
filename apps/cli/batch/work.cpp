#include "cli/batch/work.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/names.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "diorama/preview.hpp"
#include "inspect/walk.hpp"
#include "preview/preview.hpp"

#include <fmt/core.h>

namespace diorama::batch {

bool is_missing_file(const Json& diagnostic) {
    const std::string code = diagnostic["code"];
    return code.ends_with("-missing") && code != "event-row-missing" &&
           diagnostic.value("severity", Json{}) == "warning";
}

Result<std::vector<std::pair<std::string, std::string>>>
JobRunner::shots_of(const Job& job, const Request& request) const {
    std::vector<std::pair<std::string, std::string>> shots;
    if (options_.each_sequence) {
        const Result<preview::Preview> show = preview::Preview::open(request);
        DIORAMA_TRY(show);
        for (const Sequence& sequence : show->model().sequences) {
            const std::string name =
                fmt::format("{:02} {}", shots.size(), core::trim(sequence.name));
            shots.emplace_back(std::to_string(shots.size()), job.name + '/' + safe_name(name));
        }
    }
    if (shots.empty()) {
        shots.emplace_back(request.play.sequence, job.name);
    }
    return shots;
}

Result<> JobRunner::paint(const Job& job, Request& request, const std::filesystem::path& folder,
                          const std::function<void()>& progress, Json& entry) {
    if (!renderer_ && options_.format != "wav") {
        Result<Renderer> made = Renderer::create({request.picture.samples});
        DIORAMA_TRY(made);
        renderer_.emplace(*std::move(made));
    }
    const auto shots = shots_of(job, request);
    DIORAMA_TRY(shots);
    Json& diagnostics = entry["diagnostics"];
    const Observer observer{[&](const Diagnostic& warning) {
        Json line = core::json_of(warning);
        std::string advice = core::to_utf8(warning.advice);
        // The folder that such a path asks for may hold the uploads of others.
        if (is_kept_apart(job) && advice.starts_with("the path leads out")) {
            line["advice"] = advice = "the path leads out of the model's folder";
        }
        if (is_kept_apart(job) && is_missing_file(line)) {
            line["advice"] =
                fmt::format("{}{}{}", advice, advice.empty() ? "" : "; ", sharing_advice);
        }
        if (std::ranges::count(diagnostics, line) == 0) {
            diagnostics.push_back(std::move(line));
        }
    }};
    for (const auto& [sequence, name] : *shots) {
        progress();
        request.play.sequence = sequence;
        const std::string output = name + '.' + options_.format;
        const Result<Rendered> rendered = render_file(request, folder / core::path_of(output),
                                                      observer, renderer_ ? &*renderer_ : nullptr);
        DIORAMA_TRY(rendered);
        entry["outputs"].push_back(output);
        entry["digests"].push_back(digest_of(folder / core::path_of(output)).value_or(""));
        entry["driver"] = rendered->driver;
    }
    return {};
}

Json JobRunner::paint(const Job& job, const std::filesystem::path& folder,
                      const std::function<void()>& progress) {
    shared_.disk()->start_record();
    Files layers = data_;
    inspect::mount_root(job.root, layers.system());
    layers.system().confine(job.fence);
    Request request = request_;
    request.input.file = job.input;
    request.input.member = job.member;
    request.input.mounted = &layers;
    request.play.stage.threads = 1;

    Json entry = entry_for(job, "ok");
    if (const Result<> painted = paint(job, request, folder, progress, entry); !painted) {
        mark_failed(entry, painted.error().blame == Blame::machine ? "machine" : "failed",
                    painted.error());
    }
    entry["sources"] = sources_.describe(job, shared_.disk()->take_record());
    shared_.close_idle_archives();
    return entry;
}

} // namespace diorama::batch
