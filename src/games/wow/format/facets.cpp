#include "games/wow/format/facets.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

namespace flag = wmo::group_flag;

static_assert(sizeof(Corner) == 68);

template <class T>
void take(const std::vector<T>& list, std::size_t index, T& value) {
    value = index < list.size() ? list[index] : value;
}

Corner corner_of(const wmo::Group& group, const Channels& channels, std::size_t vertex) {
    constexpr wmo::Bgra neutral{127, 127, 127, 0};
    Corner corner{.position = group.positions[vertex],
                  .light = (group.header.flags & flag::interior) != 0 ? neutral : wmo::Bgra{}};
    take(group.normals, vertex, corner.normal);
    for (std::size_t set = 0; set < corner.uvs.size() && !group.uv_sets.empty(); ++set) {
        take(group.uv_sets[set < group.uv_sets.size() ? set : 0], vertex, corner.uvs[set]);
    }
    if (channels.light) {
        take(group.color_sets.front(), vertex, corner.light);
    }
    if (channels.layer_weights) {
        take(group.color_sets.back(), vertex, corner.layer_weight);
    }
    take(group.layer_shares, vertex, corner.layer_shares);
    return corner;
}

Facet facet_at(const wmo::Group& group, const Channels& channels, std::size_t first_index) {
    const std::size_t face = first_index / 3;
    Facet facet{.flags = face < group.wide_faces.size() ? group.wide_faces[face].flags
                         : face < group.faces.size()    ? std::uint16_t{group.faces[face].flags}
                                                        : wmo::WideFace::render};
    for (std::size_t i = 0; i < facet.corners.size(); ++i) {
        facet.corners[i] = corner_of(group, channels, group.index(first_index + i));
    }
    return facet;
}

BatchClass class_of(std::size_t batch, const wmo::GroupHeader& header) {
    if (batch < header.transition_batches) {
        return BatchClass::transition;
    }
    return batch - header.transition_batches < header.interior_batches ? BatchClass::interior
                                                                       : BatchClass::exterior;
}

} // namespace

glm::vec3 Facet::middle() const {
    const auto [a, b, c] = triangle();
    return (glm::dvec3{a} + glm::dvec3{b} + glm::dvec3{c}) / 3.0;
}

Channels channels_of(const wmo::Group& group) {
    const auto has = [&](std::uint32_t bit) { return (group.header.flags & bit) != 0; };
    const bool light = has(flag::has_light_colors) && !group.color_sets.empty();
    return {.uv_sets = std::clamp<std::size_t>(group.uv_sets.size(), 1, Corner{}.uvs.size()),
            .light = light,
            .layer_weights =
                has(flag::has_layer_weights) && group.color_sets.size() > (light ? 1U : 0U),
            .layer_shares = !group.layer_shares.empty()};
}

std::vector<Facet> facets_of(const wmo::Group& group) {
    const Channels channels = channels_of(group);
    std::vector<Facet> facets;
    std::vector<bool> is_drawn(group.index_count() / 3);
    std::size_t visited = 0;
    // Batches do not overlap, so more indices than the group has can only be damage.
    for (std::size_t i = 0; i < group.batches.size() && visited <= 2 * group.index_count(); ++i) {
        const wmo::Batch& batch = group.batches[i];
        visited += batch.index_count;
        for (std::size_t first = batch.first_index;
             first + 3 <= std::size_t{batch.first_index} + batch.index_count; first += 3) {
            if (group.is_whole(first)) {
                Facet& facet = facets.emplace_back(facet_at(group, channels, first));
                facet.material = batch.material();
                facet.batch_class = class_of(i, group.header);
                facet.batch = i;
                is_drawn[first / 3] = true;
            }
        }
    }
    for (std::size_t face = 0; face < is_drawn.size(); ++face) {
        if (!is_drawn[face] && group.is_whole(3 * face)) {
            facets.push_back(facet_at(group, channels, 3 * face));
        }
    }
    return facets;
}

} // namespace diorama::wow
