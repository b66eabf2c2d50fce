// The regions that walls and openings part from one another, and which of them a point is in.
#pragma once

#include "games/wow/build/openings.hpp"

#include <memory>

namespace diorama::wow::build {

class Space {
public:
    using Region = std::uint32_t;
    /// The one that surrounds the building.
    static constexpr Region outside = 0;
    /// Of a cell that is not wide, or that an opening passes through.
    static constexpr Region none = UINT32_MAX;

    struct Extent {
        Cell peak = 0;          ///< Where it is widest.
        std::size_t volume = 0; ///< In wide cells.
    };

    /// The first wide cell along a ray.
    struct Arrival {
        Region region = none;
        double distance = 0;
    };

    /// The walls must outlive it.
    Space(const Walls& walls, Field field, std::span<const Opening> openings);

    const Walls& walls() const { return *walls_; }
    const Field& field() const { return field_; }
    const std::vector<Extent>& regions() const { return regions_; }
    Region region_of(Cell cell) const { return of_cell_[cell]; }
    /// Of the point's cell.
    Region region_at(Point point) const;

    /// These stop rays as the walls do, in place of those before.
    void set_doors(std::span<const Polygon> outlines);
    std::optional<collision::Hit> cast(Point from, Point direction, double reach) const;
    bool meets_door(Point from, Point direction, double reach) const {
        return doors_->cast({from, direction, static_cast<float>(reach)}).has_value();
    }
    /// It passes through walls.
    Arrival march(Point from, Point direction, double reach) const;

    /// The narrowest cell on the widest way between two, which are in one region.
    Cell bottleneck(Cell from, Cell to) const;

private:
    const Walls* walls_;
    Field field_;
    std::vector<Region> of_cell_;
    std::vector<Extent> regions_;
    std::unique_ptr<const collision::TriangleSet> doors_;
};

} // namespace diorama::wow::build
