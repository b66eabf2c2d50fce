// The regions that walls and doors seal off from one another. Nothing is sampled: every gap wider
// than a crack joins two regions into one.
#pragma once

#include "core/workers.hpp"
#include "games/wow/build/partition.hpp"
#include "games/wow/build/walls.hpp"

namespace diorama::wow::build {

class Space {
public:
    /// The region that surrounds the building.
    static constexpr std::size_t outside = 0;

    struct Region {
        double volume = 0;
        Point middle{0}; ///< Of its roomiest cell.
    };

    struct Patch {
        Polygon polygon;
        std::size_t region = 0;
    };

    struct Gap {
        Point middle{0};
        double width = 0;
    };

    Space(const Walls& walls, const std::vector<Polygon>& doors, const core::Workers& workers);

    const std::vector<Region>& regions() const { return regions_; }
    std::size_t region_at(Point point) const;

    /// Cuts a polygon by what lies just off it, in the direction of `normal`. `cuts` gets the
    /// planes that part the patches, with those of walls and doors first.
    std::vector<Patch> beside(const Polygon& polygon, Point normal,
                              std::vector<Plane>* cuts = nullptr) const;

    /// The narrowest place on the widest way between two points, or from one to the outside.
    std::optional<Gap> bottleneck(Point from, std::optional<Point> to) const;

private:
    /// Where two cells touch; or, when it is clear, a sure way from one to another.
    struct Contact {
        std::array<std::uint32_t, 2> cells{}; ///< In front of its plane, and behind.
        float area = 0;
        float width = 0;     ///< Of its widest opening. Zero when walls cover it all.
        double cone = 0;     ///< The volume between it and the origin.
        glm::vec3 middle{0}; ///< Of that opening, or else of it all.
        bool clear = false;
    };

    std::optional<Contact> way_through(const Polygon& opening, Point normal,
                                       const Walls& sealed) const;
    void add_contacts(Partition::Branch node, const Walls& sealed,
                      std::vector<Contact>& contacts) const;
    void find_outer_cells();
    void find_regions(double crack);
    std::size_t cell_at(Point point) const;

    Partition partition_;
    double flatness_;
    core::Bounds box_;              ///< With room around the building.
    std::vector<Contact> contacts_; ///< The open ones, widest first.
    std::vector<std::size_t> outer_cells_;
    std::vector<std::size_t> region_of_cell_;
    std::vector<Region> regions_;
};

} // namespace diorama::wow::build
