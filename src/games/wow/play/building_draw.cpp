// Drawing what a camera sees of a building.
#include "games/wow/play/building.hpp"

#include "frame/meshes.hpp"
#include "frame/view_builder.hpp"
#include "games/wow/play/building_visibility.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

constexpr glm::vec2 liquid_drift{0.05F, 0.02F};

/// Kept between views for its memory.
struct Gathered {
    std::vector<const WallBatch*> walls;
    std::vector<const Furnishing*> furniture;
    std::vector<Placed> copies;
    std::vector<Deferred> deferred;
};

class Painter {
public:
    Painter(const Layout& layout, const asset::Drawing& drawing, frame::ViewBuilder& view,
            Gathered& gathered)
        : layout_{layout}, drawing_{drawing}, view_{view}, gathered_{gathered},
          copy_{view.add_copy(drawing.transform)} {
        gathered.walls.clear();
        gathered.furniture.clear();
        gathered.deferred.clear();
    }

    /// Draws its liquids, and notes the rest of what shows through its windows.
    void gather(const GroupLook& look, std::size_t group, const Traversal& traversal) {
        for (const WallBatch& batch : look.batches) {
            if (traversal.shows(group, batch.bounds)) {
                gathered_.walls.push_back(&batch);
            }
        }
        for (const Furnishing& one : look.furniture) {
            if (traversal.shows(group, one.bounds)) {
                gathered_.furniture.push_back(&one);
            }
        }
        for (const Pool& pool : look.pools) {
            Item item{view_.add_part(frame::whole(*pool.mesh), copy_),
                      pool.material,
                      {.kind = liquid_part.name, .index = static_cast<int>(group)}};
            item.material.uv.offset = scrolled(liquid_drift);
            view_.add(Pass::water, item);
        }
    }

    /// A solid material goes out in one item for each page of lightmaps, whichever groups it is in.
    void draw_walls() {
        std::vector<const WallBatch*>& walls = gathered_.walls;
        std::ranges::stable_sort(walls, {}, &WallBatch::merge_key);
        for (auto first = walls.begin(); first != walls.end();) {
            const WallBatch& batch = **first;
            Item item = wall_item(batch);
            if (!is_solid(item.source.filter)) {
                const glm::vec3 middle =
                    core::transform_point(drawing_.transform, batch.bounds.center());
                gathered_.deferred.push_back({view_.viewpoint().depth_of(middle), item});
                ++first;
                continue;
            }
            for (++first; first != walls.end() && (*first)->merge_key() == batch.merge_key();
                 ++first) {
                view_.add_part((*first)->part, copy_);
                ++std::get<MeshRange>(item.geometry).part_count;
            }
            view_.add(Pass::solid, item);
        }
    }

    /// Each model goes out once with all its copies. One that two groups list is drawn once.
    void draw_furniture(core::Random random) {
        std::vector<const Furnishing*>& furniture = gathered_.furniture;
        const auto model_of = [&](const Furnishing* one) {
            return layout_.root.doodads[one->index].name();
        };
        std::ranges::stable_sort(furniture, {}, [&](const Furnishing* one) {
            return std::pair{model_of(one), one->index};
        });
        furniture.erase(std::ranges::unique(furniture, {}, &Furnishing::index).begin(),
                        furniture.end());

        for (auto first = furniture.begin(); first != furniture.end();) {
            const Doodad& model = *(*first)->model;
            gathered_.copies.clear();
            for (const std::uint32_t name = model_of(*first);
                 first != furniture.end() && model_of(*first) == name; ++first) {
                RoomLight light = (*first)->light;
                light.towards = core::plain(core::unit_or(
                    core::transform_vector(drawing_.transform, core::to_glm(light.towards)),
                    {0, 0, 1}));
                gathered_.copies.push_back({drawing_.transform * (*first)->transform, light,
                                            random.keyed((*first)->index)});
            }
            model.draw(model.standing(), drawing_.time, gathered_.copies, view_,
                       gathered_.deferred);
        }
    }

    /// Far to near. Neighbours in that order that are walls of one material are merged.
    void draw_blended() {
        std::vector<Deferred>& deferred = gathered_.deferred;
        std::ranges::stable_sort(deferred, std::greater{}, &Deferred::depth);
        for (auto first = deferred.begin(); first != deferred.end();) {
            Item item = (first++)->item;
            const auto merges = [&] {
                return first != deferred.end() && item.source.kind == walls_part.name &&
                       first->item.source.kind == walls_part.name &&
                       first->item.source.index == item.source.index &&
                       first->item.material.lightmap == item.material.lightmap;
            };
            if (merges()) {
                auto& range = std::get<MeshRange>(item.geometry);
                range = view_.add_part(MeshPart{view_.view().parts[range.first_part]}, copy_);
                for (; merges(); ++first, ++range.part_count) {
                    view_.add_part(
                        MeshPart{view_.view()
                                     .parts[std::get<MeshRange>(first->item.geometry).first_part]},
                        copy_);
                }
            }
            view_.add(Pass::blended, item);
        }
    }

    /// Around the eye, and behind everything. Its solid batches are taken back out of the solid
    /// pass.
    void draw_sky(const Doodad& sky) {
        glm::mat4 transform = drawing_.transform;
        transform[3] = glm::vec4{view_.viewpoint().eye, 1};
        View& view = view_.view();
        std::vector<Item>& solid = view.passes[static_cast<std::size_t>(Pass::solid)];
        const std::size_t solid_before = solid.size();
        std::vector<Deferred> items;
        sky.draw(sky.standing(), drawing_.time, std::array{Placed{transform}}, view_, items);
        for (; solid.size() > solid_before; solid.pop_back()) {
            items.insert(items.begin(), {0, solid.back()});
        }
        for (auto& [depth, item] : items) {
            item.material.depth_test = item.material.depth_write = item.material.lit =
                item.material.fogged = false;
            item.source.kind = sky_part.name;
            view_.add(Pass::sky, item);
        }
    }

private:
    Vec2 scrolled(glm::vec2 per_second) const {
        return core::plain(glm::vec2{
            glm::fract(glm::dvec2{per_second} * (core::to_milliseconds(drawing_.time) / 1000))});
    }

    Item wall_item(const WallBatch& batch) {
        const wmo::Root& root = layout_.root;
        Item item{view_.add_part(batch.part, copy_), batch.material,
                  source_for(walls_part.name, root.materials[batch.material_id].blend)};
        item.source.index = static_cast<int>(batch.material_id);
        if (batch.material_id < root.scrolls.size()) {
            item.material.uv.offset = scrolled(root.scrolls[batch.material_id][0]);
            if (std::optional<Layers>& layers = item.material.layers) {
                layers->second_uv.offset = scrolled(root.scrolls[batch.material_id][1]);
            }
        }
        return item;
    }

    const Layout& layout_;
    const asset::Drawing& drawing_;
    frame::ViewBuilder& view_;
    Gathered& gathered_;
    std::uint32_t copy_;
};

} // namespace

void BuildingInstance::draw(const asset::Drawing& drawing, frame::ViewBuilder& builder) const {
    // It is the sight that this instance's own `look` made.
    const auto& visible_set = static_cast<const BuildingVisibility&>(*drawing.visible_set);
    View& view = builder.view();
    thread_local Gathered gathered;
    Painter painter{layout_, drawing, builder, gathered};

    const Doodad* sky = nullptr;
    for (const std::size_t group : visible_set.traversal().visible_groups()) {
        if (std::shared_ptr<const GroupLook> look =
                streamer_.look(group, builder.options().wait_for_rooms)) {
            painter.gather(*look, group, visible_set.traversal());
            sky = look->sky ? look->sky.get() : sky;
            view.holds.push_back(std::move(look));
        }
    }
    if (sky != nullptr) {
        painter.draw_sky(*sky);
    }
    painter.draw_walls();
    painter.draw_furniture(random_);
    painter.draw_blended();

    if (const std::optional<Fog> fog = visible_set.fog()) {
        const float scale = core::scale_of(drawing.transform).x;
        view.fog = {fog->color, fog->start * scale, fog->end * scale};
    }
    Whereabouts& whereabouts = view.buildings.back();
    whereabouts.group = visible_set.room();
    whereabouts.visible_groups = visible_set.traversal().visible_groups();
    whereabouts.loaded_groups = streamer_.loaded();
}

} // namespace diorama::wow
