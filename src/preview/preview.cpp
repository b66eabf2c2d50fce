#include "preview/preview.hpp"

#include "core/limits.hpp"
#include "core/math.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "preview/height_map.hpp"
#include "scene/model_director.hpp"
#include "scene/stage_access.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::preview {
namespace {

using namespace std::chrono_literals;

/// The events of one step are all kept, so a long skip is taken in strides.
constexpr Time longest_stride = 30s;

Result<std::unique_ptr<asset::Director>> direct(asset::Document& document, Stage& stage,
                                                const Request& request) {
    Result<std::unique_ptr<asset::Director>> own = document.direct(stage, request);
    if (!own || *own) {
        return own;
    }
    return document.loader().asset(document).and_then(
        [&](std::shared_ptr<const asset::Asset> asset) {
            return scene::direct_model(stage, std::move(asset), request);
        });
}

} // namespace

Result<> check_limits(const Request& request) {
    const Limits& limits = request.input.limits;
    const PlayRequest& play = request.play;
    const Time end = play.time.value_or(Time{}) + play.duration.value_or(Time{});
    const std::array<std::pair<std::size_t Limits::*, std::uint64_t>, 3> asked{{
        {&Limits::copies, play.copies},
        {&Limits::play_seconds, std::chrono::ceil<std::chrono::seconds>(end).count()},
        {&Limits::image_pixels,
         static_cast<std::uint64_t>(request.picture.width) * request.picture.height},
    }};
    for (const auto& [limit, amount] : asked) {
        if (amount > limits.*limit) {
            Diagnostic error =
                core::over_limit(request.input.file, limits, limit, core::to_size(amount));
            error.blame = Blame::caller;
            return error;
        }
    }
    return {};
}

Preview::Preview(const Request& request, const api::Parsed& file)
    : request_{&request}, path_{file.document->file().location.path}, gate_{file.loader->files()},
      stage_{std::make_unique<Stage>(StageAccess::stage_on(file.loader))} {}

Result<Preview> Preview::open(const Request& request, const Observer& observer) {
    DIORAMA_TRY(check_limits(request));
    return api::parse_input(request, observer).and_then([&](const api::Parsed& file) {
        return open(request, file, observer);
    });
}

Result<Preview> Preview::open(const Request& request, const api::Parsed& file,
                              const Observer& observer) {
    DIORAMA_TRY(check_limits(request));
    Preview preview{request, file};
    for (const asset::Game& game : file.loader->games().all()) {
        if (request.play.ground.kind == "terrain" && game.ground != nullptr) {
            preview.patch_ = game.ground(*file.loader);
        }
    }
    const Result<Ground> ground = preview.patch_
                                      ? Ground{NoGround{}}
                                      : make_ground(request.play.ground, file.loader->files());
    DIORAMA_TRY(ground);
    DIORAMA_TRY(preview.stage().set_ground(*ground));
    preview.stage().set_water(request.play.ground.water);
    Result<std::unique_ptr<asset::Director>> director =
        direct(*file.document, preview.stage(), request);
    if (!director) {
        std::ranges::for_each(preview.stage().take_warnings(), observer.warn);
        return director.error();
    }
    preview.director_ = *std::move(director);
    DIORAMA_TRY(preview.gate().admit(core::path_of(request.play.save)));
    return preview;
}

void Preview::start(const PlaybackSetup& setup) {
    director_->populate(setup);
    if (patch_) {
        // A little low, so that a model's own base does not flicker through it.
        StageAccess{*stage_}
            .add(patch_, {}, 0, {}, stage_->time())
            .move(core::to_glm(placement({0, 0, -0.5F})), stage_->time(), {});
    }
}

Result<> Preview::finish(Time end) {
    if (request_->play.save.empty()) {
        return {};
    }
    skip_to(end);
    return director_->save(core::path_of(request_->play.save));
}

Vec3 Preview::to_stage(Vec3 point) const {
    return core::plain(glm::mat3{core::to_glm(model().to_stage)} * core::to_glm(point));
}

Vec3 Preview::to_file(Vec3 point) const {
    return core::plain(core::to_glm(point) * glm::mat3{core::to_glm(model().to_stage)});
}

void Preview::skip_to(Time time) {
    while (stage().time() < time - 1us) {
        step_to(std::min(stage().time() + longest_stride, time - 1us));
    }
    if (time == 1us) {
        step_to(Time{});
    }
    step_to(time);
}

FrameOptions Preview::frame_options(const Camera& camera) const {
    const PictureRequest& picture = request_->picture;
    FrameOptions options{.camera = camera,
                         .width = picture.width,
                         .height = picture.height,
                         .background = picture.background,
                         .veil = director_->veil(),
                         .culling = picture.culling,
                         .lighting = picture.lighting,
                         .effects = request_->play.effects,
                         .lightmaps = picture.lightmaps};
    director_->set_atmosphere(options);
    return options;
}

const Frame& Preview::frame(const Camera& camera, bool list_skipped) {
    FrameOptions options = frame_options(camera);
    options.list_skipped = list_skipped;
    stage().build_frame(options, frame_);
    return frame_;
}

} // namespace diorama::preview
