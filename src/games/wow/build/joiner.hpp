// Joining regions into rooms, and keeping the portals between them.
#pragma once

#include "games/wow/build/sets.hpp"
#include "games/wow/build/windows.hpp"

namespace diorama::wow::build {

class Joiner {
public:
    Joiner(Space space, std::vector<Opening> openings, const Report& report);
    /// A region is air when a chamber has its middle there, or an opening leads to it. One that is
    /// too small for a room, such as the depth of a doorway, joins the one that it is most open to.
    void find_air(const std::vector<Point>& middles);
    /// Gives each window a portal. Without `may_add`, or where none will do, its rooms become one.
    void add_windows(bool may_add, const core::Workers& workers);
    /// A small, bare space that has no portal is more likely the inside of a cupboard.
    void drop_sealed_pockets();
    void remove_portals(const Project& project);
    /// Of the artist's portals that part nothing. Answers whether there were any.
    bool report_refusals();
    /// Of the chambers that are open to the outdoors.
    void report_leaks(const std::vector<Point>& middles);
    Rooms finish() &&;

private:
    /// An opening, and the regions on its two sides.
    struct Link {
        Opening opening;
        Space::Region front = Space::none;
        Space::Region back = Space::none;
    };

    bool parts(const Link& link);
    void report_leak(Point room, Point gap) const;
    std::optional<Point> way_round(const Link& link) const;
    /// By a link from `first` on, which has been added since the window was found.
    bool is_covered(const Window& window, std::size_t first) const;
    void add_window(const Window& window);
    void join_at(const Window& window);
    /// Makes the rooms and the portals from the sets and the links.
    void number();
    void make_portals();

    Rooms rooms_;
    Sets sets_;
    std::vector<bool> is_air_;
    std::vector<Link> links_;
    std::vector<Space::Region> first_regions_; ///< One of each room's.
    std::optional<Point> seen_through_;        ///< Where two rooms were last made one.
    const Report& report_;
};

} // namespace diorama::wow::build
