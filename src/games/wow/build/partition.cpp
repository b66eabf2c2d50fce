#include "games/wow/build/partition.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// Up to this many polygons are parted by their own planes.
constexpr std::size_t few = 10;

/// Cells are exact up to this share of the flatness.
constexpr double rounding = 1e-5;

} // namespace

Partition::Partition(std::vector<Polygon> polygons, double flatness) : flatness_{flatness} {
    struct Task {
        std::vector<Item> items;
        Branch parent = -1;
        std::size_t side = 0;
    };
    std::vector<Task> tasks(1);
    for (Polygon& polygon : polygons) {
        const Plane plane = plane_of(polygon);
        tasks[0].items.push_back({std::move(polygon), plane});
    }
    while (!tasks.empty()) {
        Task task = std::move(tasks.back());
        tasks.pop_back();
        const Branch branch = task.items.empty() ? ~static_cast<Branch>(cells_++)
                                                 : static_cast<Branch>(nodes_.size());
        if (task.parent >= 0) {
            nodes_[task.parent].children[task.side] = branch;
        }
        if (branch < 0) {
            continue;
        }
        const std::optional<Plane> halving = halving_plane(task.items);
        const Item* largest =
            halving ? nullptr : &*std::ranges::max_element(task.items, {}, [](const Item& one) {
                return area_of(one.polygon);
            });
        Node& node =
            nodes_.emplace_back(Node{largest ? largest->plane : *halving, {}, task.parent});
        Task front{{}, branch, 0};
        Task back{{}, branch, 1};
        for (Item& item : task.items) {
            if (&item == largest || side_of(item.polygon, node.plane, flatness) == Side::on) {
                node.covers.push_back(std::move(item.polygon));
                continue;
            }
            Halves halves = split(std::move(item.polygon), node.plane, flatness);
            if (!halves.front.empty()) {
                front.items.push_back({std::move(halves.front), item.plane});
            }
            if (!halves.back.empty()) {
                back.items.push_back({std::move(halves.back), item.plane});
            }
        }
        tasks.push_back(std::move(back));
        tasks.push_back(std::move(front));
    }
}

std::optional<Plane> Partition::halving_plane(const std::vector<Item>& items) const {
    if (items.size() <= few) {
        return std::nullopt;
    }
    std::vector<Point> middles;
    middles.reserve(items.size());
    for (const Item& item : items) {
        middles.push_back(middle_of(item.polygon));
    }
    const glm::vec3 size = bounds_of(middles).size();
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater{}, [&](int axis) { return size[axis]; });
    for (const int axis : axes) {
        const auto median = middles.begin() + std::ssize(middles) / 2;
        std::ranges::nth_element(middles, median, {},
                                 [axis](const Point& one) { return one[axis]; });
        // A little aside, so that it misses the walls that stand at round numbers.
        Plane plane{Point{0}, -(*median)[axis] - 0.0137 * size[axis]};
        plane.normal[axis] = 1;
        std::array<std::size_t, 4> counts{};
        for (const Item& item : items) {
            ++counts[static_cast<std::size_t>(side_of(item.polygon, plane, flatness_))];
        }
        const auto [on, front, back, both] = counts;
        if (8 * std::min(front, back) >= items.size() && 2 * both < items.size()) {
            return plane;
        }
    }
    return std::nullopt;
}

std::size_t Partition::cell_at(Point point) const {
    Branch branch = root();
    while (branch >= 0) {
        branch = nodes_[branch].children[nodes_[branch].plane.distance(point) >= 0 ? 0 : 1];
    }
    return ~branch;
}

std::optional<std::size_t> Partition::cell_around(Point point) const {
    Branch branch = root();
    while (branch >= 0) {
        const double distance = nodes_[branch].plane.distance(point);
        if (std::abs(distance) <= flatness_) {
            return std::nullopt;
        }
        branch = nodes_[branch].children[distance > 0 ? 0 : 1];
    }
    return ~branch;
}

Polygon Partition::clip_to(Branch node, Polygon polygon) const {
    for (; nodes_[node].parent >= 0 && !polygon.empty(); node = nodes_[node].parent) {
        const Node& parent = nodes_[nodes_[node].parent];
        Halves halves = split(std::move(polygon), parent.plane, flatness_ * rounding);
        polygon = std::move(parent.children[0] == node ? halves.front : halves.back);
    }
    return polygon;
}

void Partition::scatter(Polygon polygon, Point towards, Branch from,
                        std::vector<Fragment>& fragments, std::vector<Branch>* cuts) const {
    while (from >= 0) {
        const Node& node = nodes_[from];
        const Side side = side_of(polygon, node.plane, flatness_ * rounding);
        if (side == Side::both) {
            if (cuts != nullptr) {
                cuts->push_back(from);
            }
            Halves halves = split(std::move(polygon), node.plane, flatness_ * rounding);
            scatter(std::move(halves.back), towards, node.children[1], fragments, cuts);
            polygon = std::move(halves.front);
        }
        const bool behind =
            side == Side::back || (side == Side::on && glm::dot(towards, node.plane.normal) < 0);
        from = node.children[behind ? 1 : 0];
    }
    fragments.push_back({std::move(polygon), static_cast<std::size_t>(~from)});
}

} // namespace diorama::wow::build
