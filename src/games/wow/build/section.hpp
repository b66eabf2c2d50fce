// What a plane meets of the walls, and the holes that this leaves in it.
#pragma once

#include "games/wow/build/walls.hpp"

namespace diorama::wow::build {

class Section {
public:
    /// Rays in a fan, wherever one stands for a section's area.
    static constexpr int fan_rays = 32;

    /// A point just off an edge of the walls that lie in the plane.
    struct Shore {
        Point point{0};
        double length = 0; ///< Of the edge.
    };

    Section(const Walls& walls, const Plane& plane);

    const std::vector<Shore>& shores() const { return shores_; }

    /// A point well inside the hole that holds this one. None in a wall, or in the open.
    std::optional<Point> center_from(Point point) const;
    /// Where a fan from the point ends. Empty when a ray gets away.
    std::vector<Point> glance(Point center) const;
    bool sees(Point from, Point to) const;

    /// The convex hull of the hole, reaching a little into its rim. Empty when it is not closed.
    Polygon outline(Point center) const;

private:
    struct Sweep;

    std::vector<collision::Triangle> fences();
    glm::vec3 flat(Point point) const;
    Point heading(double angle) const;
    std::optional<Point> hit(Point from, Point direction) const;
    std::vector<Point> fan(Point from, int rays) const;
    void refine(Sweep& sweep, std::array<double, 2> angles, const std::array<Point, 2>& ends) const;

    const Walls& walls_;
    Plane plane_;
    std::array<Point, 2> axes_;
    std::vector<Shore> shores_;
    /// Each line of the section stood upright, so that rays in the plane meet it squarely.
    collision::TriangleSet fences_;
};

} // namespace diorama::wow::build
