// The one file that sees Draco.
#include "model/import/gltf/parts.hpp"

#include <draco/compression/decode.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

namespace diorama::importing::gltf {
namespace {

/// Draco takes memory for as many faces and vertices as a header names, before it reads any. So
/// those are held to what the primitive claims, which has passed the limits.
bool has_sound_counts(draco::DecoderBuffer buffer, std::size_t triangles) {
    draco::DracoHeader header{};
    if (!buffer.Decode(header.draco_string, sizeof header.draco_string) ||
        !buffer.Decode(&header.version_major) || !buffer.Decode(&header.version_minor) ||
        !buffer.Decode(&header.encoder_type) || !buffer.Decode(&header.encoder_method) ||
        !buffer.Decode(&header.flags) || header.version_major != 2 || header.version_minor != 2) {
        return false;
    }
    if (draco::GeometryMetadata metadata;
        (header.flags & METADATA_FLAG_MASK) != 0 &&
        !draco::MetadataDecoder{}.DecodeGeometryMetadata(&buffer, &metadata)) {
        return false;
    }
    const bool is_edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    std::uint8_t traversal = 0;
    std::array<std::uint32_t, 2> counts{};
    if ((is_edgebreaker && !buffer.Decode(&traversal)) ||
        !draco::DecodeVarint(counts.data(), &buffer) || !draco::DecodeVarint(&counts[1], &buffer)) {
        return false;
    }
    // Some exporters count before they simplify or clean, and some leave unused vertices.
    const std::size_t most = 2 * triangles + 65'536;
    return counts[is_edgebreaker ? 1 : 0] <= most && counts[is_edgebreaker ? 0 : 1] <= 3 * most;
}

/// The glTF type that holds a Draco attribute's numbers as they are; zero for none.
int component_of(draco::DataType type) {
    switch (type) {
    case draco::DT_INT8:
        return TINYGLTF_COMPONENT_TYPE_BYTE;
    case draco::DT_UINT8:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE;
    case draco::DT_INT16:
        return TINYGLTF_COMPONENT_TYPE_SHORT;
    case draco::DT_UINT16:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT;
    case draco::DT_INT32:
        return TINYGLTF_COMPONENT_TYPE_INT;
    case draco::DT_UINT32:
        return TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    case draco::DT_FLOAT32:
        return TINYGLTF_COMPONENT_TYPE_FLOAT;
    default:
        return 0;
    }
}

/// False when the attribute does not suit its accessor, or has no value for a point.
bool add_attribute(const std::string& name, tinygltf::Accessor format, const draco::Mesh& mesh,
                   const draco::PointAttribute& values, Geometry& geometry) {
    format.componentType = component_of(values.data_type());
    if (format.componentType == 0 ||
        values.num_components() != tinygltf::GetNumComponentsInType(format.type)) {
        return false;
    }
    const auto size = static_cast<std::size_t>(values.byte_stride());
    if (values.buffer() == nullptr || values.buffer()->data_size() < values.size() * size ||
        (!values.is_mapping_identity() && values.indices_map_size() < mesh.num_points())) {
        return false;
    }
    core::Bytes& bytes = geometry.unpacked.emplace_back(mesh.num_points() * size);
    for (draco::PointIndex point{0}; point < mesh.num_points(); ++point) {
        if (values.mapped_index(point).value() >= values.size()) {
            return false;
        }
        values.GetMappedValue(point, &bytes[point.value() * size]);
    }
    geometry.attributes.emplace(name, Accessor{format, bytes});
    return true;
}

} // namespace

Geometry unpack_draco(Source& source, const tinygltf::Primitive& primitive, const Value& packing) {
    const core::ByteView packed = source.view(index_in(member(packing, "bufferView")));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(packed.data()), packed.size());
    draco::Mesh mesh;
    if (source.failed() || !has_sound_counts(buffer, claimed_triangles(source, primitive)) ||
        !draco::Decoder{}.DecodeBufferToGeometry(&buffer, &mesh).ok()) {
        source.fail("a primitive that Draco packed cannot be unpacked");
        return {};
    }
    Geometry geometry;
    core::ByteWriter corners;
    for (draco::FaceIndex face{0}; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) {
            corners.write(corner.value());
        }
    }
    source.spend(corners.size(), 1);
    tinygltf::Accessor indices;
    indices.componentType = TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT;
    indices.type = TINYGLTF_TYPE_SCALAR;
    geometry.indices.emplace(indices, geometry.unpacked.emplace_back(corners.finish()));

    for (const auto& [name, accessor] : primitive.attributes) {
        const int id = index_in(member(member(packing, "attributes"), name.c_str()));
        const auto* format = source.find(source.json.accessors, accessor, "accessor");
        const draco::PointAttribute* values = id < 0 ? nullptr : mesh.GetAttributeByUniqueId(id);
        if (id >= 0 && (format == nullptr || values == nullptr ||
                        !source.spend(mesh.num_points(), values->byte_stride()) ||
                        !add_attribute(name, *format, mesh, *values, geometry))) {
            source.fail(fmt::format("a primitive that Draco packed has no sound {}", name));
        }
    }
    return geometry;
}

} // namespace diorama::importing::gltf
