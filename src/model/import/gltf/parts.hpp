// The parts of the glTF reader. Each leaves its errors with the Source.
#pragma once

#include "model/import/gltf/accessor.hpp"

namespace diorama::importing::gltf {

/// For each of the file's nodes, its index in the model, unless it was left out.
using NodeNumbers = std::vector<std::optional<std::size_t>>;

/// Those of the file, in their order.
void read_materials(Source& source);

/// A primitive's data, wherever it came from.
struct Geometry {
    std::map<std::string, Accessor> attributes;
    std::optional<Accessor> indices;
    std::deque<core::Bytes> unpacked; ///< What those lie in, if not in the file.
};

/// KHR_draco_mesh_compression: the indices, and the attributes that are packed.
Geometry unpack_draco(Source& source, const tinygltf::Primitive& primitive, const Value& packing);

/// How many triangles a primitive says that it has, without reading any.
std::size_t claimed_triangles(Source& source, const tinygltf::Primitive& primitive);

/// With its morph targets at `weights`. `joints` has the node of each of its skin's, and is empty
/// when it has no skin. It has no triangles when it is made of points or lines.
model::Surface read_primitive(Source& source, const tinygltf::Primitive& primitive,
                              std::span<const double> weights, std::span<const std::size_t> joints);

/// The nodes of the scene that the file shows and of the one so named, with all that they carry.
NodeNumbers read_scene(Source& source, std::string_view further_scene);

void read_animations(Source& source, const NodeNumbers& nodes);

} // namespace diorama::importing::gltf
