// Space, cut into convex cells that no polygon passes through.
#pragma once

#include "games/wow/build/polygon.hpp"

#include <optional>

namespace diorama::wow::build {

/// A binary space partition. Planes along the axes come first, which keeps it shallow and keeps a
/// polygon's plane from cutting what is far away.
class Partition {
public:
    /// A node, or the complement of a cell's number.
    using Branch = int;

    struct Node {
        Plane plane;
        std::array<Branch, 2> children{}; ///< In front, and behind.
        Branch parent = -1;
        std::vector<Polygon> covers; ///< The polygons that lie in the plane.
    };

    struct Fragment {
        Polygon polygon;
        std::size_t cell = 0;
    };

    /// A polygon within `flatness` of a plane is taken to lie in it.
    Partition(std::vector<Polygon> polygons, double flatness);

    const std::vector<Node>& nodes() const { return nodes_; }
    std::size_t cell_count() const { return cells_; }
    Branch root() const { return nodes_.empty() ? ~0 : 0; }

    std::size_t cell_at(Point point) const;
    /// None within the flatness of its boundary. A cell can pass through a polygon where it is
    /// thinner than that, but never between two such points.
    std::optional<std::size_t> cell_around(Point point) const;

    /// What the node's ancestors leave of a polygon in its plane.
    Polygon clip_to(Branch node, Polygon polygon) const;

    /// Appends the polygon's parts in the cells below `from`. Where it lies between two cells, it
    /// goes to the one that `towards` points into. `cuts` gets the nodes that cut it.
    void scatter(Polygon polygon, Point towards, Branch from, std::vector<Fragment>& fragments,
                 std::vector<Branch>* cuts = nullptr) const;

private:
    struct Item {
        Polygon polygon;
        Plane plane;
    };

    std::optional<Plane> halving_plane(const std::vector<Item>& items) const;

    double flatness_;
    std::vector<Node> nodes_;
    std::size_t cells_ = 0;
};

} // namespace diorama::wow::build
