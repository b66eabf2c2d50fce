#include "games/wow/build/regroup.hpp"

#include "games/wow/build/floors.hpp"
#include "games/wow/build/group_file.hpp"
#include "games/wow/build/piece_facets.hpp"
#include "games/wow/build/placed_openings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <set>

namespace diorama::wow::build {
namespace {

namespace flag = wmo::group_flag;
using Triangle = Draft::Triangle;

constexpr const char* no_effect = "the edit is kept, and has no effect";
/// How far before a portal the group on that side is sought.
constexpr double step_aside = 0.5;

void set_class(Facet& facet, BatchClass batch_class) {
    constexpr std::uint16_t transition = wmo::WideFace::transition;
    facet.batch_class = batch_class;
    facet.flags = batch_class == BatchClass::transition ? facet.flags | transition
                                                        : facet.flags & ~transition;
}

/// An outdoor wall has no light of its own to bring indoors, and a room's would add to the sun's.
void take_across(Facet& facet, bool indoors) {
    set_class(facet, indoors ? BatchClass::interior : BatchClass::exterior);
    for (Corner& corner : facet.corners) {
        corner.light = indoors ? unbaked_color(corner.normal) : wmo::Bgra{};
    }
}

class Regrouper {
public:
    Regrouper(Draft& draft, const Project& project, const Report& report)
        : draft_{draft}, project_{project}, report_{report}, of_edit_(project.groups.size()) {}

    /// Renames and merges, and settles which group each of the project's is.
    void find_groups() {
        const Floors floors{draft_};
        std::vector<std::size_t> into(draft_.groups.size());
        std::iota(into.begin(), into.end(), 0);
        std::set<std::size_t> taken;
        for (std::size_t i = 0; i < project_.groups.size(); ++i) {
            for (const std::size_t member : members_of(project_.groups[i], floors)) {
                if (member == of_edit_[i] || !is_free(member, i, taken)) {
                    continue;
                }
                into[member] = *(of_edit_[i] = of_edit_[i].value_or(member));
                take_liquid(member, into[member]);
            }
            if (of_edit_[i]) {
                describe(*of_edit_[i], project_.groups[i]);
            }
        }
        merge(into);
        for (std::optional<std::size_t>& group : of_edit_) {
            const auto has_it = [&](const Draft::Group& one) { return one.numbers[0] == group; };
            if (group) {
                group = std::ranges::find_if(draft_.groups, has_it) - draft_.groups.begin();
            }
        }
    }

    void edit_triangles() {
        std::erase_if(draft_.triangles, [&](const Triangle& triangle) {
            draft_.groups[triangle.home].is_changed |= triangle.role == Role::ignored;
            return triangle.role == Role::ignored;
        });
        for (std::size_t i = 0; i < draft_.triangles.size(); ++i) {
            Triangle& triangle = draft_.triangles[i];
            set_role(triangle);
            if (const std::size_t from = triangle.home; triangle.group) {
                move(triangle, group_for(*triangle.group, from));
                if (triangle.home != from) {
                    moves_[{from, triangle.home}].push_back(i);
                }
            }
            if (triangle.batch) {
                constexpr std::size_t past_any_stored = 0x10000;
                triangle.facet.batch = past_any_stored + *triangle.batch;
                set_class(triangle.facet, project_.batches[*triangle.batch].batch_class.value_or(
                                              triangle.facet.batch_class));
                draft_.groups[triangle.home].is_changed = true;
            }
        }
    }

    void remove_portals() {
        for (const glm::vec3 point : project_.removed_portals) {
            std::optional<std::size_t> nearest;
            double least = collision::endless;
            for (std::size_t i = 0; i < draft_.building.root.portals.size(); ++i) {
                const Polygon outline = polygon_at(i);
                const double away = glm::distance(Point{point}, middle_of(outline));
                if (away < least && away <= std::max(std::sqrt(area_of(outline)), 0.5)) {
                    least = away;
                    nearest = i;
                }
            }
            if (nearest) {
                note_doorway(*nearest);
                draft_.remove_portal(*nearest);
            } else {
                report_.warn("edit-unmatched",
                             fmt::format("no portal to remove is at {}", to_text(point)));
            }
        }
    }

    void add_portals(const core::Workers& workers) {
        std::optional<Walls> walls;
        std::optional<Field> field;
        const auto fit = [&](const Polygon& rough) {
            if (!field) {
                field.emplace(walls.emplace(opaque_triangles(), project_.seal_gaps), workers);
            }
            return snap(*walls, *field, rough);
        };
        const Floors floors{draft_};
        for (const Opening& opening : placed_openings(project_, fit, report_)) {
            const std::size_t front =
                floors.group_near(opening.center + opening.plane.normal * step_aside);
            const std::size_t back =
                floors.group_near(opening.center - opening.plane.normal * step_aside);
            if (front != back) {
                const Polygon outline = quad_around(opening.outline, opening.plane.normal);
                draft_.join(draft_.add_portal(outline, opening.plane), front, back);
                splits_.insert({{front, back}, {back, front}});
                continue;
            }
            report_.warn(
                {.code = "portal-one-room",
                 .message = fmt::format("{} has the group \"{}\" on both sides", opening.placed,
                                        draft_.name_of(front)),
                 .advice = "it is left out; make one side's triangles a group of their own",
                 .place = opening.center,
                 .outline = {opening.outline.begin(), opening.outline.end()},
                 .portal = opening.edit});
        }
    }

    /// Triangles that leave through a new portal split their room. Any others must still show
    /// there.
    void follow_moves() {
        const Floors floors{draft_};
        for (const auto& [groups, moved] : moves_) {
            const auto [from, to] = groups;
            if (splits_.contains(groups) && draft_.groups[to].numbers.empty()) {
                hand_over(from, to, floors);
            } else if (draft_.is_indoor(from) || draft_.is_indoor(to)) {
                draft_.change_flags(to, flag::always_drawn);
                std::ranges::for_each(moved,
                                      [&](std::size_t i) { leave_footing(i, groups.first); });
            }
        }
    }

    /// Nothing would show through a doorway that has lost its portal, so its rooms become one.
    void merge_across_doorways() {
        if (doorways_.empty()) {
            return;
        }
        const collision::TriangleSet walls{opaque_triangles()};
        std::vector<std::size_t> into(draft_.groups.size());
        std::iota(into.begin(), into.end(), 0);
        for (const Doorway& doorway : doorways_) {
            const auto [keeper, member] = std::minmax(
                {into[doorway.groups.first], into[doorway.groups.second]},
                [&](std::size_t a, std::size_t b) {
                    return std::pair{draft_.is_indoor(a), a} < std::pair{draft_.is_indoor(b), b};
                });
            const std::optional<collision::Hit> wall = walls.cast(
                {doorway.middle - doorway.normal * static_cast<float>(step_aside), doorway.normal});
            if (keeper == member || splits_.contains(doorway.groups) ||
                (wall && wall->distance < 2 * step_aside)) {
                continue;
            }
            if (!draft_.building.groups[keeper].liquid.empty() &&
                !draft_.building.groups[member].liquid.empty()) {
                report_.warn(
                    {.code = "doorway-sealed",
                     .message = fmt::format("nothing shows through the doorway at {}, since its "
                                            "rooms each have a liquid and cannot become one",
                                            to_text(doorway.middle)),
                     .advice = "put a portal there, or a wall",
                     .place = doorway.middle});
                continue;
            }
            take_liquid(member, keeper);
            std::ranges::replace(into, member, keeper);
        }
        merge(into);
    }

private:
    using Pair = std::pair<std::size_t, std::size_t>;

    /// Where a portal was.
    struct Doorway {
        Pair groups;
        glm::vec3 middle;
        glm::vec3 normal;
    };

    void note_doorway(std::size_t portal) {
        for (std::size_t group = 0; group < draft_.groups.size(); ++group) {
            const auto& doors = draft_.groups[group].doors;
            if (const auto door = std::ranges::find(doors, portal, &wmo::PortalReference::portal);
                door != doors.end()) {
                doorways_.push_back({{group, door->group_beyond},
                                     middle_of(polygon_at(portal)),
                                     draft_.building.root.portals[portal].plane});
                return;
            }
        }
    }

    void merge(const std::vector<std::size_t>& into) {
        for (Triangle& triangle : draft_.triangles) {
            move(triangle, into[triangle.home]);
        }
        draft_.merge_groups(into);
    }

    std::vector<std::size_t> members_of(const Project::Group& edit, const Floors& floors) const {
        std::vector<std::size_t> members;
        for (const std::size_t number : edit.numbers) {
            if (number < draft_.groups.size()) {
                members.push_back(number);
            } else {
                report_.warn("edit-unmatched", fmt::format("there is no group {}", number),
                             no_effect);
            }
        }
        for (const glm::vec3 point : edit.rooms) {
            members.push_back(floors.group_near(point));
        }
        for (std::size_t i = 0; i < draft_.groups.size() && members.empty(); ++i) {
            if (edit.numbers.empty() && !edit.name.empty() && draft_.objects[i] == edit.name) {
                members.push_back(i);
            }
        }
        return members;
    }

    bool is_free(std::size_t member, std::size_t edit, std::set<std::size_t>& taken) const {
        const std::vector<wmo::Group>& files = draft_.building.groups;
        const bool has_second_liquid = of_edit_[edit] && !files[member].liquid.empty() &&
                                       !files[*of_edit_[edit]].liquid.empty();
        if (!has_second_liquid && taken.insert(member).second) {
            return true;
        }
        report_.warn("edit-unmatched",
                     fmt::format("group \"{}\" cannot take group {}, {}",
                                 project_.groups[edit].name, member,
                                 has_second_liquid ? "since a group holds only one liquid"
                                                   : "which an earlier edit has taken"),
                     no_effect);
        return false;
    }

    /// At once, so that a third group's is seen to be one too many.
    void take_liquid(std::size_t member, std::size_t keeper) {
        std::vector<wmo::Group>& files = draft_.building.groups;
        if (files[keeper].liquid.empty() && !files[member].liquid.empty()) {
            files[keeper].liquid = files[member].liquid;
            files[keeper].header.liquid = files[member].header.liquid;
        }
    }

    void describe(std::size_t group, const Project::Group& edit) {
        if (!edit.name.empty()) {
            draft_.rename(group, edit.name);
        }
        if (const bool indoor = !draft_.is_indoor(group); edit.indoor == indoor) {
            draft_.change_flags(group, indoor ? flag::interior : flag::exterior,
                                flag::interior | flag::exterior | flag::lit_as_exterior);
            draft_.groups[group].channels.light = indoor;
            draft_.groups[group].is_changed = true;
            for (Triangle& triangle : draft_.triangles) {
                if (triangle.home == group) {
                    take_across(triangle.facet, indoor);
                }
            }
        }
    }

    std::size_t group_for(std::size_t edit, std::size_t like) {
        if (!of_edit_[edit]) {
            of_edit_[edit] = draft_.add_group_like(like, "Group");
            describe(*of_edit_[edit], project_.groups[edit]);
        }
        return *of_edit_[edit];
    }

    void move(Triangle& triangle, std::size_t group) {
        if (triangle.home == group) {
            return;
        }
        Draft::Group& from = draft_.groups[triangle.home];
        Draft::Group& to = draft_.groups[group];
        if (draft_.is_indoor(group) != draft_.is_indoor(triangle.home)) {
            take_across(triangle.facet, draft_.is_indoor(group));
        }
        to.channels = {std::max(to.channels.uv_sets, from.channels.uv_sets),
                       to.channels.light || draft_.is_indoor(group),
                       to.channels.layer_weights || from.channels.layer_weights,
                       to.channels.layer_shares || from.channels.layer_shares};
        from.is_changed = to.is_changed = true;
        triangle.home = group;
    }

    /// One that is not drawn has no material to be drawn with, and stays as it is.
    void set_role(Triangle& triangle) {
        Facet& facet = triangle.facet;
        const bool is_solid = wmo::WideFace{facet.flags}.solid();
        if (!facet.material) {
            triangle.role = Role::collision;
        } else if (triangle.role != (is_solid ? Role::solid : Role::decoration)) {
            facet.flags = face_flags(triangle.role, facet.batch_class);
            facet.material = triangle.role == Role::collision ? std::nullopt : facet.material;
            draft_.groups[triangle.home].is_changed = true;
        }
    }

    Polygon polygon_at(std::size_t portal) const {
        const std::vector<glm::vec3> outline = draft_.outline_of(portal);
        return {outline.begin(), outline.end()};
    }

    std::vector<collision::Triangle> opaque_triangles() const {
        const std::vector<wmo::Material>& materials = draft_.building.root.materials;
        std::vector<collision::Triangle> opaque;
        for (const Triangle& triangle : draft_.triangles) {
            const std::size_t material = triangle.facet.material.value_or(materials.size());
            if (material < materials.size() && materials[material].blend == 0) {
                opaque.push_back(triangle.facet.triangle());
            }
        }
        return opaque;
    }

    /// Gives the new part of a room the doors and doodads that are now in it.
    void hand_over(std::size_t from, std::size_t to, const Floors& floors) {
        const wmo::Root& root = draft_.building.root;
        for (const wmo::PortalReference door : std::vector{draft_.groups[from].doors}) {
            const Point inward =
                Point{root.portals[door.portal].plane} * (door.side < 0 ? -1.0 : 1.0);
            if (door.group_beyond == to ||
                floors.group_at(middle_of(polygon_at(door.portal)) + inward * step_aside) != to) {
                continue;
            }
            for (const std::size_t group : {from, std::size_t{door.group_beyond}}) {
                std::erase_if(draft_.groups[group].doors,
                              [&](const auto& one) { return one.portal == door.portal; });
            }
            draft_.join(door.portal, door.side < 0 ? door.group_beyond : to,
                        door.side < 0 ? to : door.group_beyond);
        }
        std::vector<wmo::Group>& files = draft_.building.groups;
        for (const std::uint16_t doodad : files[from].doodads) {
            if (doodad < root.doodads.size() &&
                floors.group_at(root.doodads[doodad].position + glm::vec3{0, 0, 0.1F}) == to) {
                files[to].doodads.push_back(doodad);
            }
        }
    }

    /// The camera's group is the one with the highest triangle under it, so a floor that leaves its
    /// room leaves an invisible copy just above itself.
    void leave_footing(std::size_t triangle, std::size_t group) {
        const Triangle moved = draft_.triangles[triangle];
        Facet footing = moved.facet;
        if (plane_of(polygon_of(footing.triangle())).normal.z > 0.01) {
            for (Corner& corner : footing.corners) {
                corner.position.z += static_cast<float>(floor_parting);
            }
            footing.flags = face_flags(Role::collision, footing.batch_class);
            footing.material.reset();
            draft_.add_triangle(footing, group, moved.object);
            draft_.triangles.back().middle = moved.middle;
        }
    }

    Draft& draft_;
    const Project& project_;
    const Report& report_;
    std::vector<std::optional<std::size_t>> of_edit_;
    std::map<Pair, std::vector<std::size_t>> moves_; ///< Triangles, by the groups from and to.
    std::vector<Doorway> doorways_;
    std::set<Pair> splits_; ///< The groups that a new portal joins.
};

} // namespace

void regroup(Draft& draft, const Project& project, const core::Workers& workers,
             const Report& report) {
    Regrouper regrouper{draft, project, report};
    regrouper.find_groups();
    regrouper.edit_triangles();
    regrouper.remove_portals();
    regrouper.add_portals(workers);
    regrouper.follow_moves();
    regrouper.merge_across_doorways();
}

} // namespace diorama::wow::build
