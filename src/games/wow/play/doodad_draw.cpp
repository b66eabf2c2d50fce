// Drawing a Doodad: many copies in a building, or one as an instance by itself.
#include "games/wow/play/doodad.hpp"

#include "frame/view_builder.hpp"
#include "games/wow/play/materials.hpp"

namespace diorama::wow {
namespace {

class DoodadInstance final : public asset::Instance {
public:
    DoodadInstance(const Doodad& doodad, core::Random random) : doodad_{doodad}, random_{random} {}

    void play(const asset::Playback& playback, Time now) override {
        cue_ = {playback.sequence, playback.loop, now - playback.offset};
    }

    std::optional<std::size_t> sequence() const override { return cue_.sequence; }

    /// They hold its particles too.
    std::optional<core::Bounds> bounds(Time /*time*/) const override {
        return cue_.sequence == doodad_.standing().sequence ? std::optional{doodad_.reach()}
                                                            : std::nullopt;
    }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        if (!drawing.in_sight) {
            view.skip({.kind = "instance"}, "it is out of sight");
        }
        if (drawing.ended || !drawing.in_sight) {
            return;
        }
        thread_local std::vector<Deferred> deferred;
        deferred.clear();
        doodad_.draw(
            cue_, drawing.time,
            std::array{Placed{drawing.transform, view.room_light(), random_, drawing.kept_pose}},
            view, deferred);
        for (const Deferred& one : deferred) {
            view.add(Pass::blended, one.item);
        }
    }

    std::vector<NodePosition> pose(Time time) const override {
        std::vector<Mat4> bones;
        Moment{doodad_.records(), cue_, time}.pose(nullptr, bones);
        std::vector<NodePosition> positions(bones.size());
        for (std::size_t i = 0; i < bones.size(); ++i) {
            const m2::Bone& bone = doodad_.records().bones[i];
            glm::mat4 frame = core::to_glm(bones[i]);
            frame[3] = glm::vec4{core::transform_point(frame, bone.pivot), 1};
            positions[i] = {.id = static_cast<int>(i),
                            .position = core::plain(glm::vec3{frame[3]}),
                            .parent = bone.parent,
                            .bone = static_cast<int>(i),
                            .transform = core::plain(frame)};
        }
        return positions;
    }

private:
    const Doodad& doodad_;
    core::Random random_;
    Cue cue_;
};

} // namespace

asset::Footprint Doodad::footprint() const {
    using asset::Footprint;
    std::size_t bytes =
        records_.bones.size() * Footprint::of_node + batches_.size() * Footprint::of_item;
    for (const DoodadEmitter& emitter : emitters_) {
        bytes += Footprint::of_item + emitter.most_sprites() * Footprint::of_sprite;
    }
    return {bytes};
}

std::unique_ptr<asset::Instance> Doodad::instantiate(const asset::Setup& setup) const {
    return std::make_unique<DoodadInstance>(*this, setup.random);
}

Material Doodad::material_at(const Batch& batch, const Moment& moment) const {
    glm::vec4 color{1};
    if (batch.color < records_.colors.size()) {
        const m2::ColorTracks& tracks = records_.colors[batch.color];
        color = {moment.sample(tracks.color, glm::vec3{1}), moment.sample(tracks.alpha, 1.0F)};
    }
    if (batch.opacity < records_.opacities.size()) {
        color.a *= moment.sample(records_.opacities[batch.opacity], 1.0F);
    }
    Material material = batch.material;
    material.color = core::plain(glm::vec4{glm::vec3{color}, 1});
    material.opacity = core::clamp_finite(color.a, 0.0F, 1.0F);
    material.uv = moment.uv_transform(batch.uv_transforms[0]);
    if (std::optional<Layers>& layers = material.layers) {
        layers->second_uv = moment.uv_transform(batch.uv_transforms[1]);
    }
    return material;
}

/// The copies share one pose, unless billboards turn each of them its own way.
std::uint32_t Doodad::add_copies(const Moment& moment, std::span<const Placed> copies,
                                 frame::ViewBuilder& builder) const {
    View& view = builder.view();
    const auto first = static_cast<std::uint32_t>(view.copies.size());
    for (const Placed& placed : copies) {
        const bool shares_pose = !has_billboards_ && view.copies.size() > first;
        view.copies.push_back({core::plain(placed.transform), placed.light,
                               shares_pose ? view.copies.back().first_bone
                                           : static_cast<std::uint32_t>(view.bones.size())});
        if (!moves_ || shares_pose) {
            continue;
        }
        std::vector<glm::mat4>* kept = has_billboards_ ? nullptr : placed.kept_pose;
        if (kept != nullptr && !kept->empty()) {
            for (const glm::mat4& bone : *kept) {
                view.bones.push_back(core::plain(bone));
            }
            continue;
        }
        const frame::Viewpoint viewpoint = builder.viewpoint().within(placed.transform);
        moment.pose(&viewpoint, view.bones);
        for (std::size_t i = view.copies.back().first_bone; kept && i < view.bones.size(); ++i) {
            kept->push_back(core::to_glm(view.bones[i]));
        }
    }
    return first;
}

void Doodad::draw(const Cue& cue, Time now, std::span<const Placed> copies,
                  frame::ViewBuilder& view, std::vector<Deferred>& deferred) const {
    const Moment moment{records_, cue, now};
    const std::uint32_t first_copy = add_copies(moment, copies, view);
    const auto depth_of = [&](const Placed& placed) {
        return view.viewpoint().depth_of(placed.transform[3]);
    };

    for (const Batch& batch : batches_) {
        const Material material = material_at(batch, moment);
        if (material.opacity == 0) {
            view.skip(batch.source, "its opacity is zero");
            continue;
        }
        MeshRange range = view.add_part(batch.part, first_copy);
        if (is_solid(batch.source.filter) && material.opacity > 0.99F) {
            range.copy_count = static_cast<std::uint32_t>(copies.size());
            view.add(Pass::solid, {range, material, batch.source});
            continue;
        }
        for (const Placed& placed : copies) {
            deferred.push_back({depth_of(placed), {range, material, batch.source}});
            ++range.first_copy;
        }
    }
    for (std::size_t i = 0; i < emitters_.size() && view.wants_effects(); ++i) {
        for (const Placed& placed : copies) {
            const Item item =
                emitters_[i].draw(cue, now, placed.transform, placed.random.keyed(i), view);
            if (std::get<SpriteRange>(item.geometry).count > 0) {
                deferred.push_back({depth_of(placed), item});
            }
        }
    }
}

} // namespace diorama::wow
