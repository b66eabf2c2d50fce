#include "preview/preview.hpp"

#include "api/input.hpp"
#include "core/limits.hpp"
#include "core/math.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "diorama/level.hpp"
#include "preview/height_map.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::preview {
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

struct Preview::Impl {
    Impl(const Files& files, const StageOptions& options) : stage{files, options} {}

    Stage stage;
    std::optional<Level> level;
};

Preview::Preview(const Request& request, const Files& files, std::string path)
    : request_{&request}, impl_{std::make_unique<Impl>(files, request.play.stage)},
      path_{std::move(path)}, gate_{files.system()} {}
Preview::Preview(Preview&&) noexcept = default;
Preview& Preview::operator=(Preview&&) noexcept = default;
Preview::~Preview() = default;

Stage& Preview::stage() {
    return impl_->stage;
}

Level* Preview::level() {
    return impl_->level ? &*impl_->level : nullptr;
}

Result<Preview> Preview::open(const Request& request, const Observer& observer) {
    DIORAMA_TRY(check_limits(request));
    std::string file;
    Result<Files> files = api::mount_data(request.input, file);
    DIORAMA_TRY(files);
    const Result<std::string> path = files->open(file, request.input.member);
    DIORAMA_TRY(path);
    const Result<Ground> ground = make_ground(request.play.ground, *files);
    DIORAMA_TRY(ground);

    Preview preview{request, *files, *path};
    DIORAMA_TRY(preview.stage().set_ground(*ground));
    preview.stage().set_water(request.play.ground.water);
    if (const Result<> opened =
            api::is_level(*files, *path) ? preview.open_level() : preview.open_model();
        !opened) {
        std::ranges::for_each(preview.stage().take_warnings(), observer.warn);
        return opened.error();
    }
    DIORAMA_TRY(preview.gate().admit(request.play.save));
    return preview;
}

Result<> Preview::open_model() {
    const PlayRequest& play = request_->play;
    const Result<InstanceId> instance =
        stage().add(path_, {.doodad_set = play.doodad_set, .actor = play.actor});
    DIORAMA_TRY(instance);
    if (!play.save.empty() || !play.restore.empty()) {
        return core::caller_error("not-a-map", request_->input.file,
                                  "only a map is saved and restored",
                                  "a model's state follows from --time alone");
    }
    model_ = *stage().model(*instance);
    // A chosen actor has a typical sequence of its own.
    std::ranges::stable_partition(model_.showcase,
                                  [&](std::size_t i) { return stage().sequence(*instance) == i; });
    return {};
}

Result<> Preview::open_level() {
    const PlayRequest& play = request_->play;
    const std::string& file = request_->input.file;
    if (!play.sequence.empty() || play.copies > 1) {
        return core::caller_error("not-a-model", file, "a map takes no --sequence and no --copies");
    }
    impl_->level.reset();
    stage().restart();
    played_ = false;
    Level& opened = impl_->level.emplace(
        stage(), LevelOptions{.difficulty = play.difficulty, .strict = request_->input.strict});
    if (play.restore.empty()) {
        return opened.load_map(path_);
    }
    DIORAMA_TRY(opened.restore(play.restore));
    opening_ = opened.time();
    if (!core::equal_ignoring_case(opened.map(), path_)) {
        return core::error(
            "save-foreign", {play.restore},
            fmt::format("the save is of the map \"{}\", not of {}", opened.map(), file));
    }
    if (play.time.value_or(opening_) < opening_) {
        return core::caller_error(
            "time-before-save", play.restore,
            fmt::format("the save was made at {} ms, after the time asked for",
                        core::to_milliseconds(opening_)),
            "--time counts from the start of the map, not from the save");
    }
    return {};
}

Result<> Preview::finish(Time end) {
    if (request_->play.save.empty()) {
        return {};
    }
    skip_to(end);
    return level()->save(request_->play.save);
}

Vec3 Preview::to_stage(Vec3 point) const {
    return core::plain(glm::mat3{core::to_glm(model_.to_stage)} * core::to_glm(point));
}

Vec3 Preview::to_file(Vec3 point) const {
    return core::plain(core::to_glm(point) * glm::mat3{core::to_glm(model_.to_stage)});
}

void Preview::start(const PlaybackSetup& setup) {
    if (level() != nullptr) {
        // It has loaded once, and the files have been read.
        static_cast<void>(played_ ? open_level() : Result<>{});
        return;
    }
    stage().restart();
    const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(setup.copies)));
    const std::size_t rows = (setup.copies + columns - 1) / columns;
    const auto centered = [&](std::size_t index, std::size_t count) {
        return (static_cast<float>(index) - static_cast<float>(count - 1) / 2) * setup.spacing;
    };
    const Time duration = setup.sequence ? model_.sequences[*setup.sequence].duration : Time{};

    InstanceOptions options{.team = request_->play.team,
                            .doodad_set = request_->play.doodad_set,
                            .actor = request_->play.actor};
    options.play.sequence = setup.sequence ? std::to_string(*setup.sequence) : "none";
    for (std::size_t i = 0; i < setup.copies; ++i) {
        // Multiples of the golden ratio spread the phases evenly, however many there are.
        const double phase = std::fmod(static_cast<double>(i) * std::numbers::phi, 1.0);
        options.play.offset = std::chrono::duration_cast<Time>(duration * phase);
        options.transform =
            placement({-centered(i / columns, rows), centered(i % columns, columns), 0});
        const InstanceId added = *stage().add(path_, options);
        lead_ = i == 0 ? added : lead_;
    }
}

void Preview::step_to(Time time) {
    played_ = true;
    if (level() != nullptr) {
        level()->advance(time - stage().time());
    } else {
        stage().advance(time - stage().time());
    }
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

FrameOptions Preview::frame_options(const Camera& camera) {
    const PictureRequest& picture = request_->picture;
    return {.camera = camera,
            .width = picture.width,
            .height = picture.height,
            .background = picture.background,
            .veil = level() ? level()->veil() : FrameOptions{}.veil,
            .culling = picture.culling,
            .lighting = picture.lighting,
            .effects = request_->play.effects,
            .lightmaps = picture.lightmaps};
}

const Frame& Preview::frame(const Camera& camera, bool list_skipped) {
    FrameOptions options = frame_options(camera);
    options.list_skipped = list_skipped;
    stage().build_frame(options, frame_);
    return frame_;
}

} // namespace diorama::preview
