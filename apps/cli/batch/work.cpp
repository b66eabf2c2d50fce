#include "cli/batch/work.hpp"

#include "cli/batch/entry.hpp"
#include "cli/batch/names.hpp"
#include "cli/batch/player.hpp"
#include "cli/batch/texture_preview.hpp"
#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "inspect/check.hpp"
#include "inspect/convert.hpp"
#include "inspect/walk.hpp"
#include "media/media.hpp"
#include "output/file.hpp"
#include "preview/render.hpp"
#include "vfs/layer.hpp"

#include <fmt/core.h>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// The same through whichever layer it was found.
std::string identity_of(const vfs::Location& file) {
    const std::optional<fs::path> real = file.layer->on_disk(file.path);
    return bytes_as_json_text(real ? core::text_of(*real) : file.name());
}

/// A building's groups count, since its root alone is only a table of them.
std::size_t size_of(const asset::Document& document, const Description& description) {
    std::size_t size = document.file().bytes.size();
    for (const Dependency& part : description.dependencies) {
        const auto found =
            part.kind == DependencyKind::group
                ? document.loader().find(part.kind, part.path, &document.file().location)
                : std::nullopt;
        const Result<vfs::File> file = found ? document.loader().files().read(*found) : vfs::File{};
        size += file ? file->bytes.size() : 0;
    }
    return size;
}

/// One job. Its file is parsed and loaded once, for all its outputs and for its report. The outputs
/// come first, so that they and their warnings are just those of `render`.
class Work {
public:
    Work(const Job& job, Request request, const BatchOptions& options, fs::path folder,
         const std::function<void()>& progress, Json& entry)
        : job_{job}, request_{std::move(request)}, options_{options}, folder_{std::move(folder)},
          progress_{progress}, entry_{entry} {}

    Result<Report> run(std::optional<Renderer>& renderer, const Files& data) {
        Result<api::Parsed> file = api::parse_input(request_, observer_);
        DIORAMA_TRY(file);
        std::optional<Image> texture = file->document->picture();
        if (!texture && job_.is_extra()) {
            return core::error("not-a-texture", {file->document->file().name},
                               "it is named like a texture, but holds none",
                               "`diorama info` says what it holds");
        }
        if (!texture && options_.format == "glb") {
            DIORAMA_TRY(export_model(*file));
        } else if (!texture) {
            const Result<bool> is_map = draw_model(*file, renderer);
            DIORAMA_TRY(is_map);
            if (*is_map) { // Its director has used the document up.
                file = api::parse_input(request_);
                DIORAMA_TRY(file);
                for_check_.clear();
            }
        }
        progress_();
        asset::Document& document = *file->document;
        Result<Description> description = asset::description_of(document);
        DIORAMA_TRY(description);
        report_.description = *std::move(description);
        if (texture) {
            DIORAMA_TRY(draw_texture(*file, *std::move(texture)));
        }
        DIORAMA_TRY(examine(document, data));
        return std::move(report_);
    }

private:
    void warn(const Diagnostic& warning) {
        Json line = core::json_of(warning);
        if (is_kept_apart(job_) && is_missing_file(line)) {
            const std::string advice = line["advice"];
            line["advice"] =
                fmt::format("{}{}{}", advice, advice.empty() ? "" : "; ", sharing_advice);
        }
        if (std::ranges::count(entry_["diagnostics"], line) == 0) {
            entry_["diagnostics"].push_back(std::move(line));
        }
        if (warning.code != "nothing-visible") { // That is about the shot, and not the file.
            for_check_.push_back(warning);
        }
    }

    void add_output(const std::string& output) {
        entry_["outputs"].push_back(output);
        entry_["digests"].push_back(digest_of(folder_ / core::path_of(output)).value_or(""));
    }

    Result<> draw_texture(const api::Parsed& file, Image pixels) {
        DIORAMA_TRY(api::report(file.loader->warnings().take(), request_.input, observer_));
        const std::string output = job_.name + '.' + texture_format(options_.format);
        DIORAMA_TRY(media::write_picture(
            {folder_ / core::path_of(output)},
            texture_preview(std::move(pixels), report_.description, request_.picture)));
        add_output(output);
        return {};
    }

    Result<> export_model(const api::Parsed& file) {
        const std::string output = job_.name + ".glb";
        const fs::path path = folder_ / core::path_of(output);
        const PlayRequest& play = request_.play;
        const Result<asset::Written> made = inspect::converted(
            *file.document, path,
            {.team = play.team, .variants = play.variants, .appearance = play.appearance});
        DIORAMA_TRY(made);
        DIORAMA_TRY(api::report(file.loader->warnings().take(), request_.input, observer_));
        DIORAMA_TRY(output::write_file({path}, made->bytes));
        add_output(output);
        for_check_.clear(); // Most are about the export.
        return {};
    }

    /// Gives whether it is a map.
    Result<bool> draw_model(const api::Parsed& file, std::optional<Renderer>& renderer) {
        if (!renderer && options_.format != "wav") {
            Result<Renderer> made = Renderer::create({request_.picture.samples});
            DIORAMA_TRY(made);
            renderer.emplace(*std::move(made));
        }
        Result<preview::Preview> preview = preview::Preview::open(request_, file, observer_);
        DIORAMA_TRY(preview);
        const ModelInfo& model = preview->model();
        report_.sequences = model.sequences;
        Renderer* drawing = renderer ? &*renderer : nullptr;
        if (!options_.each_sequence || job_.role != Job::Role::model || model.sequences.empty()) {
            const Result<Rendered> drawn =
                draw(*preview, job_.name, drawing, preview::Idling::kept);
            DIORAMA_TRY(drawn);
            return drawn->is_map;
        }
        report_.typical_sequence = model.showcase.empty() ? 0 : model.showcase.front();
        for (std::size_t i = 0; i < report_.sequences.size(); ++i) {
            request_.play.sequence = std::to_string(i);
            const std::string name =
                fmt::format("{:02} {}", i, core::trim(report_.sequences[i].name));
            const Result<Rendered> drawn = draw(*preview, job_.name + '/' + safe_name(name),
                                                drawing, preview::Idling::shortened);
            DIORAMA_TRY(drawn);
            const Time frame{std::llround(1e6 / request_.play.fps)};
            const Time length = std::chrono::round<std::chrono::milliseconds>(
                frame * static_cast<Time::rep>(drawn->frames));
            const bool is_shortened = drawn->frames > 0 && length + frame < drawn->duration;
            report_.shortened_to.push_back(is_shortened ? std::optional{length} : std::nullopt);
        }
        return preview->director().pacing().has_value();
    }

    Result<Rendered> draw(preview::Preview& preview, const std::string& name, Renderer* renderer,
                          preview::Idling idling) {
        progress_();
        const std::string output = name + '.' + options_.format;
        Result<Rendered> rendered =
            preview::render(preview, folder_ / core::path_of(output), observer_, renderer, idling);
        DIORAMA_TRY(rendered);
        add_output(output);
        entry_["driver"] = rendered->driver;
        return rendered;
    }

    Result<> examine(asset::Document& document, const Files& data) {
        report_.size = size_of(document, report_.description);
        report_.file = identity_of(document.file().location);
        Result<Checked> checked = inspect::check_document(document, report_.description,
                                                          std::move(for_check_), data.system());
        DIORAMA_TRY(checked);
        report_.checked = *std::move(checked);
        if (options_.viewer) {
            progress_();
            Result<std::vector<StoredFile>> stored =
                store_for_player(document, folder_ / core::path_of(gallery_files_name));
            DIORAMA_TRY(stored);
            report_.stored = *std::move(stored);
        }
        return {};
    }

    const Job& job_;
    Request request_;
    const BatchOptions& options_;
    fs::path folder_;
    const std::function<void()>& progress_;
    Json& entry_;
    Observer observer_{std::bind_front(&Work::warn, this)};
    std::vector<Diagnostic> for_check_; ///< The loader gives each warning only once.
    Report report_;
};

} // namespace

bool is_missing_file(const Json& diagnostic) {
    const std::string code = diagnostic["code"];
    return code.ends_with("-missing") && code != "event-row-missing" &&
           diagnostic.value("severity", Json{}) == "warning";
}

Json JobRunner::paint(const Job& job, const fs::path& folder,
                      const std::function<void()>& progress) {
    shared_.disk()->start_record();
    Files layers = data_;
    inspect::mount_root(job.root, job.fence, layers.system());
    std::set<std::string> textures;
    layers.system().watch([&](std::string_view, const std::optional<vfs::Location>& found) {
        if (found && job.role == Job::Role::model &&
            data_.system().conventions().kind_of(found->path) == vfs::FileKind::texture) {
            textures.insert(identity_of(*found));
        }
    });
    Request request = request_;
    request.input.file = job.input;
    request.input.member = job.member;
    request.input.mounted = &layers;
    request.play.stage.threads = 1;

    Json entry = entry_for(job, "ok");
    Result<Report> report =
        Work{job, std::move(request), options_, folder, progress, entry}.run(renderer_, data_);
    if (report) {
        report->uses = {textures.begin(), textures.end()};
        entry["report"] = json_of(*report);
    } else {
        mark_failed(entry, report.error().blame == Blame::machine ? "machine" : "failed",
                    report.error());
    }
    entry["sources"] = sources_.describe(job, shared_.disk()->take_record());
    shared_.close_idle_archives();
    return entry;
}

} // namespace diorama::batch
