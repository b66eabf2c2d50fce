#include "games/wow/build/exported_walls.hpp"

#include "core/gamma.hpp"
#include "games/wow/build/faces.hpp"
#include "games/wow/build/game_materials.hpp"
#include "games/wow/play/extras.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

/// Of a displayed colour: more than another program's rounding, and less than any stroke of paint.
constexpr float rounding = 0.02F;

bool is_white(glm::vec4 color) {
    return std::min({color.r, color.g, color.b, color.a}) > 0.995F;
}

/// The stored light, after a change to how it shows.
wmo::Bgra changed(wmo::Bgra light, glm::vec3 change, const wmo::Root& root) {
    const bool is_final = (root.header.flags & wmo::Header::colors_are_final) != 0;
    return wmo::Bgra::of(light.color() + glm::vec4{change * (is_final ? 0.5F : 1.0F), 0});
}

void take_colors(const std::vector<std::vector<glm::vec4>>& sets, std::size_t vertex,
                 const Surroundings& surroundings, Corner& corner) {
    const wmo::Root& root = surroundings.root;
    const auto at = [&](std::size_t set) {
        return set < sets.size() ? sets[set][vertex] : glm::vec4{1};
    };
    const glm::vec3 shown = core::to_display(at(extra::shown));
    corner.light = surroundings.usual_light;
    // Blender makes all sets white on what is joined to an object.
    if (sets.size() > extra::first_shown &&
        !(is_white(at(extra::stored)) && is_white(at(extra::first_shown)))) {
        corner.light = extra::bytes_of({glm::vec3{at(extra::stored)}, at(extra::first_shown).a});
        corner.layer_weight.a = extra::bytes_of(at(extra::stored)).a;
        const glm::vec3 change = shown - core::to_display(at(extra::first_shown));
        if (glm::length(change) > rounding) {
            corner.light = changed(corner.light, change, root);
        }
    } else if (surroundings.indoor && !is_white(at(extra::shown))) {
        const bool adds_ambient = (root.header.flags & (wmo::Header::ambient_not_baked |
                                                        wmo::Header::colors_are_final)) != 0;
        corner.light = changed(
            {}, shown - (adds_ambient ? glm::vec3{root.header.ambient.color()} : glm::vec3{0}),
            root);
    }
    if (sets.size() > extra::layer_shares) {
        corner.layer_shares = extra::bytes_of(at(extra::layer_shares));
    }
}

} // namespace

std::vector<Facet> facets_of(const model::Surface& surface, const model::Material& material,
                             const model::Extras& extras, const Surroundings& surroundings) {
    const std::vector<glm::vec2> uvs = material.extras.contains(extra::material)
                                           ? uvs_of(surface, {})
                                           : building_uvs(surface, material);
    const std::size_t second_uvs = extras.contains(extra::lightmapped) ? 1 : 0;
    std::vector<Corner> corners;
    for (const model::Vertex& vertex : surface.vertices) {
        const std::size_t i = corners.size();
        Corner& corner = corners.emplace_back(Corner{vertex.position, vertex.normal});
        corner.uvs.fill(uvs[i]);
        for (std::size_t set = 1;
             set < corner.uvs.size() && second_uvs + set <= surface.more_uv_sets.size(); ++set) {
            corner.uvs[set] = surface.more_uv_sets[second_uvs + set - 1][i];
        }
        take_colors(surface.color_sets, i, surroundings, corner);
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
