// An instance in a view.
#include "games/warcraft/play/instance.hpp"

#include "frame/lace.hpp"
#include "frame/view_builder.hpp"

namespace diorama::warcraft {

void ModelInstance::draw_layer(const DrawEntry& entry, const Showing& showing,
                               std::uint32_t copy) const {
    frame::ViewBuilder& view = showing.view;
    const Geoset& geoset = model_.geosets.all()[entry.source.index];
    if (!geoset.never_drawn.empty()) {
        view.skip(entry.source, geoset.never_drawn);
        return;
    }
    const float geoset_alpha = std::min(geoset.alpha.at(showing.moment), 1.0F);
    if (geoset_alpha <= least_alpha) {
        view.skip(entry.source, "its geoset animation's alpha is zero");
        return;
    }
    const Layer& layer = geoset.material->layers[entry.source.layer];
    const float layer_alpha = layer.alpha.at(showing.moment);
    if (layer_alpha <= least_alpha) {
        view.skip(entry.source, "the layer's alpha is zero");
        return;
    }
    const float alpha = layer_alpha * geoset_alpha;
    if (alpha < layer.constant.alpha_cutoff) {
        view.skip(entry.source, "its alpha is below the cutoff of its filter mode");
        return;
    }
    view.emplace(pass_of(entry.filter), [&] {
        Item item{
            view.add_part({&model_.geosets.mesh(), geoset.first_index, geoset.index_count}, copy),
            model_.materials.at(layer, showing.moment, *team_, false), entry.source};
        Material& material = item.material;
        if (skin_) {
            const std::int32_t id = layer.texture.at(showing.moment);
            const ModelTexture* own = model_.materials.texture(id);
            if (skin_id_ == 0 ? id == model_.main_texture
                              : own != nullptr && own->replaceable_id == skin_id_) {
                material.base.texture = skin_.get();
            }
        }
        const glm::vec3 color = glm::clamp(geoset.color.at(showing.moment), 0.0F, 1.0F);
        material.color = core::plain(glm::vec4{color, alpha});
        if (geoset.wears_lace && material.base.texture->stand_in && frame::cuts_out(material)) {
            frame::stand_in_with_lace(material);
        }
        return item;
    });
}

void ModelInstance::draw_effect(const DrawEntry& entry, const Showing& showing) const {
    const auto index = static_cast<std::size_t>(entry.source.index);
    if (!showing.view.wants_effects()) {
        showing.view.skip(entry.source, "effects are turned off");
    } else if (entry.kind == DrawEntry::Kind::particles) {
        model_.particle_emitters[index].draw(particles_[index], showing, entry.source);
    } else if (entry.kind == DrawEntry::Kind::ribbon) {
        model_.ribbon_emitters[index].draw(ribbons_[index], showing, entry.source);
    } else if (entry.kind == DrawEntry::Kind::images) {
        model_.model_emitters[index].draw(launchers_[index], showing, entry.source);
    } else if (const std::size_t stand_in = model_.own_particle_emitters + index;
               stand_in < particles_.size()) {
        model_.particle_emitters[stand_in].draw(particles_[stand_in], showing, entry.source);
    } else {
        showing.view.skip(entry.source, "PopcornFX effects are not drawn");
    }
}

std::optional<core::Bounds> ModelInstance::bounds(Time time) const {
    const Posing posing = animator_.posing(time);
    const float reach = model_.reach.in(posing.moment.sequence);
    if (!posing.faded_from.empty() || !std::isfinite(reach)) {
        return std::nullopt;
    }
    return core::Bounds{glm::vec3{-reach}, glm::vec3{reach}};
}

std::span<const glm::mat4> ModelInstance::pose_into(std::span<Mat4> room,
                                                    const asset::Drawing& drawing,
                                                    const Posing& posing) const {
    static_assert(sizeof(Mat4) == sizeof(glm::mat4) && alignof(Mat4) == alignof(glm::mat4));
    const std::span bones{reinterpret_cast<glm::mat4*>(room.data()), room.size()};
    const std::span matrices = bones.first(model_.skeleton.size());
    std::vector<glm::mat4>* kept = drawing.kept_pose;
    if (kept != nullptr && !kept->empty()) {
        std::ranges::copy(*kept, matrices.begin());
        model_.skeleton.turn_to_viewpoint(posing, matrices);
    } else {
        model_.skeleton.pose(posing, matrices);
        if (kept != nullptr) {
            kept->assign(matrices.begin(), matrices.end());
        }
    }
    model_.geosets.blend_large_groups(matrices, bones.subspan(matrices.size()));
    return matrices;
}

std::optional<frame::DrawCounts> ModelInstance::count_draw_data(const asset::Drawing& drawing,
                                                                bool effects) const {
    const Time time = drawing.time;
    frame::DrawCounts counts{drawing.in_sight ? model_.geosets.mesh().bone_count : 0};
    for (std::size_t i = 0; effects && i < particles_.size(); ++i) {
        counts.sprites +=
            particles_[i].particles.count_alive(time) * model_.particle_emitters[i].sprites_each();
    }
    for (std::size_t i = 0; effects && i < launchers_.size(); ++i) {
        counts.sprites += launchers_[i].particles.count_alive(time);
    }
    return counts;
}

void ModelInstance::draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const {
    for (const ParticleEmitter::State& state : particles_) {
        state.particles.prefetch_all();
    }
    const frame::Viewpoint viewpoint = model_.skeleton.has_turning_nodes()
                                           ? view.viewpoint().within(drawing.transform)
                                           : frame::Viewpoint{};
    const Posing posing = animator_.posing(drawing.time, &viewpoint);
    std::span<const glm::mat4> matrices;
    std::uint32_t copy = 0;
    if (drawing.in_sight) {
        copy = view.add_copy(drawing.transform);
        matrices = pose_into(view.add_bones(model_.geosets.mesh().bone_count), drawing, posing);
    }

    const Showing showing{drawing,          animator_, model_.skeleton, posing, matrices,
                          model_.materials, *team_,    posing.moment,   view};
    for (const DrawEntry& entry : model_.draw_order) {
        if (entry.kind != DrawEntry::Kind::layer) {
            draw_effect(entry, showing);
        } else if (!drawing.ended && !drawing.in_sight) {
            view.skip(entry.source, "it is out of sight");
        } else if (!drawing.ended) {
            draw_layer(entry, showing, copy);
        }
    }
    for (const ModelLight& light : model_.lights) {
        const std::optional<Light> lit = light.at(posing.moment, showing.frame(light.node()));
        if (lit && !drawing.ended) {
            view.add(*lit);
        }
    }
}

} // namespace diorama::warcraft
