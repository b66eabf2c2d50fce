#include "games/idtech/game/level_director.hpp"

#include "core/diagnostics.hpp"
#include "core/math.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "diorama/level.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

using namespace std::chrono_literals;

class LevelDirector final : public asset::Director {
public:
    LevelDirector(Stage& stage, std::string path, const Request& request)
        : stage_{stage}, path_{std::move(path)}, request_{request} {}

    Result<> open() {
        const PlayRequest& play = request_.play;
        level_.reset();
        stage_.restart();
        played_ = false;
        level_ = std::make_unique<Level>(stage_, LevelOptions{.difficulty = play.difficulty,
                                                              .strict = request_.input.strict,
                                                              .scripts = play.scripts});
        if (play.restore.empty()) {
            return level_->load_map(path_);
        }
        DIORAMA_TRY(level_->restore(core::path_of(play.restore)));
        opening_ = level_->time();
        if (!core::equal_ignoring_case(level_->map(), path_)) {
            return core::error("save-foreign", {play.restore},
                               fmt::format("the save is of the map \"{}\", not of {}",
                                           level_->map(), request_.input.file));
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

    void populate(const asset::PlaybackSetup& /*setup*/) override {
        // It has opened once, and its files have been read.
        static_cast<void>(played_ ? open() : Result<>{});
    }

    void advance(Time step) override {
        played_ = true;
        level_->advance(step);
    }

    const ModelInfo& model() const override { return model_; }
    /// Scripts first run on the first tick.
    std::optional<asset::Pacing> pacing() const override { return asset::Pacing{Level::tick, 1s}; }
    Time opening() const override { return opening_; }
    bool busy() const override { return level_->scripts_running(); }

    std::vector<std::string> cameras() const override { return level_->cameras(); }
    Result<Camera> camera(std::string_view name, float /*aspect*/) const override {
        return level_->camera(name);
    }
    bool directs_view() const override { return true; }
    std::optional<Camera> view() const override { return level_->camera(); }
    std::optional<float> near_clip() const override { return 3; }
    Color veil() const override { return level_->veil(); }
    std::vector<SoundCue> loops() const override { return level_->loops(); }

    std::vector<asset::EntitySummary> entities() const override {
        std::vector<asset::EntitySummary> all;
        for (const Entity* one : level_->entities()) {
            all.push_back({one->name(), one->args().text("classname"), one->instance()});
        }
        return all;
    }

    std::optional<asset::EntityDetails> entity(std::string_view name) const override {
        const Entity* one = level_->find(name);
        if (one == nullptr) {
            return std::nullopt;
        }
        asset::EntityDetails details{
            .instance = one->instance(),
            .wanted_class = std::string{one->args().text("spawnclass", one->class_name())},
            .actual_class = one->class_name(),
            .is_placeholder = one->is_placeholder(),
            .hidden = one->hidden(),
            .origin = one->world_origin(),
            .angles = one->angles(),
            .master = one->master() ? std::optional{one->master()->name()} : std::nullopt,
            .sequence = one->sequence()};
        for (const auto& arg : one->args().all()) {
            auto& settings =
                details.keys.emplace_back(asset::EntityDetails::Key{arg->key}).settings;
            for (const Arg* setting = arg.get(); setting != nullptr;
                 setting = setting->hidden.get()) {
                settings.push_back({setting->value, setting->origin});
            }
        }
        return details;
    }

    std::optional<int> difficulty() const override { return level_->difficulty(); }
    std::span<const Print> prints() const override { return level_->prints(); }
    std::span<const IgnoredCall> ignored_calls() const override { return level_->ignored_calls(); }

    Result<> execute(std::string_view statements) override {
        played_ = true;
        return level_->execute(statements);
    }

    Result<> save(const std::filesystem::path& file) const override { return level_->save(file); }

private:
    Stage& stage_;
    std::string path_;
    const Request& request_;
    ModelInfo model_;
    std::unique_ptr<Level> level_;
    Time opening_{};
    bool played_ = false; ///< Since the level was opened.
};

} // namespace

Result<std::unique_ptr<asset::Director>> direct_level(Stage& stage, std::string path,
                                                      const Request& request) {
    if (!request.play.sequence.empty() || request.play.copies > 1) {
        return core::caller_error("not-a-model", request.input.file,
                                  "a map takes no --sequence and no --copies");
    }
    auto director = std::make_unique<LevelDirector>(stage, std::move(path), request);
    DIORAMA_TRY(director->open());
    return director;
}

} // namespace diorama::idtech
