#include "collision/triangle_set.hpp"

#include <algorithm>

namespace diorama::collision {
namespace {

/// Embree leaves out what lies beyond about 1e18, and must not be asked about it.
constexpr float farthest = 1e15F;

bool in_range(glm::vec3 point) {
    return core::is_finite(point) && glm::length(point) < farthest;
}

} // namespace

TriangleSet::TriangleSet(std::vector<Triangle> triangles) : triangles_{std::move(triangles)} {
    for (Triangle& triangle : triangles_) {
        // A broken triangle keeps its number, and becomes a point that nothing hits.
        if (!std::ranges::all_of(triangle, in_range)) {
            triangle = {};
        }
        std::ranges::for_each(triangle, [this](glm::vec3 corner) { bounds_.add(corner); });
    }
}

std::size_t TriangleSet::bytes() const {
    constexpr std::size_t tree_bytes_a_triangle = 110;
    return triangles_.size() * (sizeof(Triangle) + tree_bytes_a_triangle);
}

const TriangleIndex* TriangleSet::index() const {
    std::call_once(
        built_, [this] { index_ = triangles_.empty() ? nullptr : TriangleIndex::of(triangles_); });
    return index_.get();
}

std::optional<Hit> TriangleSet::cast(const Ray& ray) const {
    if (triangles_.empty() || !in_range(ray.origin) || !in_range(ray.direction) ||
        !entry(ray, grown(bounds_, 1e-3F))) {
        return std::nullopt;
    }
    return index()->cast(ray);
}

void TriangleSet::collect(const core::Bounds& box, std::vector<Triangle>& found) const {
    if (triangles_.empty() || !overlap(box, bounds_)) {
        return;
    }
    const core::Bounds inside{glm::max(box.low, bounds_.low), glm::min(box.high, bounds_.high)};
    std::vector<std::uint32_t> near = index()->near(inside);

    std::ranges::sort(near);
    near.erase(std::unique(near.begin(), near.end()), near.end());
    for (const std::uint32_t number : near) {
        if (overlap(box, bounds_of(triangles_[number]))) {
            found.push_back(triangles_[number]);
        }
    }
}

} // namespace diorama::collision
