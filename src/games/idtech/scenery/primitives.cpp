#include "games/idtech/scenery/primitives.hpp"
#include "collision/clip.hpp"

#include <algorithm>

namespace diorama::idtech {
namespace {

using Polygon = std::vector<glm::dvec3>;

/// Well beyond the games' worlds. A face that reaches this far belongs to an open brush.
constexpr double world_reach = 1 << 20;
constexpr double on_plane = 1e-3;
constexpr float patch_error = 0.4F; ///< How far, in units, a triangle may lie from its curve.
constexpr int most_steps = 32;      ///< Across one span of a patch.

std::array<glm::dvec3, 2> texture_axes(glm::dvec3 normal) {
    for (int i = 0; i < 3; ++i) {
        normal[i] = std::abs(normal[i]) < 1e-6 ? 0 : normal[i];
    }
    const double around = std::atan2(normal.y, normal.x);
    const double down = -std::atan2(normal.z, std::hypot(normal.x, normal.y));
    return {{{-std::sin(around), std::cos(around), 0},
             {-std::sin(down) * std::cos(around), -std::sin(down) * std::sin(around),
              -std::cos(down)}}};
}

/// Counter-clockwise from outside; empty when the side does not touch the brush.
Polygon face_of(std::span<const glm::dvec4> planes, std::size_t side) {
    const glm::dvec3 normal{planes[side]};
    const glm::dvec3 middle = normal * -planes[side].w;
    const glm::dvec3 right = texture_axes(normal)[0] * (4 * world_reach);
    const glm::dvec3 up = glm::cross(normal, right);
    Polygon polygon{middle - right - up, middle + right - up, middle + right + up,
                    middle - right + up};
    for (std::size_t other = 0; other < planes.size() && polygon.size() >= 3; ++other) {
        if (other < side && glm::distance(planes[other], planes[side]) < 1e-6) {
            return {};
        }
        if (other != side) {
            const auto depth = [&](glm::dvec3 point) {
                return -glm::dot(planes[other], glm::dvec4{point, 1});
            };
            collision::clip(polygon, depth, on_plane);
        }
    }
    const auto is_near = [](glm::dvec3 point) { return glm::length(point) < world_reach; };
    return polygon.size() >= 3 && std::ranges::all_of(polygon, is_near) ? polygon : Polygon{};
}

/// The rows that give U and V from a point of the world.
std::array<glm::dvec4, 2> uv_rows(const Brush::Side& side, glm::dvec3 normal,
                                  const ImageSize& image_size) {
    if (side.texel_axes) {
        const glm::vec2 size = image_size ? image_size(side.material) : glm::vec2{1};
        return {(*side.texel_axes)[0] / size.x, (*side.texel_axes)[1] / size.y};
    }
    const std::array<glm::dvec3, 2> axes = texture_axes(normal);
    const auto row = [&](glm::dvec3 flat) {
        return glm::dvec4{axes[0] * flat.x + axes[1] * flat.y, flat.z};
    };
    return {row(side.texture[0]), row(side.texture[1])};
}

bool triangulate(const Brush& brush, glm::dvec3 origin, const SurfaceSink& sink,
                 const ImageSize& image_size) {
    std::vector<glm::dvec4> planes;
    std::vector<const Brush::Side*> sides;
    for (const Brush::Side& side : brush.sides) {
        if (const double length = glm::length(glm::dvec3{side.plane}); length > 0) {
            planes.push_back(glm::dvec4{side.plane} / length);
            sides.push_back(&side);
        }
    }
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const glm::dvec3 normal{planes[i]};
        const auto [u, v] = uv_rows(*sides[i], normal, image_size);
        model::Surface face;
        for (const glm::dvec3 point : face_of(planes, i)) {
            const glm::dvec4 in_world{point + origin, 1};
            face.vertices.push_back(
                {point, normal, {glm::dot(u, in_world), glm::dot(v, in_world)}});
        }
        for (std::uint32_t corner = 2; corner < face.vertices.size(); ++corner) {
            face.indices.insert(face.indices.end(), {0, corner - 1, corner});
        }
        if (!face.indices.empty() && !sink(sides[i]->material, std::move(face))) {
            return false;
        }
    }
    return true;
}

/// A place along one direction of a patch: the first control point of its span, and how far in.
struct Station {
    std::size_t first = 0;
    float share = 0;
};

/// Direction 0 runs along the rows.
std::vector<Station> stations_of(const Patch& patch, int direction) {
    const std::array size{patch.width, patch.points.size() / patch.width};
    const std::array stride{std::size_t{1}, patch.width};
    std::vector<Station> stations;
    for (std::size_t first = 0; first + 2 < size[direction]; first += 2) {
        float bulge = 0;
        for (std::size_t line = 0; line < size[1 - direction]; ++line) {
            const auto at = [&](std::size_t i) {
                return patch.points[(first + i) * stride[direction] + line * stride[1 - direction]]
                    .position;
            };
            bulge = std::max(bulge, glm::length(at(0) - 2.0F * at(1) + at(2)) / 4);
        }
        const float wanted = patch.subdivisions
                                 ? static_cast<float>((*patch.subdivisions)[direction])
                                 : std::ceil(std::sqrt(bulge / patch_error));
        const int steps = static_cast<int>(core::clamp_finite<float>(wanted, 1, most_steps));
        for (int step = first == 0 ? 0 : 1; step <= steps; ++step) {
            stations.push_back({first, static_cast<float>(step) / static_cast<float>(steps)});
        }
    }
    return stations;
}

model::Vertex vertex_at(const Patch& patch, Station across, Station down) {
    const auto weights = [](float t) {
        return glm::vec3{(1 - t) * (1 - t), 2 * t * (1 - t), t * t};
    };
    const auto slopes = [](float t) { return glm::vec3{t - 1, 1 - 2 * t, t}; };
    // The normal is taken just inside the span, since an edge may be drawn together to a point.
    const glm::vec2 inside = glm::clamp(glm::vec2{across.share, down.share}, 0.01F, 0.99F);
    const glm::vec3 corner = patch.points[down.first * patch.width + across.first].position;
    model::Vertex vertex;
    std::array<glm::vec3, 2> tangents{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) {
            const auto& [position, uv] =
                patch.points[(down.first + row) * patch.width + across.first + column];
            const float weight = weights(across.share)[column] * weights(down.share)[row];
            vertex.position += position * weight;
            vertex.uv += uv * weight;
            tangents[0] += (position - corner) * slopes(inside.x)[column] * weights(inside.y)[row];
            tangents[1] += (position - corner) * weights(inside.x)[column] * slopes(inside.y)[row];
        }
    }
    vertex.normal = core::unit_or(glm::cross(tangents[0], tangents[1]), glm::vec3{0});
    return vertex;
}

/// A band of rows at a time, so that a sink can stop a huge patch early.
bool triangulate(const Patch& patch, const SurfaceSink& sink) {
    if (patch.width < 3 || patch.points.size() / patch.width < 3) {
        return true;
    }
    const std::vector<Station> columns = stations_of(patch, 0);
    const std::vector<Station> rows = stations_of(patch, 1);
    const auto width = static_cast<std::uint32_t>(columns.size());
    for (std::size_t top = 0; top + 1 < rows.size(); top += most_steps) {
        model::Surface band;
        for (std::size_t row = top; row <= top + most_steps && row < rows.size(); ++row) {
            for (std::uint32_t column = 0; column < width; ++column) {
                const auto at = static_cast<std::uint32_t>(band.vertices.size());
                band.vertices.push_back(vertex_at(patch, columns[column], rows[row]));
                if (row > top && column > 0) {
                    band.indices.insert(band.indices.end(), {at - width - 1, at - width, at,
                                                             at - width - 1, at, at - 1});
                }
            }
        }
        if (!sink(patch.material, std::move(band))) {
            return false;
        }
    }
    return true;
}

} // namespace

void triangulate(const MapEntity& entity, const SurfaceSink& sink, const ImageSize& image_size) {
    const glm::dvec3 origin = origin_of(entity);
    for (const Brush& brush : entity.brushes) {
        if (!triangulate(brush, origin, sink, image_size)) {
            return;
        }
    }
    for (const Patch& patch : entity.patches) {
        if (!triangulate(patch, sink)) {
            return;
        }
    }
}

} // namespace diorama::idtech
