#include "games/wow/export_doodad.hpp"

#include "asset/axes.hpp"
#include "asset/names.hpp"
#include "core/gamma.hpp"
#include "core/try.hpp"
#include "frame/textures.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "games/wow/play/materials.hpp"
#include "model/sample/material_cache.hpp"
#include "model/sample/recorder.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow {
namespace {

sampling::Rig rig_of(const m2::Model& records) {
    sampling::Rig rig;
    for (const m2::Bone& bone : records.bones) {
        const bool has_parent = bone.parent >= 0 && bone.parent < std::ssize(rig.joints);
        rig.joints.push_back(
            {.name = fmt::format("Bone {}", rig.joints.size()),
             .parent = has_parent ? std::optional<std::size_t>{bone.parent} : std::nullopt,
             .bind = core::to_glm(placement(core::plain(bone.pivot))),
             .billboard = asset::axes::billboard_of(bone.flags)});
    }
    return rig;
}

/// All that hangs on the bones of a model that has been recorded.
class Fixtures {
public:
    Fixtures(const Doodad& doodad, double fps, model::Model& model)
        : doodad_{doodad}, records_{doodad.records()}, fps_{fps}, model_{model}, materials_{model} {
    }

    void add(const m2::Attachment& from) {
        const auto [node, position] = place_of(from);
        model_.nodes.push_back(
            {.name = attachment_name(from), .pose = {position}, .parent = node, .socket = true});
    }

    void add(const m2::Light& from) {
        const Moment moment{records_, doodad_.standing(), {}};
        const auto [node, position] = place_of(from);
        model_.lights.push_back(
            {.name = fmt::format("Light {}", model_.lights.size()),
             .kind = from.directional ? model::Light::Kind::sun : model::Light::Kind::point,
             .position = position,
             .color =
                 core::to_linear(glm::clamp(moment.sample(from.color, glm::vec3{1}), 0.0F, 1.0F)),
             .intensity = core::clamp_finite(moment.sample(from.intensity, 0.0F), 0.0F, 100.0F),
             .node = node});
    }

    void add(const m2::Camera& from) {
        const Camera camera = camera_at(from, {records_, doodad_.standing(), {}}, 1);
        model_.cameras.push_back(
            {.name = camera_name(from, model_.cameras.size()),
             .position = core::to_glm(camera.eye),
             .direction =
                 core::unit_or(core::to_glm(camera.target) - core::to_glm(camera.eye), {-1, 0, 0}),
             .up = core::to_glm(camera.up),
             .fov_radians =
                 core::clamp_finite(camera.fov_degrees, 1.0F, 179.0F) * core::radians_per_degree,
             .near_clip = core::clamp_finite(camera.near_clip, 0.01F, 10.0F)});
    }

    void add(const m2::Emitter& from) {
        const Moment moment{records_, doodad_.standing(), {}};
        model::Emitter emitter{
            effect_of(from, fmt::format("Emitter {}", model_.emitters.size()), from.enabled),
            varying(from.rate, 0.0F),
            varying(from.speed, 0.0F),
            moment.sample(from.speed_spread, 0.0F),
            varying(from.polar_range, 0.0F),
            varying(from.length, 0.0F),
            varying(from.width, 0.0F),
            core::clamp_finite(from.middle, 0.0F, 1.0F),
            from.colors,
            from.sizes};
        emitter.material =
            material_of(material_for(building_blend(from.blend)), from.texture, emitter);
        emitter.life_s = largest(from.life_s);
        emitter.gravity = moment.sample(from.gravity, 0.0F);
        for (std::size_t i = 0; i < from.cells.size(); ++i) {
            emitter.cells[i] = {from.cells[i].first, from.cells[i].last, from.cells[i].repeats};
        }
        emitter.lies_flat = (from.flags & m2::Emitter::lies_flat) != 0;
        emitter.priority = from.priority;
        model_.emitters.push_back(std::move(emitter));
        if (from.shape == m2::Emitter::sphere_shape || from.drag != 0 || from.spin != 0) {
            model_.losses.emplace("the drag and spin of particles, and emitters shaped as spheres");
        }
    }

    void add(const m2::Ribbon& from) {
        if (from.textures.empty() || from.materials.empty() ||
            from.materials[0] >= records_.materials.size()) {
            return; // It draws nothing.
        }
        model::Ribbon ribbon{
            effect_of(from, fmt::format("Ribbon {}", model_.ribbons.size()), from.visible),
            varying(from.height_above, 0.0F),
            varying(from.height_below, 0.0F),
            varying(from.tint.color, glm::vec3{1}),
            varying(from.tint.alpha, 1.0F),
            from.edges_a_second};
        Material look = material_for(records_.materials[from.materials[0]]);
        look.two_sided = true;
        ribbon.material = material_of(look, from.textures[0], ribbon);
        ribbon.life_s = from.life_s;
        ribbon.gravity = from.gravity;
        model_.ribbons.push_back(std::move(ribbon));
        if (from.textures.size() > 1) {
            model_.losses.emplace("the textures of a ribbon after its first");
        }
    }

private:
    /// Its bone's node, and its place from there. The joints follow node 0.
    std::pair<std::size_t, glm::vec3> place_of(const auto& fixture) const {
        const bool has_bone = fixture.bone < records_.bones.size();
        return {has_bone ? fixture.bone + 1 : 0,
                fixture.position - (has_bone ? records_.bones[fixture.bone].pivot : glm::vec3{0})};
    }

    model::Effect effect_of(const auto& from, const std::string& name,
                            const m2::Track<float>& showing) const {
        const auto [node, position] = place_of(from);
        return {.name = name,
                .node = node,
                .position = position,
                .showing = varying(showing, 1.0F),
                .rows = from.rows,
                .columns = from.columns};
    }

    /// A stand-in has a single cell.
    std::size_t material_of(Material look, std::size_t texture, model::Effect& effect) {
        const std::span textures = doodad_.textures();
        look.base.texture = texture < textures.size() ? textures[texture].get() : nullptr;
        look.lit = false;
        if (look.base.texture == nullptr) {
            look.blend = look.blend == Blend::add_whole ? Blend::additive : look.blend;
            look.base.texture = frame::stand_in(look.blend, true);
            effect.rows = effect.columns = 1;
        }
        return materials_.index_for({&look, 1});
    }

    template <class T>
    model::Varying varying(const m2::Track<T>& track, T keyless) const {
        const auto at = [&](const Cue& cue, Time time) {
            const T value = Moment{records_, cue, time}.sample(track, keyless);
            return glm::vec4{glm::vec3{value}, 0};
        };
        model::Varying made{at(doodad_.standing(), {})};
        bool changes = false;
        const std::vector<Sequence>& sequences = doodad_.info().sequences;
        for (std::size_t i = 0; i < sequences.size() && !track.values.empty(); ++i) {
            constexpr double most_steps = 256;
            const auto steps = static_cast<Time::rep>(
                track.values.size() == 1
                    ? 1
                    : std::clamp(core::to_seconds(sequences[i].duration) * fps_, 1.0, most_steps));
            model::Channel& channel =
                made.by_clip.emplace_back(model::Channel{.stepped = track.stepped});
            for (Time::rep step = 0; step <= steps; ++step) {
                const Time time = sequences[i].duration * step / steps;
                channel.seconds.push_back(core::to_seconds(time));
                channel.values.push_back(at({i, false}, time));
                changes = changes || channel.values.back() != made.still;
            }
        }
        made.by_clip.resize(changes ? sequences.size() : 0);
        return made;
    }

    const Doodad& doodad_;
    const m2::Model& records_;
    double fps_;
    model::Model& model_;
    sampling::MaterialCache materials_;
};

} // namespace

Result<> export_doodad(const Doodad& doodad, const ConvertOptions& options, asset::Loader& loader,
                       model::Model& model) {
    const Result<asset::Setup> setup = choose_setup(doodad, {}, options.appearance, loader);
    DIORAMA_TRY(setup);
    const m2::Model& records = doodad.records();
    const sampling::Rig rig = rig_of(records);
    const std::unique_ptr<asset::Instance> instance = doodad.instantiate(*setup);
    DIORAMA_TRY(
        record(doodad.info(), rig, sampler_of(*instance, rig, "Submesh"), options.fps, model));
    // Unarmed, with one hand and with two. A game that takes the model in finds them by this word.
    for (model::Clip& clip : model.clips) {
        for (const std::string_view name : {"Animation 16", "Animation 17", "Animation 18"}) {
            if (clip.name.substr(0, clip.name.find(" - ")) == name) {
                clip.name.replace(0, name.find(' '), "Attack");
            }
        }
    }
    model.lose("collision triangles", records.collision_indices.size() / 3);
    if (!records.lights.empty() || !records.cameras.empty()) {
        model.losses.emplace("any animation of its lights and cameras, and ambient light");
    }
    Fixtures fixtures{doodad, options.fps, model};
    const auto add_each = [&](const auto& list) {
        std::ranges::for_each(list, [&](const auto& one) { fixtures.add(one); });
    };
    add_each(records.attachments);
    add_each(records.lights);
    add_each(records.cameras);
    add_each(records.emitters);
    add_each(records.ribbons);
    return {};
}

} // namespace diorama::wow
