#include "render/programs.hpp"

#include "core/math.hpp"
#include "render/context.hpp"
#include "render/shaders.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace diorama::render {
namespace {

void attach(GLuint program, GLenum stage, const std::string& preamble, const char* body) {
    const std::array sources{preamble.c_str(), shared_glsl, body};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

/// The value of u_blend.
glm::vec4 blend_terms(const Material& material) {
    const float opacity = core::confine(material.opacity, 0.0F, 1.0F);
    switch (material.blend) {
    case Blend::opaque:
        return {0, opacity, 1, 0};
    case Blend::alpha:
        return {1, opacity, 1, 0};
    case Blend::additive:
        return {1, opacity, 0, 0};
    case Blend::modulate:
        return {0, opacity, 0, 1};
    case Blend::modulate_2x:
        break;
    }
    return {0, opacity, 0, 0.5F};
}

float distance_to(const Light& light, glm::vec3 place) {
    const float distance =
        light.directional ? 0 : glm::distance(core::to_glm(light.position), place);
    return std::isnan(distance) ? std::numeric_limits<float>::infinity() : distance;
}

float presence(const Sampler& sampler) {
    return sampler.texture != nullptr ? 1 : 0;
}

} // namespace

Result<Program> Program::compile(Variant variant) {
    const std::string preamble = fmt::format(
        "#version 330 core\n#define MESH {:d}\n#define PHYSICAL {:d}\n#define MOST_LIGHTS "
        "{}\n#define BONES_PER_ROW {}\n",
        variant != Variant::loose, variant == Variant::physical, most_lights, bones_per_row);
    const GLuint id = glCreateProgram();
    attach(id, GL_VERTEX_SHADER, preamble, vertex_glsl);
    attach(id, GL_FRAGMENT_SHADER, preamble, fragment_glsl);
    glLinkProgram(id);

    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(id, log.size(), nullptr, log.data());
        glDeleteProgram(id);
        return driver_error(fmt::format("the driver refused a shader: {}", log.data()));
    }
    return Program{id};
}

Program::Program(unsigned id) : id_{id} {
    constexpr std::array<const char*, uniform_count> names{
        "u_eye",          "u_light_count", "u_lights",    "u_first_bone", "u_transform",
        "u_world_to_eye", "u_projection",  "u_color",     "u_uv",         "u_uv_source",
        "u_lit",          "u_two_sided",   "u_fog_range", "u_cutoff",     "u_fog_color",
        "u_blend",        "u_has_map",     "u_team",      "u_fresnel"};
    std::ranges::transform(names, at_.begin(),
                           [id](const char* name) { return glGetUniformLocation(id, name); });

    use();
    GLint unit = base_unit;
    for (const char* name : {"u_base", "u_bones", "u_normal_map", "u_orm_map", "u_emissive_map",
                             "u_environment_map"}) {
        glUniform1i(glGetUniformLocation(id, name), unit++);
    }
}

void Program::use() const {
    glUseProgram(id_);
}

void Program::set_view(const View& view) const {
    const Vec3& position = view.camera.eye;
    glUniform3f(at_[eye], position.x, position.y, position.z);
    glUniformMatrix4fv(at_[world_to_eye], 1, GL_FALSE, view.world_to_eye.elements.data());
    glUniformMatrix4fv(at_[projection], 1, GL_FALSE, view.projection.elements.data());
    set_lights(view.lights, core::to_glm(view.camera.target));
}

void Program::set_lights(std::span<const Light> candidates, glm::vec3 place) const {
    std::array<Light, most_lights> nearest;
    const auto by_distance = [place](const Light& light) { return distance_to(light, place); };
    const auto end =
        std::ranges::partial_sort_copy(candidates, nearest, {}, by_distance, by_distance).out;

    std::array<glm::vec4, std::size_t{4} * most_lights> packed{};
    std::size_t size = 0;
    for (const Light& light : std::span{nearest.begin(), end}) {
        packed[size++] = {core::to_glm(light.position), light.directional ? 0 : 1};
        packed[size++] = {core::to_glm(light.color), 0};
        packed[size++] = {core::to_glm(light.ambient), 0};
        packed[size++] = {light.falloff, light.fade_start, light.fade_end, 0};
    }
    glUniform1i(at_[light_count], static_cast<GLint>(size / 4));
    glUniform4fv(at_[lights], packed.size(), &packed[0].x);
}

void Program::set_item(const Item& item, const View& view) const {
    const Material& material = item.material;
    const auto set_color = [&](Uniform uniform, Color value) {
        glUniform4f(at_[uniform], value.r, value.g, value.b, value.a);
    };
    set_color(color, material.color);
    set_color(blend, core::plain(blend_terms(material)));
    glUniform2fv(at_[uv], 3, std::bit_cast<std::array<float, 6>>(material.uv).data());
    glUniform1i(at_[uv_source], material.sphere_map ? 2 : material.uv_set);
    glUniform1i(at_[lit], material.lit ? 1 : 0);
    glUniform1i(at_[two_sided], material.two_sided ? 1 : 0);
    glUniform1f(at_[cutoff], material.alpha_cutoff);

    const bool foggy = view.fog && material.fogged;
    const Fog fog = foggy ? *view.fog : Fog{};
    glUniform2f(at_[fog_range], fog.start, foggy ? 1 / std::max(fog.end - fog.start, 1e-6F) : 0);
    glUniform3f(at_[fog_color], fog.color.r, fog.color.g, fog.color.b);

    if (const auto* range = std::get_if<MeshRange>(&item.geometry)) {
        glUniform1i(at_[first_bone], static_cast<GLint>(range->first_bone));
        glUniformMatrix4fv(at_[transform], 1, GL_FALSE, range->transform.elements.data());
    }
    if (const std::optional<PhysicalMaps>& maps = material.physical) {
        glUniform4f(at_[has_map], presence(maps->normal), presence(maps->orm),
                    presence(maps->emissive) * maps->emissive_gain, presence(maps->environment));
        glUniform3f(at_[team], maps->team.r, maps->team.g, maps->team.b);
        set_color(fresnel, maps->fresnel);
    }
}

} // namespace diorama::render
