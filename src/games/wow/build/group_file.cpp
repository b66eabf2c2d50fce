#include "games/wow/build/group_file.hpp"

#include <meshoptimizer.h>

#include <algorithm>
#include <map>
#include <numeric>

namespace diorama::wow::build {
namespace {

/// Of vertices and of triangles in a group, and of indices in a batch.
constexpr std::size_t most = 0xFFFF;

/// What the triangles of a batch have in common, in the order that batches are stored.
struct BatchKey {
    bool invisible = false;
    BatchClass batch_class = BatchClass::interior;
    std::size_t material = 0;
    std::size_t edit = 0;

    auto operator<=>(const BatchKey&) const = default;
};

model::Vertex vertex_at(const Piece& piece, Point point) {
    const auto& [a, b, c] = piece.face->corners;
    const auto corner =
        std::ranges::find(piece.face->corners, glm::vec3{point}, &model::Vertex::position);
    model::Vertex vertex{point};
    if (piece.role == Role::collision) {
        return vertex;
    }
    if (corner != piece.face->corners.end()) {
        vertex = *corner;
    } else {
        const Point ab = Point{b.position} - Point{a.position};
        const Point ac = Point{c.position} - Point{a.position};
        const Point ap = point - Point{a.position};
        const Point across = glm::cross(ab, ac);
        const Point scaled = across / glm::dot(across, across);
        const auto u = static_cast<float>(glm::dot(glm::cross(ap, ac), scaled));
        const auto v = static_cast<float>(glm::dot(glm::cross(ab, ap), scaled));
        vertex.uv = a.uv + (b.uv - a.uv) * u + (c.uv - a.uv) * v;
        vertex.normal = core::unit_or(
            a.normal + (b.normal - a.normal) * u + (c.normal - a.normal) * v, a.normal);
    }
    // Adding zero clears the sign of a zero, which would keep equal vertices apart.
    vertex.normal = (piece.reversed ? -vertex.normal : vertex.normal) + 0.0F;
    return vertex;
}

/// Welds triangles, and orders them for the vertex cache. False when the group is full.
bool append(std::span<const model::Vertex> corners, wmo::Face face, wmo::Group& file) {
    constexpr std::size_t stride = sizeof(model::Vertex);
    std::vector<unsigned> indices(corners.size());
    std::vector<model::Vertex> vertices(meshopt_generateVertexRemap(
        indices.data(), nullptr, corners.size(), corners.data(), corners.size(), stride));
    const std::size_t base = file.positions.size();
    if (base + vertices.size() > most || file.faces.size() + corners.size() / 3 > most) {
        return false;
    }
    meshopt_remapVertexBuffer(vertices.data(), corners.data(), corners.size(), stride,
                              indices.data());
    // The other optimiser takes quadratic time over a fan.
    constexpr unsigned cache_size = 16;
    meshopt_optimizeVertexCacheFifo(indices.data(), indices.data(), indices.size(), vertices.size(),
                                    cache_size);
    meshopt_optimizeVertexFetch(vertices.data(), indices.data(), indices.size(), vertices.data(),
                                vertices.size(), stride);
    for (const model::Vertex& vertex : vertices) {
        file.positions.push_back(vertex.position);
        file.normals.push_back(vertex.normal);
        file.uv_sets[0].push_back(vertex.uv);
    }
    for (const unsigned index : indices) {
        file.indices.push_back(static_cast<std::uint16_t>(base + index));
    }
    file.faces.insert(file.faces.end(), corners.size() / 3, face);
    return true;
}

wmo::Face face_for(const BatchKey& key, Role role) {
    if (key.invisible) {
        return {wmo::Face::collision, wmo::Face::invisible};
    }
    return {
        static_cast<std::uint8_t>(
            wmo::Face::render | (role == Role::decoration ? wmo::Face::detail : 0) |
            (key.batch_class == BatchClass::transition ? wmo::Face::transition : 0)),
        static_cast<std::uint8_t>(std::min<std::size_t>(key.material, wmo::Face::invisible - 1))};
}

/// Of the indices from `first` to the last so far.
void add_batch(const BatchKey& key, std::size_t first, wmo::Group& file) {
    const auto indices = std::span{file.indices}.subspan(first);
    core::Bounds box;
    for (const std::uint16_t index : indices) {
        box.add(file.positions[index]);
    }
    wmo::Batch batch{.first_index = static_cast<std::uint32_t>(first),
                     .index_count = static_cast<std::uint16_t>(indices.size()),
                     .lowest_vertex = std::ranges::min(indices),
                     .highest_vertex = std::ranges::max(indices),
                     .narrow_material = file.faces.back().material};
    const auto whole = [](float number) {
        return static_cast<std::int16_t>(core::clamp_finite(number, -32768.0F, 32767.0F));
    };
    for (int axis = 0; axis < 3; ++axis) {
        batch.bounds[axis] = whole(std::floor(box.low[axis]));
        batch.bounds[axis + 3] = whole(std::ceil(box.high[axis]));
    }
    if (key.material >= wmo::Face::invisible) {
        batch.flags = wmo::Batch::wide_material;
        batch.bounds[5] = static_cast<std::int16_t>(key.material);
    }
    file.batches.push_back(batch);
    wmo::GroupHeader& header = file.header;
    ++(key.batch_class == BatchClass::transition ? header.transition_batches
       : key.batch_class == BatchClass::interior ? header.interior_batches
                                                 : header.exterior_batches);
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
    std::vector<core::Bounds> boxes(file.faces.size());
    for (std::size_t i = 0; i < file.indices.size(); ++i) {
        boxes[i / 3].add(file.positions[file.indices[i]]);
    }
    std::vector<std::uint16_t> faces(boxes.size());
    std::iota(faces.begin(), faces.end(), 0);
    if (!faces.empty()) {
        add_node(faces, boxes, 0, file);
    }
}

/// Until it is baked, a room is shaded by the way that its faces look, so that its shape shows.
wmo::Bgra unbaked_color(glm::vec3 normal) {
    const auto level = static_cast<std::uint8_t>(94 + glm::dot(normal, glm::vec3{17, 9, 24}));
    return {level, level, level, 0};
}

} // namespace

std::optional<wmo::Group> encode(const Group& group) {
    if (group.pieces.size() > most) {
        return std::nullopt;
    }
    std::map<BatchKey, std::map<Role, std::vector<model::Vertex>>> sorted;
    for (const Piece& piece : group.pieces) {
        const BatchKey key = piece.role == Role::collision
                                 ? BatchKey{true}
                                 : BatchKey{false, piece.batch_class, piece.material,
                                            piece.face->batch ? *piece.face->batch + 1 : 0};
        std::vector<model::Vertex>& corners = sorted[key][piece.role];
        for (std::size_t i = 2; i < piece.polygon.size(); ++i) {
            for (const std::size_t corner : {std::size_t{0}, i - 1, i}) {
                corners.push_back(vertex_at(piece, piece.polygon[corner]));
            }
        }
    }
    wmo::Group file;
    file.uv_sets.resize(1);
    for (const auto& [key, by_role] : sorted) {
        std::size_t first = file.indices.size();
        for (const auto& [role, corners] : by_role) {
            for (std::span rest{corners}; !rest.empty();) {
                const std::size_t count = std::min(rest.size(), first + most - file.indices.size());
                if (!append(rest.first(count), face_for(key, role), file)) {
                    return std::nullopt;
                }
                rest = rest.subspan(count);
                const bool is_last = rest.empty() && role == by_role.rbegin()->first;
                if (is_last || file.indices.size() == first + most) {
                    if (!key.invisible) {
                        add_batch(key, first, file);
                    }
                    first = file.indices.size();
                }
            }
        }
    }
    add_tree(file);
    if (group.indoor && !file.normals.empty()) {
        std::ranges::transform(file.normals, std::back_inserter(file.color_sets.emplace_back()),
                               unbaked_color);
    }
    return file;
}

} // namespace diorama::wow::build
