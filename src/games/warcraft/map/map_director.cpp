#include "games/warcraft/map/map_director.hpp"

#include "asset/names.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "frame/fit.hpp"
#include "frame/lens.hpp"
#include "games/warcraft/map/map_asset.hpp"
#include "scene/stage_access.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using namespace std::chrono_literals;
using core::plain;
using core::to_glm;

/// A map's fog and light are made for the player's view. From further than this it has neither.
constexpr float farthest_in_atmosphere = 4000;

/// That of the map's model of day and night, at the hour at which the map begins.
Environment light_of(const Map& map, asset::Loader& loader) {
    constexpr float opening_hour = 8;
    const std::string path = map.script.light_model.value_or("");
    const auto model =
        loader.find(DependencyKind::model, path, nullptr) ? loader.child(path, nullptr) : nullptr;
    if (!model || model->info().sequences.empty()) {
        return daylight();
    }
    const std::unique_ptr<asset::Instance> instance = model->instantiate({});
    instance->set_team(0, loader);
    instance->play({0, true}, {});
    View view;
    const FrameOptions options;
    frame::ViewBuilder builder{view, {}, {}, options};
    const double share = std::clamp(map.script.hour.value_or(opening_hour), 0.0F, 24.0F) / 24;
    instance->draw({std::chrono::round<Time>(model->info().sequences[0].duration * share)},
                   builder);
    // The view's own light comes first.
    const Light& own = view.lights.back();
    return view.lights.size() > 1 && own.directional
               ? Environment{Sun{own.position, own.color}, own.ambient}
               : daylight();
}

/// The renderer's fog is linear, so the other styles end where they have hidden most, but beyond
/// the player's view.
std::optional<Fog> fog_of(const Map& map) {
    const std::optional<w3x::MapFog> fog = map.script.fog ? map.script.fog : map.info.fog;
    if (!fog) {
        return std::nullopt;
    }
    const bool is_linear = fog->style == w3x::MapFog::Style::linear;
    const Fog made{plain(glm::vec4{fog->color, 1}), is_linear ? fog->start : 0,
                   is_linear ? fog->end : std::max(1.8F / fog->density, farthest_in_atmosphere)};
    return made.end > made.start && std::isfinite(made.end - made.start) ? std::optional{made}
                                                                         : std::nullopt;
}

class MapDirector final : public asset::Director {
public:
    MapDirector(std::shared_ptr<const Map> map, Stage& stage, const Request& request)
        : stage_{stage}, picture_{request.picture},
          asset_{std::make_shared<MapAsset>(std::move(map), true, StageAccess{stage}.loader())},
          map_{asset_->map()}, light_{light_of(map_, StageAccess{stage}.loader())},
          box_{playable_box(map_)} {
        populate({});
    }

    void populate(const asset::PlaybackSetup& /*setup*/) override {
        stage_.restart();
        const StageAccess access{stage_};
        access.add(asset_, {}, 0, {}, {});
        for (const Thing& thing : asset_->left_out()) {
            const Look& look = asset_->looks()[thing.look];
            asset::Playback playback = look.playback;
            playback.offset = thing.phase;
            scene::SceneNode& node = access.add(look.model, playback, look.team, look.setup, {});
            node.tint = {look.tint * thing.brightness, 1};
            node.move(thing.transform, {}, {});
        }
    }

    void advance(Time step) override { stage_.advance(step); }
    const ModelInfo& model() const override { return asset_->info(); }
    std::optional<asset::Pacing> pacing() const override { return asset::Pacing{2s, 2s, 8s}; }

    std::vector<std::string> cameras() const override {
        std::vector<std::string> names;
        names.reserve(map_.cameras.size() + 1);
        for (const w3x::MapCamera& camera : map_.cameras) {
            names.push_back(core::to_utf8(camera.name));
        }
        names.emplace_back(frame::game_camera_name);
        return names;
    }

    Result<Camera> camera(std::string_view name, float /*aspect*/) const override {
        const Result<std::size_t> index = asset::choose(cameras(), name, "camera", model().file);
        DIORAMA_TRY(index);
        const glm::vec2 low = map_.terrain.origin;
        const glm::vec2 high = low + glm::vec2{map_.terrain.size - 1} * w3x::tile_size;
        if (const glm::vec2 target{to_glm(picture_.target.value_or(plain(first_start())))};
            *index == map_.cameras.size() && glm::clamp(target, low, high) != target) {
            return core::caller_error(
                "off-the-map", model().file, "--target lies outside the map",
                fmt::format("it runs from {},{} to {},{}", low.x, low.y, high.x, high.y));
        }
        if (*index == map_.cameras.size()) {
            return frame::game_camera(
                on_ground(to_glm(picture_.target.value_or(plain(first_start())))));
        }
        const w3x::MapCamera& own = map_.cameras[*index];
        return frame::game_camera(on_ground(own.target), {own.rotation, own.angle_of_attack,
                                                          own.distance, own.roll, own.fov});
    }

    bool directs_view() const override { return true; }

    /// All of it, from the south.
    std::optional<Camera> view() const override {
        std::vector<glm::vec3> rim;
        TileArea{{0, 0}, {9, 9}}.for_each([&](glm::ivec2 step) {
            rim.push_back(on_ground(
                {glm::vec2{box_.low} + glm::vec2{box_.size()} * glm::vec2{step} / 8.0F, 0}));
        });
        const float aspect = frame::aspect_of({0, 0, picture_.width, picture_.height});
        // A wide picture is filled better from lower down.
        const float height =
            std::clamp(2.2F * box_.size().x / (box_.size().y * aspect * aspect), 0.75F, 1.8F);
        return frame::fit_camera(rim, glm::normalize(glm::vec3{0, -1, height}),
                                 picture_.fov_degrees.value_or(24), aspect);
    }

    /// From the first player's start towards the middle, a little higher than a player looks from.
    std::optional<Camera> flight(float share) const override {
        constexpr float longest = 7000;
        const glm::vec2 from{first_start()};
        const glm::vec2 way = core::unit_or({glm::vec2{box_.center()} - from, 0}, {0, 1, 0});
        const float length = std::min(longest, 0.4F * std::min(box_.size().x, box_.size().y));
        const glm::vec2 to = from + way * length;
        const glm::vec3 target =
            glm::mix(on_ground({from, 0}), on_ground({to, 0}), glm::smoothstep(-0.2F, 1.2F, share));
        return frame::game_camera(
            target, {.rotation = 80 + 20 * share, .angle_of_attack = 312, .distance = 3000});
    }

    void set_atmosphere(FrameOptions& options) const override {
        const bool is_near = glm::distance(to_glm(options.camera.eye),
                                           to_glm(options.camera.target)) < farthest_in_atmosphere;
        options.environment = is_near ? light_ : daylight();
        options.fog = is_near ? fog_of(map_) : std::nullopt;
    }

private:
    /// Its Z counts from there.
    glm::vec3 on_ground(glm::vec3 place) const {
        return place + glm::vec3{0, 0, asset_->relief().standing_height(place)};
    }

    glm::vec3 first_start() const {
        const glm::vec2 start = map_.starts.empty() ? box_.center() : map_.starts[0].position;
        const bool is_inside =
            map_.playable.contains((start - map_.terrain.origin) / w3x::tile_size);
        return {is_inside ? start : glm::vec2{box_.center()}, 0};
    }

    Stage& stage_;
    const PictureRequest& picture_;
    std::shared_ptr<const MapAsset> asset_;
    const Map& map_;
    Environment light_;
    core::Bounds box_;
};

} // namespace

Environment daylight() {
    return {Sun{{-0.6755F, -0.4059F, 0.6157F}, {1.1F, 1.1F, 1.1F}}, Vec3{0.33F, 0.33F, 0.36F}};
}

std::unique_ptr<asset::Director> direct_map(std::shared_ptr<const Map> map, Stage& stage,
                                            const Request& request) {
    return std::make_unique<MapDirector>(std::move(map), stage, request);
}

} // namespace diorama::warcraft
