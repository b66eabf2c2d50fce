// Triangles that answer rays and boxes quickly.
#pragma once

#include "collision/geometry.hpp"

#include <memory>
#include <mutex>
#include <vector>

namespace diorama::collision {

/// Finds triangles for a TriangleSet. It is Embree's, or in a build without Embree a BoxTree.
class TriangleIndex {
public:
    /// There is at least one triangle. They must outlive the index.
    static std::unique_ptr<const TriangleIndex> of(std::span<const Triangle> triangles);
    virtual ~TriangleIndex() = default;
    virtual std::optional<Hit> cast(const Ray& ray) const = 0;
    /// The numbers of at least those that touch the box, in any order and perhaps repeated.
    virtual std::vector<std::uint32_t> near(const core::Bounds& box) const = 0;
};

/// Immutable, and safe to query from any thread. Its tree is built by the first query.
class TriangleSet {
public:
    explicit TriangleSet(std::vector<Triangle> triangles);
    TriangleSet(const TriangleSet&) = delete;
    TriangleSet& operator=(const TriangleSet&) = delete;
    ~TriangleSet() = default;

    const std::vector<Triangle>& triangles() const { return triangles_; }
    /// About how much memory it takes with its tree.
    std::size_t bytes() const;

    /// Builds the tree now, so that no later query waits for it.
    void prepare() const { index(); }

    /// The first triangle that the ray meets, from either side.
    std::optional<Hit> cast(const Ray& ray) const;

    /// Appends the triangles whose boxes touch this one, in their own order.
    void collect(const core::Bounds& box, std::vector<Triangle>& found) const;

private:
    /// Null when there are no triangles.
    const TriangleIndex* index() const;

    std::vector<Triangle> triangles_;
    core::Bounds bounds_;
    mutable std::once_flag built_;
    mutable std::unique_ptr<const TriangleIndex> index_;
};

} // namespace diorama::collision
