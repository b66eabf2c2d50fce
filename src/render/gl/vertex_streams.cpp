#include "render/gl/vertex_streams.hpp"

#include "render/gl/buffers.hpp"

#include <algorithm>
#include <cstring>

namespace diorama::render {
namespace {

/// A run of neighbouring fields of a Vertex.
struct Stream {
    std::size_t first;
    std::size_t size;
};

enum StreamIndex : std::size_t {
    tangent_stream,
    skin_stream,
    light_stream,
    layer_stream,
    paint_stream,
    more_uvs_stream
};

constexpr Stream common_stream{0, offsetof(Vertex, tangent)};
constexpr std::array<Stream, VertexLayout::stream_count> optional_streams{{
    {offsetof(Vertex, tangent), sizeof(Vertex::tangent)},
    {offsetof(Vertex, bones), sizeof(Vertex::bones) + sizeof(Vertex::weights)},
    {offsetof(Vertex, light), sizeof(Vertex::light)},
    {offsetof(Vertex, layer_weight), sizeof(Vertex::layer_weight) + sizeof(Vertex::lightmap_uv)},
    {offsetof(Vertex, color), sizeof(Vertex::color)},
    {offsetof(Vertex, more_uvs), sizeof(Vertex::more_uvs)},
}};
static_assert(optional_streams.back().first + optional_streams.back().size == sizeof(Vertex));

constexpr Vertex plain_vertex;

const std::byte* start_of(const Stream& stream, const Vertex& vertex) {
    return reinterpret_cast<const std::byte*>(&vertex) + stream.first;
}

} // namespace

VertexLayout VertexLayout::of(const Mesh& mesh) {
    VertexLayout layout;
    for (std::size_t i = 0; i < stream_count; ++i) {
        const Stream& stream = optional_streams[i];
        layout.streams_[i] = std::ranges::any_of(mesh.vertices, [&](const Vertex& vertex) {
            return std::memcmp(start_of(stream, vertex), start_of(stream, plain_vertex),
                               stream.size) != 0;
        });
    }
    return layout;
}

std::size_t VertexLayout::stride() const {
    std::size_t size = common_stream.size;
    for (std::size_t i = 0; i < stream_count; ++i) {
        size += streams_[i] ? optional_streams[i].size : 0;
    }
    return size;
}

std::vector<std::byte> VertexLayout::pack(const Mesh& mesh) const {
    std::vector<std::byte> packed(mesh.vertices.size() * stride());
    std::byte* next = packed.data();
    for (const Vertex& vertex : mesh.vertices) {
        next = std::copy_n(start_of(common_stream, vertex), common_stream.size, next);
        for (std::size_t i = 0; i < stream_count; ++i) {
            const Stream& stream = optional_streams[i];
            next = std::copy_n(start_of(stream, vertex), streams_[i] ? stream.size : 0, next);
        }
    }
    return packed;
}

void VertexLayout::describe() const {
    const auto size = static_cast<GLsizei>(stride());
    describe_floats(position, 3, size, offsetof(Vertex, position));
    describe_floats(normal, 3, size, offsetof(Vertex, normal));
    describe_floats(uvs, 4, size, offsetof(Vertex, uv));
    std::size_t offset = common_stream.size;
    const auto next = [&](StreamIndex i) {
        return std::exchange(offset, offset + optional_streams[i].size);
    };
    if (streams_[tangent_stream]) {
        describe_floats(tangent, 4, size, next(tangent_stream));
    }
    if (streams_[skin_stream]) {
        const std::size_t start = next(skin_stream);
        describe_integers(bones, 4, size, start);
        describe_floats(weights, 4, size, start + sizeof(Vertex::bones));
    }
    if (streams_[light_stream]) {
        glEnableVertexAttribArray(color);
        glVertexAttribPointer(color, 4, GL_UNSIGNED_BYTE, GL_TRUE, size,
                              as_pointer(next(light_stream)));
    }
    if (streams_[layer_stream]) {
        describe_floats(weight_and_lightmap, 4, size, next(layer_stream));
    }
    if (streams_[paint_stream]) {
        glEnableVertexAttribArray(paint);
        glVertexAttribPointer(paint, 4, GL_UNSIGNED_BYTE, GL_TRUE, size,
                              as_pointer(next(paint_stream)));
    }
    if (streams_[more_uvs_stream]) {
        describe_floats(more_uvs, 4, size, next(more_uvs_stream));
    }
}

void VertexLayout::set_defaults() const {
    if (!streams_[tangent_stream]) {
        glVertexAttrib4f(tangent, 0, 0, 0, 0);
    }
    if (!streams_[skin_stream]) {
        glVertexAttribI4ui(bones, 0, 0, 0, 0);
        glVertexAttrib4f(weights, 0, 0, 0, 0);
    }
    if (!streams_[light_stream]) {
        glVertexAttrib4f(color, 0, 0, 0, 1);
    }
    if (!streams_[layer_stream]) {
        glVertexAttrib4f(weight_and_lightmap, 1, 0, 0, 0);
    }
    if (!streams_[paint_stream]) {
        glVertexAttrib4f(paint, 1, 1, 1, 1);
    }
    if (!streams_[more_uvs_stream]) {
        glVertexAttrib4f(more_uvs, 0, 0, 0, 0);
    }
}

} // namespace diorama::render
