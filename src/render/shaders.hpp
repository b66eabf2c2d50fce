// The GLSL of every program. A program defines MESH, PHYSICAL, LAYERED, LAMPS and LIGHTMAP to vary
// it.
#pragma once

namespace diorama::render {

constexpr int most_lights = 8;
constexpr int most_lamps = 32;

/// The bone texture holds this many matrices in a row, each as its four columns.
constexpr int bones_per_row = 256;

/// The locations of the vertex shader's inputs. Those from `copy_transform` on step once a copy.
enum Attribute : unsigned {
    position,
    uvs,
    color,
    normal,
    weight_and_lightmap,
    tangent,
    bones,
    weights,
    copy_transform,
    room_ambient = copy_transform + 4,
    room_color,
    room_towards,
    first_bone
};

extern const char* const shared_glsl;
extern const char* const vertex_glsl;
extern const char* const fragment_glsl;

} // namespace diorama::render
