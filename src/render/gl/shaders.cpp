#include "render/gl/shaders.hpp"

#include "core/gamma.hpp"
#include "render/gl/driver.hpp"
#include "render/gl/opengl.hpp"

#include <fmt/core.h>

namespace diorama::render {
namespace {

namespace glsl {
#include "render/gl/glsl.inc"
} // namespace glsl

using Files = std::initializer_list<const char*>;

std::string version_line(const Driver& driver) {
    return driver.is_embedded ? "#version 300 es\nprecision highp float;\nprecision highp int;\n"
                                "precision highp sampler2D;\n"
                              : "#version 330 core\n";
}

/// The constants and enumerations of the C++ code, under the names that the shaders use.
std::string constants() {
    std::string text;
    const auto define = [&](std::string_view name, auto value) {
        text += fmt::format("#define {} {}\n", name, static_cast<int>(value));
    };
    const auto define_float = [&](std::string_view name, auto value) {
        text += fmt::format("#define {} float({})\n", name, static_cast<float>(value));
    };
    define("MOST_LIGHTS", most_lights);
    define("MOST_VOLUMES", most_light_volumes);
    define("VOLUME_SIZE", light_volume_size);
    define("MOST_FOGS", most_fog_volumes);
    define_float("LIGHT_IMAGES_ACROSS", light_images_across);
    define_float("LIGHT_IMAGE_SIZE", light_image_size);
    define_float("SHADOW_NEAR", shadow_near);
    define("BONES_PER_ROW", bones_per_row);
    define_float("GAMMA", core::gamma);
    define_float("UV_ABOVE_SCALE", uv_above_scale);
    define_float("VOLUME_AMBIENT", VolumeKind::ambient);
    define_float("VOLUME_PROJECTED", VolumeKind::projected);
    define("UV_FIRST", UvSource::first);
    define("UV_SECOND", UvSource::second);
    define("UV_THIRD", UvSource::third);
    define("UV_SPHERE", UvSource::sphere);
    define("POSITION_INPUT", position);
    define("UVS_INPUT", uvs);
    define("COLOR_INPUT", color);
    define("NORMAL_INPUT", normal);
    define("WEIGHT_AND_LIGHTMAP_INPUT", weight_and_lightmap);
    define("TANGENT_INPUT", tangent);
    define("BONES_INPUT", bones);
    define("WEIGHTS_INPUT", weights);
    define("PAINT_INPUT", paint);
    define("MORE_UVS_INPUT", more_uvs);
    define("COPY_ROWS_INPUT", copy_rows);
    define("ROOM_AMBIENT_INPUT", room_ambient);
    define("ROOM_COLOR_INPUT", room_color);
    define("ROOM_TOWARDS_INPUT", room_towards);
    constexpr std::array combines{"MODULATE",
                                  "GLOSS",
                                  "REFLECT",
                                  "METAL",
                                  "METAL_GLOW",
                                  "GLOW",
                                  "MIX",
                                  "MIX_METAL",
                                  "MIX_GLOW",
                                  "MIX_2X",
                                  "OVERLAY",
                                  "OVERLAY_2X",
                                  "OVERLAY_ALPHA_2X",
                                  "MASKED_METAL",
                                  "MASKED_ADD",
                                  "ADD",
                                  "ADD_UNMASKED",
                                  "GLOW_UNMASKED",
                                  "MASKED",
                                  "MASKED_2X",
                                  "MASKED_2X_GLOW",
                                  "MASKED_2X_UNLIT",
                                  "DECAL",
                                  "DECAL_GLOW",
                                  "MASKED_DECAL",
                                  "DECAL_ON_2X",
                                  "CROSS_FADE",
                                  "EMBLEM",
                                  "EMBLEM_BORDER",
                                  "ICE",
                                  "FOUR_LAYERS"};
    static_assert(combines.size() == static_cast<std::size_t>(Combine::four_layers) + 1);
    for (std::size_t i = 0; i < combines.size(); ++i) {
        define(fmt::format("COMBINE_{}", combines[i]), i);
    }
    return text;
}

std::string definitions_of(ShaderKey key) {
    constexpr std::array<std::string_view, feature_count> names{
        "MESH",    "NORMAL_MAP",  "EMISSIVE_MAP", "PHYSICAL",   "LAYERED",      "LIGHTMAP",
        "VOLUMES", "PAINTED",     "STACKED",      "MAP_LIGHTS", "SPECULAR_MAP", "DISCARD",
        "FOG",     "FOG_VOLUMES", "PANORAMA",     "DEPTH_ONLY"};
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        text += fmt::format("#define {} {:d}\n", names[i], key.test(i));
    }
    return text;
}

/// Answers with the compiler's complaints.
std::string attach(GLuint program, GLenum stage, const std::string& preamble, Files files) {
    std::vector sources{preamble.c_str()};
    sources.insert(sources.end(), files);
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, static_cast<GLsizei>(sources.size()), sources.data(), nullptr);
    glCompileShader(shader);
    std::array<char, 512> log{};
    glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return log.data();
}

Result<Object> link(const std::string& preamble, Files vertex, Files fragment) {
    Object program{Object::Kind::program};
    std::string complaints = attach(program.id(), GL_VERTEX_SHADER, preamble, vertex);
    complaints += attach(program.id(), GL_FRAGMENT_SHADER, preamble, fragment);
    glLinkProgram(program.id());

    GLint linked = GL_FALSE;
    glGetProgramiv(program.id(), GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 512> log{};
        glGetProgramInfoLog(program.id(), log.size(), nullptr, log.data());
        return driver_error(
            fmt::format("the driver refused a shader: {}{}", complaints, log.data()));
    }
    return program;
}

} // namespace

bool needs_discard(const Material& material) {
    return material.alpha_cutoff > 0 &&
           (material.depth_write ||
            (material.blend != Blend::alpha && material.blend != Blend::additive));
}

ShaderKey key_of(const Item& item, ShaderKey of_view) {
    ShaderKey key;
    key[volumes_feature] = of_view[volumes_feature] && item.material.lit;
    key[map_lights_feature] = of_view[map_lights_feature] && item.material.lit;
    key[discard_feature] = needs_discard(item.material);
    key[fog_feature] = of_view[fog_feature];
    key[fog_volumes_feature] = of_view[fog_volumes_feature] && item.material.fogged;
    if (std::holds_alternative<MeshRange>(item.geometry)) {
        const Material& material = item.material;
        key[mesh_feature] = true;
        key[discard_feature] = key[discard_feature] || of_view[discard_feature];
        key[normal_map_feature] = material.normal_map.texture != nullptr;
        key[emissive_map_feature] = material.emissive_map.texture != nullptr;
        key[physical_feature] = material.physical.has_value();
        key[specular_map_feature] = key[map_lights_feature] && material.specular_map != nullptr;
        key[panorama_feature] = !material.physical && (material.uv_from == UvSource::sky ||
                                                       material.uv_from == UvSource::mirror);
        key[painted_feature] = material.vertex_colors;
        key[layered_feature] = material.layers.has_value();
        key[stacked_feature] = material.layers && material.layers->stack != nullptr;
        key[lightmap_feature] = material.lit && material.lightmap != nullptr;
    }
    return key;
}

Result<Object> link_surface_program(const Driver& driver, ShaderKey key) {
    return link(version_line(driver) + constants() + definitions_of(key),
                {glsl::lights, glsl::surface_vertex},
                {glsl::lights, glsl::light_volumes, glsl::physical, glsl::layers, glsl::finish,
                 glsl::surface_fragment});
}

Result<Object> link_ellipsoid_program(const Driver& driver) {
    return link(version_line(driver), {glsl::ellipsoid_vertex},
                {glsl::finish, glsl::ellipsoid_fragment});
}

Result<Object> link_resolve_program(const Driver& driver) {
    return link(version_line(driver), {glsl::resolve_vertex}, {glsl::resolve_fragment});
}

} // namespace diorama::render
