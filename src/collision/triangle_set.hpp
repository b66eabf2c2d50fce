// Triangles that answer rays and boxes quickly, on Embree.
#pragma once

#include "collision/geometry.hpp"

#include <mutex>
#include <vector>

struct RTCDeviceTy;
struct RTCSceneTy;

namespace diorama::collision {

/// Embree's. It is started on first use, and left to the end of the process.
RTCDeviceTy* device();

/// Immutable, and safe to query from any thread. Its tree is built by the first query.
class TriangleSet {
public:
    explicit TriangleSet(std::vector<Triangle> triangles);
    TriangleSet(const TriangleSet&) = delete;
    TriangleSet& operator=(const TriangleSet&) = delete;
    ~TriangleSet();

    const std::vector<Triangle>& triangles() const { return triangles_; }
    /// About how much memory it takes with its tree.
    std::size_t bytes() const;

    /// Builds the tree now, so that no later query waits for it.
    void prepare() const { scene(); }

    /// The first triangle that the ray meets, from either side.
    std::optional<Hit> cast(const Ray& ray) const;

    /// Appends the triangles whose boxes touch this one, in their own order.
    void collect(const core::Bounds& box, std::vector<Triangle>& found) const;

private:
    /// Null when there are no triangles.
    RTCSceneTy* scene() const;

    std::vector<Triangle> triangles_;
    core::Bounds bounds_;
    mutable std::once_flag built_;
    mutable RTCSceneTy* scene_ = nullptr;
};

} // namespace diorama::collision
