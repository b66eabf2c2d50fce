// A neutral model's lights, cameras, emitters and ribbons as records.
#include "core/gamma.hpp"
#include "games/warcraft/exchange/importing.hpp"
#include "model/clips.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using enum model::Channel::Target;

class EffectImporter {
public:
    EffectImporter(Importing& importing, const Rig& rig, MaterialImporter& materials)
        : importing_{importing}, source_{importing.source}, out_{importing.out}, rig_{rig},
          materials_{materials}, scale_{core::scale_of(importing.to_game).x} {}

    void add(const model::Light& from) {
        using enum model::Light::Kind;
        if (const mdx::Model* carried = carried_above(from.node);
            carried && !carried->lights.empty()) {
            return;
        }
        const std::size_t index = &from - source_.lights.data();
        mdx::Light light{.node = child(from.name, mdx::Node::is_light, from.node, from.position),
                         .type = from.kind == sun       ? mdx::LightType::directional
                                 : from.kind == ambient ? mdx::LightType::ambient
                                                        : mdx::LightType::omni};
        float full = !source_.photometric ? 1
                     : from.kind == sun   ? lux_of_full_sun
                                          : candela_of_full_lamp;
        // The game has no exposure, so a lamp of a real one's strength would turn all white.
        constexpr float strongest = 20;
        if (from.intensity > strongest * full) {
            full = from.intensity / (from.kind == sun ? 0.5F : 1.0F);
            importing_.losses.insert(fmt::format(
                R"(the strength of the light "{}", which is now a game's usual one)", from.name));
        }
        const auto strength = [full](glm::vec4 value) { return value / full; };
        const auto shown = [](glm::vec4 value) { return glm::vec4{core::to_display(value), 0}; };
        (from.kind == ambient ? light.ambient_color : light.color) =
            property<glm::vec3>(index, light_color, {from.color, 0}, shown);
        (from.kind == ambient ? light.ambient_intensity : light.intensity) =
            property<float>(index, light_intensity, glm::vec4{from.intensity}, strength);
        constexpr float usual_reach = 200;
        light.attenuation_end.value = from.range > 0 ? from.range * scale_ : usual_reach;
        light.attenuation_start.value = light.attenuation_end.value * 0.4F;
        if (from.kind == sun) { // It shines down its node's Z axis.
            const glm::quat turn{glm::vec3{0, 0, -1}, direction_of(from.node, from.direction)};
            light.node.tracks.rotation = importing_.timeline.track<glm::vec4>([&](std::size_t) {
                return Signal{{}, [&](float) { return glm::vec4{turn.x, turn.y, turn.z, turn.w}; }};
            });
        } else if (from.kind == spot) {
            importing_.losses.emplace("the cones of spot lights");
        }
        out_.lights.push_back(std::move(light));
    }

    /// It follows its node, if someone has moved that.
    void add_carried_camera(std::size_t node, mdx::Camera camera) {
        const glm::vec3 eye = rig_.binds[node][3];
        const glm::vec3 target =
            eye + direction_of(node, {0, 0, -1}) * glm::distance(eye, camera.target);
        for (const auto& [stated, shown] :
             {std::pair{&camera.eye, eye}, std::pair{&camera.target, target}}) {
            *stated = glm::distance(*stated, shown) > 0.1F ? shown : *stated;
        }
        camera.name = {source_.nodes[node].name};
        out_.cameras.push_back(std::move(camera));
    }

    void add(const model::Camera& from) {
        if (const mdx::Model* carried = carried_above(from.node);
            carried && !carried->cameras.empty()) {
            return;
        }
        const glm::vec3 eye = core::transform_point(bind_of(from.node), from.position);
        const glm::vec3 direction = direction_of(from.node, from.direction);
        const float distance = std::max(glm::dot(-eye, direction), 50.0F);
        const float near_clip = std::max(from.near_clip * scale_, 0.1F);
        // For a square picture, which a portrait nearly is.
        out_.cameras.push_back(
            {{from.name},
             eye,
             from.fov_radians * std::numbers::sqrt2_v<float>,
             std::max(from.far_clip > 0 ? from.far_clip * scale_ : 100 * distance, 2 * near_clip),
             near_clip,
             eye + direction * distance});
        if (from.node && rig_.holders[*from.node] != mdx::no_id) {
            importing_.losses.emplace("the motion of cameras");
        }
    }

    void add(const model::Emitter& from) {
        using Record = mdx::ParticleEmitter;
        const model::Material& material = source_.materials[from.material];
        Record emitter{
            .node = child(from.name,
                          mdx::Node::is_emitter | Record::unshaded |
                              (from.lies_flat ? Record::xy_quad : 0),
                          from.node, from.position),
            .speed = varying<float>(from.speed, scale_),
            .variation = {from.speed_spread},
            .latitude_degrees = varying<float>(from.spread_radians, 1 / core::radians_per_degree),
            .gravity = {from.gravity * scale_},
            .life_s = from.life_s,
            .rate = varying<float>(from.rate, 1),
            .length = varying<float>(from.length, scale_),
            .width = varying<float>(from.width, scale_),
            .filter = material.adds                           ? mdx::ParticleFilter::additive
                      : material.alpha == model::Alpha::blend ? mdx::ParticleFilter::blend
                                                              : mdx::ParticleFilter::alpha_key,
            .rows = from.rows,
            .columns = from.columns,
            .middle_time = from.middle,
            .head_life = {from.cells[0][0], from.cells[0][1], from.cells[0][2]},
            .head_decay = {from.cells[1][0], from.cells[1][1], from.cells[1][2]},
            .texture = materials_.base_texture(from.material),
            .priority_plane = from.priority,
            .visibility = switched(from.showing)};
        for (std::size_t i = 0; i < from.colors.size(); ++i) {
            emitter.colors[i] = from.colors[i];
            emitter.alphas[i] =
                static_cast<std::uint8_t>(core::clamp_finite(from.colors[i].a * 255, 0.0F, 255.0F));
            emitter.sizes[i] = from.half_sizes[i] * scale_;
        }
        // The game draws no flat particle that has no way to face.
        if (from.lies_flat) {
            emitter.speed.value = emitter.speed.value == 0 ? 0.01F : emitter.speed.value;
            emitter.latitude_degrees.value = std::max(emitter.latitude_degrees.value, 1.0F);
        }
        out_.particle_emitters.push_back(std::move(emitter));
    }

    void add(const model::Ribbon& from) {
        out_.ribbon_emitters.push_back(
            {.node = child(from.name, mdx::Node::is_ribbon, from.node, from.position),
             .height_above = varying<float>(from.above, scale_),
             .height_below = varying<float>(from.below, scale_),
             .alpha = varying<float>(from.alpha, 1),
             .color = varying<glm::vec3>(from.color, 1),
             .life_s = from.life_s,
             .rate =
                 static_cast<std::uint32_t>(core::clamp_finite(from.edges_a_second, 1.0F, 1000.0F)),
             .rows = from.rows,
             .columns = from.columns,
             .material = materials_.material(from.material),
             .gravity = from.gravity * scale_,
             .visibility = switched(from.showing)});
    }

private:
    /// Blender puts a lamp or a lens on a node of its own, or on two.
    const mdx::Model* carried_above(std::optional<std::size_t> node) const {
        for (int step = 0; node && step < 3; ++step, node = source_.nodes[*node].parent) {
            if (const mdx::Model* carried = importing_.carried.of_node(*node)) {
                return carried;
            }
        }
        return nullptr;
    }

    glm::mat4 bind_of(std::optional<std::size_t> node) const {
        return node ? rig_.binds[*node] : importing_.to_game;
    }

    glm::vec3 direction_of(std::optional<std::size_t> node, glm::vec3 own) const {
        return core::unit_or(core::transform_vector(bind_of(node), own), {-1, 0, 0});
    }

    mdx::Node child(const std::string& name, std::uint32_t flags, std::optional<std::size_t> node,
                    glm::vec3 position) {
        return importing_.node(name, flags, node ? rig_.holders[*node] : mdx::no_id,
                               core::transform_point(bind_of(node), position));
    }

    template <class T>
    static T first_of(glm::vec4 value) {
        if constexpr (std::is_same_v<T, float>) {
            return value.x;
        } else {
            return value;
        }
    }

    template <class T>
    mdx::Animated<T> property(std::size_t owner, model::Channel::Target target, glm::vec4 rest,
                              const std::function<glm::vec4(glm::vec4)>& change) const {
        const ChannelIndex& channels = importing_.channels;
        const auto signal = [&](std::size_t clip) {
            return mapped(channels.signal(clip, owner, target, rest), change);
        };
        return {first_of<T>(change(rest)), channels.moves(owner, target)
                                               ? importing_.timeline.track<T>(signal)
                                               : std::nullopt};
    }

    template <class T>
    mdx::Animated<T> varying(const model::Varying& from, float factor) const {
        const auto signal = [&](std::size_t clip) {
            const model::Channel* channel = &from.by_clip[clip];
            return Signal{{channel},
                          [=](float seconds) { return value_at(*channel, seconds) * factor; }};
        };
        return {first_of<T>(from.still * factor),
                from.by_clip.empty() ? std::nullopt : importing_.timeline.track<T>(signal)};
    }

    mdx::MaybeTrack<float> switched(const model::Varying& showing) const {
        return showing.by_clip.empty() && showing.still.x == 0
                   ? importing_.timeline.track<float>(
                         [](std::size_t) { return Signal{{}, [](float) { return glm::vec4{0}; }}; })
                   : varying<float>(showing, 1).track;
    }

    Importing& importing_;
    const model::Model& source_;
    mdx::Model& out_;
    const Rig& rig_;
    MaterialImporter& materials_;
    float scale_;
};

} // namespace

void import_effects(Importing& importing, const Rig& rig, MaterialImporter& materials) {
    for (mdx::RibbonEmitter& ribbon : importing.out.ribbon_emitters) {
        ribbon.material = materials.carried_material(ribbon.material);
    }
    EffectImporter effects{importing, rig, materials};
    for (const auto& [node, carried] : importing.carried.by_node) {
        if (!carried.cameras.empty()) {
            effects.add_carried_camera(node, carried.cameras[0]);
        }
    }
    const auto add_each = [&](const auto& list) {
        std::ranges::for_each(list, [&](const auto& one) { effects.add(one); });
    };
    add_each(importing.source.lights);
    add_each(importing.source.cameras);
    add_each(importing.source.emitters);
    add_each(importing.source.ribbons);
}

} // namespace diorama::warcraft
