// Meshes are appended until their buffers are full. Those then start over, large enough for twice
// what the view in hand needs, which drops the dead meshes and those that are out of sight at once.
#include "render/gl/mesh_pool.hpp"

#include "render/gl/buffers.hpp"

#include <algorithm>
#include <unordered_set>

namespace diorama::render {
namespace {

constexpr std::size_t fewest_vertices = std::size_t{1} << 15;

std::array<float, 24> pack(const MeshCopy& copy) {
    std::array<float, 24> packed{};
    for (std::size_t i = 0; i < 12; ++i) {
        packed[i] = copy.transform.elements[4 * (i % 4) + i / 4];
    }
    const auto& [daylight, ambient, direct, towards] = copy.light;
    std::ranges::copy(std::array{ambient.x, ambient.y, ambient.z, daylight, direct.x, direct.y,
                                 direct.z, static_cast<float>(copy.first_bone), towards.x,
                                 towards.y, towards.z},
                      packed.begin() + 12);
    return packed;
}

template <class T>
void write(GLenum target, std::size_t offset, const std::vector<T>& items) {
    glBufferSubData(target, static_cast<GLintptr>(offset),
                    static_cast<GLsizeiptr>(items.size() * sizeof(T)), items.data());
}

} // namespace

MeshPool::Buffers::Buffers(VertexLayout its_layout) : layout{its_layout} {
    glBindVertexArray(vertex_array.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.buffer.id());
    glBindBuffer(GL_ARRAY_BUFFER, vertices.buffer.id());
    layout.describe();
    for (unsigned attribute = copy_rows; attribute < attribute_count; ++attribute) {
        glVertexAttribDivisor(attribute, 1);
    }
}

void MeshPool::free_unowned() {
    std::erase_if(residents_, [](const auto& entry) { return entry.second.owner.expired(); });
}

void MeshPool::make_room(Buffers& buffers, std::span<const Mesh* const> meshes) {
    std::array<std::size_t, 2> all{}; // Vertices and indices.
    std::array<std::size_t, 2> lacking{};
    for (const Mesh* mesh : meshes) {
        const std::array size{mesh->vertices.size(), mesh->indices.size()};
        for (std::size_t i = 0; i < size.size(); ++i) {
            all[i] += size[i];
            lacking[i] += residents_.at(mesh).first_index ? 0 : size[i];
        }
    }
    if (buffers.vertices.used + lacking[0] <= buffers.vertices.capacity &&
        buffers.indices.used + lacking[1] <= buffers.indices.capacity) {
        return;
    }
    for (auto& [mesh, resident] : residents_) {
        if (resident.buffers == &buffers) {
            resident.first_index.reset();
        }
    }
    const auto restart = [](Arena& arena, GLenum target, std::size_t needed,
                            std::size_t element_size) {
        arena.used = 0;
        arena.capacity = std::max({arena.capacity, 2 * needed, fewest_vertices});
        glBufferData(target, static_cast<GLsizeiptr>(arena.capacity * element_size), nullptr,
                     GL_STATIC_DRAW);
    };
    restart(buffers.vertices, GL_ARRAY_BUFFER, all[0], buffers.layout.stride());
    restart(buffers.indices, GL_ELEMENT_ARRAY_BUFFER, all[1], sizeof(std::uint32_t));
}

void MeshPool::upload(const Mesh& mesh) {
    Resident& resident = residents_.at(&mesh);
    if (resident.first_index) {
        return;
    }
    auto& [layout, vertex_array, vertices, indices] = *resident.buffers;
    std::vector<std::uint32_t> moved = mesh.indices;
    for (std::uint32_t& index : moved) {
        index += static_cast<std::uint32_t>(vertices.used);
    }
    write(GL_ARRAY_BUFFER, vertices.used * layout.stride(), layout.pack(mesh));
    write(GL_ELEMENT_ARRAY_BUFFER, indices.used * sizeof(std::uint32_t), moved);
    resident.first_index = indices.used;
    vertices.used += mesh.vertices.size();
    indices.used += moved.size();
}

void MeshPool::upload_meshes(const View& view) {
    std::unordered_set<const Mesh*> seen;
    std::map<std::size_t, std::vector<const Mesh*>> by_layout;
    for (const MeshPart& part : view.parts) {
        if (!seen.insert(part.mesh).second) {
            continue;
        }
        Resident& resident = residents_[part.mesh];
        if (resident.buffers == nullptr) {
            const VertexLayout layout = VertexLayout::of(*part.mesh);
            resident = {part.mesh->weak_from_this(),
                        &buffers_.try_emplace(layout.index(), layout).first->second};
        }
        by_layout[resident.buffers->layout.index()].push_back(part.mesh);
    }
    for (const auto& [index, meshes] : by_layout) {
        Buffers& buffers = buffers_.at(index);
        glBindVertexArray(buffers.vertex_array.id());
        glBindBuffer(GL_ARRAY_BUFFER, buffers.vertices.buffer.id());
        make_room(buffers, meshes);
        for (const Mesh* mesh : meshes) {
            upload(*mesh);
        }
    }
}

void MeshPool::load(const View& view) {
    const auto is_uploaded = [this](const MeshPart& part) {
        const auto found = residents_.find(part.mesh);
        return found != residents_.end() && found->second.first_index;
    };
    if (!std::ranges::all_of(view.parts, is_uploaded)) {
        upload_meshes(view);
    }
    packed_copies_.resize(view.copies.size());
    std::ranges::transform(view.copies, packed_copies_.begin(), pack);
    stream(copies_.id(), packed_copies_);
}

void MeshPool::submit(const Buffers& buffers, const MeshRange& range) {
    glBindVertexArray(buffers.vertex_array.id());
    buffers.layout.set_defaults();
    // OpenGL 3.3 cannot start at an instance other than the first, so the pointers move instead.
    glBindBuffer(GL_ARRAY_BUFFER, copies_.id());
    for (unsigned attribute = copy_rows; attribute < attribute_count; ++attribute) {
        describe_floats(attribute, 4, sizeof(PackedCopy),
                        range.first_copy * sizeof(PackedCopy) +
                            sizeof(float) * 4 * (attribute - copy_rows));
    }
    if (counts_.size() > 1 && has_multi_draw_) {
        glMultiDrawElements(GL_TRIANGLES, counts_.data(), GL_UNSIGNED_INT, offsets_.data(),
                            static_cast<GLsizei>(counts_.size()));
    } else {
        for (std::size_t i = 0; i < counts_.size(); ++i) {
            glDrawElementsInstanced(GL_TRIANGLES, counts_[i], GL_UNSIGNED_INT, offsets_[i],
                                    static_cast<GLsizei>(range.copy_count));
        }
    }
    counts_.clear();
    offsets_.clear();
}

void MeshPool::draw(const View& view, const MeshRange& range) {
    const Buffers* current = nullptr;
    for (const MeshPart& part : std::span{view.parts}.subspan(range.first_part, range.part_count)) {
        const Resident& resident = residents_.at(part.mesh);
        if (current != nullptr && current != resident.buffers) {
            submit(*current, range);
        }
        current = resident.buffers;
        counts_.push_back(static_cast<GLsizei>(part.count));
        offsets_.push_back(
            as_pointer((resident.first_index.value_or(0) + part.first) * sizeof(std::uint32_t)));
    }
    if (current != nullptr) {
        submit(*current, range);
    }
}

} // namespace diorama::render
