#include "games/wow/build/groups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

using Owners = std::vector<std::optional<std::size_t>>;

/// For each room, the project's group that has a point in it, or else most of its faces.
Owners find_owners(const std::vector<Piece>& pieces, const Rooms& rooms, const Project& project,
                   const Report& report) {
    Owners owners(rooms.middles.size());
    std::vector<double> areas(owners.size());
    std::map<std::pair<std::size_t, std::size_t>, double> areas_by_group;
    for (const Piece& piece : pieces) {
        if (!piece.is_copy) {
            areas[piece.room] += area_of(piece.polygon);
        }
        if (!piece.is_copy && piece.face->group) {
            areas_by_group[{piece.room, *piece.face->group}] += area_of(piece.polygon);
        }
    }
    for (const auto& [key, area] : areas_by_group) {
        if (2 * area > areas[key.first]) {
            owners[key.first] = key.second;
        }
    }
    Owners anchored(owners.size());
    for (std::size_t i = 0; i < project.groups.size(); ++i) {
        const Project::Group& group = project.groups[i];
        for (const glm::vec3& point : group.rooms) {
            const std::size_t room = rooms.at(point);
            if (room == Rooms::solid || anchored[room].value_or(i) != i) {
                report.warn("edit-unmatched",
                            fmt::format("group \"{}\" has a point at {}, which is in {}",
                                        group.name, to_text(point),
                                        room == Rooms::solid
                                            ? "no room"
                                            : "the room of \"" +
                                                  project.groups[*anchored[room]].name + '"'),
                            "the edit is kept, and has no effect");
            } else {
                owners[room] = anchored[room] = i;
            }
        }
    }
    return owners;
}

/// Whether nearly all that faces up has something over it, as in a room that lacks one wall.
bool is_roofed(const std::vector<Piece>& pieces, const Walls& walls) {
    double all = 0;
    double roofed = 0;
    for (const Piece& piece : pieces) {
        if (const double area = area_vector(piece.polygon).z; area > 0) {
            const Point up{0, 0, 1};
            all += area;
            roofed += walls.cast(middle_of(piece.polygon) + up * walls.skin(), up) ? area : 0;
        }
    }
    return roofed > 0.8 * all;
}

/// For each room, whether there is nothing under a tenth of it or more.
std::vector<bool> find_floorless(const Rooms& rooms) {
    constexpr Cell spacing = 61; // A prime, so that the cells lie in no pattern.
    const Walls& walls = rooms.space.walls();
    std::vector<int> balances(rooms.middles.size());
    for (Cell cell = 0; cell < walls.grid().count(); cell += spacing) {
        const std::size_t room = rooms.of(rooms.space.region_of(cell));
        if (room != Rooms::solid && room != Rooms::outdoors) {
            balances[room] += walls.cast(walls.grid().center_of(cell), {0, 0, -1}) ? 1 : -9;
        }
    }
    std::vector<bool> floorless;
    std::ranges::transform(balances, std::back_inserter(floorless),
                           [](int balance) { return balance < 0; });
    return floorless;
}

/// The camera's group is the one with the highest triangle under it. This keeps the floor of the
/// piece's room the highest, with an invisible copy just above it.
Piece footing_for(Piece piece) {
    piece.polygon = moved(std::move(piece.polygon), {0, 0, floor_parting});
    piece.role = Role::collision;
    return piece;
}

class Planner {
public:
    Planner(const Project& project, const Owners& owners)
        : project_{project}, of_edit_(project.groups.size()) {
        for (std::size_t room = 0; room < owners.size(); ++room) {
            const bool indoor = room != Rooms::outdoors;
            const std::string name = indoor ? fmt::format("Room {}", room) : "Outdoors";
            of_room_.push_back(owners[room] ? group_for(*owners[room], name, indoor)
                                            : add(name, indoor));
            groups_[of_room_.back()].rooms.push_back(room);
        }
    }

    void place(Piece piece) {
        const std::size_t home = of_room_[piece.room];
        if (piece.is_echo && piece.face->group) {
            return;
        }
        groups_[home].always_drawn = groups_[home].always_drawn || piece.shows_outdoors;
        if (piece.is_shared && !piece.face->group) {
            shared_.push_back(std::move(piece));
            return;
        }
        const std::size_t group = piece.face->group && !piece.is_copy
                                      ? group_for(*piece.face->group, "Group", groups_[home].indoor)
                                      : home;
        if (group != home && (groups_[group].indoor || groups_[home].indoor)) {
            groups_[group].always_drawn = true;
            // A group with no rooms culls nothing from within, unless it is taken for the outdoors.
            if (is_floor(piece) && (!groups_[group].rooms.empty() || !groups_[group].indoor)) {
                groups_[home].pieces.push_back(footing_for(piece));
            }
        }
        groups_[group].pieces.push_back(std::move(piece));
    }

    /// A floor with no thickness is level with the ceiling below it.
    void add_footings() {
        std::vector<float> tops;
        std::ranges::transform(groups_, std::back_inserter(tops),
                               [](const Group& group) { return group.bounds().high.z; });
        for (std::size_t group = 0; group < groups_.size(); ++group) {
            std::vector<Piece> footings;
            for (const Piece& piece : groups_[group].pieces) {
                const std::size_t below =
                    piece.behind == Rooms::solid ? group : of_room_[piece.behind];
                if (below != group && groups_[below].indoor && piece.role != Role::collision &&
                    is_floor(piece) &&
                    tops[below] > bounds_of(piece.polygon).low.z + floor_parting) {
                    footings.push_back(footing_for(piece));
                }
            }
            std::ranges::move(footings, std::back_inserter(groups_[group].pieces));
        }
    }

    /// Leaves out the groups that have nothing to show or to lead to.
    Plan finish(const std::vector<Portal>& portals) {
        Plan plan;
        std::vector<std::optional<std::size_t>> kept;
        for (Group& group : groups_) {
            const auto leads_here = [&](const Portal& portal) {
                return group.holds(portal.front) || group.holds(portal.back);
            };
            const bool is_empty =
                group.pieces.empty() &&
                (group.holds(Rooms::outdoors) || std::ranges::none_of(portals, leads_here));
            kept.push_back(is_empty ? std::nullopt : std::optional{plan.groups.size()});
            if (!is_empty) {
                plan.groups.push_back(std::move(group));
            }
        }
        for (const Portal& portal : portals) {
            const std::optional<std::size_t> front = kept[of_room_[portal.front]];
            const std::optional<std::size_t> back = kept[of_room_[portal.back]];
            if (front && back && front != back &&
                (plan.groups[*front].indoor || plan.groups[*back].indoor)) {
                plan.portals.push_back({quad_around(portal.outline, portal.plane.normal),
                                        portal.plane, *front, *back});
            }
        }
        if (!shared_.empty()) {
            plan.groups.push_back(
                {.name = "Shared", .always_drawn = true, .pieces = std::move(shared_)});
        }
        return plan;
    }

private:
    std::size_t add(std::string name, bool indoor) {
        groups_.push_back({std::move(name), indoor});
        return groups_.size() - 1;
    }

    /// The first caller gives what the edit leaves open.
    std::size_t group_for(std::size_t edit, const std::string& name, bool indoor) {
        if (const Project::Group& group = project_.groups[edit]; !of_edit_[edit]) {
            of_edit_[edit] =
                add(group.name.empty() ? name : group.name, group.indoor.value_or(indoor));
        }
        return *of_edit_[edit];
    }

    const Project& project_;
    std::vector<Group> groups_;
    std::vector<std::size_t> of_room_;
    Owners of_edit_;
    std::vector<Piece> shared_;
};

Plane halving_plane(const std::vector<Piece>& pieces) {
    Polygon middles;
    for (const Piece& piece : pieces) {
        middles.push_back(middle_of(piece.polygon));
    }
    const glm::vec3 size = bounds_of(middles).size();
    const int axis = size.x >= size.y ? 0 : 1;
    const auto median = middles.begin() + std::ssize(middles) / 2;
    std::ranges::nth_element(middles, median, {}, [axis](const Point& one) { return one[axis]; });
    return Plane::through(*median, {1 - axis, axis, 0});
}

/// Gives the part of each of a group's portals that is behind the plane to another group.
void share_portals(std::size_t group, std::size_t other, const Plane& plane, double tolerance,
                   std::vector<Portal>& portals) {
    std::vector<Portal> shared;
    for (const Portal& portal : portals) {
        if (portal.front != group && portal.back != group) {
            shared.push_back(portal);
            continue;
        }
        const Point inward = portal.plane.normal * (portal.front == group ? 1.0 : -1.0);
        const bool in_plane = side_of(portal.outline, plane, tolerance) == Side::on;
        Halves halves = in_plane && glm::dot(inward, plane.normal) < 0
                            ? Halves{{}, portal.outline}
                            : split(portal.outline, plane, tolerance);
        if (!halves.front.empty()) {
            shared.push_back({std::move(halves.front), portal.plane, portal.front, portal.back});
        }
        if (!halves.back.empty()) {
            shared.push_back({std::move(halves.back), portal.plane,
                              portal.front == group ? other : portal.front,
                              portal.back == group ? other : portal.back});
        }
    }
    portals = std::move(shared);
}

} // namespace

bool Group::holds(std::size_t room) const {
    return std::ranges::count(rooms, room) > 0;
}

core::Bounds Group::bounds() const {
    core::Bounds box;
    for (const Piece& piece : pieces) {
        std::ranges::for_each(piece.polygon, [&](Point corner) { box.add(corner); });
    }
    return box;
}

Plan plan_groups(std::vector<Piece> pieces, const Walls& walls, const Rooms& rooms,
                 const Project& project, const Report& report) {
    const Owners owners = find_owners(pieces, rooms, project, report);
    const bool is_open_room = owners.size() == 1 && is_roofed(pieces, walls) &&
                              !(owners[0] && project.groups[*owners[0]].indoor);
    Planner planner{project, owners};
    for (Piece& piece : pieces) {
        planner.place(std::move(piece));
    }
    planner.add_footings();
    Plan plan = planner.finish(rooms.portals);
    if (is_open_room && plan.groups.size() == 1) {
        plan.groups[0].indoor = true;
        const bool is_named = owners[0] && !project.groups[*owners[0]].name.empty();
        plan.groups[0].name = is_named ? plan.groups[0].name : "Room 1";
    }
    const std::vector<bool> floorless = find_floorless(rooms);
    for (Group& group : plan.groups) {
        group.is_floorless =
            std::ranges::any_of(group.rooms, [&](std::size_t room) { return floorless[room]; });
        for (Piece& piece : group.pieces) {
            const std::optional<std::size_t> batch = piece.face->batch;
            piece.batch_class =
                (batch ? project.batches[*batch].batch_class : std::nullopt)
                    .value_or(group.indoor ? BatchClass::interior : BatchClass::exterior);
        }
    }
    return plan;
}

void halve(std::size_t group, double tolerance, Plan& plan) {
    Group& first = plan.groups[group];
    Group second{first.name, first.indoor, first.always_drawn, first.rooms, {}, first.is_floorless};
    const Plane plane = halving_plane(first.pieces);
    std::vector<Piece> kept;
    for (const Piece& piece : first.pieces) {
        const bool faces_back = side_of(piece.polygon, plane, tolerance) == Side::on &&
                                glm::dot(area_vector(piece.polygon), plane.normal) < 0;
        Halves halves =
            faces_back ? Halves{{}, piece.polygon} : split(piece.polygon, plane, tolerance);
        if (!halves.front.empty()) {
            kept.emplace_back(piece).polygon = std::move(halves.front);
        }
        if (!halves.back.empty()) {
            second.pieces.emplace_back(piece).polygon = std::move(halves.back);
        }
    }
    if (10 * std::max(kept.size(), second.pieces.size()) > 9 * first.pieces.size()) {
        // No plane parts a heap of triangles, so half of them are simply drawn from everywhere.
        const auto middle = first.pieces.begin() + std::ssize(first.pieces) / 2;
        second = {first.name, first.indoor, true, {}, {middle, first.pieces.end()}};
        first.pieces.erase(middle, first.pieces.end());
    } else {
        core::Bounds box = first.bounds();
        for (const Portal& portal : plan.portals) {
            for (std::size_t i = 0;
                 (portal.front == group || portal.back == group) && i < portal.outline.size();
                 ++i) {
                box.add(portal.outline[i]);
            }
        }
        first.pieces = std::move(kept);
        share_portals(group, plan.groups.size(), plane, tolerance, plan.portals);
        Polygon corners;
        for (int i = 0; i < 8; ++i) {
            corners.emplace_back(collision::corner_of(box, i));
        }
        if (Polygon outline = hull_of(corners, plane, tolerance);
            first.indoor && !first.rooms.empty() && !first.holds(Rooms::outdoors) &&
            !outline.empty()) {
            plan.portals.push_back({std::move(outline), plane, group, plan.groups.size()});
        }
    }
    plan.groups.push_back(std::move(second));
}

} // namespace diorama::wow::build
