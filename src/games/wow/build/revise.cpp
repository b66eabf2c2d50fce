#include "games/wow/build/revise.hpp"

#include "core/try.hpp"
#include "games/wow/build/doodads.hpp"
#include "games/wow/build/floors.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/build/implied_lights.hpp"
#include "games/wow/build/lights.hpp"
#include "games/wow/build/names.hpp"
#include "games/wow/build/regroup.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// The materials' names, and then one for what is not drawn.
std::vector<std::string> material_names(const wmo::Root& root) {
    std::vector<std::string> names;
    while (names.size() < root.materials.size()) {
        names.push_back(material_name(root, names.size()));
    }
    names.emplace_back("Collision");
    return names;
}

void select(Draft& draft, const SourceNames& names, const Project& project, const Report& report) {
    std::vector<Selectable*> all;
    for (Draft::Triangle& triangle : draft.triangles) {
        triangle.material =
            std::min(triangle.facet.material.value_or(SIZE_MAX), names.materials.size() - 1);
        all.push_back(&triangle);
    }
    apply_edits(std::move(all), names, project, report);
}

/// Its own, the one below when it hangs from a ceiling, and those that a near door leads to.
std::vector<std::size_t> groups_at(glm::vec3 point, const Draft& draft, const Floors& floors) {
    constexpr glm::vec3 below{0, 0, -0.4F};
    constexpr float door_reach = 1.5F;
    std::vector<std::size_t> groups{floors.group_near(point)};
    if (const std::optional<std::size_t> lower = floors.group_at(point + below);
        lower && draft.is_indoor(*lower)) {
        groups.push_back(*lower);
    }
    for (const wmo::PortalReference& door : draft.groups[groups[0]].doors) {
        const core::Bounds box = collision::bounds_of(draft.outline_of(door.portal));
        if (draft.is_indoor(door.group_beyond) &&
            collision::overlap(collision::grown(box, door_reach), {point, point})) {
            groups.push_back(door.group_beyond);
        }
    }
    return groups;
}

void lay_out(Draft& draft, SourceNames names, const Project& project) {
    Layout& layout = draft.building.layout;
    for (const Draft::Triangle& one : draft.triangles) {
        layout.triangles.push_back({one.facet.triangle(), one.middle, one.object, one.home,
                                    one.batch ? names.materials.size() + *one.batch : one.material,
                                    one.role, one.group.has_value()});
    }
    layout.objects = std::move(names.objects);
    layout.batches = std::move(names.materials);
    std::ranges::transform(project.batches, std::back_inserter(layout.batches),
                           &Project::Batch::name);
    while (layout.portals.size() < draft.building.root.portals.size()) {
        layout.portals.push_back({draft.outline_of(layout.portals.size())});
    }
    for (std::size_t i = 0; i < draft.groups.size(); ++i) {
        layout.groups.push_back(
            {draft.name_of(i), draft.is_indoor(i), {}, draft.groups[i].numbers});
        for (const wmo::PortalReference& door : draft.groups[i].doors) {
            layout.portals[door.portal].groups =
                door.side < 0 ? std::array<std::size_t, 2>{door.group_beyond, i}
                              : std::array<std::size_t, 2>{i, door.group_beyond};
        }
    }
}

} // namespace

Draft draft_of(wmo::Root root, std::vector<wmo::Group> groups, std::optional<LightSources> lights) {
    Building building{std::move(root), std::move(groups)};
    building.has_all_sources = lights.has_value();
    building.is_lit_by_paint = !lights && building.root.lights.empty();
    building.light_sources = lights ? *std::move(lights) : LightSources{lamps_of(building.root)};
    UniqueNames names;
    for (LightSource& light : building.light_sources.lights) {
        light.name = names.from(light.name.empty() ? "light" : light.name);
    }
    building.layout.lights = building.light_sources.lights;
    building.layout.doodads = doodads_of(building.root);
    return Draft{std::move(building)};
}

Result<Building> revise(Draft draft, const Project& project, const core::Workers& workers,
                        std::string_view file, core::Warnings& warnings) {
    Building& building = draft.building;
    wmo::Root& root = building.root;
    const Report report{file, warnings, building.layout.marks};
    if (draft.groups.empty()) {
        return core::error("no-triangles", {file}, "the building has no groups to start from");
    }
    SourceNames names{draft.objects, material_names(root)};
    select(draft, names, project, report);
    for (std::size_t i = 0; i < root.materials.size(); ++i) {
        DIORAMA_TRY(apply(game_material({.name = names.materials[i]}, project), root.materials[i],
                          root, file));
    }
    report_unmatched_materials(project, names.materials, report);
    regroup(draft, project, workers, report);
    DIORAMA_TRY(draft.store(file));

    const Floors floors{draft};
    const auto listers = [&](glm::vec3 point) { return groups_at(point, draft, floors); };
    DIORAMA_TRY(place_doodads(project, listers, building, report));
    place_lights(lights_with(building.layout.lights, project), listers, building);
    // The counts of a real root are often overstated, and are left so when nothing has changed.
    if (draft.has_new_counts()) {
        DIORAMA_TRY(count_records(root, report));
    }
    lay_out(draft, std::move(names), project);
    return std::move(building);
}

} // namespace diorama::wow::build
