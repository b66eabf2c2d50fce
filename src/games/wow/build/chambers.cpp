#include "games/wow/build/chambers.hpp"

#include "games/wow/build/sets.hpp"
#include "games/wow/build/watershed.hpp"

#include <algorithm>
#include <map>
#include <queue>
#include <utility>

namespace diorama::wow::build {
namespace {

constexpr double least_radius_yards = 0.65;
constexpr double least_cubic_yards = 5;

/// Openness is the area by which two spaces meet, over a side of a cube as large as the lesser.
/// Past these they are one: a hall with pillars, or a porch and the outdoors.
constexpr double most_openness = 0.6;
constexpr double most_openness_outdoors = 0.9;
/// The way between two rooms has less than this share of the lesser one's radius.
constexpr double most_door_radius = 0.8;
/// The same for a space of which this many would fit in the other: a fireplace, or a gap behind
/// furniture.
constexpr double most_nook_door_radius = 0.5;
constexpr std::size_t nooks_in_a_room = 40;
/// With more of it under the open sky, it is a yard.
constexpr double most_unroofed = 0.3;
/// With less of its walls facing it, it is a hollow, unless a door leads in.
constexpr double least_facing = 0.25;
/// A space that nothing leads to may as well be the inside of a cupboard. It needs more, unless it
/// is the largest of all.
constexpr double least_sealed_facing = 0.9;
constexpr double least_facing_of_the_largest = 0.6;

/// Where two basins meet.
struct Contact {
    Point faces{0};           ///< How many faces of cells, across each axis.
    std::uint16_t saddle = 0; ///< The clearance where it is widest.

    void add(const Contact& other) {
        faces += other.faces;
        saddle = std::max(saddle, other.saddle);
    }
};

/// Calls `visit` with each two cells that are neighbours along an axis, and in different basins.
void for_each_boundary(const Grid& grid, const Watershed& shed, const auto& visit) {
    for (Cell cell = 0; cell < shed.of_cell.size(); ++cell) {
        const std::uint32_t own = shed.of_cell[cell];
        for (int axis = 0; axis < 3 && own != Watershed::none; ++axis) {
            const Cell next = cell + grid.stride(axis);
            if (shed.of_cell[next] != own && shed.of_cell[next] != Watershed::none) {
                visit(cell, next, axis);
            }
        }
    }
}

/// Joins basins, the most open to each other first, until each is a room's worth.
class Merger {
public:
    Merger(const Field& field, Watershed& shed)
        : field_{field}, shed_{shed}, sets_{shed.basins.size()}, contacts_(shed.basins.size()) {
        for_each_boundary(field.grid(), shed, [&](Cell cell, Cell next, int axis) {
            Contact face{.saddle = std::min(field.clearance(cell), field.clearance(next))};
            face.faces[axis] = 1;
            contacts_[shed.of_cell[cell]][shed.of_cell[next]].add(face);
            contacts_[shed.of_cell[next]][shed.of_cell[cell]].add(face);
        });
        for (std::uint32_t basin = 0; basin < contacts_.size(); ++basin) {
            for (const auto& [other, contact] : contacts_[basin]) {
                offer(basin, other);
            }
        }
    }

    /// Afterwards each cell names the first basin of its chamber, and the others are empty.
    void run() {
        while (!queue_.empty()) {
            const auto [claimed, first, second] = queue_.top();
            queue_.pop();
            if (!contacts_[first].contains(second)) {
                continue;
            }
            if (openness(first, second) < claimed) {
                offer(first, second);
            } else if (belong_together(first, second)) {
                join(first, second);
            }
        }
        for (std::uint32_t& basin : shed_.of_cell) {
            basin =
                basin == Watershed::none ? basin : static_cast<std::uint32_t>(sets_.find(basin));
        }
    }

    /// The largest roofed basin that has gone to the outdoors.
    const Basin& largest_outdoors() const { return largest_outdoors_; }

private:
    void offer(std::uint32_t one, std::uint32_t other) {
        queue_.emplace(openness(one, other), std::min(one, other), std::max(one, other));
    }

    double openness(std::uint32_t one, std::uint32_t other) const {
        const auto volume = [&](std::uint32_t basin) {
            return basin == Watershed::outdoors ? SIZE_MAX : shed_.basins[basin].volume;
        };
        const double side = std::cbrt(std::min(volume(one), volume(other)));
        return glm::length(contacts_[one].at(other).faces) / (side * side);
    }

    static bool is_yard(const Basin& basin) {
        return static_cast<double>(basin.unroofed) >
               most_unroofed * static_cast<double>(basin.volume);
    }

    /// The first has the wider peak, or is the outdoors.
    bool belong_together(std::uint32_t first, std::uint32_t second) const {
        const Basin& wider = shed_.basins[first];
        const Basin& lesser = shed_.basins[second];
        const double saddle = contacts_[first].at(second).saddle;
        if (saddle <= Field::wide_radius * Field::wide_radius) {
            return false;
        }
        if (!is_roomy(field_, lesser.volume, lesser.peak)) {
            return true;
        }
        if (first == Watershed::outdoors) {
            return is_yard(lesser) || openness(first, second) > most_openness_outdoors;
        }
        const bool is_nook = lesser.volume < wider.volume / nooks_in_a_room;
        return !is_roomy(field_, wider.volume, wider.peak) ||
               openness(first, second) > most_openness ||
               std::sqrt(saddle / field_.clearance(lesser.peak)) >
                   (is_nook ? most_nook_door_radius : most_door_radius);
    }

    void join(std::uint32_t first, std::uint32_t second) {
        const Basin gone = std::exchange(shed_.basins[second], {});
        if (first == Watershed::outdoors && !is_yard(gone) &&
            gone.volume > largest_outdoors_.volume) {
            largest_outdoors_ = gone;
        }
        shed_.basins[first].volume += gone.volume;
        shed_.basins[first].unroofed += gone.unroofed;
        sets_.join(first, second);
        for (const auto& [other, contact] : std::exchange(contacts_[second], {})) {
            contacts_[other].erase(second);
            if (other != first) {
                contacts_[first][other].add(contact);
                contacts_[other][first].add(contact);
                offer(first, other);
            }
        }
    }

    const Field& field_;
    Watershed& shed_;
    Sets sets_;
    std::vector<std::map<std::uint32_t, Contact>> contacts_;
    std::priority_queue<std::tuple<double, std::uint32_t, std::uint32_t>> queue_;
    Basin largest_outdoors_;
};

struct Link {
    Passage passage;
    std::array<std::uint32_t, 2> chambers{};
};

/// Takes out of `faces` all that hang together with the first. Each holds the way across it.
Passage take_passage(const Field& field, std::map<Cell, Point>& faces) {
    const Grid& grid = field.grid();
    std::vector<std::pair<Cell, Point>> patch{*faces.begin()};
    faces.erase(faces.begin());
    Point direction{0};
    Point sum{0};
    for (std::size_t i = 0; i < patch.size(); ++i) {
        const auto [cell, way] = patch[i];
        direction += way;
        sum += grid.center_of(cell);
        for (int k = 0; k < 27; ++k) {
            if (const auto next = faces.extract(cell + grid.cell_of(step_to(k)))) {
                patch.emplace_back(next.key(), next.mapped());
            }
        }
    }
    const Point mean = sum / static_cast<double>(patch.size());
    const Cell widest = std::ranges::max(patch, {}, [&](const auto& face) {
                            return std::pair{field.clearance(face.first),
                                             -glm::distance(grid.center_of(face.first), mean)};
                        }).first;
    Passage passage{grid.center_of(widest),
                    glm::length(direction) > 0 ? glm::normalize(direction) : Point{1, 0, 0},
                    std::sqrt(field.clearance(widest)) * grid.step()};
    for (const auto& [cell, way] : patch) {
        passage.size = std::max(passage.size, glm::distance(grid.center_of(cell), passage.middle));
    }
    return passage;
}

std::vector<Link> links_of(const Field& field, const Watershed& shed) {
    std::map<std::array<std::uint32_t, 2>, std::map<Cell, Point>> faces;
    for_each_boundary(field.grid(), shed, [&](Cell cell, Cell next, int axis) {
        if (field.is_wide(cell) && field.is_wide(next)) {
            const auto [first, second] = std::minmax(shed.of_cell[cell], shed.of_cell[next]);
            faces[{first, second}][cell][axis] = shed.of_cell[cell] == first ? 1 : -1;
        }
    });
    std::vector<Link> links;
    for (auto& [chambers, own] : faces) {
        while (!own.empty()) {
            links.push_back({take_passage(field, own), chambers});
        }
    }
    std::ranges::stable_sort(links, std::greater{},
                             [](const Link& one) { return one.passage.radius; });
    return links;
}

/// For each chamber, the share of the walls that it sees that face it.
std::vector<double> facings_of(const Walls& walls, const Field& field, const Watershed& shed) {
    constexpr int rays = 610;
    constexpr int scatter = 377; // It has no factor in common with their number.
    struct Looks {
        std::size_t cells = 0;
        int cast = 0;
        int hits = 0;
        int fronts = 0;
    };
    std::vector<Looks> all_looks(shed.basins.size());
    for (Cell cell = 0; cell < shed.of_cell.size(); ++cell) {
        const std::uint32_t chamber = shed.of_cell[cell];
        if (chamber == Watershed::none || chamber == Watershed::outdoors) {
            continue;
        }
        Looks& looks = all_looks[chamber];
        if (looks.cells++ % (shed.basins[chamber].volume / rays + 1) == 0) {
            const Point way = direction_of(looks.cast++ * scatter % rays, rays);
            if (const auto hit = walls.cast(field.grid().center_of(cell), way)) {
                ++looks.hits;
                looks.fronts += glm::dot(Point{hit->normal}, way) < 0 ? 1 : 0;
            }
        }
    }
    std::vector<double> facings;
    std::ranges::transform(all_looks, std::back_inserter(facings), [](const Looks& looks) {
        return 1.0 * looks.fronts / std::max(looks.hits, 1);
    });
    return facings;
}

/// For each chamber, why it is no room, if it is none.
std::vector<std::optional<Rejection::Cause>> judge(const Walls& walls, const Field& field,
                                                   const Watershed& shed,
                                                   const std::vector<Link>& links) {
    const std::vector<Basin>& basins = shed.basins;
    const std::vector<double> facings = facings_of(walls, field, shed);
    const auto is_faced = [&](std::size_t i) {
        return i == Watershed::outdoors || facings[i] >= least_facing;
    };
    // A house that has only an outside is still a house. The hollow under a hill has wide gaps.
    std::vector<bool> has_door(basins.size());
    std::vector<bool> has_gap(basins.size());
    for (const auto& [passage, ends] : links) {
        const bool is_door =
            std::abs(passage.direction.z) < 0.5 && passage.size < 2.5 * passage.radius;
        for (const std::size_t end : {0, 1}) {
            (is_door ? has_door : has_gap)[ends[end]] = true;
        }
    }
    std::vector<std::optional<Rejection::Cause>> causes(basins.size());
    std::size_t largest = 0;
    for (std::size_t i = 1; i < basins.size(); ++i) {
        if (!is_roomy(field, basins[i].volume, basins[i].peak)) {
            causes[i] = Rejection::Cause::small;
        } else if (!is_faced(i) && (has_gap[i] || !has_door[i])) {
            causes[i] = Rejection::Cause::faces_away;
        } else if (largest == 0 || basins[i].volume > basins[largest].volume) {
            largest = i;
        }
    }

    Sets reach{basins.size()};
    for (const auto& [passage, ends] : links) {
        if (!causes[ends[0]] && !causes[ends[1]]) {
            reach.join(ends[0], ends[1]);
        }
    }
    std::vector<bool> is_lived_in(basins.size());
    for (std::size_t i = 0; i < basins.size(); ++i) {
        if (i == Watershed::outdoors ||
            (!causes[i] &&
             facings[i] >= (i == largest ? least_facing_of_the_largest : least_sealed_facing))) {
            is_lived_in[reach.find(i)] = true;
        }
    }
    for (std::size_t i = 1; i < basins.size(); ++i) {
        if (!causes[i] && !is_lived_in[reach.find(i)]) {
            causes[i] = Rejection::Cause::faces_away;
        }
    }
    return causes;
}

} // namespace

bool is_roomy(const Field& field, std::size_t volume, Cell peak) {
    // In a coarse grid it takes more, since every nook is then as large as a room.
    constexpr double least_cells_in_a_yard = 5;
    const double yard = std::max(field.grid().yard() / field.grid().step(), least_cells_in_a_yard);
    return static_cast<double>(volume) >= least_cubic_yards * yard * yard * yard &&
           std::sqrt(field.clearance(peak)) >= least_radius_yards * yard;
}

Chambers find_chambers(const Walls& walls, Field& field) {
    const Grid& grid = field.grid();
    Watershed shed = watershed_of(field);
    Merger merger{field, shed};
    merger.run();
    const std::vector<Link> links = links_of(field, shed);
    const auto causes = judge(walls, field, shed, links);

    Chambers chambers;
    std::size_t largest = 0;
    const auto reject = [&](const Basin& basin, Rejection::Cause cause) {
        if (basin.volume > largest) {
            largest = basin.volume;
            chambers.largest_rejected = {cause, grid.center_of(basin.peak)};
        }
    };
    if (const Basin& open = merger.largest_outdoors(); open.volume > 0) {
        reject(open, is_roomy(field, open.volume, open.peak) ? Rejection::Cause::open
                                                             : Rejection::Cause::small);
    }
    for (std::size_t i = 1; i < causes.size(); ++i) {
        if (const std::optional<Rejection::Cause> cause = causes[i]) {
            reject(shed.basins[i], *cause);
        } else {
            chambers.middles.push_back(grid.center_of(shed.basins[i].peak));
        }
    }
    for (const auto& [passage, ends] : links) {
        if (!causes[ends[0]] && !causes[ends[1]]) {
            chambers.passages.push_back(passage);
        }
    }
    for (Cell cell = 0; cell < shed.of_cell.size(); ++cell) {
        if (shed.of_cell[cell] != Watershed::none && causes[shed.of_cell[cell]]) {
            field.fill(cell);
        }
    }
    return chambers;
}

} // namespace diorama::wow::build
