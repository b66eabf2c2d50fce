// A request to a picture, a clip or a sound file.
#include "preview/render.hpp"

#include "core/diagnostics.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "preview/floor_plan.hpp"
#include "preview/idle.hpp"
#include "preview/sound_track.hpp"

#include <algorithm>
#include <future>
#include <numeric>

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
        return core::caller_error("unknown-output", core::text_of(output),
                                  "the extension names nothing that can be made",
                                  "use .png, .jpg, .webp, .gif, .mp4, .webm or .wav");
    }
    if (request.picture.cut && !request.picture.plan) {
        return core::caller_error("usage", {}, "--cut is the height of a plan", "pass --plan too");
    }
    if (request.picture.plan && purpose_of(*medium) != Purpose::picture) {
        return core::caller_error("unknown-output", core::text_of(output),
                                  "a floor plan is a picture", "use .png or .jpg");
    }
    const auto real = [&](const std::filesystem::path& path) {
        return platform::real_path_so_far(path);
    };
    for (const std::string& save : {request.play.save, request.play.restore}) {
        if (!save.empty() && real(core::path_of(save)) == real(output)) {
            return core::caller_error("output-twice", core::text_of(output),
                                      "the output would overwrite the save", "choose another name");
        }
    }
    return *medium;
}

/// The renderer that was given, or else one of its own. The driver takes as long to start as a
/// model takes to load and frame, so it can start early, on another thread.
class LazyRenderer {
public:
    LazyRenderer(const Request& request, Renderer* given, bool early) : given_{given} {
        if (given == nullptr) {
            starting_ = std::async(early && request.play.stage.threads != 1 ? std::launch::async
                                                                            : std::launch::deferred,
                                   Renderer::create, RendererOptions{request.picture.samples});
        }
    }

    /// Call it once.
    Result<Renderer*> get() {
        if (given_ != nullptr) {
            return given_;
        }
        if (starting_.wait_for(Time{}) == std::future_status::timeout) {
            platform::fault_in_kept_memory();
        }
        Result<Renderer> made = starting_.get();
        DIORAMA_TRY(made);
        return &own_.emplace(*std::move(made));
    }

private:
    Renderer* given_;
    std::future<Result<Renderer>> starting_;
    std::optional<Renderer> own_;
};

struct FloorPlanPicture {
    Image image;
    output::Gate gate;
    std::string driver;
};

Result<FloorPlanPicture> draw_floor_plan(const Request& request, const Observer& observer,
                                         LazyRenderer& lazy) {
    const Result<api::Parsed> file = api::parse_input(request, observer);
    DIORAMA_TRY(file);
    const Result<Frame> frame = plan_frame(*file->document, request, observer);
    DIORAMA_TRY(frame);
    const Result<Renderer*> renderer = lazy.get();
    DIORAMA_TRY(renderer);
    Result<Image> image = (*renderer)->render(*frame);
    DIORAMA_TRY(image);
    if (const std::vector<std::uint8_t>& bytes = image->pixels;
        std::equal(bytes.begin() + 4, bytes.end(), bytes.begin())) {
        observer.warn(core::warning("nothing-visible", {request.input.file}, "the plan is blank",
                                    "that of an id Tech map shows its brushes and patches below "
                                    "--cut, and no entities"));
    }
    return FloorPlanPicture{*std::move(image), output::Gate{file->loader->files()},
                            (*renderer)->driver()};
}

void warn_if_empty(const Shot& plan, const Request& request, const Observer& observer) {
    if (plan.empty) {
        observer.warn(core::warning("nothing-visible", {request.input.file},
                                    "the model shows nothing at this time",
                                    "`diorama trace --show draws` says why"));
    }
}

Rendered summary_of(Preview& preview, const Shot& plan) {
    const std::optional<std::size_t> sequence = plan.setup.sequence;
    Rendered rendered{.sequence = sequence,
                      .sequence_name = sequence ? preview.model().sequences[*sequence].name : "",
                      .time = plan.start,
                      .duration = plan.duration,
                      .camera = plan.camera,
                      .is_map = preview.director().pacing().has_value()};
    if (plan.follows_director) {
        preview.start(plan.setup);
        preview.skip_to(plan.start);
        rendered.camera = camera_now(preview, plan);
    }
    rendered.camera.eye = preview.to_file(rendered.camera.eye);
    rendered.camera.target = preview.to_file(rendered.camera.target);
    return rendered;
}

/// One run, from a finished plan to its result.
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

    Result<Image> picture(Renderer& renderer) const {
        preview.start(plan.setup);
        preview.skip_to(plan.start);
        return draw(renderer);
    }

    Result<media::SoundTrack> sound() const {
        std::vector<Diagnostic> warnings;
        Result<media::SoundTrack> track = record_sound(preview, plan, warnings);
        const Result<> fit = report_warnings();
        std::ranges::for_each(warnings, observer.warn);
        DIORAMA_TRY(fit);
        return track;
    }

    /// Gives the number of its frames.
    Result<std::size_t> clip(Renderer& renderer, bool with_sound, Idling idling) const {
        Result<media::SoundTrack> track = with_sound ? sound() : media::SoundTrack{};
        DIORAMA_TRY(track);
        std::vector<std::size_t> shown(plan.frame_count());
        std::iota(shown.begin(), shown.end(), 0);
        if (idling == Idling::shortened) {
            DIORAMA_TRY(shorten_idling(preview, plan, renderer, shown, *track));
        }
        const PictureRequest& picture = preview.request().picture;
        Result<std::unique_ptr<media::ClipWriter>> writer =
            media::open_clip(output, {picture.width, picture.height, plan.fps,
                                      picture.background.a < 1, with_sound ? &*track : nullptr});
        DIORAMA_TRY(writer);
        DIORAMA_TRY(frames(renderer, shown, **writer));
        DIORAMA_TRY((*writer)->finish());
        return shown.size();
    }

    /// Each frame is encoded while the next is drawn.
    Result<> frames(Renderer& renderer, std::span<const std::size_t> shown,
                    media::ClipWriter& writer) const {
        const auto launch =
            preview.request().play.stage.threads == 1 ? std::launch::deferred : std::launch::async;
        std::future<Result<>> encoding =
            std::async(std::launch::deferred, [] { return Result<>{}; });
        preview.start(plan.setup);
        preview.skip_to(plan.start);
        for (std::size_t i = 0; i < shown.size(); ++i) {
            if (i > 0) {
                preview.step_to(plan.frame_time(shown[i]));
            }
            Result<Image> image = draw(renderer);
            DIORAMA_TRY(encoding.get());
            DIORAMA_TRY(image);
            encoding = std::async(
                launch, [&writer, frame = *std::move(image)] { return writer.add(frame); });
            observer.progress(i + 1, shown.size());
        }
        return encoding.get();
    }
};

Result<Rendered> write_medium(Preview& preview, const std::filesystem::path& output, Medium medium,
                              const Observer& observer, LazyRenderer& lazy, Idling idling) {
    const Purpose purpose = purpose_of(medium);
    const Result<Shot> plan = plan_shot(preview, purpose);
    DIORAMA_TRY(plan);
    Rendered rendered = summary_of(preview, *plan);

    const Job job{preview, *plan, {output, preview.gate()}, observer};
    if (medium == Medium::wav) {
        DIORAMA_TRY(job.sound().and_then(
            [&](const media::SoundTrack& track) { return media::write_sound(job.output, track); }));
    } else {
        warn_if_empty(*plan, preview.request(), observer);
        const Result<Renderer*> started = lazy.get();
        DIORAMA_TRY(started);
        const auto write = [&](const Image& image) -> Result<std::size_t> {
            DIORAMA_TRY(media::write_picture(job.output, image));
            return plan->frame_count();
        };
        const Result<std::size_t> frames =
            purpose == Purpose::picture
                ? job.picture(**started).and_then(write)
                : job.clip(**started, purpose == Purpose::clip_with_sound, idling);
        DIORAMA_TRY(frames);
        rendered.frames = *frames;
        rendered.driver = (*started)->driver();
    }
    DIORAMA_TRY(preview.finish(plan->start + plan->duration));
    return rendered;
}

} // namespace

Result<Rendered> render(Preview& preview, const std::filesystem::path& output,
                        const Observer& observer, Renderer* renderer, Idling idling) {
    const Result<Medium> medium = check_output(preview.request(), output);
    DIORAMA_TRY(medium);
    LazyRenderer lazy{preview.request(), renderer, false};
    return write_medium(preview, output, *medium, observer, lazy, idling);
}

} // namespace diorama::preview

namespace diorama {

using namespace preview;

Result<Rendered> render_file(const Request& request, const std::filesystem::path& output,
                             const Observer& observer, Renderer* renderer) {
    const Result<Medium> medium = check_output(request, output);
    DIORAMA_TRY(medium);
    LazyRenderer lazy{request, renderer, *medium != Medium::wav};
    if (request.picture.plan) {
        const Result<FloorPlanPicture> plan = draw_floor_plan(request, observer, lazy);
        DIORAMA_TRY(plan);
        DIORAMA_TRY(media::write_picture({output, plan->gate}, plan->image));
        return Rendered{.frames = 1, .driver = plan->driver};
    }
    Result<Preview> preview = Preview::open(request, observer);
    DIORAMA_TRY(preview);
    return write_medium(*preview, output, *medium, observer, lazy, Idling::kept);
}

Result<Image> render_picture(const Request& request, const Observer& observer, Renderer* renderer) {
    LazyRenderer lazy{request, renderer, true};
    if (request.picture.plan) {
        Result<FloorPlanPicture> plan = draw_floor_plan(request, observer, lazy);
        DIORAMA_TRY(plan);
        return std::move(plan->image);
    }
    Result<Preview> preview = Preview::open(request, observer);
    DIORAMA_TRY(preview);
    const Result<Shot> plan = plan_shot(*preview, Purpose::picture);
    DIORAMA_TRY(plan);
    warn_if_empty(*plan, request, observer);
    const Result<Renderer*> started = lazy.get();
    DIORAMA_TRY(started);
    Result<Image> image = Job{*preview, *plan, {}, observer}.picture(**started);
    DIORAMA_TRY(image);
    DIORAMA_TRY(preview->finish(plan->start));
    return image;
}

} // namespace diorama
