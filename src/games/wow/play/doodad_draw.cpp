// Drawing a Doodad: many copies in a building, or one as an instance by itself.
#include "games/wow/play/doodad.hpp"

#include "frame/view_builder.hpp"
#include "games/wow/play/doodad_fixtures.hpp"
#include "games/wow/play/materials.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

float depth_of(const Placed& placed, const frame::ViewBuilder& view) {
    return view.viewpoint().depth_of(placed.transform[3]);
}

class DoodadInstance final : public asset::Instance {
public:
    DoodadInstance(const Doodad& doodad, std::shared_ptr<const Outfit> outfit, core::Random random)
        : doodad_{doodad}, outfit_{std::move(outfit)}, random_{random} {}

    void play(const asset::Playback& playback, Time now) override {
        cue_ = {playback.sequence, playback.loop, now - playback.offset};
    }

    std::optional<std::size_t> sequence() const override { return cue_.sequence; }

    void emit(Time until, const asset::Placement& placement) override {
        if (!outfit_->ribbons.empty()) {
            trail_.follow(
                placement, until,
                std::ranges::max_element(outfit_->ribbons, {}, &DoodadRibbon::life)->life());
        }
    }

    void clear_effects() override { trail_.clear(); }

    /// They hold its particles too.
    std::optional<core::Bounds> bounds(Time /*time*/) const override {
        return cue_.sequence == doodad_.standing().sequence ? std::optional{doodad_.reach()}
                                                            : std::nullopt;
    }

    void draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const override {
        if (!drawing.in_sight) {
            view.skip({.kind = "instance"}, "it is out of sight");
        }
        if (drawing.ended) {
            return;
        }
        thread_local std::vector<Deferred> deferred;
        deferred.clear();
        const Moment moment = moment_at(drawing.time);
        const std::array copies{
            Placed{drawing.transform, view.room_light(), random_, drawing.kept_pose, &trail_}};
        if (drawing.in_sight) {
            doodad_.draw_meshes(*outfit_, moment, copies, view, deferred);
        }
        // A ribbon stays behind when the model has moved out of sight.
        if (drawing.in_sight || !outfit_->ribbons.empty()) {
            doodad_.draw_effects(*outfit_, cue_, drawing.time, copies, view, deferred);
        }
        for (const Deferred& one : deferred) {
            view.add(Pass::blended, one.item);
        }
        for (const m2::Light& light : doodad_.records().lights) {
            if (const std::optional<Light> lit = light_at(light, moment, drawing.transform)) {
                view.add(*lit);
            }
        }
    }

    asset::Socket socket(std::size_t index, Time time,
                         const frame::Viewpoint* /*viewpoint*/) const override {
        return socket_at(doodad_.records().attachments[index], moment_at(time));
    }

    Camera camera(std::size_t index, Time time, float aspect) const override {
        return camera_at(doodad_.records().cameras[index], moment_at(time), aspect);
    }

    std::vector<NodePosition> pose(Time time) const override {
        std::vector<Mat4> bones;
        doodad_.bones().pose(moment_at(time), nullptr, bones);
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
    Moment moment_at(Time time) const { return {doodad_.records(), cue_, time}; }

    const Doodad& doodad_;
    std::shared_ptr<const Outfit> outfit_;
    core::Random random_;
    Cue cue_;
    Trail trail_;
};

} // namespace

asset::Footprint Doodad::footprint() const {
    using asset::Footprint;
    std::size_t bytes =
        records_.bones.size() * Footprint::of_node + records_.batches.size() * Footprint::of_item;
    for (const DoodadRibbon& ribbon : usual_->ribbons) {
        bytes += Footprint::of_item + ribbon.most_edges() * Footprint::of_ribbon_edge;
    }
    for (const DoodadEmitter& emitter : usual_->emitters) {
        bytes += Footprint::of_item + emitter.most_sprites() * Footprint::of_sprite;
    }
    return {bytes};
}

std::unique_ptr<asset::Instance> Doodad::instantiate(const asset::Setup& setup) const {
    return std::make_unique<DoodadInstance>(*this, outfit_for(setup), setup.random);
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
        bones_.pose(moment, &viewpoint, view.bones);
        for (std::size_t i = view.copies.back().first_bone; kept && i < view.bones.size(); ++i) {
            kept->push_back(core::to_glm(view.bones[i]));
        }
    }
    return first;
}

void Doodad::draw_meshes(const Outfit& outfit, const Moment& moment, std::span<const Placed> copies,
                         frame::ViewBuilder& view, std::vector<Deferred>& deferred) const {
    const std::uint32_t first_copy = add_copies(moment, copies, view);
    for (const DoodadBatch& batch : outfit.batches) {
        const Material material = batch.material_at(records_, moment);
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
            deferred.push_back({depth_of(placed, view), {range, material, batch.source}});
            ++range.first_copy;
        }
    }
}

void Doodad::draw_effects(const Outfit& outfit, const Cue& cue, Time now,
                          std::span<const Placed> copies, frame::ViewBuilder& view,
                          std::vector<Deferred>& deferred) const {
    if (!view.wants_effects()) {
        return;
    }
    for (std::size_t i = 0; i < outfit.emitters.size(); ++i) {
        for (const Placed& placed : copies) {
            const Item item = outfit.emitters[i].draw(bones_, cue, now, placed.transform,
                                                      placed.random.keyed(i), view);
            if (std::get<SpriteRange>(item.geometry).count > 0) {
                deferred.push_back({depth_of(placed, view), item});
            }
        }
    }
    for (const DoodadRibbon& ribbon : outfit.ribbons) {
        for (const Placed& placed : copies) {
            for (const Item& item :
                 ribbon.draw(bones_, cue, now, placed.transform, placed.trail, view)) {
                deferred.push_back({depth_of(placed, view), item});
            }
        }
    }
}

} // namespace diorama::wow
