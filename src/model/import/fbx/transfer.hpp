// How a Model passes from the program that reads FBX to the library. Both are built from this one
// description, so it is no stored format. It needs nothing linked.
#pragma once

#include "model/model.hpp"

namespace diorama::importing::fbx {

/// The program's first bytes, which show that it and Assimp have been loaded.
constexpr std::string_view greeting = "Diorama FBX\n";

/// Names are as the file has them, and materials are yet to be settled.
struct Answer {
    std::string refusal; ///< Why it could not be read. The rest is then empty.
    model::Model model;
    std::vector<std::string> unread;
    std::size_t animations = 0;
};

// Each of these calls `line` with the fields that pass.
void fields(auto& line, Answer& one) {
    line(one.refusal, one.model, one.unread, one.animations);
}
void fields(auto& line, model::Model& one) {
    line(one.meshes, one.materials, one.textures, one.lights, one.cameras, one.nodes, one.skins,
         one.clips, one.up, one.metres_per_unit);
}
void fields(auto& line, model::Mesh& one) {
    line(one.surfaces);
}
void fields(auto& line, model::Surface& one) {
    line(one.material, one.vertices, one.indices, one.color_sets, one.influences);
}
void fields(auto& line, model::Vertex& one) {
    line(one.position, one.normal, one.uv);
}
void fields(auto& line, model::Influence& one) {
    line(one.node, one.weight);
}
void fields(auto& line, model::Material& one) {
    line(one.name, one.color, one.base, one.emission, one.emission_map, one.two_sided,
         one.normal_map, one.opacity_map);
}
void fields(auto& line, model::TextureUse& one) {
    line(one.texture, one.repeat_u, one.repeat_v);
}
void fields(auto& line, model::Texture& one) {
    line(one.name, one.bytes);
}
void fields(auto& line, model::Light& one) {
    line(one.name, one.kind, one.position, one.direction, one.color, one.intensity,
         one.inner_radians, one.outer_radians, one.node);
}
void fields(auto& line, model::Camera& one) {
    line(one.name, one.direction, one.up, one.fov_radians, one.near_clip, one.far_clip, one.node,
         one.aspect);
}
void fields(auto& line, model::Node& one) {
    line(one.name, one.matrix, one.parent, one.mesh, one.skin);
}
void fields(auto& line, model::Skin& one) {
    line(one.joints);
}
void fields(auto& line, model::Skin::Joint& one) {
    line(one.node, one.inverse_bind);
}
void fields(auto& line, model::Clip& one) {
    line(one.name, one.channels);
}
void fields(auto& line, model::Channel& one) {
    line(one.nodes, one.target, one.seconds, one.values);
}

template <class T>
concept List = requires(T list) { list.resize(0); };
template <class T>
concept Optional = requires(T value) { value.has_value(); };
/// Floats, or a vector or a matrix of them.
template <class T>
concept Floats = std::same_as<T, float> || std::same_as<typename T::value_type, float>;

class Sender {
public:
    void operator()(auto&... values) { (put(values), ...); }

    std::string bytes;

private:
    template <class T>
    void put(T& value) {
        if constexpr (List<T>) {
            std::size_t size = value.size();
            put(size);
            for (auto& element : value) {
                put(element);
            }
        } else if constexpr (Optional<T>) {
            bool has_value = value.has_value();
            put(has_value);
            if (has_value) {
                put(*value);
            }
        } else if constexpr (Floats<T> || std::is_scalar_v<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else {
            fields(*this, value);
        }
    }
};

/// None unless the bytes are a whole answer, in which every index is valid. They may be anything.
std::optional<Answer> receive(core::ByteView bytes);

} // namespace diorama::importing::fbx
