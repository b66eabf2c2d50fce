#include "games/warcraft/play/geosets.hpp"

#include "frame/meshes.hpp"
#include "frame/sheets.hpp"
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/warcraft/format/visitor.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using Indices = std::span<const std::uint16_t>;

/// Calls `add` with the positions in a face group of each of its triangles' corners.
template <class Add>
void triangulate(mdx::Primitive type, std::size_t count, const Add& add) {
    using enum mdx::Primitive;
    for (std::size_t i = 2; i < count; ++i) {
        if ((type == triangles && i % 3 == 2) || (type == quads && i % 4 == 2)) {
            add(i - 2, i - 1, i);
        } else if (type == quads && i % 4 == 3) {
            add(i - 3, i - 1, i);
        } else if (type == triangle_strip || type == quad_strip) {
            add(i - 2 + i % 2, i - 1 - i % 2, i);
        } else if (type == triangle_fan || type == polygon) {
            add(0, i - 1, i);
        }
    }
}

void append_faces(const mdx::Geoset& record, std::uint32_t first_vertex, const LoadContext& context,
                  std::vector<std::uint32_t>& indices) {
    const auto append_group = [&](mdx::Primitive type, Indices group) {
        triangulate(type, group.size(), [&](std::size_t a, std::size_t b, std::size_t c) {
            if (std::max({group[a], group[b], group[c]}) < record.positions.size()) {
                indices.insert(indices.end(), {first_vertex + group[a], first_vertex + group[b],
                                               first_vertex + group[c]});
            } else {
                context.warn("bad-face",
                             "a face names a vertex that does not exist; it is left out");
            }
        });
    };
    const auto is_triangles = [](mdx::Primitive type) { return type == mdx::Primitive::triangles; };
    // The groups' own counts are often wrong, and with triangles alone they are not needed.
    if (std::ranges::all_of(record.face_types, is_triangles)) {
        append_group(mdx::Primitive::triangles, record.indices);
        return;
    }
    Indices rest = record.indices;
    for (std::size_t i = 0; i < std::min(record.face_types.size(), record.face_counts.size());
         ++i) {
        const std::size_t count = std::min<std::size_t>(record.face_counts[i], rest.size());
        append_group(record.face_types[i], rest.first(count));
        rest = rest.subspan(count);
    }
}

Vertex vertex_of(const mdx::Geoset& record, std::size_t i) {
    Vertex vertex{core::plain(record.positions[i])};
    if (i < record.normals.size()) {
        vertex.normal = core::plain(core::unit_or(record.normals[i], {0, 0, 1}));
    }
    for (std::size_t set = 0; set < vertex.uv.size() && !record.uv_sets.empty(); ++set) {
        const std::vector<glm::vec2>& uvs = record.uv_sets[set < record.uv_sets.size() ? set : 0];
        vertex.uv[set] = i < uvs.size() ? core::plain(uvs[i]) : Vec2{};
    }
    const glm::vec4 tangent = i < record.tangents.size() ? record.tangents[i] : glm::vec4{0};
    vertex.tangent = {tangent.x, tangent.y, tangent.z, tangent.w};
    return vertex;
}

void warn_of_loose_vertices(const LoadContext& context) {
    context.warn("unbound-vertices", "some vertices are bound to a group or a node that does not "
                                     "exist; they do not move");
}

void skin_by_weights(const mdx::Geoset& record, std::span<Vertex> vertices,
                     const Skeleton& skeleton, const LoadContext& context) {
    for (std::size_t i = 0; i < std::min(vertices.size(), record.skin.size()); ++i) {
        Vertex& vertex = vertices[i];
        float sum = 0;
        for (std::size_t k = 0; k < vertex.bones.size(); ++k) {
            if (const std::optional<std::size_t> node = skeleton.find(record.skin[i].bones[k])) {
                vertex.bones[k] = static_cast<std::uint32_t>(*node);
                vertex.weights[k] = record.skin[i].weights[k];
                sum += vertex.weights[k];
            }
        }
        if (sum == 0) {
            warn_of_loose_vertices(context);
            continue;
        }
        for (float& weight : vertex.weights) {
            weight /= sum;
        }
    }
}

/// Reforged's art has this filter mode on nearly everything, and two sides only on its cards.
bool lacks_cut_out(const Layer& layer, const Materials& materials, const LoadContext& context) {
    if (context.records.version > mdx::version::classic && !layer.constant.two_sided) {
        return false;
    }
    const ModelTexture* texture = materials.texture(layer.texture.at({}));
    return layer.filter == mdx::FilterMode::transparent && texture != nullptr && !texture->file &&
           texture->replaceable_id != team_color_id && texture->replaceable_id != team_glow_id;
}

std::string_view why_never_drawn(const mdx::Geoset& record, const Geoset& geoset) {
    if (record.level_of_detail != 0 && record.level_of_detail != -1) {
        return "it belongs to another level of detail";
    }
    if (geoset.index_count == 0) {
        return "it has no triangles";
    }
    if (geoset.material == nullptr) {
        return "its material does not exist";
    }
    return geoset.material->layers.empty() ? "its material has no layers" : "";
}

} // namespace

Geosets::Geosets(const Skeleton& skeleton, const Materials& materials, const LoadContext& context) {
    // A figure is often stitched together from open scraps of other models, which are no cards.
    constexpr std::size_t most_bones_of_scenery = 16;
    const bool is_figure = context.records.bones.size() > most_bones_of_scenery;
    for (const mdx::Geoset& record : context.records.geosets) {
        const std::size_t first_vertex = mesh_->vertices.size();
        for (std::size_t i = 0; i < record.positions.size(); ++i) {
            mesh_->vertices.push_back(vertex_of(record, i));
        }
        const std::span<Vertex> vertices = std::span{mesh_->vertices}.subspan(first_vertex);
        if (record.skin.empty()) {
            skin_by_groups(record, vertices, skeleton, context);
        } else {
            skin_by_weights(record, vertices, skeleton, context);
        }

        Geoset geoset{.first_index = static_cast<std::uint32_t>(mesh_->indices.size()),
                      .material = materials.material(record.material)};
        append_faces(record, static_cast<std::uint32_t>(first_vertex), context, mesh_->indices);
        geoset.index_count = static_cast<std::uint32_t>(mesh_->indices.size()) - geoset.first_index;
        geoset.never_drawn = why_never_drawn(record, geoset);
        geoset.wears_lace =
            !is_figure && geoset.never_drawn.empty() &&
            lacks_cut_out(geoset.material->layers[0], materials, context) &&
            frame::is_mostly_sheets({mesh_.get(), geoset.first_index, geoset.index_count});
        if (geoset.material == nullptr) {
            context.warn(
                "bad-material-id",
                fmt::format("geoset {} names material {}, which does not exist; it is not drawn",
                            geosets_.size(), record.material));
        }
        geosets_.push_back(std::move(geoset));
    }

    mesh_->bone_count = static_cast<std::uint32_t>(skeleton.size() + large_groups_.size());
    frame::measure(*mesh_);

    for (const mdx::GeosetAnimation& record : context.records.geoset_animations) {
        if (indexes(record.geoset, geosets_)) {
            geosets_[record.geoset].alpha = {record.alpha, 1, context};
            geosets_[record.geoset].color = {record.color, glm::vec3{0}, context};
        } else {
            context.warn("bad-geoset-id",
                         fmt::format("a geoset animation names geoset {}, which does "
                                     "not exist",
                                     record.geoset));
        }
    }
}

void Geosets::skin_by_groups(const mdx::Geoset& record, std::span<Vertex> vertices,
                             const Skeleton& skeleton, const LoadContext& context) {
    std::vector<Vertex> groups; // Only their bones and weights.
    const std::vector<std::span<const std::int32_t>> stored = mdx::matrix_groups(record);
    for (std::size_t i = 0; i < std::min(stored.size(), mdx::most_matrix_groups); ++i) {
        std::vector<std::uint32_t> nodes;
        for (const std::int32_t id : stored[i]) {
            if (const std::optional<std::size_t> node = skeleton.find(id)) {
                nodes.push_back(static_cast<std::uint32_t>(*node));
            }
        }

        Vertex& group = groups.emplace_back();
        if (nodes.size() > group.bones.size()) {
            large_groups_.push_back(nodes);
            nodes.assign(1, static_cast<std::uint32_t>(skeleton.size() + large_groups_.size() - 1));
        }
        for (std::size_t k = 0; k < nodes.size(); ++k) {
            group.bones[k] = nodes[k];
            group.weights[k] = 1.0F / static_cast<float>(nodes.size());
        }
    }

    for (std::size_t i = 0; i < std::min(vertices.size(), record.vertex_groups.size()); ++i) {
        const std::size_t group = record.vertex_groups[i];
        if (group < groups.size() && groups[group].weights[0] > 0) {
            vertices[i].bones = groups[group].bones;
            vertices[i].weights = groups[group].weights;
        } else {
            warn_of_loose_vertices(context);
        }
    }
}

void Geosets::blend_large_groups(std::span<const glm::mat4> matrices,
                                 std::span<glm::mat4> blends) const {
    auto next = blends.begin();
    for (const std::vector<std::uint32_t>& group : large_groups_) {
        glm::mat4 sum{0};
        for (const std::uint32_t node : group) {
            sum += matrices[node];
        }
        *next++ = sum / static_cast<float>(group.size());
    }
}

} // namespace diorama::warcraft
