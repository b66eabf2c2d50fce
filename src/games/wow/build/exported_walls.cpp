#include "games/wow/build/exported_walls.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/faces.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/build/group_file.hpp"
#include "games/wow/play/extras.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// Of a colour: more than another program's rounding, and less than any stroke of paint.
constexpr float rounding = 0.025F;

using UvSets = std::span<const std::vector<glm::vec2>>;

constexpr int cube_levels = 8;

std::array<int, 4> cube_at(glm::vec3 point, int level) {
    const glm::ivec3 place = glm::floor(glm::clamp(point, -1e6F, 1e6F) / std::ldexp(2.0F, level));
    return level + 1 == cube_levels ? std::array{level, 0, 0, 0}
                                    : std::array{level, place.x, place.y, place.z};
}

std::size_t first_carrier_of(const model::Surface& surface, const model::Extras& extras) {
    return std::min<std::size_t>(number_in(extras, extra::carriers).value_or(0) - 1U,
                                 surface.more_uv_sets.size());
}

bool carries_light(UvSets carriers, std::size_t vertex) {
    return carriers.size() > extra::shown_blue_and_weight &&
           carriers[extra::light_red_green][vertex].x > extra::carried_offset - 0.5F;
}

/// The light that a group must store for a vertex to show in this linear colour.
glm::vec3 light_for(glm::vec3 color, const Surroundings& surroundings) {
    const wmo::Header& header = surroundings.root.header;
    const bool is_final = (header.flags & wmo::Header::colors_are_final) != 0;
    const bool adds_ambient = is_final || (header.flags & wmo::Header::ambient_not_baked) != 0;
    const glm::vec3 ambient = adds_ambient ? glm::vec3{header.ambient.color()} : glm::vec3{0};
    return (core::to_display(color) - ambient) * (is_final ? 0.5F : 1.0F);
}

void take_colors(const model::Surface& surface, UvSets carriers, std::size_t vertex,
                 const Surroundings& surroundings, Corner& corner) {
    const auto at = [&](extra::Carrier set) {
        return carriers[set][vertex] - extra::carried_offset;
    };
    glm::vec3 shown{1}; // What is new is white until it is painted.
    if (!carries_light(carriers, vertex)) {
        corner.light =
            surroundings.nearby_light.at(corner.position)
                .value_or(surroundings.indoor ? unbaked_color(corner.normal) : wmo::Bgra{});
    } else {
        corner.light = wmo::Bgra::of({at(extra::light_red_green), at(extra::light_blue_alpha)});
        corner.layer_weight = wmo::Bgra::of({0, 0, 0, at(extra::shown_blue_and_weight).y});
        shown = {at(extra::shown_red_green), at(extra::shown_blue_and_weight).x};
        if (carriers.size() > extra::shares_blue_alpha) {
            corner.layer_shares =
                wmo::Bgra::of({at(extra::shares_red_green), at(extra::shares_blue_alpha)});
        }
    }
    if (surroundings.indoor && !surface.color_sets.empty()) {
        const glm::vec3 color = surface.color_sets[0][vertex];
        // Only the fade at a door keeps its alpha. Elsewhere that would brighten the paint.
        const float alpha = surroundings.is_transition ? corner.light.color().a : 0;
        if (glm::distance(core::to_display(color), shown) > rounding) {
            corner.light = wmo::Bgra::of({light_for(color, surroundings), alpha});
        }
    }
}

} // namespace

void NearbyLight::add(const model::Surface& surface, const model::Extras& extras) {
    const UvSets carriers = UvSets{surface.more_uv_sets}.subspan(first_carrier_of(surface, extras));
    for (std::size_t i = 0; i < surface.vertices.size(); ++i) {
        if (carries_light(carriers, i) && core::is_finite(surface.vertices[i].position)) {
            const glm::vec3 light{carriers[extra::light_red_green][i],
                                  carriers[extra::light_blue_alpha][i].x};
            for (int level = 0; level < cube_levels; ++level) {
                sums_.try_emplace(cube_at(surface.vertices[i].position, level), 0).first->second +=
                    glm::vec4{light - extra::carried_offset, 1};
            }
        }
    }
}

std::optional<wmo::Bgra> NearbyLight::at(glm::vec3 point) const {
    for (int level = 0; level < cube_levels && core::is_finite(point); ++level) {
        if (const auto sum = sums_.find(cube_at(point, level)); sum != sums_.end()) {
            return wmo::Bgra::of({glm::vec3{sum->second} / sum->second.a, 0});
        }
    }
    return std::nullopt;
}

std::vector<Facet> facets_of(const model::Surface& surface, const model::Material& material,
                             const model::Extras& extras, const Surroundings& surroundings) {
    const std::vector<glm::vec2> uvs = material.extras.contains(extra::material)
                                           ? uvs_of(surface, {})
                                           : building_uvs(surface, material);
    const std::size_t second_uvs = extras.contains(extra::lightmapped) ? 1 : 0;
    const UvSets all{surface.more_uv_sets};
    const std::size_t first_carrier = first_carrier_of(surface, extras);
    std::vector<Corner> corners;
    for (const model::Vertex& vertex : surface.vertices) {
        const std::size_t i = corners.size();
        Corner& corner = corners.emplace_back(Corner{vertex.position, vertex.normal});
        corner.uvs.fill(uvs[i]);
        for (std::size_t set = 1; set < corner.uvs.size() && second_uvs + set <= first_carrier;
             ++set) {
            corner.uvs[set] = surface.more_uv_sets[second_uvs + set - 1][i];
        }
        take_colors(surface, all.subspan(first_carrier), i, surroundings, corner);
    }

    constexpr auto last_class = static_cast<std::uint32_t>(BatchClass::exterior);
    const std::optional<std::uint32_t> batch_class = number_in(extras, extra::batch_class);
    Facet facet{.flags = static_cast<std::uint16_t>(
                    number_in(extras, extra::face_flags).value_or(wmo::Face::render)),
                .batch_class = batch_class
                                   ? static_cast<BatchClass>(std::min(*batch_class, last_class))
                               : surroundings.indoor ? BatchClass::interior
                                                     : BatchClass::exterior};
    std::vector<Facet> facets;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            facet.corners[corner] = corners[surface.indices[i + corner]];
        }
        facets.push_back(facet);
    }
    return facets;
}

} // namespace diorama::wow::build
