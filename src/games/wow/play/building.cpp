// Loading a building, and asking what is solid in it.
#include "games/wow/play/building.hpp"

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "games/wow/play/building_visibility.hpp"
#include "games/wow/play/side_files.hpp"

#include <algorithm>
#include <bit>

namespace diorama::wow {
namespace {

std::vector<std::size_t> find_same_materials(const wmo::Root& root) {
    std::map<std::string, std::size_t> first;
    std::vector<std::size_t> same;
    for (std::size_t i = 0; i < root.materials.size(); ++i) {
        core::ByteWriter key;
        key.write(root.materials[i]);
        key.write(i < root.scrolls.size() ? root.scrolls[i] : std::array<glm::vec2, 2>{});
        same.push_back(first.emplace(core::as_text(key.finish()), i).first->second);
    }
    return same;
}

} // namespace

Diagnostic only_a_group(const vfs::File& file) {
    return core::error("not-a-model", {file.name}, "this is one group of a building",
                       "open the building's root, which has the same name without the number");
}

Result<Layout> read_layout(const vfs::File& file, asset::Loader& loader) {
    if (wmo::is_group(file.bytes)) {
        return only_a_group(file);
    }
    Result<wmo::Root> root = wmo::read_root(file.bytes, file.name, loader.warnings());
    DIORAMA_TRY(root);
    return layout_of(*std::move(root), file, loader);
}

Result<Layout> layout_of(wmo::Root root, const vfs::File& file, asset::Loader& loader) {
    if (root.groups.size() > loader.limits().groups) {
        return core::over_limit(file.name, loader.limits(), &Limits::groups, root.groups.size());
    }

    warn_if_unfinished(file.location, loader);
    PortalGraph graph{root, file.name, loader.warnings()};
    std::optional<VisibilityTable> visibility = load_visibility(file.location, root, loader);
    std::optional<Lightmaps> lightmaps = load_lightmaps(file.location, root, loader);
    std::vector<std::size_t> same = find_same_materials(root);
    return Layout{file.location,         std::move(root),      std::move(graph),
                  std::move(visibility), std::move(lightmaps), std::move(same)};
}

std::string doodad_set_name(const wmo::DoodadSet& set) {
    return core::to_utf8(wmo::name_at(set.name, 0));
}

std::string set_name_of(const wmo::Root& root, std::size_t doodad) {
    const auto set = std::ranges::find_if(root.doodad_sets, [&](const wmo::DoodadSet& one) {
        return doodad >= one.first && doodad - one.first < one.count;
    });
    const bool is_further = set != root.doodad_sets.begin() && set != root.doodad_sets.end();
    return is_further ? doodad_set_name(*set) : "";
}

Building::Building(Layout layout, const asset::Loader& loader)
    : layout_{std::move(layout)},
      info_{.file = layout_.location.name(), .map_units = core::map_units_in_yard},
      loader_{loader.fork()} {
    std::ranges::transform(layout_.root.doodad_sets, std::back_inserter(info_.doodad_sets),
                           doodad_set_name);
}

std::vector<std::string> Building::choices(const asset::Variant& variant) const {
    return &variant == &doodad_set_variant ? info_.doodad_sets : std::vector<std::string>{};
}

asset::Footprint Building::footprint() const {
    // Its groups are not read yet, so this goes by what is usual.
    constexpr std::size_t items_in_a_group = 16;
    constexpr std::size_t items_in_a_doodad = 2;
    return {(layout_.root.groups.size() * items_in_a_group +
             layout_.root.doodads.size() * items_in_a_doodad) *
            asset::Footprint::of_item};
}

std::unique_ptr<asset::Instance> Building::instantiate(const asset::Setup& setup) const {
    const std::optional<std::size_t> set = setup.choice(doodad_set_variant);
    Streamer& streamer = streamers_.try_emplace(set, layout_, loader_->fork(), set).first->second;
    return std::make_unique<BuildingInstance>(layout_, streamer, setup.random);
}

void BuildingInstance::collect(const core::Bounds& box,
                               std::vector<collision::Triangle>& triangles) const {
    const std::vector<Cell>& cells = layout_.graph.cells();
    const std::vector<core::Bounds>& solid_bounds = streamer_.solid_bounds();
    std::vector<collision::Triangle> furniture;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        if (!cells[i].solid || !collision::overlap(box, solid_bounds[i])) {
            continue;
        }
        if (const std::shared_ptr<const GroupShape> shape = streamer_.shape(i);
            shape && shape->is_reachable()) {
            shape->solid().collect(box, triangles);
            streamer_.furniture(i)->collect(box, furniture);
        }
    }
    // A doodad that several groups list counts once.
    std::ranges::sort(furniture, {}, [](const collision::Triangle& one) {
        return std::bit_cast<std::array<std::uint32_t, 9>>(one);
    });
    std::ranges::unique_copy(furniture, std::back_inserter(triangles));
}

std::optional<collision::Hit> BuildingInstance::cast(const collision::Ray& whole) const {
    // Nearest group first, so that those behind the first wall are never loaded.
    const std::vector<Cell>& cells = layout_.graph.cells();
    const std::vector<core::Bounds>& solid_bounds = streamer_.solid_bounds();
    std::vector<std::pair<float, std::size_t>> crossed;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        const std::optional<float> enters = collision::entry(whole, solid_bounds[i]);
        if (cells[i].solid && enters) {
            crossed.emplace_back(*enters, i);
        }
    }
    std::ranges::sort(crossed);

    collision::Ray ray = whole;
    std::optional<collision::Hit> nearest;
    for (const auto& [enters, group] : crossed) {
        if (const std::shared_ptr<const GroupShape> shape =
                enters <= ray.reach ? streamer_.shape(group) : nullptr;
            shape && shape->is_reachable()) {
            const auto keep = [&, number = group](std::optional<collision::Hit> hit) {
                if (hit) {
                    hit->group = static_cast<int>(number);
                }
                collision::keep_nearer(hit, ray, nearest);
            };
            keep(shape->cast(ray));
            keep(streamer_.furniture(group)->cast(ray));
        }
    }
    return nearest;
}

std::optional<core::Bounds> BuildingInstance::extent() const {
    core::Bounds all;
    for (const core::Bounds& box : streamer_.solid_bounds()) {
        if (!box.empty()) {
            all.add(box.low);
            all.add(box.high);
        }
    }
    return all.empty() ? std::nullopt : std::optional{all};
}

std::optional<float> BuildingInstance::water_height(glm::vec3 point) const {
    const RoomAt where = locate(layout_, streamer_, point + above_feet, true);
    return where.shape ? liquid_height(*where.shape, layout_.root, point) : std::nullopt;
}

std::unique_ptr<const asset::VisibleSet>
BuildingInstance::look(const asset::CullQuery& query) const {
    return std::make_unique<BuildingVisibility>(layout_, streamer_, query);
}

asset::FloorPlan BuildingInstance::floor_plan() const {
    asset::FloorPlan plan;
    const std::vector<Cell>& cells = layout_.graph.cells();
    for (std::size_t i = 0; i < cells.size(); ++i) {
        asset::FloorPlan::Room& room =
            plan.rooms.emplace_back(asset::FloorPlan::Room{cells[i].indoors});
        const std::shared_ptr<const GroupShape> shape =
            cells[i].drawn ? streamer_.shape(i) : nullptr;
        if (shape) {
            std::ranges::copy_if(
                shape->solid().triangles(), std::back_inserter(room.floors),
                [](const collision::Triangle& one) {
                    return core::unit_or(glm::cross(one[1] - one[0], one[2] - one[0]), glm::vec3{0})
                               .z > 0.3F;
                });
        } else if (cells[i].drawn && !cells[i].bounds.empty()) {
            collision::cover_with_level(collision::grown(cells[i].bounds, -1),
                                        cells[i].bounds.low.z, room.floors);
        }
        for (const Door& door : cells[i].doors) {
            if (i < door.beyond) {
                const std::span<const glm::vec3> outline = layout_.graph.outline(door.portal);
                plan.doors.push_back({{outline.begin(), outline.end()}, {i, door.beyond}});
            }
        }
    }
    return plan;
}

} // namespace diorama::wow
