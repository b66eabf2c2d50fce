#include "games/wow/build/pieces.hpp"

#include "games/wow/build/cutter.hpp"
#include "games/wow/build/strays.hpp"

#include <algorithm>
#include <utility>

namespace diorama::wow::build {
namespace {

/// A room that has less of a face's back before it only peers round an edge.
constexpr double least_share_of_a_back = 0.15;
/// By how much the triangles may grow, once there are more than a few.
constexpr double most_growth = 0.22; // Footings and halving add a little more.
constexpr double always_allowed_triangles = 3000;

/// A few of its samples.
Polygon some_of(const Part& part) {
    constexpr std::size_t most = 8;
    Polygon points;
    for (std::size_t i = 0; i < part.samples.size(); i += 1 + part.samples.size() / most) {
        points.push_back(part.samples[i]);
    }
    return points;
}

/// Whether a side that is outdoors can be seen: it is not underground, or in a hollow wall.
bool is_exposed(const Walls& walls, Point point, Point normal) {
    constexpr int rays = 48;
    for (int i = 0; i < rays; ++i) {
        const Point way = direction_of(i, rays);
        if (glm::dot(way, normal) > 0 && way.z > -0.3 &&
            !walls.cast(point + normal * walls.skin(), way)) {
            return true;
        }
    }
    return false;
}

/// Whether a room would look through the mesh here, since that has no face that way.
bool lacks_face(const Walls& walls, const Part& part, Point normal, bool needs_exposure) {
    if (part.room == Rooms::solid || part.share < least_share_of_a_back) {
        return false;
    }
    return std::ranges::any_of(some_of(part), [&](Point point) {
        return (!needs_exposure || is_exposed(walls, point, normal)) &&
               !walls.has_face(point, normal);
    });
}

/// For a polygon that has no open space ahead.
std::size_t room_seeing(const Rooms& rooms, const Polygon& polygon, Point normal) {
    const bool is_small = width_of(polygon) < rooms.space.walls().skin();
    for (const Point& point : is_small ? Polygon{middle_of(polygon)} : samples_of(polygon)) {
        if (const std::size_t room = rooms.seeing(point, normal); room != Rooms::solid) {
            return room;
        }
    }
    return Rooms::solid;
}

void add_pieces(const Face& face, Part part, Point normal, const Rooms& rooms,
                std::vector<Piece>& pieces) {
    Piece front{.face = &face,
                .polygon = std::move(part.polygon),
                .room = part.room,
                .role = face.role,
                .two_sided = face.two_sided,
                .is_guessed = part.room == Rooms::solid};
    std::vector<Part> backs = parts_of(rooms, front.polygon, -normal);
    // A front that shows only through a crack is hidden, when its back is in plain sight.
    const bool is_bare =
        std::ranges::any_of(backs, [](const Part& back) { return back.share > 0.5; });
    if (front.room == Rooms::solid && !(is_bare && face.opaque)) {
        front.room = room_seeing(rooms, front.polygon, normal);
    }
    const bool hidden = front.room == Rooms::solid;
    const auto needs_face = [&](const Part& back) {
        return face.opaque && back.room != front.room &&
               lacks_face(rooms.space.walls(), back, -normal,
                          !hidden && back.room == Rooms::outdoors);
    };
    // A face that is turned round must stay whole.
    const bool turned = hidden && !face.two_sided && std::ranges::any_of(backs, needs_face);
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
                              .is_copy = !hidden});
            front.two_sided = front.two_sided && back.room == Rooms::outdoors;
        }
    }
    if (!turned) {
        front.room = hidden ? front.behind : front.room;
        pieces.push_back(std::move(front));
    }
}

bool is_shell(const Piece& piece) {
    return piece.is_copy && piece.room == Rooms::outdoors;
}

double triangles_in(std::span<const Piece> pieces) {
    double triangles = 0;
    for (const Piece& piece : pieces) {
        triangles += static_cast<double>(piece.polygon.size() - 2);
    }
    return triangles;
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

/// Calls `visit` with the pieces of each face.
void for_each_face(std::vector<Piece>& pieces, const auto& visit) {
    for (auto first = pieces.begin(); first != pieces.end();) {
        const auto end = std::find_if(first, pieces.end(),
                                      [&](const Piece& one) { return one.face != first->face; });
        visit(std::span{std::exchange(first, end), end});
    }
}

/// A copy takes the place of a face's second side, or else that side is seen from the outdoors.
void settle_shell(std::vector<Piece>& pieces, bool keeps, bool is_needed) {
    for_each_face(pieces, [&](std::span<Piece> own) {
        if (std::ranges::any_of(own, is_shell)) {
            for (Piece& piece : own) {
                piece.two_sided = piece.two_sided && !keeps;
                piece.shows_outdoors = piece.two_sided && is_needed;
            }
        }
    });
    if (!keeps) {
        std::erase_if(pieces, is_shell);
    }
}

/// Takes back the cuts of the smallest faces. Floors stay cut, since they say where a camera is.
void mend_cuts(std::vector<Piece>& pieces, double excess) {
    std::vector<std::pair<double, std::span<Piece>>> cut;
    for_each_face(pieces, [&](std::span<Piece> own) {
        if (own.size() < 2 || std::ranges::any_of(own, &Piece::reversed)) {
            return;
        }
        if (const Point area = area_vector(polygon_of(own[0].face->triangle()));
            area.z <= 0.01 * glm::length(area)) {
            cut.emplace_back(glm::length(area), own);
        }
    });
    std::ranges::stable_sort(cut, {}, [](const auto& one) { return one.first; });
    for (auto next = cut.begin(); next != cut.end() && excess > 0; ++next) {
        const std::span<Piece> own = next->second;
        excess -= triangles_in(own) - 1;
        for (Piece& piece : own) {
            piece.polygon.clear();
        }
        own[0].polygon = polygon_of(own[0].face->triangle());
        own[0].is_shared = true;
    }
    std::erase_if(pieces, [](const Piece& piece) { return piece.polygon.empty(); });
}

} // namespace

std::vector<Piece> pieces_of(const std::vector<Face>& faces, const Rooms& rooms,
                             const core::Workers& workers) {
    constexpr std::size_t batch = 256;
    std::vector<std::vector<Piece>> batches((faces.size() + batch - 1) / batch);
    workers.for_each(batches.size(), 1, [&](std::size_t index) {
        for (std::size_t i = index * batch; i < std::min(faces.size(), (index + 1) * batch); ++i) {
            Polygon whole = polygon_of(faces[i].triangle());
            const Point normal = plane_of(whole).normal;
            for (Part& part : parts_of(rooms, std::move(whole), normal)) {
                add_pieces(faces[i], std::move(part), normal, rooms, batches[index]);
            }
        }
        for (Piece& piece : batches[index]) {
            if (piece.room == Rooms::solid) {
                piece.room = rooms.nearest_to(middle_of(piece.polygon));
            }
        }
    });
    std::vector<Piece> pieces;
    for (std::vector<Piece>& some : batches) {
        std::ranges::move(some, std::back_inserter(pieces));
        some = std::vector<Piece>{};
    }
    double allowed =
        std::max((1 + most_growth) * static_cast<double>(faces.size()), always_allowed_triangles);
    // A sheet between two rooms cannot do without its back.
    for (const Piece& piece : pieces) {
        allowed += piece.is_copy && !is_shell(piece) ? triangles_in({&piece, 1}) : 0;
    }
    const bool is_needed = needs_shell(pieces, rooms);
    settle_shell(pieces, is_needed && triangles_in(pieces) <= allowed, is_needed);
    mend_strays(pieces, faces, rooms, workers);
    if (const double excess = triangles_in(pieces) - allowed; excess > 0) {
        mend_cuts(pieces, excess);
    }
    return pieces;
}

} // namespace diorama::wow::build
