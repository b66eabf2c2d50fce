#include "preview/planning.hpp"

#include "asset/names.hpp"
#include "audio/length.hpp"
#include "core/limits.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "frame/lens.hpp"
#include "preview/framing.hpp"

#include <algorithm>

namespace diorama::preview {
namespace {

using namespace std::chrono_literals;

constexpr Time longest_warm_up = 10s;
constexpr Time longest_look = 20s; ///< Into a sequence, for its best moment.
constexpr Time longest_clip = 60s; ///< Unless a duration is asked for.
constexpr Time longest_tail = 8s;
constexpr Time short_loop = 500ms;
constexpr Time shortest_turn = 4s;
constexpr Time endless_clip = 10s; ///< Of a map that is always busy.

constexpr std::size_t most_tried = 8;
constexpr float framed_fov = 32;
/// A camera that was framed on a large model stands too far away to hear it.
constexpr float framed_earshot = 400;

float aspect_of(const PictureRequest& picture) {
    return static_cast<float>(picture.width) / static_cast<float>(picture.height);
}

Time part_of(Time whole, double share) {
    return std::chrono::round<std::chrono::milliseconds>(whole * share);
}

/// The smallest multiple of `unit` that is at least `time`.
Time whole_passes(Time time, Time unit) {
    return unit > Time{} ? (time + unit - 1us) / unit * unit : time;
}

/// The rest pose is an endless loop of no length.
Sequence sequence_of(const Preview& preview, std::optional<std::size_t> index) {
    return index ? preview.model().sequences[*index] : Sequence{.loops = true};
}

/// How long particles take to reach their steady flow.
Time warm_up(const Preview& preview) {
    const Time life = std::chrono::ceil<std::chrono::milliseconds>(preview.model().effect_life);
    return preview.request().play.effects ? std::min(life, longest_warm_up) : Time{};
}

/// From far away, so that all of a map is in view, and sprites and billboards face one way.
Camera probe(glm::vec3 direction) {
    return {.eye = core::plain(direction * 100'000.0F), .target = {}};
}

struct Highlight {
    Time time{};
    float score = 0;
    bool mostly_solid = false;
};

/// The earliest moment at which nearly the most of a sequence shows.
Highlight find_highlight(Preview& preview, std::optional<std::size_t> index) {
    const Sequence sequence = sequence_of(preview, index);
    const Time span = std::clamp(sequence.duration, Time{100ms}, longest_look);
    const int steps = sequence.loops ? 6 : 14;
    preview.start({index});

    std::vector<Highlight> moments;
    std::vector<CoverageSample> samples;
    for (int step = 0; step < steps; ++step) {
        // What plays once often begins with a flash, so its start is looked at more closely.
        const double share = (step + 0.5) / steps;
        Highlight moment{sequence.loops ? warm_up(preview) + part_of(span, share)
                                        : part_of(span, std::pow(share, 1.5))};
        preview.step_to(moment.time);
        samples.clear();
        sample_coverage(preview.frame(probe(usual_direction())).views[0], 800, samples);
        float solid = 0;
        for (const CoverageSample& sample : samples) {
            moment.score += sample.weight * std::sqrt(sample.strength);
            solid += sample.solid ? sample.weight : 0;
        }
        moment.mostly_solid = solid > 0.3F * moment.score;
        moments.push_back(moment);
    }
    const float best = std::ranges::max(moments, {}, &Highlight::score).score;
    return *std::ranges::find_if(moments,
                                 [best](const Highlight& one) { return one.score >= 0.8F * best; });
}

/// The most typical sequence, passing over those that show next to nothing.
std::optional<std::size_t> pick_sequence(Preview& preview, std::optional<Highlight>& highlight) {
    const std::vector<std::size_t>& showcase = preview.model().showcase;
    if (showcase.size() <= 1) {
        return showcase.empty() ? std::nullopt : std::optional{showcase[0]};
    }
    std::vector<Highlight> found;
    for (std::size_t i = 0; i < std::min(showcase.size(), most_tried); ++i) {
        found.push_back(find_highlight(preview, showcase[i]));
        if (found.front().mostly_solid) {
            break;
        }
    }
    const float best = std::ranges::max(found, {}, &Highlight::score).score;
    const auto chosen = std::ranges::find_if(
        found, [best](const Highlight& one) { return one.score >= 0.1F * best; });
    highlight = *chosen;
    return showcase[chosen - found.begin()];
}

/// When a sequence that plays once is over, with the effects and sounds that outlast it.
Time end_of_effects(Preview& preview, const Shot& plan, Time pass, bool with_sound) {
    preview.start({plan.setup.sequence});
    Time quiet{};
    for (Time time{};; time += 100ms) {
        preview.step_to(time);
        for (const SoundCue& cue :
             with_sound ? preview.stage().sounds() : std::span<const SoundCue>{}) {
            const Time length = audio::length_of(*cue.sound).value_or(Time{});
            quiet = std::max(
                quiet, cue.time + part_of(length, 1 / core::clamp_finite(cue.pitch, 0.1F, 10.0F)));
        }
        const Census census = preview.stage().census();
        const bool busy = preview.request().play.effects && census.particles + census.children > 0;
        if (time >= pass && ((!busy && time >= quiet) || time >= pass + longest_tail)) {
            return time < pass + 100ms && quiet <= pass ? pass : time;
        }
    }
}

void time_clip(Preview& preview, bool with_sound, Shot& plan) {
    const Request& request = preview.request();
    const Sequence sequence = sequence_of(preview, plan.setup.sequence);
    const Time pass = std::min(sequence.duration, longest_clip);
    const Time flowing =
        sequence.loops ? whole_passes(warm_up(preview), sequence.duration) : Time{};
    // A sequence too long to play through just for its particles starts where they are flowing.
    plan.start =
        request.play.time.value_or(flowing > 2 * longest_clip ? warm_up(preview) : flowing);

    if (request.play.duration) {
        plan.duration = *request.play.duration;
        return;
    }
    if (sequence.loops) {
        plan.duration = pass < short_loop ? whole_passes(2 * short_loop, pass) : pass;
    } else {
        plan.duration =
            std::max(end_of_effects(preview, plan, pass, with_sound) - plan.start, Time{});
    }
    if (request.picture.turntable) {
        plan.duration = sequence.loops ? whole_passes(shortest_turn, pass)
                                       : std::max(plan.duration, shortest_turn);
    }
}

/// What shows over the plan's stretch of time, to a camera in one direction.
std::vector<CoverageSample> sample_frames(Preview& preview, const Shot& plan,
                                          const PlaybackSetup& setup, glm::vec3 direction) {
    const std::size_t most_moments = plan.is_live ? 12 : 32;
    const std::size_t least_samples = plan.is_live ? 800 : 3000;
    const std::size_t moments = std::min(plan.frame_count(), most_moments);
    std::vector<CoverageSample> samples;
    preview.start(setup);
    for (std::size_t i = 0; i < moments; ++i) {
        preview.skip_to(plan.frame_time(i * plan.frame_count() / moments));
        sample_coverage(preview.frame(probe(direction)).views[0],
                        std::max<std::size_t>(8000 / moments, least_samples), samples);
    }
    drop_ground_glow(samples);
    return samples;
}

core::Bounds box_around(std::span<const glm::vec3> points) {
    core::Bounds box;
    std::ranges::for_each(points, [&](glm::vec3 point) { box.add(point); });
    return points.empty() ? core::Bounds{glm::vec3{0}, glm::vec3{0}} : box;
}

/// It depends on the sequence alone, so that copies stand in the same places at any time.
float spacing_of(Preview& preview, const Shot& plan) {
    const Sequence sequence = sequence_of(preview, plan.setup.sequence);
    const Shot pass{.start = sequence.loops ? warm_up(preview) : Time{},
                    .duration = std::clamp(sequence.duration, Time{1s}, longest_look),
                    .fps = 8};
    const glm::vec3 size = box_around(main_body(sample_frames(preview, pass, {plan.setup.sequence},
                                                              usual_direction())))
                               .size();
    return 1.1F * std::max({size.x, size.y, size.z / 2, 1.0F});
}

void frame_shot(Preview& preview, Shot& plan) {
    const PictureRequest& picture = preview.request().picture;
    std::vector<CoverageSample> samples =
        sample_frames(preview, plan, plan.setup, usual_direction());
    glm::vec3 direction = best_direction(samples);
    if (plan.setup.copies > 1 && std::abs(direction.z) < 0.5F) {
        // From higher up, the rows of a grid do not hide one another.
        direction = glm::normalize(direction + glm::vec3{0, 0, 0.4F});
    }
    if (direction != usual_direction()) {
        samples = sample_frames(preview, plan, plan.setup, direction);
    }
    std::vector<glm::vec3> body = main_body(samples);
    const glm::vec3 middle = box_around(body).center();
    plan.axis = middle;
    plan.empty = body.empty();
    if (picture.eye) {
        plan.camera.target = core::plain(middle);
        return;
    }
    if (picture.turntable) {
        body = spun(body, plan.axis);
    }
    plan.framed = std::make_shared<Shot::Framed>(Shot::Framed{std::move(body), direction});
    refit(plan, picture);
}

/// From the eye that was asked for, and framed as far as the request leaves that open.
void aim(Preview& preview, Shot& plan) {
    const PictureRequest& picture = preview.request().picture;
    if (picture.eye) {
        plan.camera.eye = preview.to_stage(*picture.eye);
        plan.camera.target = preview.to_stage(picture.target.value_or(Vec3{}));
        plan.camera.fov_degrees = picture.fov_degrees.value_or(plan.camera.fov_degrees);
    }
    plan.axis = core::to_glm(plan.camera.target);
    if (!picture.eye || !picture.target) {
        frame_shot(preview, plan);
    }
}

/// A file is seen through the camera that is asked for, or else as it directs. It is framed for the
/// moments when there is no such view.
Result<> place_camera(Preview& preview, Shot& plan) {
    const PictureRequest& picture = preview.request().picture;
    const asset::Director& director = preview.director();
    if (picture.target && !picture.eye && picture.camera != frame::game_camera_name) {
        return core::caller_error("usage", {}, "--target needs --eye, or --camera game");
    }
    const bool overview = picture.camera == "none" || (!picture.camera && picture.turntable);
    const bool is_free = overview || picture.eye;
    plan.follows_director = director.directs_view() && !is_free;
    plan.own_camera = overview ? std::nullopt : picture.camera;
    if (sequence_of(preview, plan.setup.sequence).portrait && !picture.camera && !is_free &&
        plan.setup.copies == 1) {
        plan.own_camera = "0";
    }
    if (plan.own_camera || plan.follows_director) {
        preview.start({plan.setup.sequence});
    }
    if (plan.own_camera) {
        const Result<Camera> own = director.camera(*plan.own_camera, aspect_of(picture));
        DIORAMA_TRY(own);
        plan.camera = *own;
        plan.axis = core::to_glm(plan.camera.target);
    } else if (const std::optional<Camera> view = director.view(); view && plan.follows_director) {
        plan.camera = *view;
    } else if (view && overview && director.flight(0)) {
        // What can be flown over is too large to sample, and its own view is of the whole.
        plan.camera = *view;
        plan.axis = core::to_glm(view->target);
    } else {
        aim(preview, plan);
        if (picture.eye) {
            plan.camera =
                free_camera(preview, plan.camera.eye, plan.camera.target, plan.camera.fov_degrees);
        }
    }
    return {};
}

void time_by_sequence(Preview& preview, Purpose purpose, const std::optional<Highlight>& highlight,
                      Shot& plan) {
    if (purpose != Purpose::picture && purpose != Purpose::trace) {
        time_clip(preview, purpose == Purpose::clip_with_sound, plan);
    } else if (const bool changes = plan.setup.sequence || warm_up(preview) > Time{};
               changes && purpose == Purpose::picture && !preview.request().play.time) {
        plan.start = (highlight ? *highlight : find_highlight(preview, plan.setup.sequence)).time;
    }
}

/// The clip of a file that runs by itself lasts as long as it is busy, if that ends.
void time_by_pacing(Preview& preview, Purpose purpose, const asset::Pacing& pacing, Shot& plan) {
    const PlayRequest& play = preview.request().play;
    const asset::Director& director = preview.director();
    const Time start = purpose == Purpose::trace     ? Time{}
                       : purpose == Purpose::picture ? pacing.settled
                                                     : pacing.first_step;
    plan.start = play.time.value_or(play.restore.empty() ? start : director.opening());
    if (purpose == Purpose::trace || purpose == Purpose::picture) {
        return;
    }
    plan.duration = play.duration.value_or(pacing.clip.value_or(shortest_turn));
    if (!play.duration && !pacing.clip) {
        preview.skip_to(plan.start);
        Time lasted{};
        for (; director.busy() && lasted < longest_clip; lasted += 100ms) {
            preview.step_to(plan.start + lasted + 100ms);
        }
        plan.duration = director.busy() ? endless_clip : std::max(lasted, shortest_turn);
    }
}

} // namespace

std::size_t Shot::frame_count() const {
    return std::max<std::size_t>(
        core::to_size(std::llround(core::to_milliseconds(duration) * fps / 1000)), 1);
}

Time Shot::frame_time(std::size_t index) const {
    return start + Time{std::llround(static_cast<double>(index) * 1e6 / fps)};
}

Result<Shot> plan_shot(Preview& preview, Purpose purpose) {
    const Request& request = preview.request();
    Shot plan{.start = request.play.time.value_or(Time{}),
              .fps = request.play.fps,
              .is_live = purpose == Purpose::live};
    std::optional<Highlight> highlight;
    if (request.play.sequence.empty()) {
        plan.setup.sequence = pick_sequence(preview, highlight);
    } else if (const auto asked =
                   asset::choose_playback(preview.model(), {request.play.sequence})) {
        plan.setup.sequence = asked->sequence;
    } else {
        return asked.error();
    }

    if (purpose == Purpose::trace) {
        plan.duration = request.play.duration.value_or(Time{});
    }
    if (const std::optional<asset::Pacing> pacing = preview.director().pacing()) {
        time_by_pacing(preview, purpose, *pacing, plan);
    } else {
        time_by_sequence(preview, purpose, highlight, plan);
    }
    if (const Limits& limits = request.input.limits;
        purpose != Purpose::trace && plan.frame_count() > limits.clip_frames) {
        Diagnostic error =
            core::over_limit(request.input.file, limits, &Limits::clip_frames, plan.frame_count());
        error.blame = Blame::caller;
        return error;
    }

    if (request.play.copies > 1) {
        plan.setup.spacing = spacing_of(preview, plan);
        plan.setup.copies = request.play.copies;
    }
    // A trace frames its first moment only, rather than play everything twice.
    const Time duration = plan.duration;
    plan.duration = purpose == Purpose::trace ? Time{} : duration;
    DIORAMA_TRY(place_camera(preview, plan));
    plan.duration = duration;
    return plan;
}

void refit(Shot& plan, const PictureRequest& picture) {
    if (plan.framed) {
        plan.camera =
            frame::fit_camera(plan.framed->body, plan.framed->direction,
                              picture.fov_degrees.value_or(framed_fov), aspect_of(picture));
    }
}

Time clip_duration(Preview& preview, std::optional<std::size_t> sequence) {
    Shot clip{.setup = {sequence}};
    time_clip(preview, false, clip);
    return clip.duration;
}

Camera free_camera(Preview& preview, Vec3 eye, Vec3 target, float fov_degrees) {
    Camera camera{.eye = eye, .target = target, .fov_degrees = fov_degrees};
    if (const std::optional<float> most = preview.director().near_clip()) {
        camera.near_clip = std::min(frame::near_clip_of(camera), *most);
    }
    return camera;
}

Camera camera_now(Preview& preview, const Shot& plan) {
    const PictureRequest& picture = preview.request().picture;
    const auto share = [&] {
        return core::to_seconds(preview.stage().time() - plan.start) /
               core::to_seconds(plan.duration);
    };
    Camera camera = plan.camera;
    if (plan.own_camera || plan.follows_director) {
        const asset::Director& director = preview.director();
        // A named camera may have been removed since.
        const Result<Camera> named =
            plan.own_camera ? director.camera(*plan.own_camera, aspect_of(picture)) : Diagnostic{};
        const bool is_clip = !plan.is_live && plan.duration > Time{};
        const std::optional<Camera> flown = is_clip ? director.flight(share()) : std::nullopt;
        camera = named ? *named : flown ? *flown : director.view().value_or(camera);
        camera.fov_degrees = picture.fov_degrees.value_or(camera.fov_degrees);
    }

    if (!picture.turntable || plan.duration == Time{}) {
        return camera;
    }
    return turned(camera, plan.axis, -360 * share());
}

Listener listener_at(const Camera& camera, bool framed) {
    const glm::vec3 target = core::to_glm(camera.target);
    const glm::vec3 forward = core::unit_or(target - core::to_glm(camera.eye), {-1, 0, 0});
    const float distance = glm::distance(target, core::to_glm(camera.eye));
    return {
        core::plain(target - forward * (framed ? std::min(distance, framed_earshot) : distance)),
        core::plain(forward), camera.up};
}

} // namespace diorama::preview
