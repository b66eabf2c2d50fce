// Sources are tried from the strongest down, and each gets rays by how much it could add to the
// light that is known to arrive (Ward, "Adaptive Shadow Testing for Ray Tracing", 1991).
#include "games/wow/bake/lighting.hpp"

namespace diorama::wow::bake {
namespace {

constexpr float sun_radius = 0.015F; ///< In radians.
constexpr float barely_visible = 0.01F;
/// A source of less importance is tried only now and then, and counts for more when it is.
constexpr float least_importance = 0.02F;

/// The part of a path's light that aimed rays count. `size` is the panel's form factor, if all of
/// it were like the path's end.
float aimed_part(float size) {
    return 1 / (1 + squared(4 * size));
}

float form_factor(float area, float cosines, float distance) {
    return area * cosines / (core::pi * std::max(squared(distance), 1e-12F));
}

/// Points in the unit disc, of which the first 4, 8, 16 and so on each cover it evenly.
const std::array<glm::vec2, 64> disc_points = [] {
    std::array<glm::vec2, 64> points{};
    for (std::size_t i = 0; i < points.size(); ++i) {
        // The first are on the rim, where a shadow's edge is met first.
        float area = 1;
        for (std::size_t bit = 0; bit < 6; ++bit) {
            area -= static_cast<float>(i >> bit & 1U) / static_cast<float>(2U << bit);
        }
        points[i] = on_circle(static_cast<float>(i) * golden_turn) * std::sqrt(area - 1.0F / 128);
    }
    return points;
}();

glm::vec2 turned(glm::vec2 point, glm::vec2 turn) {
    return {point.x * turn.x - point.y * turn.y, point.x * turn.y + point.y * turn.x};
}

/// How far along a ray it enters a triangle from the side of `normal`, if it does.
std::optional<float> crossing(const collision::Triangle& corners, glm::vec3 normal,
                              glm::vec3 origin, glm::vec3 direction) {
    const float height = glm::dot(origin - corners[0], normal);
    const float descent = -glm::dot(direction, normal);
    if (height <= 0 || descent <= 0) {
        return std::nullopt;
    }
    int turns = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const glm::vec3 across = glm::cross(corners[i] - origin, corners[(i + 1) % 3] - origin);
        turns += glm::dot(across, direction) > 0 ? 1 : 0;
    }
    return turns % 3 == 0 ? std::optional{height / descent} : std::nullopt;
}

} // namespace

/// The part of its light that arrives when nothing is in the way.
float Lighting::share_of(const Lamp& lamp, const Texel& texel) {
    const LightSource& source = lamp.source;
    if (!source.is_lamp()) {
        return -glm::dot(texel.normal, source.direction);
    }
    const glm::vec3 offset = source.position - texel.position;
    const float distance_squared = std::max(glm::dot(offset, offset), 1e-8F);
    const glm::vec3 towards = offset / std::sqrt(distance_squared);
    float share =
        glm::dot(texel.normal, towards) / std::max(distance_squared, squared(source.radius));
    if (source.range > 0) {
        share *= std::max(1 - squared(distance_squared / squared(source.range)), 0.0F);
    }
    if (source.kind == LightSource::Kind::spot) {
        const float inside = -glm::dot(towards, source.direction) - lamp.cone.x;
        share *=
            squared(std::clamp(inside / std::max(lamp.cone.y - lamp.cone.x, 1e-3F), 0.0F, 1.0F));
    }
    return share;
}

glm::vec3 Lighting::from_lamp(const Lamp& lamp, const Texel& texel, float importance,
                              core::Random& random, Rays& rays) const {
    constexpr int scouts = 4;
    const LightSource& source = lamp.source;
    const bool is_sun = !source.is_lamp();
    const glm::mat3 ground = basis_around(texel.facing);
    const glm::mat3 disc = basis_around(
        is_sun ? -source.direction : core::unit_or(source.position - texel.position, texel.facing));
    const auto reaches = [&](glm::vec2 on_lamp, glm::vec2 on_texel) {
        const glm::vec3 origin = texel.position + ground * glm::vec3{on_texel * texel.spread, 0};
        const glm::vec3 offset =
            is_sun ? disc * glm::vec3{on_lamp * sun_radius, 1}
                   : source.position + disc * glm::vec3{on_lamp * source.radius, 0} - origin;
        const float distance = glm::length(offset);
        return distance < 1e-9F ||
               !rays.blocked(origin, offset / distance,
                             is_sun ? endless : 0.999F * distance - lamp.casing);
    };

    const glm::vec3 whole = lamp.light * share_of(lamp, texel);
    if (importance < 0.15F) {
        return reaches({0, 0}, {0, 0}) ? whole : glm::vec3{0};
    }
    const glm::vec2 turn = on_circle(random.unit());
    int reached = 0;
    for (int i = 0; i < job_.effort.shadow_rays; ++i) {
        if (i == scouts && reached % scouts == 0) {
            return reached > 0 ? whole : glm::vec3{0};
        }
        const std::size_t other = (i * 5 + 2) % job_.effort.shadow_rays;
        reached += reaches(turned(disc_points[i], turn), disc_points[other]) ? 1 : 0;
    }
    return whole * (static_cast<float>(reached) / static_cast<float>(job_.effort.shadow_rays));
}

glm::vec3 Lighting::from_panel(const Panel& panel, const Texel& texel, float importance,
                               core::Random& random, Rays& rays) const {
    const int count = static_cast<int>(2 * importance * job_.effort.shadow_rays) + 1;
    const glm::vec2 shift{random.unit(), random.unit()};
    glm::vec3 sum{0};
    for (int i = 0; i < count; ++i) {
        glm::vec2 square = in_square(i, count, shift);
        const auto pane = std::ranges::upper_bound(panel.panes.begin(), panel.panes.end() - 1,
                                                   square.x, {}, &Pane::chance_so_far);
        const float before = pane == panel.panes.begin() ? 0 : (pane - 1)->chance_so_far;
        const float chance = std::max(pane->chance_so_far - before, 1e-9F);
        square.x = std::min((square.x - before) / chance, 1.0F);

        const glm::vec3 offset = blend(pane->corners, in_triangle(square)) - texel.position;
        const float distance = std::max(glm::length(offset), 1e-9F);
        const glm::vec3 way = offset / distance;
        const float arriving = glm::dot(way, texel.normal);
        const float front = -glm::dot(way, pane->normal);
        const float leaving = pane->two_sided ? std::abs(front) : front;
        if (arriving <= 0 || leaving <= 0 || glm::dot(way, texel.facing) <= 0) {
            continue;
        }
        // It stops short of the pane's plane, in which a ceiling may lie too.
        const float short_of = 1e-3F * distance + rounding_margin(texel.position) / leaving;
        if (!rays.blocked(texel.position, way, panel.is_opening ? endless : distance - short_of)) {
            const float factor = form_factor(1, arriving * leaving, distance);
            sum += (panel.is_opening ? sky(way) : pane->radiance) *
                   (aimed_part(factor * panel.area) * factor * pane->area / chance);
        }
    }
    return sum / static_cast<float>(count);
}

Lighting::Direct Lighting::aimed(const Texel& texel, core::Random random, Rays& rays) const {
    struct Candidate {
        float most;
        const Lamp* lamp;
        const Panel* panel;
    };
    thread_local std::vector<Candidate> candidates;
    candidates.clear();
    for (const Lamp& lamp : lamps_) {
        if (const float most = strength(lamp.light) * share_of(lamp, texel); most > 0) {
            candidates.push_back({most, &lamp, nullptr});
        }
    }
    const auto consider = [&](const Panel& panel) {
        const glm::vec3 offset = panel.center - texel.position;
        const float distance = std::max(glm::length(offset), panel.radius);
        const float cosine =
            std::min((glm::dot(offset, texel.normal) + panel.radius) / distance, 1.0F);
        if (const float most = form_factor(panel.power, cosine, distance); most > 0) {
            candidates.push_back({most, nullptr, &panel});
        }
    };
    std::ranges::for_each(panels_, consider);
    if (texel.used()) {
        std::ranges::for_each(openings_[texel.group], consider);
    }
    std::ranges::sort(candidates, std::greater{}, &Candidate::most);

    Direct direct;
    for (const auto& [most, lamp, panel] : candidates) {
        const float importance = most / (most + strength(direct.all) + barely_visible);
        const float chance = std::min(importance / least_importance, 1.0F);
        if (!(random.unit() < chance)) {
            continue;
        }
        const glm::vec3 light = (lamp ? from_lamp(*lamp, texel, importance, random, rays)
                                      : from_panel(*panel, texel, importance, random, rays)) /
                                chance;
        direct.all += light;
        direct.artificial +=
            (lamp ? lamp->source.is_lamp() : !panel->is_opening) ? light : glm::vec3{0};
    }
    return direct;
}

glm::vec3 Lighting::found(const Texel& texel, glm::vec3 direction, const Hit& hit) const {
    const auto counted = [&](float area, glm::vec3 normal, float distance) {
        const float cosines = glm::dot(direction, texel.normal) * glm::dot(direction, normal);
        return aimed_part(form_factor(area, cosines, distance));
    };
    if (hit) {
        if (hit.face >= glows_.size() || hit.unseen || glows_[hit.face].panel_area == 0) {
            return glm::vec3{0};
        }
        const auto& [radiance, area] = glows_[hit.face];
        return radiance * (1 - counted(area, job_.scene.faces[hit.face].normal, hit.distance));
    }
    float left = 1;
    for (const Panel& opening :
         texel.used() ? std::span{openings_[texel.group]} : std::span<const Panel>{}) {
        for (const Pane& pane : opening.panes) {
            if (const auto distance =
                    crossing(pane.corners, pane.normal, texel.position, direction)) {
                left -= counted(opening.area, pane.normal, *distance);
            }
        }
    }
    return sky(direction) * std::max(left, 0.0F);
}

} // namespace diorama::wow::bake
