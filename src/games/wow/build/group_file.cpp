#include "games/wow/build/group_file.hpp"

#include "core/math.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <numeric>
#include <tuple>

namespace diorama::wow::build {
namespace {

namespace flag = wmo::group_flag;

/// Of vertices and of triangles in a group, and of indices in a batch.
constexpr std::size_t most = 0xFFFF;

using Facets = std::span<const Facet* const>;

/// What the triangles of a batch have in common, in the order that batches are stored.
auto batch_key(const Facet* facet) {
    return facet->material ? std::tuple{false, facet->batch_class, *facet->material, facet->batch}
                           : std::tuple{true, BatchClass{}, std::size_t{0}, std::size_t{0}};
}

/// Without what the group does not store, which would keep equal vertices apart.
Corner as_stored(Corner corner, const Channels& channels) {
    const Corner plain;
    std::ranges::fill(std::span{corner.uvs}.subspan(channels.uv_sets), glm::vec2{0});
    corner.light = channels.light ? corner.light : plain.light;
    corner.layer_weight = channels.layer_weights ? corner.layer_weight : plain.layer_weight;
    corner.layer_shares = channels.layer_shares ? corner.layer_shares : plain.layer_shares;
    return corner;
}

/// The triangles of one batch, welded and ordered for the vertex cache.
struct Welded {
    Welded(Facets facets, const Channels& channels) : indices(3 * facets.size()) {
        constexpr std::size_t stride = sizeof(Corner);
        std::vector<Corner> corners;
        for (const Facet* facet : facets) {
            for (const Corner& corner : facet->corners) {
                corners.push_back(as_stored(corner, channels));
            }
        }
        vertices.resize(meshopt_generateVertexRemap(indices.data(), nullptr, corners.size(),
                                                    corners.data(), corners.size(), stride));
        meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), stride,
                                  indices.data());
        // Only triangles with the same flags may change places.
        for (std::size_t first = 0, end = 0; first < facets.size(); first = end) {
            while (end < facets.size() && facets[end]->flags == facets[first]->flags) {
                ++end;
            }
            // The other optimiser takes quadratic time over a fan.
            constexpr unsigned cache_size = 16;
            unsigned* run = &indices[3 * first];
            meshopt_optimizeVertexCacheFifo(run, run, 3 * (end - first), vertices.size(),
                                            cache_size);
        }
        meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(),
                                    vertices.data(), vertices.size(), stride);
    }

    std::vector<unsigned> indices;
    std::vector<Corner> vertices;
};

void add_vertices(std::span<const Corner> vertices, const Channels& channels, wmo::Group& file) {
    for (const Corner& vertex : vertices) {
        file.positions.push_back(vertex.position);
        file.normals.push_back(vertex.normal);
        for (std::size_t set = 0; set < channels.uv_sets; ++set) {
            file.uv_sets[set].push_back(vertex.uvs[set]);
        }
        if (channels.light) {
            file.color_sets.front().push_back(vertex.light);
        }
        if (channels.layer_weights) {
            file.color_sets.back().push_back(vertex.layer_weight);
        }
        if (channels.layer_shares) {
            file.layer_shares.push_back(vertex.layer_shares);
        }
    }
}

template <class Field>
void add_faces(Facets facets, std::vector<wmo::FaceOf<Field>>& faces) {
    constexpr std::size_t invisible = wmo::FaceOf<Field>::invisible;
    for (const Facet* facet : facets) {
        faces.push_back(
            {static_cast<Field>(facet->flags),
             static_cast<Field>(facet->material ? std::min(*facet->material, invisible - 1)
                                                : invisible)});
    }
}

/// Of the indices from `first` to the last so far.
void add_batch(std::size_t material, BatchClass batch_class, std::size_t first, wmo::Group& file) {
    const auto indices = std::span{file.indices}.subspan(first);
    core::Bounds box;
    for (const std::uint16_t index : indices) {
        box.add(file.positions[index]);
    }
    wmo::Batch batch{.first_index = static_cast<std::uint32_t>(first),
                     .index_count = static_cast<std::uint16_t>(indices.size()),
                     .lowest_vertex = std::ranges::min(indices),
                     .highest_vertex = std::ranges::max(indices),
                     .narrow_material = static_cast<std::uint8_t>(
                         std::min<std::size_t>(material, wmo::Face::invisible - 1))};
    const auto whole = [](float number) {
        return static_cast<std::int16_t>(core::clamp_finite(number, -32768.0F, 32767.0F));
    };
    for (int axis = 0; axis < 3; ++axis) {
        batch.bounds[axis] = whole(std::floor(box.low[axis]));
        batch.bounds[axis + 3] = whole(std::ceil(box.high[axis]));
    }
    if (material >= wmo::Face::invisible) {
        batch.flags = wmo::Batch::wide_material;
        batch.bounds[5] = static_cast<std::int16_t>(material);
    }
    file.batches.push_back(batch);
    wmo::GroupHeader& header = file.header;
    ++(batch_class == BatchClass::transition ? header.transition_batches
       : batch_class == BatchClass::interior ? header.interior_batches
                                             : header.exterior_batches);
}

/// False when the group is full.
bool append(Facets batch, const Channels& channels, bool wide_faces, wmo::Group& file) {
    const Welded welded{batch, channels};
    const std::size_t base = file.positions.size();
    const std::size_t first = file.indices.size();
    if (base + welded.vertices.size() > most) {
        return false;
    }
    add_vertices(welded.vertices, channels, file);
    for (const unsigned index : welded.indices) {
        file.indices.push_back(static_cast<std::uint16_t>(base + index));
    }
    if (wide_faces) {
        add_faces(batch, file.wide_faces);
    } else {
        add_faces(batch, file.faces);
    }
    if (const std::optional<std::size_t> material = batch.front()->material) {
        add_batch(*material, batch.front()->batch_class, first, file);
    }
    return true;
}

/// A k-d tree, in which a triangle is in every leaf that its box touches.
std::int16_t add_node(const std::vector<std::uint16_t>& faces,
                      const std::vector<core::Bounds>& boxes, int depth, wmo::Group& file) {
    constexpr std::size_t few = 48;
    constexpr int deepest = 14; // So there are never more than 32,767 nodes.
    const auto index = static_cast<std::int16_t>(file.tree.size());
    file.tree.emplace_back();
    std::array<std::vector<std::uint16_t>, 2> best;
    std::size_t least = faces.size() * 9 / 10;
    for (int axis = 0; axis < 3 && faces.size() > few && depth < deepest; ++axis) {
        std::vector<float> middles;
        middles.reserve(faces.size());
        for (const std::uint16_t face : faces) {
            middles.push_back(boxes[face].center()[axis]);
        }
        const auto median = middles.begin() + std::ssize(middles) / 2;
        std::ranges::nth_element(middles, median);
        std::array<std::vector<std::uint16_t>, 2> sides;
        for (const std::uint16_t face : faces) {
            if (boxes[face].low[axis] <= *median) {
                sides[0].push_back(face);
            }
            if (boxes[face].high[axis] >= *median) {
                sides[1].push_back(face);
            }
        }
        if (const std::size_t larger = std::max(sides[0].size(), sides[1].size()); larger < least) {
            least = larger;
            best = std::move(sides);
            file.tree[index] = {.flags = static_cast<std::uint16_t>(axis), .split = *median};
        }
    }
    if (best[0].empty()) {
        file.tree[index] = {wmo::TreeNode::leaf,
                            {-1, -1},
                            static_cast<std::uint16_t>(faces.size()),
                            static_cast<std::uint32_t>(file.tree_faces.size())};
        file.tree_faces.insert(file.tree_faces.end(), faces.begin(), faces.end());
        return index;
    }
    for (const std::size_t side : {0, 1}) {
        const std::int16_t child = add_node(best[side], boxes, depth + 1, file);
        file.tree[index].children[side] = child;
    }
    return index;
}

void add_tree(wmo::Group& file) {
    std::vector<core::Bounds> boxes(file.indices.size() / 3);
    for (std::size_t i = 0; i < file.indices.size(); ++i) {
        boxes[i / 3].add(file.positions[file.indices[i]]);
    }
    std::vector<std::uint16_t> faces(boxes.size());
    std::iota(faces.begin(), faces.end(), 0);
    if (!faces.empty()) {
        add_node(faces, boxes, 0, file);
    }
}

void set_channel_flags(const Channels& channels, wmo::GroupHeader& header) {
    for (const auto& [bit, has] : {std::pair{flag::has_light_colors, channels.light},
                                   {flag::has_layer_weights, channels.layer_weights},
                                   {flag::has_two_uv_sets, channels.uv_sets >= 2},
                                   {flag::has_three_uv_sets, channels.uv_sets >= 3}}) {
        header.flags = has ? header.flags | bit : header.flags & ~bit;
    }
}

} // namespace

bool fill(wmo::Group& group, std::span<const Facet> facets, const Channels& channels) {
    if (facets.size() > most) {
        return false;
    }
    std::vector<const Facet*> sorted;
    std::ranges::transform(facets, std::back_inserter(sorted),
                           [](const Facet& one) { return &one; });
    std::ranges::stable_sort(
        sorted, {}, [](const Facet* facet) { return std::pair{batch_key(facet), facet->flags}; });
    wmo::Group file = without_triangles(group);
    file.uv_sets.resize(channels.uv_sets);
    if (!facets.empty()) {
        file.color_sets.resize((channels.light ? 1 : 0) + (channels.layer_weights ? 1 : 0));
    }
    for (Facets rest = sorted; !rest.empty();) {
        const Facets longest = rest.first(std::min(rest.size(), most / 3));
        const Facets batch{longest.begin(), std::ranges::upper_bound(
                                                longest, batch_key(rest.front()), {}, batch_key)};
        if (!append(batch, channels, !group.wide_faces.empty(), file)) {
            return false;
        }
        rest = rest.subspan(batch.size());
    }
    add_tree(file);
    set_channel_flags(facets.empty() ? Channels{} : channels, file.header);
    wmo::settle(file);
    group = std::move(file);
    return true;
}

wmo::Bgra unbaked_color(glm::vec3 normal) {
    const auto level = static_cast<std::uint8_t>(
        94 + glm::dot(core::unit_or(normal, {0, 0, 1}), glm::vec3{17, 9, 24}));
    return {level, level, level, 0};
}

} // namespace diorama::wow::build
