#include "games/warcraft/map/scenery.hpp"

#include "games/warcraft/map/generated_ground.hpp"
#include "games/warcraft/map/land.hpp"
#include "games/warcraft/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::warcraft {

Scenery::Scenery(std::span<const Look> looks, std::span<const Thing> things, asset::Loader& loader)
    : looks_{looks} {
    std::vector<core::Bounds> boxes;
    for (const Look& look : looks) {
        const auto& instance =
            instances_.emplace_back(look.model ? look.model->instantiate(look.setup) : nullptr);
        if (instance) {
            instance->set_team(look.team, loader);
            instance->play(look.playback, {});
        }
        constexpr core::Bounds unknown{glm::vec3{-1024}, glm::vec3{1024}};
        boxes.push_back(instance ? instance->bounds({}).value_or(unknown)
                                 : core::to_glm(mesh_of(look.shape, true).mesh->bounds));
    }
    std::map<std::pair<int, int>, Cluster> by_place;
    for (const Thing& thing : things) {
        const glm::ivec2 place{
            glm::floor(glm::vec2{thing.transform[3]} / (w3x::tile_size * chunk_side))};
        Cluster& cluster = by_place[{place.y, place.x}];
        const Boxed& added = cluster.things.emplace_back(
            Boxed{thing, collision::transformed(boxes[thing.look], thing.transform)});
        cluster.box.add(added.box.low);
        cluster.box.add(added.box.high);
    }
    for (auto& [place, cluster] : by_place) {
        clusters_.push_back(std::move(cluster));
    }
}

void Scenery::draw_shapes(std::span<const Boxed* const> alike, bool fine,
                          const asset::Drawing& drawing, frame::ViewBuilder& view) const {
    const Look& look = looks_[alike[0]->thing.look];
    std::optional<std::uint32_t> first;
    for (const Boxed* one : alike) {
        glm::mat4 transform = one->thing.transform;
        if (look.shape <= Shape::palm) {
            // The wind.
            const auto sway = static_cast<float>(
                std::sin(core::to_milliseconds(drawing.time + one->thing.phase) / 600));
            transform[2].x += 0.018F * sway * transform[2].z;
        }
        view.set_light({one->thing.brightness});
        first = first.value_or(view.add_copy(drawing.transform * transform));
    }
    const ShapeMesh& mesh = mesh_of(look.shape, fine);
    for (const auto& [part, tint] : {std::pair{mesh.plain, glm::vec3{1}}, {mesh.dyed, look.tint}}) {
        if (part.count > 0) {
            MeshRange range = view.add_part(part, first.value_or(0));
            range.copy_count = static_cast<std::uint32_t>(alike.size());
            view.add(
                Pass::solid,
                {range,
                 {.base = {look.shape <= Shape::rock ? mottled_texture() : nullptr, true, true},
                  .color = core::plain(glm::vec4{tint, 1}),
                  .vertex_colors = true},
                 {.kind = stand_in_part.name, .index = static_cast<int>(look.shape)}});
        }
    }
}

void Scenery::draw(const asset::Drawing& drawing, frame::ViewBuilder& view) const {
    constexpr float least_fine_pixels = 14; // To a tile.
    std::map<std::pair<std::size_t, bool>, std::vector<const Boxed*>> shapes;
    std::vector<std::pair<float, const Thing*>> models;
    for (const Cluster& cluster : clusters_) {
        if (!view.may_see(collision::transformed(cluster.box, drawing.transform))) {
            continue;
        }
        for (const Boxed& one : cluster.things) {
            const core::Bounds box = collision::transformed(one.box, drawing.transform);
            if (!view.may_see(box)) {
                continue;
            }
            if (instances_[one.thing.look]) {
                models.emplace_back(-view.viewpoint().depth_of(box.center()), &one.thing);
            } else {
                const float pixels = pixels_per_unit(box, view) * w3x::tile_size *
                                     core::scale_of(drawing.transform).x;
                shapes[{one.thing.look, pixels >= least_fine_pixels}].push_back(&one);
            }
        }
    }
    for (const auto& [key, alike] : shapes) {
        if (const auto [look, fine] = key; !fine || looks_[look].shape != Shape::beacon) {
            draw_shapes(alike, fine, drawing, view);
        }
    }
    // From afar, for what blends.
    std::ranges::stable_sort(models, {}, &std::pair<float, const Thing*>::first);
    const glm::vec4 tint = view.tint();
    for (const auto& [nearness, thing] : models) {
        view.set_light({thing->brightness});
        view.set_tint(tint * glm::vec4{looks_[thing->look].tint, 1});
        instances_[thing->look]->draw(
            {drawing.time + thing->phase, drawing.transform * thing->transform}, view);
    }
}

} // namespace diorama::warcraft
