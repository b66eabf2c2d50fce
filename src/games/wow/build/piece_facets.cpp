#include "games/wow/build/piece_facets.hpp"

#include "games/wow/build/group_file.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// The shares of a face's second and third corner in a point of it.
glm::vec2 shares_at(const Face& face, Point point) {
    const auto [a, b, c] = face.triangle();
    if (const glm::vec3 rounded{point}; rounded == a || rounded == b || rounded == c) {
        return {rounded == b ? 1 : 0, rounded == c ? 1 : 0};
    }
    const Point ab = Point{b} - Point{a};
    const Point ac = Point{c} - Point{a};
    const Point ap = point - Point{a};
    const Point across = glm::cross(ab, ac);
    const Point scaled = across / glm::dot(across, across);
    return {glm::dot(glm::cross(ap, ac), scaled), glm::dot(glm::cross(ab, ap), scaled)};
}

Corner corner_at(const Piece& piece, Point point) {
    Corner corner{.position = point};
    if (piece.role == Role::collision) {
        corner.light = unbaked_color(corner.normal);
        return corner;
    }
    const Face& face = *piece.face;
    const glm::vec2 shares = shares_at(face, point);
    const auto blend = [shares](auto a, auto b, auto c) {
        return a * (1 - shares.x - shares.y) + b * shares.x + c * shares.y;
    };
    const auto& [a, b, c] = face.corners;
    const glm::vec3 normal = core::unit_or(blend(a.normal, b.normal, c.normal), a.normal);
    // Adding zero clears the sign of a zero, which would keep equal vertices apart.
    corner.normal = (piece.reversed ? -normal : normal) + 0.0F;
    corner.uvs.fill(blend(a.uv, b.uv, c.uv) + 0.0F);
    corner.light = unbaked_color(corner.normal);
    if (const auto& paint = face.paint) {
        corner.light = wmo::Bgra::of(
            {glm::vec3{blend((*paint)[0].color(), (*paint)[1].color(), (*paint)[2].color())} / 2.0F,
             0});
    }
    return corner;
}

} // namespace

std::uint16_t face_flags(Role role, BatchClass batch_class) {
    using Flag = wmo::WideFace;
    if (role == Role::collision) {
        return Flag::collision;
    }
    return static_cast<std::uint16_t>(
        Flag::render | (role == Role::decoration ? Flag::detail : 0) |
        (batch_class == BatchClass::transition ? Flag::transition : 0));
}

std::optional<wmo::Group> encode(const Group& group) {
    if (group.pieces.size() > UINT16_MAX) {
        return std::nullopt;
    }
    std::vector<Facet> facets;
    for (const Piece& piece : group.pieces) {
        const Polygon& polygon = piece.polygon;
        for (std::size_t i = 2; i < polygon.size(); ++i) {
            facets.push_back(
                {{corner_at(piece, polygon[0]), corner_at(piece, polygon[i - 1]),
                  corner_at(piece, polygon[i])},
                 face_flags(piece.role, piece.batch_class),
                 piece.role == Role::collision ? std::nullopt : std::optional{piece.material},
                 piece.batch_class,
                 piece.face->batch ? *piece.face->batch + 1 : 0});
        }
    }
    wmo::Group file;
    return fill(file, facets, {.light = group.indoor}) ? std::optional{std::move(file)}
                                                       : std::nullopt;
}

} // namespace diorama::wow::build
