#include "games/wow/edit/edits.hpp"

#include "games/wow/build/doodads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace diorama::wow::edit {
namespace {

using wow::build::Selection;

/// How far from its opening a point still snaps to it.
constexpr float snapping_reach = 1.5F;

/// To a thousandth of a yard, which is a tenth of what an anchor may be off by.
glm::vec3 tidied(glm::vec3 point) {
    return glm::round(point * 1000.0F) / 1000.0F + 0.0F;
}

std::array<float, 3> order_of(glm::vec3 point) {
    const glm::vec3 tidy = tidied(point);
    return {tidy.x, tidy.y, tidy.z};
}

std::string numbered(const std::string& name, const auto& is_taken) {
    std::string free = name;
    for (int number = 2; is_taken(free); ++number) {
        free = fmt::format("{} {}", name, number);
    }
    return free;
}

template <class Entry>
Entry& find_or_add(std::vector<Entry>& entries, const std::string& name) {
    const auto found = std::ranges::find(entries, name, &Entry::name);
    return found != entries.end() ? *found : entries.emplace_back(Entry{name});
}

/// A building's own groups may share a name, so they go by their numbers.
bool stands_for(const Project::Group& entry, const Layout::Group& built) {
    return built.numbers.empty() || entry.numbers.empty()
               ? entry.name == built.name
               : std::ranges::count(entry.numbers, built.numbers[0]) > 0;
}

glm::vec3 middle_of(std::span<const glm::vec3> corners) {
    return collision::bounds_of(corners).center();
}

} // namespace

template <class Entry>
void Edits::assign(Indices triangles, std::vector<Entry>& entries, Entry& owner) const {
    std::map<std::string, std::set<std::array<float, 3>>> anchors;
    for (const std::size_t i : triangles) {
        anchors[layout_.objects[layout_.triangles[i].object]].insert(
            order_of(layout_.triangles[i].anchor));
    }
    for (Entry& entry : entries) {
        std::vector<Selection> left;
        for (Selection& selection : entry.triangles) {
            const auto taken = anchors.find(selection.object);
            const auto is_taken = [&](glm::vec3 point) {
                return taken != anchors.end() && taken->second.contains(order_of(point));
            };
            // Without its last point, a selection would take the whole object.
            if (std::erase_if(selection.at, is_taken) == 0 || !selection.at.empty()) {
                left.push_back(std::move(selection));
            }
        }
        entry.triangles = std::move(left);
    }
    for (const auto& [object, points] : anchors) {
        Selection& selection = owner.triangles.emplace_back(Selection{object});
        for (const auto& [x, y, z] : points) {
            selection.at.emplace_back(x, y, z);
        }
    }
}

Project::Group& Edits::entry_of(std::size_t group) {
    const Layout::Group& built = layout_.groups[group];
    const auto is_its = [&](const Project::Group& entry) { return stands_for(entry, built); };
    if (std::ranges::none_of(project_.groups, is_its)) {
        // It may have come from the names of objects, which know nothing of a new name.
        std::vector<std::size_t> moved;
        for (std::size_t i = 0; i < layout_.triangles.size(); ++i) {
            if (layout_.triangles[i].moved &&
                layout_.groups[layout_.triangles[i].group].name == built.name) {
                moved.push_back(i);
            }
        }
        Project::Group& entry =
            project_.groups.emplace_back(Project::Group{built.name, built.rooms});
        entry.indoor = moved.empty() ? std::nullopt : std::optional{built.indoor};
        assign(moved, project_.groups, entry);
    }
    Project::Group& entry = *std::ranges::find_if(project_.groups, is_its);
    entry.numbers = built.numbers;
    entry.rooms = entry.rooms.empty() ? built.rooms : entry.rooms;
    return entry;
}

std::string Edits::free_group_name(const std::string& name) const {
    return numbered(name.empty() ? "Group" : name, [&](const std::string& one) {
        return std::ranges::count(layout_.groups, one, &Layout::Group::name) +
                   std::ranges::count(project_.groups, one, &Project::Group::name) >
               0;
    });
}

void Edits::rename_group(std::size_t group, const std::string& name) {
    if (name != layout_.groups[group].name) {
        const std::string free = free_group_name(name);
        entry_of(group).name = free;
    }
}

void Edits::set_indoor(std::size_t group, bool indoor) {
    entry_of(group).indoor = indoor;
}

void Edits::merge_groups(std::size_t group, std::size_t into) {
    if (layout_.groups[group].name == layout_.groups[into].name &&
        layout_.groups[group].numbers == layout_.groups[into].numbers) {
        return;
    }
    const Project::Group gone = entry_of(group);
    std::erase_if(project_.groups, [&](const Project::Group& one) {
        return stands_for(one, layout_.groups[group]);
    });
    Project::Group& kept = entry_of(into);
    kept.indoor = layout_.groups[into].indoor;
    kept.rooms.insert(kept.rooms.end(), gone.rooms.begin(), gone.rooms.end());
    kept.numbers.insert(kept.numbers.end(), gone.numbers.begin(), gone.numbers.end());
    kept.triangles.insert(kept.triangles.end(), gone.triangles.begin(), gone.triangles.end());
}

void Edits::make_group(Indices triangles, const std::string& name) {
    Project::Group made{free_group_name(name)};
    assign(triangles, project_.groups, project_.groups.emplace_back(std::move(made)));
}

void Edits::move_to_group(Indices triangles, std::size_t group) {
    assign(triangles, project_.groups, entry_of(group));
}

void Edits::make_batch(Indices triangles) {
    move_to_batch(triangles, numbered("Batch", [&](const std::string& one) {
                      return std::ranges::count(project_.batches, one, &Project::Batch::name) > 0;
                  }));
}

void Edits::move_to_batch(Indices triangles, const std::string& name) {
    const std::string& old_name = layout_.batches[layout_.triangles[triangles.front()].batch];
    const auto old = std::ranges::find(project_.batches, old_name, &Project::Batch::name);
    const auto old_class = old == project_.batches.end() ? std::nullopt : old->batch_class;
    Project::Batch& batch = find_or_add(project_.batches, name);
    batch.batch_class = batch.triangles.empty() ? old_class : batch.batch_class;
    assign(triangles, project_.batches, batch);
    std::erase_if(project_.batches,
                  [](const Project::Batch& one) { return one.triangles.empty(); });
}

void Edits::set_batch_class(Indices triangles, std::optional<wow::BatchClass> batch_class) {
    const Layout::Triangle& one = layout_.triangles[triangles.front()];
    std::string name = layout_.batches[one.batch];
    // A batch that only its material makes is one for each group.
    if (std::ranges::count(project_.batches, name, &Project::Batch::name) == 0) {
        name = fmt::format("{} in {}", name, layout_.groups[one.group].name);
        move_to_batch(triangles, name);
    }
    find_or_add(project_.batches, name).batch_class = batch_class;
}

void Edits::set_role(Indices triangles, wow::build::Role role) {
    std::vector<Project::Faces>& all = project_.faces;
    const auto found = std::ranges::find(all, role, &Project::Faces::role);
    assign(triangles, all, found != all.end() ? *found : all.emplace_back(Project::Faces{role}));
    std::erase_if(all, [](const Project::Faces& one) { return one.triangles.empty(); });
}

void Edits::place_portal(glm::vec3 point) {
    // Where one was removed, the builder finds it again by itself.
    const auto is_near = [point](glm::vec3 removed) {
        return glm::distance(glm::vec2{removed}, glm::vec2{point}) < snapping_reach &&
               std::abs(removed.z - point.z) < 2 * snapping_reach;
    };
    if (std::erase_if(project_.removed_portals, is_near) == 0) {
        project_.portals.push_back({.corners = {tidied(point)}});
    }
}

void Edits::draw_portal(std::span<const glm::vec3> corners) {
    Project::Portal& portal = project_.portals.emplace_back(Project::Portal{.snap = false});
    std::ranges::transform(corners, std::back_inserter(portal.corners), tidied);
}

void Edits::remove_portal(const Layout::Mark& mark) {
    if (mark.portal && *mark.portal < project_.portals.size()) {
        project_.portals.erase(project_.portals.begin() +
                               static_cast<std::ptrdiff_t>(*mark.portal));
    }
}

void Edits::remove_portal(std::size_t portal) {
    const auto away = [](glm::vec3 point, const Layout::Portal& built) {
        const core::Bounds box = collision::bounds_of(built.corners);
        return glm::distance(point, glm::clamp(point, box.low, box.high));
    };
    const Layout::Portal& built = layout_.portals[portal];
    const auto made_it = [&](const Project::Portal& placed) {
        const glm::vec3 middle = middle_of(placed.corners);
        return away(middle, built) <= snapping_reach &&
               std::ranges::none_of(layout_.portals, [&](const Layout::Portal& other) {
                   return away(middle, other) < away(middle, built);
               });
    };
    if (std::erase_if(project_.portals, made_it) == 0) {
        project_.removed_portals.push_back(tidied(middle_of(built.corners)));
    }
}

std::string Edits::put_light(LightSource light) {
    if (light.name.empty()) {
        light.name = numbered("Light", [&](const std::string& one) {
            return std::ranges::count(layout_.lights, one, &LightSource::name) +
                       std::ranges::count(project_.lights, one, &LightSource::name) >
                   0;
        });
    }
    light.position = tidied(light.position);
    find_or_add(project_.lights, light.name) = light;
    return light.name;
}

void Edits::remove_light(const LightSource& light) {
    std::erase_if(project_.lights, [&](const LightSource& one) { return one.name == light.name; });
    // Only a dark one puts out the source's own.
    if (std::ranges::count(layout_.lights, light.name, &LightSource::name) > 0) {
        project_.lights.push_back({.name = light.name, .intensity = 0});
    }
}

void Edits::add_doodad(const std::string& model, const std::string& set, glm::vec3 position) {
    project_.doodads.push_back({model, set, tidied(position)});
}

void Edits::change_doodad(const Doodad& before, const Doodad& after) {
    Project::Doodad& entry =
        before.edit ? project_.doodads[*before.edit]
                    : project_.doodads.emplace_back(Project::Doodad{.name = before.name});
    entry.model = after.model != before.model ? after.model : entry.model;
    if (after.set != before.set) {
        entry.set = after.set.empty() && !entry.name.empty() ? build::first_set_name : after.set;
    }
    entry.position = after.position != before.position ? tidied(after.position) : entry.position;
    entry.degrees = after.degrees != before.degrees ? tidied(after.degrees) : entry.degrees;
    entry.scale = after.scale != before.scale ? after.scale : entry.scale;
}

void Edits::remove_doodad(const Doodad& doodad) {
    if (doodad.edit) {
        project_.doodads.erase(project_.doodads.begin() +
                               static_cast<std::ptrdiff_t>(*doodad.edit));
    }
    if (std::ranges::count(layout_.doodads, doodad.name, &Doodad::name) > 0) {
        project_.removed_doodads.push_back(doodad.name);
    }
}

} // namespace diorama::wow::edit
