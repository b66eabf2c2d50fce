#include "tools/batch/work.hpp"

#include "core/diagnostics.hpp"
#include "platform/process.hpp"
#include "tools/render.hpp"
#include "tools/show.hpp"
#include "tools/walk.hpp"

#include <fmt/core.h>

#include <mutex>
#include <set>

namespace diorama::tools {
namespace {

const std::string& processor() {
    static const std::string name = platform::processor_name();
    return name;
}

/// What a job looked for. Buildings load on a thread of their own.
struct Sought {
    std::mutex mutex;
    std::set<std::string> read;
    std::set<std::string> missed;

    void note(std::string_view path, const std::optional<vfs::Location>& found) {
        const std::scoped_lock lock{mutex};
        if (!found) {
            missed.insert(stem_in(path));
        } else if (const std::optional<std::filesystem::path> file =
                       found->layer->on_disk(found->path)) {
            read.insert(core::to_utf8(file->native()));
        }
    }
};

} // namespace

Json entry_for(const Job& job, std::string_view status) {
    return {{"input", core::to_utf8(job.input)},
            {"member", job.member.empty() ? Json() : Json(core::to_utf8(job.member))},
            {"name", job.name},
            {"outputs", Json::array()},
            {"status", status},
            {"diagnostics", Json::array()},
            {"driver", nullptr},
            {"processor", processor()}};
}

Result<std::vector<std::pair<std::string, std::string>>>
Painter::shots_of(const Job& job, const Request& request) const {
    std::vector<std::pair<std::string, std::string>> shots;
    if (options_.each_sequence) {
        const Result<Show> show = Show::open(request);
        if (!show) {
            return show.error();
        }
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

Result<> Painter::paint(const Job& job, Request& request, const std::function<void()>& progress,
                        Json& entry) {
    if (!renderer_ && options_.format != "wav") {
        Result<Renderer> made = Renderer::create({request.picture.samples});
        if (!made) {
            return made.error();
        }
        renderer_.emplace(*std::move(made));
    }
    const auto shots = shots_of(job, request);
    if (!shots) {
        return shots.error();
    }
    Json& diagnostics = entry["diagnostics"];
    const Observer observer{[&](const Diagnostic& warning) {
        if (const Json line = json_of(warning); std::ranges::count(diagnostics, line) == 0) {
            diagnostics.push_back(line);
        }
    }};
    for (const auto& [sequence, name] : *shots) {
        progress();
        request.play.sequence = sequence;
        const std::string output = name + '.' + options_.format;
        const Result<Rendered> rendered =
            render(request, folder_ / output, observer, renderer_ ? &*renderer_ : nullptr);
        if (!rendered) {
            return rendered.error();
        }
        entry["outputs"].push_back(output);
        entry["driver"] = rendered->driver;
    }
    return {};
}

Json Painter::paint(const Job& job, const std::function<void()>& progress) {
    Sought sought;
    Files layers = data_;
    layers.system().watch(std::bind_front(&Sought::note, &sought));
    Request request = request_;
    request.input.file = job.input;
    request.input.member = job.member;
    request.input.mounted = &layers;
    request.play.stage.threads = 1;

    Json entry = entry_for(job, "ok");
    Result<> painted = job.root.empty() ? Result<>{} : layers.mount(job.root);
    if (painted = painted ? paint(job, request, progress, entry) : painted; !painted) {
        entry["status"] = painted.error().blame == Blame::machine ? "machine" : "failed";
        entry["diagnostics"].push_back(json_of(painted.error()));
    }
    const std::vector<std::string> read{sought.read.begin(), sought.read.end()};
    const std::vector<std::string> missed{sought.missed.begin(), sought.missed.end()};
    entry["sources"] = {
        {"stamp", jobs_.stamp(job, read, missed)}, {"read", read}, {"missed", missed}};
    return entry;
}

} // namespace diorama::tools
