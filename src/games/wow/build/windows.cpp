#include "games/wow/build/windows.hpp"

#include "games/wow/build/sight_lines.hpp"

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

/// Rays beside one that has passed, within two cracks of it. A crack lets under a third through.
constexpr int probes = 32;
constexpr std::size_t least_passing = probes / 3 + 1;
/// Fewer rays than this may have passed by chance, where cracks meet.
constexpr std::size_t least_glimpses = 3;

/// A window as one ray and its probes show it.
using Glimpse = Window;

/// Along a ray: the last wide cell of its own room, and the first of another.
struct Crossing {
    std::size_t to = 0;
    double leaves = 0;
    double arrives = 0;
    double narrowest = 0;
};

std::optional<Crossing> crossing_of(const Rooms& rooms, std::size_t room, Point from, Point way) {
    const Space& space = rooms.space;
    const Grid& grid = space.walls().grid();
    const std::optional<collision::Hit> hit = space.cast(from, way, collision::endless);
    const double reach = hit ? hit->distance : glm::length(Point{grid.size()}) * grid.step();
    if (hit && rooms.of(space.march(from + way * reach, -way, reach).region) == room) {
        return std::nullopt;
    }
    Crossing crossing;
    double least = collision::endless;
    for (int i = 0; i * grid.step() < reach; ++i) {
        const double along = i * grid.step();
        const Point point = from + way * along;
        const std::size_t here = rooms.of(space.region_at(point));
        const std::optional<Cell> cell = grid.cell_at(point);
        if (here == room) {
            crossing.leaves = along;
            least = collision::endless;
        } else if (here != Rooms::solid) {
            return Crossing{here, crossing.leaves, along,
                            std::max(crossing.narrowest, crossing.leaves)};
        } else if (!cell) {
            break;
        } else if (space.field().clearance(*cell) < least) {
            least = space.field().clearance(*cell);
            crossing.narrowest = along;
        }
    }
    return std::nullopt;
}

std::optional<Glimpse> glimpse_of(const Rooms& rooms, std::size_t room, Point from, Point way) {
    const std::optional<Crossing> crossing = crossing_of(rooms, room, from, way);
    if (!crossing) {
        return std::nullopt;
    }
    Glimpse glimpse{room, crossing->to, way, {{from + way * crossing->narrowest, way}}};
    const auto [u, v] = Plane{way}.axes();
    double squarest = 0.5;
    for (int i = 0; i < probes; ++i) {
        const Point spiral = direction_of(i, probes);
        const Point aside = glm::normalize(u * spiral.x + v * spiral.y) * 2.0 *
                            rooms.space.walls().crack() * std::sqrt((i + 0.5) / probes);
        const std::optional<collision::Hit> hit = rooms.space.cast(
            from + aside + way * crossing->leaves, way, crossing->arrives - crossing->leaves);
        if (!hit) {
            glimpse.rays.push_back({from + aside + way * crossing->narrowest, way});
            continue;
        }
        const Point normal = glm::normalize(Point{hit->normal});
        if (const double cosine = glm::dot(normal, way); std::abs(cosine) > squarest) {
            squarest = std::abs(cosine);
            glimpse.normal = cosine < 0 ? -normal : normal;
        }
    }
    return glimpse.rays.size() > least_passing ? std::optional{std::move(glimpse)} : std::nullopt;
}

/// Joins the glimpses that lie side by side in one wall.
std::vector<Window> windows_of(std::vector<Glimpse> glimpses, double spacing) {
    using Box = std::array<long long, 3>;
    const auto box_of = [&](const Glimpse& glimpse, glm::ivec3 step) {
        const Point at = Point{glimpse.rays[0].origin} / spacing + Point{step};
        return Box{std::llround(at.x), std::llround(at.y), std::llround(at.z)};
    };
    std::map<Box, std::vector<std::size_t>> waiting;
    for (std::size_t i = 0; i < glimpses.size(); ++i) {
        waiting[box_of(glimpses[i], {0, 0, 0})].push_back(i);
    }
    std::vector<Window> windows;
    for (auto& [box, own] : waiting) {
        while (!own.empty()) {
            std::vector<std::size_t> members{own.back()};
            own.pop_back();
            Window window{glimpses[members[0]].from, glimpses[members[0]].to};
            for (std::size_t i = 0; i < members.size(); ++i) {
                const Glimpse& member = glimpses[members[i]];
                window.normal += member.normal;
                window.rays.insert(window.rays.end(), member.rays.begin(), member.rays.end());
                const auto joins = [&](std::size_t other) {
                    const Glimpse& next = glimpses[other];
                    const bool is_alike =
                        next.from == window.from && next.to == window.to &&
                        glm::dot(next.normal, glm::normalize(window.normal)) > 0.5;
                    members.insert(members.end(), is_alike ? 1 : 0, other);
                    return is_alike;
                };
                for (int k = 0; k < 27; ++k) {
                    const auto near = waiting.find(box_of(member, step_to(k)));
                    if (near != waiting.end()) {
                        std::erase_if(near->second, joins);
                    }
                }
            }
            if (members.size() >= least_glimpses) {
                window.normal = glm::normalize(window.normal);
                windows.push_back(std::move(window));
            }
        }
    }
    return windows;
}

} // namespace

std::vector<Window> find_windows(const Rooms& rooms, std::size_t round,
                                 const core::Workers& workers) {
    std::vector<Glimpse> glimpses =
        SightLines{rooms, {.seed = round}}.gather<Glimpse>(workers, [&](const SightLine& line) {
            return glimpse_of(rooms, line.room, line.from, line.way);
        });
    // Both rooms see the window between them, and find the same one.
    for (Glimpse& glimpse : glimpses) {
        if (glimpse.from < glimpse.to) {
            std::swap(glimpse.from, glimpse.to);
            glimpse.normal = -glimpse.normal;
        }
    }
    std::vector<Window> windows = windows_of(std::move(glimpses), 4 * rooms.space.walls().crack());
    std::ranges::stable_sort(windows, std::greater{},
                             [](const Window& one) { return one.rays.size(); });
    return windows;
}

} // namespace diorama::wow::build
