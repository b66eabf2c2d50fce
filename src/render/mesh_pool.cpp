// Meshes are appended until the buffers are full. Then the pool starts over, large enough for twice
// what the view in hand needs, which drops the dead meshes and those that are out of sight at once.
#include "render/mesh_pool.hpp"

#include "render/buffers.hpp"

#include <algorithm>
#include <unordered_set>

namespace diorama::render {
namespace {

constexpr std::size_t fewest_vertices = std::size_t{1} << 15;

void describe_vertices() {
    constexpr GLsizei stride = sizeof(Vertex);
    describe_floats(position, 3, stride, offsetof(Vertex, position));
    describe_floats(normal, 3, stride, offsetof(Vertex, normal));
    describe_floats(uvs, 4, stride, offsetof(Vertex, uv));
    describe_floats(tangent, 4, stride, offsetof(Vertex, tangent));
    describe_integers(bones, 4, stride, offsetof(Vertex, bones));
    describe_floats(weights, 4, stride, offsetof(Vertex, weights));
    // They share an attribute, since a driver need offer no more than the sixteen in use.
    static_assert(offsetof(Vertex, lightmap_uv) == offsetof(Vertex, layer_weight) + sizeof(float));
    describe_floats(weight_and_lightmap, 4, stride, offsetof(Vertex, layer_weight));
    glEnableVertexAttribArray(color);
    glVertexAttribPointer(color, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          as_pointer(offsetof(Vertex, light)));
}

/// OpenGL 3.3 cannot start at an instance other than the first, so the pointers move instead.
void describe_copies(std::size_t first) {
    constexpr GLsizei stride = sizeof(MeshCopy);
    const std::size_t start = first * stride;
    for (unsigned column = 0; column < 4; ++column) {
        describe_floats(copy_transform + column, 4, stride,
                        start + offsetof(MeshCopy, transform) + sizeof(float) * 4 * column);
    }
    const std::size_t light = start + offsetof(MeshCopy, light);
    describe_floats(room_ambient, 4, stride, light + offsetof(RoomLight, daylight));
    describe_floats(room_color, 3, stride, light + offsetof(RoomLight, color));
    describe_floats(room_towards, 3, stride, light + offsetof(RoomLight, towards));
    describe_integers(first_bone, 1, stride, start + offsetof(MeshCopy, first_bone));
}

template <class T>
void write(GLenum target, std::size_t first, const std::vector<T>& items) {
    glBufferSubData(target, static_cast<GLintptr>(first * sizeof(T)),
                    static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data());
}

} // namespace

MeshPool::MeshPool() {
    glGenVertexArrays(1, &vertex_array_);
    for (unsigned* buffer : {&vertices_.buffer, &indices_.buffer, &copies_}) {
        glGenBuffers(1, buffer);
    }
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices_.buffer);
    glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer);
    describe_vertices();
    for (unsigned attribute = copy_transform; attribute <= first_bone; ++attribute) {
        glVertexAttribDivisor(attribute, 1);
    }
}

void MeshPool::free_unowned() {
    std::erase_if(residents_, [](const auto& entry) { return entry.second.owner.expired(); });
}

void MeshPool::make_room(const View& view) {
    std::unordered_set<const Mesh*> meshes;
    std::array<std::size_t, 2> all{}; // Vertices and indices.
    std::array<std::size_t, 2> lacking{};
    for (const MeshPart& part : view.parts) {
        if (meshes.insert(part.mesh).second) {
            const std::array size{part.mesh->vertices.size(), part.mesh->indices.size()};
            for (std::size_t i = 0; i < size.size(); ++i) {
                all[i] += size[i];
                lacking[i] += residents_.contains(part.mesh) ? 0 : size[i];
            }
        }
    }
    if (vertices_.used + lacking[0] <= vertices_.capacity &&
        indices_.used + lacking[1] <= indices_.capacity) {
        return;
    }
    residents_.clear();
    const auto restart = [](Arena& arena, GLenum target, std::size_t needed,
                            std::size_t element_size) {
        arena.used = 0;
        arena.capacity = std::max({arena.capacity, 2 * needed, fewest_vertices});
        glBufferData(target, static_cast<GLsizeiptr>(arena.capacity * element_size), nullptr,
                     GL_STATIC_DRAW);
    };
    restart(vertices_, GL_ARRAY_BUFFER, all[0], sizeof(Vertex));
    restart(indices_, GL_ELEMENT_ARRAY_BUFFER, all[1], sizeof(std::uint32_t));
}

void MeshPool::upload(const Mesh& mesh) {
    std::vector<std::uint32_t> moved = mesh.indices;
    for (std::uint32_t& index : moved) {
        index += static_cast<std::uint32_t>(vertices_.used);
    }
    write(GL_ARRAY_BUFFER, vertices_.used, mesh.vertices);
    write(GL_ELEMENT_ARRAY_BUFFER, indices_.used, moved);
    residents_[&mesh] = {mesh.weak_from_this(), indices_.used};
    vertices_.used += mesh.vertices.size();
    indices_.used += moved.size();
}

void MeshPool::load(const View& view) {
    const auto is_new = [this](const MeshPart& part) { return !residents_.contains(part.mesh); };
    if (std::ranges::any_of(view.parts, is_new)) {
        glBindVertexArray(vertex_array_);
        glBindBuffer(GL_ARRAY_BUFFER, vertices_.buffer);
        make_room(view);
        for (const MeshPart& part : view.parts) {
            if (is_new(part)) {
                upload(*part.mesh);
            }
        }
    }
    stream(copies_, view.copies);
}

void MeshPool::draw(const View& view, const MeshRange& range) {
    counts_.clear();
    offsets_.clear();
    for (const MeshPart& part : std::span{view.parts}.subspan(range.first_part, range.part_count)) {
        counts_.push_back(static_cast<GLsizei>(part.count));
        offsets_.push_back(as_pointer((residents_.at(part.mesh).first_index + part.first) *
                                      sizeof(std::uint32_t)));
    }
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, copies_);
    describe_copies(range.first_copy);
    if (range.part_count == 1) {
        glDrawElementsInstanced(GL_TRIANGLES, counts_[0], GL_UNSIGNED_INT, offsets_[0],
                                static_cast<GLsizei>(range.copy_count));
    } else {
        glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                            static_cast<GLsizei>(range.part_count));
    }
}

} // namespace diorama::render
