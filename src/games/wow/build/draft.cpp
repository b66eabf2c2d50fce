#include "games/wow/build/draft.hpp"

#include "core/text.hpp"
#include "games/wow/build/group_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::wow::build {
namespace {

namespace flag = wmo::group_flag;

Role role_of(const Facet& facet) {
    return !facet.material                      ? Role::collision
           : wmo::WideFace{facet.flags}.solid() ? Role::solid
                                                : Role::decoration;
}

void append_new(const std::vector<std::uint16_t>& more, std::vector<std::uint16_t>& list) {
    list.insert(list.end(), more.begin(), more.end());
    std::ranges::sort(list);
    list.erase(std::ranges::unique(list).begin(), list.end());
}

/// Keeps the entries of the groups that stay. The list may have several runs of them.
template <class T>
void keep(const std::vector<std::size_t>& into, std::vector<T>& list) {
    std::vector<T> kept;
    for (std::size_t i = 0; i < list.size(); ++i) {
        if (const std::size_t group = i % into.size(); into[group] == group) {
            kept.push_back(std::move(list[i]));
        }
    }
    list = std::move(kept);
}

void grow_box(wmo::Box& box, std::span<const glm::vec3> points) {
    // Positions that have been through another program are a rounding away.
    constexpr float slack = 1e-3F;
    for (const glm::vec3 point : points) {
        if (core::is_finite(point) &&
            glm::distance(point, glm::min(glm::max(point, box.low), box.high)) > slack) {
            box = {glm::min(box.low, point), glm::max(box.high, point)};
        }
    }
}

} // namespace

Draft::Draft(Building stored) : building{std::move(stored)}, first_counts_{counts()} {
    const std::span references{building.root.portal_references};
    for (std::size_t i = 0; i < building.groups.size(); ++i) {
        const wmo::Group& file = building.groups[i];
        Group& group = groups.emplace_back(Group{.channels = channels_of(file), .numbers = {i}});
        const std::span rest = references.subspan(
            std::min<std::size_t>(file.header.first_portal_reference, references.size()));
        std::ranges::copy_if(
            rest.first(std::min<std::size_t>(file.header.portal_reference_count, rest.size())),
            std::back_inserter(group.doors), [&](const wmo::PortalReference& door) {
                return door.portal < building.root.portals.size() &&
                       door.group_beyond < building.groups.size();
            });
        objects.push_back(name_of(i));
        for (const Facet& facet : facets_of(file)) {
            add_triangle(facet, i, i);
        }
    }
}

void Draft::add_triangle(const Facet& facet, std::size_t group, std::size_t object) {
    if (core::is_finite(facet.middle())) {
        triangles.push_back(
            {{.middle = facet.middle(), .object = object, .role = role_of(facet)}, facet, group});
    }
}

std::string Draft::name_of(std::size_t group) const {
    return core::to_utf8(wmo::name_at(building.root.group_names, building.root.groups[group].name));
}

bool Draft::is_indoor(std::size_t group) const {
    return (building.root.groups[group].flags & (flag::interior | flag::exterior)) ==
           flag::interior;
}

void Draft::rename(std::size_t group, std::string_view name) {
    if (name != name_of(group)) {
        const std::uint32_t offset = wmo::add_name(building.root.group_names, name);
        building.groups[group].header.name = offset;
        building.root.groups[group].name = static_cast<std::int32_t>(offset);
    }
}

void Draft::change_flags(std::size_t group, std::uint32_t set, std::uint32_t cleared) {
    for (std::uint32_t* flags :
         {&building.groups[group].header.flags, &building.root.groups[group].flags}) {
        *flags = (*flags & ~cleared) | set;
    }
}

std::size_t Draft::add_group_like(std::size_t other, std::string_view name) {
    wmo::Root& root = building.root;
    const std::size_t number = groups.size();
    wmo::Group file = wmo::without_triangles(building.groups[other]);
    if (!std::exchange(file.liquid, {}).empty()) {
        file.header.liquid = wmo::GroupHeader::no_liquid;
    }
    file.doodads.clear();
    file.header.second_flags &= ~(flag::split_parent | flag::split_child);
    file.header.split_relative = file.header.next_split_child = -1;
    file.header.bounds = {glm::vec3{collision::endless}, glm::vec3{-collision::endless}};
    root.groups.push_back({root.groups[other].flags, file.header.bounds});
    if (root.groups2.size() == number) {
        root.groups2.push_back({file.header.second_flags});
    }
    // The ids come in a run for each level of detail. A new group has none yet.
    for (std::size_t end = root.group_ids.size() / number * number; end > 0; end -= number) {
        root.group_ids.insert(root.group_ids.begin() + static_cast<std::ptrdiff_t>(end), 0);
    }
    building.groups.push_back(std::move(file));
    groups.push_back({.channels = groups[other].channels, .is_changed = true});
    rename(number, name);
    has_new_doors_ = true;
    return number;
}

void Draft::merge_groups(const std::vector<std::size_t>& into) {
    std::vector<std::size_t> numbers(into.size());
    for (std::size_t i = 0, next = 0; i < into.size(); ++i) {
        numbers[i] = into[i] == i ? next++ : 0;
        if (into[i] == i) {
            continue;
        }
        const wmo::Group& gone = building.groups[i];
        wmo::Group& kept = building.groups[into[i]];
        append_new(gone.lights, kept.lights);
        append_new(gone.doodads, kept.doodads);
        grow(into[i], std::array{gone.header.bounds.low, gone.header.bounds.high});
        Group& group = groups[into[i]];
        std::ranges::copy(groups[i].doors, std::back_inserter(group.doors));
        std::ranges::copy(groups[i].numbers, std::back_inserter(group.numbers));
        group.is_changed = has_new_doors_ = true;
    }
    keep(into, groups);
    keep(into, building.groups);
    keep(into, building.root.groups);
    keep(into, building.root.groups2);
    keep(into, building.root.group_ids);
    const auto renumber = [&]<class T>(T& group) {
        if (std::cmp_greater_equal(group, 0) && std::cmp_less(group, into.size())) {
            group = static_cast<T>(numbers[into[static_cast<std::size_t>(group)]]);
        }
    };
    std::ranges::for_each(triangles, renumber, &Triangle::home);
    std::set<std::size_t, std::greater<>> inner_portals;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        for (wmo::PortalReference& door : groups[i].doors) {
            const bool was_merged = into[door.group_beyond] != door.group_beyond;
            renumber(door.group_beyond);
            if (was_merged && door.group_beyond == i) {
                inner_portals.insert(door.portal);
            }
        }
        wmo::GroupHeader& header = building.groups[i].header;
        if ((header.second_flags & (flag::split_parent | flag::split_child)) != 0) {
            renumber(header.split_relative);
            renumber(header.next_split_child);
        }
    }
    std::ranges::for_each(inner_portals, [this](std::size_t portal) { remove_portal(portal); });
}

std::vector<glm::vec3> Draft::outline_of(std::size_t portal) const {
    const std::span corners = wmo::corners_of(building.root, portal);
    return {corners.begin(), corners.end()};
}

std::size_t Draft::add_portal(const Polygon& outline, const Plane& plane) {
    building.root.portals.emplace_back();
    move_portal(building.root.portals.size() - 1, outline, plane);
    return building.root.portals.size() - 1;
}

void Draft::move_portal(std::size_t portal, const Polygon& outline, const Plane& plane) {
    std::vector<glm::vec3>& corners = building.root.portal_corners;
    building.root.portals[portal] = {static_cast<std::uint16_t>(corners.size()),
                                     static_cast<std::uint16_t>(outline.size()),
                                     glm::vec4{plane.normal, plane.offset}};
    corners.insert(corners.end(), outline.begin(), outline.end());
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (std::ranges::count(groups[i].doors, portal, &wmo::PortalReference::portal) > 0) {
            grow(i, outline_of(portal));
        }
    }
    has_new_doors_ = true;
}

void Draft::join(std::size_t portal, std::size_t front, std::size_t back) {
    const auto number = static_cast<std::uint16_t>(portal);
    groups[front].doors.push_back({number, static_cast<std::uint16_t>(back), 1});
    groups[back].doors.push_back({number, static_cast<std::uint16_t>(front), -1});
    // A camera is sought in the groups whose boxes hold it, so a box reaches to its portals.
    grow(front, outline_of(portal));
    grow(back, outline_of(portal));
}

void Draft::remove_portal(std::size_t portal) {
    std::vector<wmo::Portal>& portals = building.root.portals;
    portals.erase(portals.begin() + static_cast<std::ptrdiff_t>(portal));
    for (Group& group : groups) {
        std::erase_if(group.doors, [&](const auto& door) { return door.portal == portal; });
        for (wmo::PortalReference& door : group.doors) {
            door.portal -= door.portal > portal ? 1 : 0;
        }
    }
    has_new_doors_ = true;
}

Result<> Draft::store(std::string_view file) {
    std::vector<std::vector<Facet>> facets(groups.size());
    for (const Triangle& triangle : triangles) {
        if (groups[triangle.home].is_changed) {
            facets[triangle.home].push_back(triangle.facet);
            grow(triangle.home, triangle.facet.triangle());
        }
    }
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i].is_changed && !fill(building.groups[i], facets[i], groups[i].channels)) {
            return core::error(
                "too-large", {file},
                fmt::format("group \"{}\" would have over 65,535 triangles or vertices",
                            name_of(i)),
                "move some of them to another group");
        }
    }
    if (has_new_doors_) {
        store_doors();
    }
    return {};
}

std::array<std::size_t, 8> Draft::counts() const {
    const wmo::Root& root = building.root;
    return {root.materials.size(),    root.groups.size(),    root.portals.size(),
            root.lights.size(),       root.doodads.size(),   root.doodad_sets.size(),
            root.doodad_names.size(), root.doodad_ids.size()};
}

void Draft::store_doors() {
    wmo::Root& root = building.root;
    std::vector<glm::vec3> corners;
    for (std::size_t i = 0; i < root.portals.size(); ++i) {
        const std::vector<glm::vec3> outline = outline_of(i);
        root.portals[i].first_corner = static_cast<std::uint16_t>(corners.size());
        root.portals[i].corner_count = static_cast<std::uint16_t>(outline.size());
        corners.insert(corners.end(), outline.begin(), outline.end());
    }
    root.portal_corners = std::move(corners);
    root.portal_references.clear();
    for (std::size_t i = 0; i < groups.size(); ++i) {
        wmo::GroupHeader& header = building.groups[i].header;
        header.first_portal_reference = static_cast<std::uint16_t>(root.portal_references.size());
        header.portal_reference_count = static_cast<std::uint16_t>(groups[i].doors.size());
        std::ranges::copy(groups[i].doors, std::back_inserter(root.portal_references));
    }
}

void Draft::grow(std::size_t group, std::span<const glm::vec3> points) {
    grow_box(building.groups[group].header.bounds, points);
    grow_box(building.root.groups[group].bounds, points);
    grow_box(building.root.header.bounds, points);
}

} // namespace diorama::wow::build
