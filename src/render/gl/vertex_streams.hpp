// The driver's form of a mesh's vertices, which holds only the fields that the mesh uses.
#pragma once

#include "diorama/material.hpp"

#include <bitset>

namespace diorama::render {

/// Which of the optional streams a mesh has. Positions, normals and UVs are always there.
class VertexLayout {
public:
    static constexpr std::size_t stream_count = 6;

    /// It leaves out each stream in which every vertex has the default value.
    static VertexLayout of(const Mesh& mesh);

    std::size_t index() const { return streams_.to_ulong(); }
    /// The bytes of one vertex.
    std::size_t stride() const;
    std::vector<std::byte> pack(const Mesh& mesh) const;

    /// Describes the bound buffer to the bound vertex array.
    void describe() const;
    /// Gives the shader's other inputs their defaults, which a vertex array does not keep.
    void set_defaults() const;

private:
    std::bitset<stream_count> streams_;
};

} // namespace diorama::render
