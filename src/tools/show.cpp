#include "tools/show.hpp"

#include "core/limits.hpp"
#include "core/math.hpp"
#include "tools/height_map.hpp"
#include "tools/input.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::tools {
namespace {

using namespace std::chrono_literals;

/// The events of one step are all kept, so a long skip is taken in strides.
constexpr Time longest_stride = 30s;

Result<> check_limits(const Request& request) {
    const Limits& limits = request.input.limits;
    const PlayRequest& play = request.play;
    const Time end = play.time.value_or(Time{}) + play.duration.value_or(Time{});
    const std::array<std::pair<std::size_t Limits::*, std::size_t>, 3> asked{{
        {&Limits::copies, play.copies},
        {&Limits::play_seconds, std::chrono::ceil<std::chrono::seconds>(end).count()},
        {&Limits::image_pixels,
         static_cast<std::size_t>(request.picture.width) * request.picture.height},
    }};
    for (const auto& [limit, amount] : asked) {
        if (amount > limits.*limit) {
            Diagnostic error = core::over_limit(request.input.file, limits, limit, amount);
            error.blame = Blame::caller;
            return error;
        }
    }
    return {};
}

} // namespace

Show::Show(const Request& request, Stage stage, std::string path, ModelInfo model)
    : request_{&request}, stage_{std::move(stage)}, path_{std::move(path)},
      model_{std::move(model)} {}

Result<Show> Show::open(const Request& request) {
    if (const Result<> allowed = check_limits(request); !allowed) {
        return allowed.error();
    }
    std::string file;
    Result<Files> files = mount_data(request.input, file);
    const Result<std::string> path =
        files ? files->open(file, request.input.member) : files.error();
    const Result<Ground> ground = path ? make_ground(request.play.ground, *files) : path.error();
    if (!ground) {
        return ground.error();
    }

    Stage stage{*files, request.play.stage};
    if (const Result<> set = stage.set_ground(*ground); !set) {
        return set.error();
    }
    stage.set_water(request.play.ground.water);
    const Result<InstanceId> instance =
        stage.add(*path, {.doodad_set = request.play.doodad_set, .actor = request.play.actor});
    if (!instance) {
        return instance.error();
    }
    ModelInfo model = *stage.model(*instance);
    // A chosen actor has a typical sequence of its own.
    std::ranges::stable_partition(model.showcase,
                                  [&](std::size_t i) { return stage.sequence(*instance) == i; });
    return Show{request, std::move(stage), *path, std::move(model)};
}

Vec3 Show::to_stage(Vec3 point) const {
    return core::plain(glm::mat3{core::to_glm(model_.to_stage)} * core::to_glm(point));
}

Vec3 Show::to_file(Vec3 point) const {
    return core::plain(core::to_glm(point) * glm::mat3{core::to_glm(model_.to_stage)});
}

void Show::start(const Cast& cast) {
    stage_.restart();
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(cast.copies)));
    const std::size_t rows = (cast.copies + columns - 1) / columns;
    const auto centered = [&](std::size_t index, std::size_t count) {
        return (static_cast<float>(index) - static_cast<float>(count - 1) / 2) * cast.spacing;
    };
    const Time duration = cast.sequence ? model_.sequences[*cast.sequence].duration : Time{};

    InstanceOptions options{.team = request_->play.team,
                            .doodad_set = request_->play.doodad_set,
                            .actor = request_->play.actor};
    options.play.sequence = cast.sequence ? std::to_string(*cast.sequence) : "none";
    for (std::size_t i = 0; i < cast.copies; ++i) {
        // Multiples of the golden ratio spread the phases evenly, however many there are.
        const double phase = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
        options.play.offset = std::chrono::duration_cast<Time>(duration * phase);
        options.transform =
            placement({-centered(i / columns, rows), centered(i % columns, columns), 0});
        const InstanceId added = *stage_.add(path_, options);
        lead_ = i == 0 ? added : lead_;
    }
}

void Show::step_to(Time time) {
    stage_.advance(time - stage_.time());
}

void Show::skip_to(Time time) {
    while (stage_.time() < time - 1us) {
        step_to(std::min(stage_.time() + longest_stride, time - 1us));
    }
    if (time == 1us) {
        step_to(Time{});
    }
    step_to(time);
}

const Frame& Show::frame(const Camera& camera, bool list_skipped) {
    const PictureRequest& picture = request_->picture;
    stage_.build_frame({.camera = camera,
                        .width = picture.width,
                        .height = picture.height,
                        .background = picture.background,
                        .culling = picture.culling,
                        .lighting = picture.lighting,
                        .effects = request_->play.effects,
                        .list_skipped = list_skipped},
                       frame_);
    return frame_;
}

} // namespace diorama::tools
