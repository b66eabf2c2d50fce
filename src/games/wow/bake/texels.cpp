#include "games/wow/bake/texels.hpp"

#include "frame/texel.hpp"

namespace diorama::wow::bake {
namespace {

// These are in texels.
constexpr float filter_reach = 1.5F;
constexpr float inset = 0.1F;
constexpr float lift = 0.01F;
constexpr float escape_reach = 0.8F;
/// Off the grid, on whose lines walls like to stand.
constexpr glm::vec2 off_centre{0.013F, 0.021F};

constexpr float most_albedo = 0.9F; ///< Light must settle even in a white room.

/// A triangle of a chart, counter-clockwise.
class Outline {
public:
    explicit Outline(const std::array<glm::vec2, 3>& corners) : corners_{corners} {
        for (int i = 0; i < 3; ++i) {
            const glm::vec2 edge = corners[(i + 1) % 3] - corners[i];
            lengths_[i] = std::max(glm::length(edge), 1e-9F);
            inward_[i] = glm::vec2{-edge.y, edge.x} / lengths_[i];
        }
    }

    /// How far inside the nearest edge's line a point is.
    float depth(glm::vec2 point) const {
        return std::min({depth(point, 0), depth(point, 1), depth(point, 2)});
    }

    glm::vec2 nearest(glm::vec2 point) const {
        if (depth(point) > 0) {
            return point;
        }
        glm::vec2 best = corners_[0];
        for (int i = 0; i < 3; ++i) {
            const glm::vec2 along{inward_[i].y, -inward_[i].x};
            const glm::vec2 on_edge =
                corners_[i] +
                along * std::clamp(glm::dot(point - corners_[i], along), 0.0F, lengths_[i]);
            best = glm::distance(on_edge, point) < glm::distance(best, point) ? on_edge : best;
        }
        return best;
    }

    /// Moves a point of the triangle off its edges, where other walls may start.
    glm::vec2 drawn_in(glm::vec2 point) const {
        glm::vec2 moved = point;
        for (int i = 0; i < 3; ++i) {
            moved += inward_[i] * std::max(inset - depth(moved, i), 0.0F);
        }
        if (depth(moved) > inset / 4) {
            return moved;
        }
        const glm::vec2 way = blend(corners_, glm::vec3{1.0F / 3}) - point;
        return point + way * std::min(0.5F, 3 * inset / std::max(glm::length(way), 1e-9F));
    }

private:
    float depth(glm::vec2 point, int edge) const {
        return glm::dot(point - corners_[edge], inward_[edge]);
    }

    std::array<glm::vec2, 3> corners_;
    std::array<glm::vec2, 3> inward_{};
    std::array<float, 3> lengths_{};
};

struct Claim {
    float cost = endless;
    std::uint32_t face = nothing;
    glm::vec2 at{0};
};

std::vector<Claim> claim_texels(const Chart& chart, const Atlas& atlas) {
    std::vector<Claim> claims(std::size_t{chart.width} * chart.height);
    for (const std::uint32_t face : chart.faces) {
        const Outline outline{atlas.place(face).corners};
        for_texels_around(atlas.place(face), 1.1F, [&](std::size_t texel, glm::vec2 centre) {
            const float outside = -outline.depth(centre);
            if (outside > std::min(filter_reach, claims[texel].cost)) {
                return;
            }
            const glm::vec2 wanted = centre + off_centre;
            const glm::vec2 nearest = outline.nearest(wanted);
            const glm::vec2 at = outline.drawn_in(nearest);
            // A sliver has no room away from its edges, so it gives way to a broader face.
            const float cost =
                glm::distance(at, wanted) + (outline.depth(at) < inset / 4 ? 0.5F : 0);
            if (glm::distance(nearest, wanted) <= filter_reach && cost < claims[texel].cost) {
                claims[texel] = {cost, face, at};
            }
        });
    }
    return claims;
}

Texel texel_at(const Job& job, const Face& face, glm::vec3 barycentrics, float side) {
    const Material& material = job.scene.material_of(face);
    const glm::vec4 color =
        core::to_glm(material.color) *
        frame::texel_at(material.base, blend(face.uvs, barycentrics),
                        level_for(material.base, face, 4 * squared(job.texel_size)));
    const glm::vec3 point = blend(face.corners, barycentrics);
    const glm::vec3 facing = face.normal * side;
    return {point + facing * std::max(lift * job.texel_size, rounding_margin(point)),
            glm::normalize(blend(face.normals, barycentrics)) * side, facing,
            glm::min(to_linear(color), most_albedo), face.group};
}

void fill_chart(const Job& job, const Atlas& atlas, const Chart& chart,
                std::vector<Texel>& texels) {
    const std::vector<Claim> claims = claim_texels(chart, atlas);
    for (std::size_t i = 0; i < claims.size(); ++i) {
        const auto& [cost, face, at] = claims[i];
        if (face == nothing) {
            continue;
        }
        glm::vec3 barycentrics = glm::max(shares_at(atlas.place(face).corners, at), 0.0F);
        barycentrics /= barycentrics.x + barycentrics.y + barycentrics.z;
        barycentrics = core::is_finite(barycentrics) ? barycentrics : glm::vec3{1.0F / 3};
        for (std::size_t side = 0; side < chart.sides; ++side) {
            texels[chart.first + side * claims.size() + i] =
                texel_at(job, job.scene.faces[face], barycentrics, side == 0 ? 1.0F : -1.0F);
        }
    }
}

/// Sets the texel's view and spread. Answers with the way out, if it is just behind a wall.
std::optional<glm::vec3> look_around(const Job& job, Texel& texel, Rays& rays) {
    constexpr float half = std::numbers::sqrt2_v<float> / 2;
    constexpr std::array<glm::vec2, 8> ways{{{1, 0},
                                             {half, half},
                                             {0, 1},
                                             {-half, half},
                                             {-1, 0},
                                             {-half, -half},
                                             {0, -1},
                                             {half, -half}}};
    constexpr float between_rays = 0.9F; // A wall may be this much nearer between two of them.
    const float reach = Texel::view_in_texels * job.texel_size;
    const glm::mat3 basis = basis_around(texel.facing);
    std::array<float, 8> free{};
    float nearest = reach;
    float nearest_exit = escape_reach * job.texel_size;
    std::optional<glm::vec3> exit;
    for (std::size_t i = 0; i < ways.size(); ++i) {
        const glm::vec3 way = basis * glm::vec3{ways[i], 0};
        const Hit hit = rays.cast(texel.position, way, reach);
        free[i] = reach;
        if (!hit) {
            continue;
        }
        nearest = std::min(nearest, hit.distance);
        const glm::vec3 normal = job.scene.faces[hit.face].normal;
        const bool is_own_slope = glm::dot(normal, texel.facing) * (hit.back ? -1 : 1) > 0.8F;
        free[i] = is_own_slope ? reach : hit.distance * between_rays;
        if (hit.unseen && hit.distance < nearest_exit) {
            nearest_exit = hit.distance;
            exit = texel.position + way * hit.distance + normal * (inset / 2 * job.texel_size);
        }
    }
    for (std::size_t i = 0; i < ways.size(); ++i) {
        texel.view[i] = to_byte(std::min(free[i], free[(i + 1) % ways.size()]) / reach);
    }
    texel.spread = std::min(0.6F * job.texel_size, 0.7F * nearest);
    return exit;
}

} // namespace

std::vector<Texel> place_texels(Job& job, const Atlas& atlas) {
    std::vector<Texel> texels(atlas.texel_count());
    job.workers.for_each(atlas.charts().size(), 1,
                         [&](std::size_t i) { fill_chart(job, atlas, atlas.charts()[i], texels); });
    job.for_each(texels.size(), 0.08F, [&](std::size_t i, Rays& rays) {
        Texel& texel = texels[i];
        const std::optional<glm::vec3> exit =
            texel.used() ? look_around(job, texel, rays) : std::nullopt;
        if (exit) {
            // It stays above its own surface.
            const float sunk = std::min(glm::dot(*exit - texel.position, texel.facing), 0.0F);
            texel.position = *exit - texel.facing * sunk;
            look_around(job, texel, rays);
        }
    });
    return texels;
}

} // namespace diorama::wow::bake
