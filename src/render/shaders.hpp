// The GLSL of every program. A program defines MESH and PHYSICAL to choose its variant.
#pragma once

namespace diorama::render {

constexpr int most_lights = 8;

/// The bone texture holds this many matrices in a row, each as its four columns.
constexpr int bones_per_row = 256;

enum Attribute : unsigned { position, uv0, color, normal, uv1, tangent, bones, weights };

extern const char* const shared_glsl;
extern const char* const vertex_glsl;
extern const char* const fragment_glsl;

} // namespace diorama::render
