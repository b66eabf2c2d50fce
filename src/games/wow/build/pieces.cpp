#include "games/wow/build/pieces.hpp"

#include <algorithm>
#include <map>

namespace diorama::wow::build {
namespace {

/// The `region` of these is a room.
using Patches = std::vector<Space::Patch>;

/// A polygon with one room beside it.
struct Part {
    Polygon polygon;
    std::size_t room = Rooms::solid;
    Patches patches; ///< Where that room is, and no wall.
};

/// How mixed the rooms on the two sides of a plane are (Gini impurity, by area).
double impurity(const Patches& patches, const Plane& plane, double tolerance) {
    std::map<std::size_t, std::array<double, 2>> areas;
    for (const Space::Patch& patch : patches) {
        const Side side = side_of(patch.polygon, plane, tolerance);
        const double area = area_of(patch.polygon);
        const double behind = side == Side::both
                                  ? area_of(split(patch.polygon, plane, tolerance).back)
                              : side == Side::back ? area
                                                   : 0;
        areas[patch.region][0] += area - behind;
        areas[patch.region][1] += behind;
    }
    double sum = 0;
    for (const std::size_t side : {0, 1}) {
        double all = 0;
        double squares = 0;
        for (const auto& [room, area] : areas) {
            all += area[side];
            squares += area[side] * area[side];
        }
        sum += all > 0 ? all - squares / all : collision::endless;
    }
    return sum;
}

class Cutter {
public:
    Cutter(const Walls& walls, const Rooms& rooms) : walls_{walls}, rooms_{rooms} {}

    /// With as few cuts as it can find.
    std::vector<Part> parts_of(const Polygon& polygon, Point normal) const {
        std::vector<Plane> cuts;
        Patches patches = rooms_.space.beside(polygon, normal, &cuts);
        for (Space::Patch& patch : patches) {
            patch.region = rooms_.of_region[patch.region];
        }
        // A wall's edge grazes what is beyond its neighbour, and that does not count.
        const double thin = std::min(walls_.crack(), width_of(polygon) / 8);
        std::vector<Part> parts;
        divide(polygon, std::move(patches), cuts, thin, parts);
        return parts;
    }

    /// Whether the mesh has a face of its own there, looking that way.
    bool is_faced(const Part& part, Point normal) const {
        return std::ranges::all_of(samples_in(part),
                                   [&](Point point) { return walls_.has_face(point, normal); });
    }

    /// Whether a side that is outdoors can be seen: it is not underground, or in a hollow wall.
    bool is_exposed(const Part& part, Point normal) const {
        constexpr int rays = 48;
        for (const Point& point : samples_in(part)) {
            const double lowest = point.z > walls_.box().low.z + walls_.diagonal() / 20 ? -0.3 : 0;
            for (int i = 0; i < rays; ++i) {
                const Point way = direction_of(i, rays);
                if (glm::dot(way, normal) <= 0) {
                    continue;
                }
                const auto hit = walls_.cast(point + normal * walls_.crack(), way);
                if (hit ? glm::dot(Point{hit->normal}, way) < 0 : way.z > lowest) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    static std::vector<Point> samples_in(const Part& part) {
        constexpr std::size_t most_patches = 16;
        std::vector<Point> points;
        for (std::size_t i = 0; i < part.patches.size();
             i += 1 + part.patches.size() / most_patches) {
            std::ranges::copy(samples_of(part.patches[i].polygon), std::back_inserter(points));
        }
        return points;
    }

    /// Drops what is solid, and each room that has only slivers.
    static void keep_rooms(Patches& patches, double thin) {
        std::set<std::size_t> rooms;
        for (const Space::Patch& patch : patches) {
            if (patch.region != Rooms::solid && width_of(patch.polygon) > thin) {
                rooms.insert(patch.region);
            }
        }
        const auto area = [](const Space::Patch& patch) {
            return patch.region == Rooms::solid ? 0 : area_of(patch.polygon);
        };
        const auto largest = std::ranges::max_element(patches, {}, area);
        if (rooms.empty() && largest != patches.end() && area(*largest) > 0 &&
            std::ranges::count(patches, Rooms::solid, &Space::Patch::region) == 0) {
            rooms.insert(largest->region);
        }
        std::erase_if(patches,
                      [&](const Space::Patch& patch) { return !rooms.contains(patch.region); });
    }

    void divide(Polygon polygon, Patches patches, std::vector<Plane> cuts, double thin,
                std::vector<Part>& parts) const {
        keep_rooms(patches, thin);
        const double tolerance = walls_.flatness();
        const bool mixed = std::ranges::any_of(
            patches, [&](const Space::Patch& one) { return one.region != patches[0].region; });
        std::optional<Plane> best;
        if (mixed) {
            std::erase_if(cuts, [&](const Plane& cut) {
                return side_of(polygon, cut, tolerance) != Side::both;
            });
            double least = collision::endless;
            for (const Plane& cut : cuts) {
                if (const double cost = impurity(patches, cut, tolerance); cost < 0.999 * least) {
                    least = cost;
                    best = cut;
                }
            }
        }
        if (!best) {
            const auto largest = std::ranges::max_element(
                patches, {}, [](const Space::Patch& one) { return area_of(one.polygon); });
            const std::size_t room = patches.empty() ? Rooms::solid : largest->region;
            parts.push_back({std::move(polygon), room, std::move(patches)});
            return;
        }
        Patches fronts;
        Patches backs;
        for (Space::Patch& patch : patches) {
            Halves halves = split(std::move(patch.polygon), *best, tolerance);
            if (!halves.front.empty()) {
                fronts.push_back({std::move(halves.front), patch.region});
            }
            if (!halves.back.empty()) {
                backs.push_back({std::move(halves.back), patch.region});
            }
        }
        Halves halves = split(std::move(polygon), *best, tolerance);
        divide(std::move(halves.front), std::move(fronts), cuts, thin, parts);
        divide(std::move(halves.back), std::move(backs), std::move(cuts), thin, parts);
    }

    const Walls& walls_;
    const Rooms& rooms_;
};

std::vector<Piece> cut(const Face& face, const Cutter& cutter) {
    const Polygon whole = polygon_of(face.triangle());
    const Point normal = plane_of(whole).normal;
    std::vector<Piece> pieces;
    for (Part& part : cutter.parts_of(whole, normal)) {
        Piece front{.face = &face,
                    .polygon = std::move(part.polygon),
                    .room = part.room,
                    .role = face.role,
                    .two_sided = face.two_sided};
        const bool hidden = front.room == Rooms::solid;
        const std::size_t before = pieces.size();
        std::vector<Part> backs = cutter.parts_of(front.polygon, -normal);
        const auto needs_face = [&](const Part& back) {
            return face.opaque && back.room != Rooms::solid && back.room != front.room &&
                   !cutter.is_faced(back, -normal) &&
                   (back.room != Rooms::outdoors || cutter.is_exposed(back, -normal));
        };
        // A face that is turned round must stay whole.
        const bool turned = hidden && std::ranges::any_of(backs, needs_face);
        for (Part& back : backs) {
            if (back.room != Rooms::solid && back.room != front.room &&
                (front.behind == Rooms::solid || back.room != Rooms::outdoors)) {
                front.behind = back.room;
            }
            if (turned || (!hidden && needs_face(back))) {
                std::ranges::reverse(back.polygon);
                pieces.push_back({.face = &face,
                                  .polygon = std::move(back.polygon),
                                  .room = back.room,
                                  .behind = front.room,
                                  .role = face.role,
                                  .reversed = true,
                                  .is_copy = !hidden,
                                  .two_sided = hidden && face.two_sided});
            }
        }
        if (!turned) {
            front.two_sided = front.two_sided && pieces.size() == before;
            front.room = hidden ? front.behind : front.room;
            pieces.push_back(std::move(front));
        }
    }
    return pieces;
}

/// A mesh that is all inside, with nothing to be seen through its exits, stays open to view from
/// without, as it was modelled.
bool needs_shell(const std::vector<Piece>& pieces, const Rooms& rooms) {
    const bool has_exit = std::ranges::count(rooms.portals, Rooms::outdoors, &Portal::front) > 0;
    return (has_exit && rooms.middles.size() > 2) ||
           std::ranges::any_of(pieces, [](const Piece& one) {
               return one.room == Rooms::outdoors && (!one.is_copy || one.face->two_sided);
           });
}

/// What no room sees goes to the smallest room whose box holds it.
void place_hidden(std::vector<Piece>& pieces, std::size_t room_count) {
    std::vector<core::Bounds> boxes(room_count);
    for (const Piece& piece : pieces) {
        for (std::size_t i = 0; piece.room != Rooms::solid && i < piece.polygon.size(); ++i) {
            boxes[piece.room].add(piece.polygon[i]);
        }
    }
    for (Piece& piece : pieces) {
        if (piece.room != Rooms::solid) {
            continue;
        }
        const glm::vec3 middle = middle_of(piece.polygon);
        const auto nearest = std::ranges::min_element(boxes, {}, [&](const core::Bounds& box) {
            return box.empty()
                       ? std::pair{collision::endless, 0.0F}
                       : std::pair{glm::distance(middle, glm::clamp(middle, box.low, box.high)),
                                   glm::length(box.size())};
        });
        piece.room = nearest - boxes.begin();
    }
}

} // namespace

std::vector<Piece> pieces_of(const std::vector<Face>& faces, const Walls& walls, const Rooms& rooms,
                             const core::Workers& workers) {
    const Cutter cutter{walls, rooms};
    std::vector<std::vector<Piece>> by_face(faces.size());
    workers.for_each(faces.size(), 64, [&](std::size_t i) { by_face[i] = cut(faces[i], cutter); });
    std::vector<Piece> pieces;
    for (std::vector<Piece>& some : by_face) {
        std::ranges::move(some, std::back_inserter(pieces));
    }
    if (!needs_shell(pieces, rooms)) {
        std::erase_if(pieces, [](const Piece& one) { return one.room == Rooms::outdoors; });
    }
    place_hidden(pieces, rooms.middles.size());
    return pieces;
}

} // namespace diorama::wow::build
