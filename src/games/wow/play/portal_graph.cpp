#include "games/wow/play/portal_graph.hpp"

#include "collision/clip.hpp"
#include "collision/geometry.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <utility>

namespace diorama::wow {
namespace {

namespace flag = wmo::group_flag;

/// A portal has two references, and a few more where groups were split.
constexpr std::size_t most_references = 16;
/// Far above real use. Groups may share a place, so a small file could ask for any number.
constexpr std::size_t most_guessed_owners = 32;

Cell cell_of(const wmo::GroupInfo& record, const wmo::Root& root) {
    const auto has = [&](std::uint32_t flags) { return (record.flags & flags) != 0; };
    Cell cell{.flags = record.flags, .indoors = has(flag::interior) && !has(flag::exterior)};
    if (core::is_finite(record.bounds.low) && core::is_finite(record.bounds.high)) {
        cell.bounds = collision::bounds_of(std::array{record.bounds.low, record.bounds.high});
    }
    cell.open = !cell.indoors || has(flag::culled_as_exterior);
    cell.drawn =
        !has(flag::antiportal) &&
        !core::equal_ignoring_case(wmo::name_at(root.group_names, record.name), "antiportal");
    cell.solid = cell.drawn && !has(flag::unreachable);
    return cell;
}

/// The convex hull of its corners, which mends an outline that crosses itself and can only let more
/// be seen (Andrew's monotone chain).
std::vector<glm::vec3> outline_of(const wmo::Portal& portal, const wmo::Root& root) {
    const glm::vec3 normal = core::unit_or(portal.plane, glm::vec3{0});
    if (std::size_t{portal.first_corner} + portal.corner_count > root.portal_corners.size() ||
        portal.corner_count > most_portal_corners || normal == glm::vec3{0}) {
        return {};
    }
    const auto first = root.portal_corners.begin() + portal.first_corner;
    std::vector<glm::vec3> corners{first, first + portal.corner_count};
    if (corners.size() < 3 ||
        !std::ranges::all_of(corners, [](glm::vec3 one) { return glm::length(one) < 1e9F; })) {
        return {};
    }
    const glm::vec3 along = glm::cross(
        normal, core::unit_or({0.31F + normal.y, 0.57F + normal.z, 0.76F - normal.x}, {1, 0, 0}));
    std::ranges::sort(corners, {}, [&](glm::vec3 one) {
        return std::pair{glm::dot(one, along), glm::dot(one, glm::cross(normal, along))};
    });

    std::vector<glm::vec3> hull;
    for (int half = 0; half < 2; ++half) {
        const std::size_t start = hull.size();
        for (const glm::vec3& corner : corners) {
            while (hull.size() >= start + 2 &&
                   glm::dot(glm::cross(hull.back() - hull[hull.size() - 2], corner - hull.back()),
                            normal) <= 0) {
                hull.pop_back();
            }
            hull.push_back(corner);
        }
        hull.pop_back();
        std::ranges::reverse(corners);
    }
    return hull.size() >= 3 ? hull : std::vector<glm::vec3>{};
}

/// A door of a part is a door of the whole too, both ways.
void share_doors(std::size_t part, std::size_t whole, std::vector<Cell>& cells) {
    for (const Door& door : cells[part].doors) {
        if (door.beyond != whole) {
            cells[whole].doors.push_back(door);
            cells[door.beyond].doors.push_back({door.portal, whole, -door.plane});
        }
    }
}

/// The root says which groups are parts, and only their own files say whose. So a part goes with
/// every split group that it touches.
void join_split_groups(const wmo::Root& root, std::vector<Cell>& cells) {
    const std::size_t count = std::min(root.groups2.size(), cells.size());
    const auto role = [&](std::size_t group) {
        return root.groups2[group].second_flags & (flag::split_parent | flag::split_child);
    };
    for (std::size_t part = 0; part < count; ++part) {
        std::size_t wholes = 0;
        for (std::size_t whole = 0; whole < count && (role(part) & flag::split_child) != 0;
             ++whole) {
            if (role(whole) == flag::split_parent &&
                collision::overlap(cells[whole].bounds, cells[part].bounds)) {
                cells[whole].parts.push_back(part);
                if (wholes++ < most_references) {
                    share_doors(part, whole, cells);
                }
            }
        }
    }
}

} // namespace

PortalGraph::PortalGraph(const wmo::Root& root, std::string_view file, core::Warnings& warnings) {
    for (const wmo::GroupInfo& record : root.groups) {
        const Cell& cell = cells_.emplace_back(cell_of(record, root));
        has_shell_ = has_shell_ || (cell.open && cell.drawn);
        if (!cell.bounds.empty() && cell.drawn) {
            bounds_.add(cell.bounds.low);
            bounds_.add(cell.bounds.high);
        }
    }
    bounds_ = bounds_.empty() ? core::Bounds{glm::vec3{0}, glm::vec3{0}} : bounds_;

    for (const wmo::Portal& portal : root.portals) {
        outlines_.push_back(outline_of(portal, root));
    }
    std::vector<std::vector<wmo::PortalReference>> references(root.portals.size());
    for (const wmo::PortalReference& reference : root.portal_references) {
        if (reference.portal >= outlines_.size() || outlines_[reference.portal].empty() ||
            reference.group_beyond >= cells_.size()) {
            warnings.add_once(
                file, core::warning(
                          "bad-portal", {file},
                          fmt::format("portal {} has no shape, or leads to no group; it is ignored",
                                      reference.portal)));
        } else if (references[reference.portal].size() < most_references) {
            references[reference.portal].push_back(reference);
        }
    }
    for (std::size_t portal = 0; portal < references.size(); ++portal) {
        connect(root, portal, references[portal]);
    }
    join_split_groups(root, cells_);
    for (Cell& cell : cells_) {
        cell.open = cell.open || cell.doors.empty();
    }
    for (const Cell& whole : cells_) {
        for (const std::size_t part : whole.parts) {
            cells_[part].open = whole.open;
        }
    }
}

/// A reference names only the group beyond. Its owner is the group that the opposite reference
/// names, or, when that is lacking, any other that touches the portal.
void PortalGraph::connect(const wmo::Root& root, std::size_t portal,
                          std::span<const wmo::PortalReference> references) {
    const auto add = [&](std::size_t owner, std::size_t beyond, glm::vec4 plane) {
        // Portals are connected in order, so this one's doors are the last.
        std::vector<Door>& doors = cells_[owner].doors;
        const auto own = std::ranges::lower_bound(doors, portal, {}, &Door::portal);
        if (owner != beyond &&
            std::ranges::find(own, doors.end(), beyond, &Door::beyond) == doors.end()) {
            doors.push_back({portal, beyond, plane});
        }
    };
    const auto join = [&](std::size_t owner, const wmo::PortalReference& reference) {
        const glm::vec4 plane = root.portals[portal].plane;
        const glm::vec4 facing =
            plane / glm::length(glm::vec3{plane}) * (reference.side < 0 ? -1.0F : 1.0F);
        add(owner, reference.group_beyond, facing);
        add(reference.group_beyond, owner, -facing);
    };
    for (const wmo::PortalReference& reference : references) {
        bool paired = false;
        for (const wmo::PortalReference& other : references) {
            if (other.group_beyond != reference.group_beyond &&
                (references.size() == 2 || (other.side < 0) != (reference.side < 0))) {
                join(other.group_beyond, reference);
                paired = true;
            }
        }
        const core::Bounds around = collision::grown(collision::bounds_of(outlines_[portal]), 0.1F);
        std::size_t left = paired ? 0 : most_guessed_owners;
        for (std::size_t owner = 0; left > 0 && owner < cells_.size(); ++owner) {
            if (collision::overlap(cells_[owner].bounds, around)) {
                join(owner, reference);
                --left;
            }
        }
    }
}

bool PortalGraph::is_enclosed(std::optional<std::size_t> group) const {
    return group ? !cells_[*group].open : has_shell_;
}

std::vector<std::uint8_t> PortalGraph::distances(std::optional<std::size_t> from) const {
    std::vector<std::uint8_t> found(cells_.size(), VisibilityTable::farthest);
    std::deque<std::size_t> queue;
    const auto mark = [&](std::size_t cell, int distance) {
        if (distance < found[cell]) {
            found[cell] = static_cast<std::uint8_t>(distance);
            queue.push_back(cell);
            for (const std::size_t part : cells_[cell].parts) {
                found[part] = std::min(found[part], found[cell]);
            }
        }
    };
    bool been_outdoors = false;
    const auto reach = [&](std::optional<std::size_t> cell, int distance) {
        if (cell && !cells_[*cell].open) {
            mark(*cell, distance);
        } else if (!std::exchange(been_outdoors, true)) {
            for (std::size_t i = 0; i < cells_.size(); ++i) {
                mark(i, cells_[i].open ? distance : VisibilityTable::farthest);
            }
        }
    };
    for (reach(from, 0); !queue.empty(); queue.pop_front()) {
        const std::size_t cell = queue.front();
        for (const Door& door : cells_[cell].doors) {
            reach(door.beyond, found[cell] + 1);
        }
    }
    return found;
}

float PortalGraph::distance_to(std::size_t portal, glm::vec3 point) const {
    const std::vector<glm::vec3>& corners = outlines_[portal];
    float nearest = collision::endless;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        nearest = std::min(
            nearest, glm::distance(point, collision::nearest_on_triangle(
                                              point, {corners[0], corners[i - 1], corners[i]})));
    }
    return nearest;
}

void clip(std::vector<glm::vec4>& polygon, glm::vec4 plane) {
    collision::clip(polygon, [plane](glm::vec4 point) { return glm::dot(plane, point); }, 0.0F);
}

} // namespace diorama::wow
