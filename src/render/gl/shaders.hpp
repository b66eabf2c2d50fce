// Makes programs of the files in render/shaders, and names what they share with the C++ code.
#pragma once

#include "diorama/gl_renderer.hpp"
#include "render/gl/object.hpp"

#include <bitset>

namespace diorama::render {

constexpr int most_lights = 8;
constexpr int most_light_volumes = 32;
constexpr int light_volume_size = 7; ///< In vectors of four floats.
constexpr int most_fog_volumes = 4;
/// The atlas of lights' images has this many in a row, of this size.
constexpr int light_images_across = 8;
constexpr int light_image_size = 128;
/// In the world's units. What is nearer to a light casts no shadow.
constexpr float shadow_near = 2;

/// The bone texture holds this many matrices in a row, each as its first three rows.
constexpr int bones_per_row = 256;

/// The locations of the vertex shader's inputs. Those from `copy_rows` on step once for each copy.
enum Attribute : unsigned {
    position,
    uvs,
    color,
    normal,
    weight_and_lightmap,
    tangent,
    bones,
    weights,
    paint,
    more_uvs,
    copy_rows,
    room_ambient = copy_rows + 3,
    room_color,
    room_towards,
    attribute_count
};

enum TextureUnit : unsigned {
    base_unit,
    bone_unit,
    normal_unit,
    orm_unit,
    emissive_unit,
    environment_unit,
    second_unit,
    third_unit,
    lightmap_unit,
    occlusion_unit,
    specular_unit,
    light_images_unit,
    shadow_unit,
    stack_unit, ///< The first of a LayerStack's.
    unit_count = stack_unit + std::tuple_size_v<LayerStack>
};

/// How the shader treats one of LightVolumes::Packed.
enum class VolumeKind { direct, ambient, projected };

/// What a surface's program can be made to do. Any of them may be combined.
enum Feature : unsigned {
    mesh_feature,
    normal_map_feature,
    emissive_map_feature,
    physical_feature,
    layered_feature,
    lightmap_feature,
    volumes_feature,
    painted_feature,
    stacked_feature,
    map_lights_feature, ///< Volumes have images or shadows.
    specular_map_feature,
    discard_feature,
    fog_feature,
    fog_volumes_feature,
    panorama_feature,
    depth_only_feature,
    feature_count
};

using ShaderKey = std::bitset<feature_count>;

/// Whether its cutoff needs `discard`, which slows every pixel down. Otherwise it is enough for the
/// pixels under it to have no effect.
bool needs_discard(const Material& material);

/// The least that draws an item, given the features that its view asks for.
ShaderKey key_of(const Item& item, ShaderKey of_view);

Result<Object> link_surface_program(const Driver& driver, ShaderKey key);
Result<Object> link_ellipsoid_program(const Driver& driver);
/// For desktop OpenGL only.
Result<Object> link_resolve_program(const Driver& driver);

} // namespace diorama::render
