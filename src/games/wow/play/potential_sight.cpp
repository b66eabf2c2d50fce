// Follows every chain of portals that one straight line can pass through. Each next portal is cut
// by the planes that separate the first portal from the last (Teller and Séquin, 1991).
#include "games/wow/play/potential_sight.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

using Polygon = std::vector<glm::vec4>;

/// Every cut errs by this much on the side of seeing more.
constexpr float slack = 0.01F;

/// Past either of these, all that lies in front of the first portal is taken to be seen.
constexpr std::size_t most_steps = 50'000;
constexpr std::size_t deepest = 256;

void clip_loosely(Polygon& polygon, glm::vec4 plane) {
    clip(polygon, plane + glm::vec4{0, 0, 0, slack});
}

std::pair<float, float> extent(const Polygon& polygon, glm::vec4 plane) {
    const auto distance = [plane](glm::vec4 corner) { return glm::dot(plane, corner); };
    const auto [low, high] = std::ranges::minmax(polygon, {}, distance);
    return {distance(low), distance(high)};
}

/// Cuts `target` by each plane, through an edge of `edges` and a corner of `corners`, that has the
/// two on opposite sides. It keeps the side of `corners`, or else the other.
void clip_by_separators(const Polygon& edges, const Polygon& corners, bool keep_corners_side,
                        Polygon& target) {
    for (std::size_t i = 0; i < edges.size() && !target.empty(); ++i) {
        const glm::vec3 from{edges[i]};
        const glm::vec3 along = glm::vec3{edges[(i + 1) % edges.size()]} - from;
        for (const glm::vec4& corner : corners) {
            const glm::vec3 across = glm::cross(along, glm::vec3{corner} - from);
            if (glm::length(across) < 10 * slack) {
                continue;
            }
            const glm::vec3 normal = glm::normalize(across);
            for (const float sign : {1.0F, -1.0F}) {
                const glm::vec4 plane = sign * glm::vec4{normal, -glm::dot(normal, from)};
                const auto [edges_low, edges_high] = extent(edges, plane);
                const auto [corners_low, corners_high] = extent(corners, plane);
                if (edges_high < 1e-4F && corners_low > -1e-4F && edges_low < -slack &&
                    corners_high > slack) {
                    clip_loosely(target, keep_corners_side ? plane : -plane);
                }
            }
        }
    }
}

/// Finds what is seen from one group, or from outdoors.
class Search {
public:
    explicit Search(const PortalGraph& graph)
        : graph_{graph}, seen_(graph.cells().size() + 1), on_path_(graph.portal_count()) {
        for (const Cell& cell : graph.cells()) {
            if (cell.open) {
                outdoor_doors_.insert(outdoor_doors_.end(), cell.doors.begin(), cell.doors.end());
            }
        }
    }

    void start_from(std::optional<std::size_t> group) {
        const std::size_t node = group ? node_of(*group) : graph_.cells().size();
        seen_[node] = true;
        for (const Door& door : doors_of(node)) {
            first_ = &door;
            source_ = polygon_of(door);
            steps_ = 0;
            unseen_ = flood(door);
            follow(door, source_, 0);
            for (const std::size_t rest : unseen_) {
                seen_[rest] = steps_ > most_steps;
            }
        }
    }

    bool sees(std::size_t group) const { return seen_[node_of(group)]; }

private:
    std::size_t node_of(std::size_t group) const {
        return graph_.cells()[group].open ? graph_.cells().size() : group;
    }

    std::span<const Door> doors_of(std::size_t node) const {
        return node < graph_.cells().size() ? graph_.cells()[node].doors : outdoor_doors_;
    }

    Polygon polygon_of(const Door& door) const {
        Polygon polygon;
        for (const glm::vec3& corner : graph_.outline(door.portal)) {
            polygon.emplace_back(corner, 1);
        }
        return polygon;
    }

    /// What is left of a door that a line from the first one could enter from its own side.
    Polygon ahead_of_first(const Door& door) const {
        Polygon target = extent(source_, door.plane).second > -slack ? polygon_of(door) : Polygon{};
        clip_loosely(target, -first_->plane);
        return target;
    }

    void follow(const Door& door, const Polygon& opening, std::size_t depth) {
        if (const std::size_t node = node_of(door.beyond); !seen_[node]) {
            seen_[node] = true;
            std::erase(unseen_, node);
        }
        steps_ += depth < deepest ? 1 : most_steps;
        on_path_[door.portal] = true;
        for (const Door& next : doors_of(node_of(door.beyond))) {
            if (on_path_[next.portal] || steps_ > most_steps || unseen_.empty() ||
                extent(opening, next.plane).second <= -slack) {
                continue;
            }
            Polygon target = ahead_of_first(next);
            clip_loosely(target, -door.plane);
            if (depth > 0) {
                clip_by_separators(source_, opening, true, target);
                clip_by_separators(opening, source_, false, target);
            }
            if (!target.empty()) {
                follow(next, target, depth + 1);
            }
        }
        on_path_[door.portal] = false;
    }

    /// All that lies in front of the first portal and has not been seen yet.
    std::vector<std::size_t> flood(const Door& door) const {
        std::vector<std::size_t> unseen;
        std::vector<bool> visited(seen_.size());
        visited[node_of(door.beyond)] = true;
        std::vector<std::size_t> pending{node_of(door.beyond)};
        while (!pending.empty()) {
            const std::size_t node = pending.back();
            pending.pop_back();
            unseen.insert(unseen.end(), seen_[node] ? 0 : 1, node);
            for (const Door& next : doors_of(node)) {
                if (!visited[node_of(next.beyond)] && !ahead_of_first(next).empty()) {
                    visited[node_of(next.beyond)] = true;
                    pending.push_back(node_of(next.beyond));
                }
            }
        }
        return unseen;
    }

    const PortalGraph& graph_;
    std::vector<Door> outdoor_doors_;
    std::vector<bool> seen_; ///< By group, and then the outdoors with all that is open to it.
    std::vector<std::size_t> unseen_; ///< What the first door may still show.
    std::vector<bool> on_path_;
    const Door* first_ = nullptr;
    Polygon source_;
    std::size_t steps_ = 0;
};

} // namespace

VisibilityTable compute_visibility(const wmo::Root& root, const PortalGraph& graph,
                                   const core::Workers& workers) {
    const std::vector<Cell>& cells = graph.cells();
    VisibilityTable table{visibility_fingerprint(root), cells.size(),
                          std::vector<std::uint8_t>((cells.size() + 1) * cells.size())};
    workers.for_each(cells.size() + 1, 1, [&](std::size_t index) {
        const std::optional<std::size_t> from =
            index < cells.size() ? std::optional{index} : std::nullopt;
        Search search{graph};
        search.start_from(from);
        const std::span<std::uint8_t> row =
            std::span{table.entries}.subspan(index * cells.size(), cells.size());
        std::ranges::copy(graph.distances(from), row.begin());
        // A room with no portals, or a building with no shell, has nothing to limit sight by.
        const bool unlimited =
            !graph.is_enclosed(from && cells[*from].indoors ? from : std::nullopt);
        for (std::size_t group = 0; group < cells.size(); ++group) {
            if (unlimited || search.sees(group) ||
                (cells[group].flags & wmo::group_flag::always_drawn) != 0) {
                row[group] |= VisibilityTable::may_be_seen;
                for (const std::size_t part : cells[group].parts) {
                    row[part] |= VisibilityTable::may_be_seen;
                }
            }
        }
    });
    return table;
}

} // namespace diorama::wow
