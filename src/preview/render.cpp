#include "preview/render.hpp"

#include "api/input.hpp"
#include "core/diagnostics.hpp"
#include "core/try.hpp"
#include "diorama/renderer.hpp"
#include "preview/floor_plan.hpp"
#include "preview/sound_track.hpp"

#include <algorithm>
#include <future>

namespace diorama::preview {
namespace {

using media::Medium;

Purpose purpose_of(Medium medium) {
    if (medium == Medium::png || medium == Medium::jpeg) {
        return Purpose::picture;
    }
    return medium == Medium::webp || medium == Medium::gif ? Purpose::clip
                                                           : Purpose::clip_with_sound;
}

Result<Medium> check_output(const Request& request, const std::filesystem::path& output) {
    const std::optional<Medium> medium = media::medium_of(output);
    if (!medium) {
        return core::caller_error("unknown-output", output.string(),
                                  "the extension names nothing that can be made",
                                  "use .png, .jpg, .webp, .gif, .mp4, .webm or .wav");
    }
    if (request.picture.plan && purpose_of(*medium) != Purpose::picture) {
        return core::caller_error("unknown-output", output.string(), "a floor plan is a picture",
                                  "use .png or .jpg");
    }
    std::error_code absent;
    const auto real = [&](const std::filesystem::path& path) {
        return std::filesystem::weakly_canonical(std::filesystem::absolute(path, absent), absent);
    };
    for (const std::string& save : {request.play.save, request.play.restore}) {
        if (!save.empty() && real(save) == real(output)) {
            return core::caller_error("output-twice", output.string(),
                                      "the output would overwrite the save", "choose another name");
        }
    }
    return *medium;
}

Result<Renderer*> start(const Request& request, Renderer* given, std::optional<Renderer>& own) {
    if (given != nullptr) {
        return given;
    }
    Result<Renderer> made = Renderer::create({request.picture.samples});
    DIORAMA_TRY(made);
    return &own.emplace(*std::move(made));
}

using Starting = std::future<Result<Renderer*>>;

Result<Rendered> render_floor_plan(const Request& request, const std::filesystem::path& output,
                                   const Observer& observer, Starting& starting) {
    const Result<std::unique_ptr<api::Opened>> opened = api::open_input(request);
    DIORAMA_TRY(opened);
    const output::Target target{output, output::Gate{(*opened)->loader.files()}};
    const Result<Frame> frame = plan_frame(**opened, request, observer);
    DIORAMA_TRY(frame);
    const Result<Renderer*> renderer = starting.get();
    DIORAMA_TRY(renderer);
    const Result<Image> image = (*renderer)->render(*frame);
    DIORAMA_TRY(image);
    DIORAMA_TRY(media::write_picture(target, *image));
    return Rendered{.frames = 1, .driver = (*renderer)->driver()};
}

/// One run of `render`, from a finished plan to its file.
struct Job {
    Preview& preview;
    const Shot& plan;
    output::Target output;
    const Observer& observer;

    /// Comes before anything is written, since a strict request fails here.
    Result<> report_warnings() const {
        return api::report(preview.stage().take_warnings(), preview.request().input, observer);
    }

    Result<Image> draw(Renderer& renderer) const {
        const Frame& frame = preview.frame(camera_now(preview, plan));
        DIORAMA_TRY(report_warnings());
        return renderer.render(frame);
    }

    Result<> picture(Renderer& renderer) const {
        preview.start(plan.setup);
        preview.skip_to(plan.start);
        const Result<Image> image = draw(renderer);
        DIORAMA_TRY(image);
        return media::write_picture(output, *image);
    }

    Result<media::SoundTrack> sound() const {
        std::vector<Diagnostic> warnings;
        Result<media::SoundTrack> track = record_sound(preview, plan, warnings);
        const Result<> fit = report_warnings();
        std::ranges::for_each(warnings, observer.warn);
        DIORAMA_TRY(fit);
        return track;
    }

    Result<> clip(Renderer& renderer, bool with_sound) const {
        const Result<media::SoundTrack> track = with_sound ? sound() : media::SoundTrack{};
        DIORAMA_TRY(track);
        const PictureRequest& picture = preview.request().picture;
        Result<std::unique_ptr<media::ClipWriter>> writer =
            media::open_clip(output, {picture.width, picture.height, plan.fps,
                                      picture.background.a < 1, with_sound ? &*track : nullptr});
        DIORAMA_TRY(writer);
        DIORAMA_TRY(frames(renderer, **writer));
        return (*writer)->finish();
    }

    /// Each frame is encoded while the next is drawn.
    Result<> frames(Renderer& renderer, media::ClipWriter& writer) const {
        const auto launch =
            preview.request().play.stage.threads == 1 ? std::launch::deferred : std::launch::async;
        std::future<Result<>> encoding =
            std::async(std::launch::deferred, [] { return Result<>{}; });
        preview.start(plan.setup);
        preview.skip_to(plan.start);
        for (std::size_t i = 0; i < plan.frame_count(); ++i) {
            if (i > 0) {
                preview.step_to(plan.frame_time(i));
            }
            Result<Image> image = draw(renderer);
            DIORAMA_TRY(encoding.get());
            DIORAMA_TRY(image);
            encoding = std::async(
                launch, [&writer, frame = *std::move(image)] { return writer.add(frame); });
            observer.progress(i + 1, plan.frame_count());
        }
        return encoding.get();
    }
};

} // namespace

Result<Rendered> render(const Request& request, const std::filesystem::path& output,
                        const Observer& observer, Renderer* renderer) {
    const Result<Medium> medium = check_output(request, output);
    DIORAMA_TRY(medium);
    // The driver takes as long to start as a model takes to load and rehearse, so both go at once.
    const bool early = *medium != Medium::wav && request.play.stage.threads != 1;
    std::optional<Renderer> own;
    Starting starting = std::async(early ? std::launch::async : std::launch::deferred,
                                   [&] { return start(request, renderer, own); });
    if (request.picture.plan) {
        return render_floor_plan(request, output, observer, starting);
    }
    const Purpose purpose = purpose_of(*medium);
    Result<Preview> preview = Preview::open(request, observer);
    DIORAMA_TRY(preview);
    const Result<Shot> plan = plan_shot(*preview, purpose);
    DIORAMA_TRY(plan);
    if (plan->empty && *medium != Medium::wav) {
        observer.warn(core::warning("nothing-visible", {request.input.file},
                                    "the model shows nothing at this time",
                                    "`diorama trace --show draws` says why"));
    }
    Rendered rendered{.sequence = plan->setup.sequence,
                      .sequence_name = plan->setup.sequence
                                           ? preview->model().sequences[*plan->setup.sequence].name
                                           : "",
                      .time = plan->start,
                      .duration = plan->duration,
                      .camera = plan->camera};

    rendered.is_map = preview->level() != nullptr;
    if (plan->follows_level) {
        preview->start(plan->setup);
        preview->skip_to(plan->start);
        rendered.camera = camera_now(*preview, *plan);
    }
    rendered.camera.eye = preview->to_file(rendered.camera.eye);
    rendered.camera.target = preview->to_file(rendered.camera.target);

    const Job job{*preview, *plan, {output, preview->gate()}, observer};
    Result<> written;
    if (*medium == Medium::wav) {
        written = job.sound().and_then(
            [&](const media::SoundTrack& track) { return media::write_sound(job.output, track); });
    } else if (const Result<Renderer*> started = starting.get()) {
        rendered.frames = plan->frame_count();
        rendered.driver = (*started)->driver();
        written = purpose == Purpose::picture
                      ? job.picture(**started)
                      : job.clip(**started, purpose == Purpose::clip_with_sound);
    } else {
        return started.error();
    }
    if (written = written ? preview->finish(plan->start + plan->duration) : written; !written) {
        return written.error();
    }
    return rendered;
}

} // namespace diorama::preview
