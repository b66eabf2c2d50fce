#include "render/programs.hpp"

#include "core/math.hpp"
#include "core/try.hpp"
#include "render/blends.hpp"
#include "render/context.hpp"
#include "render/shaders.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <algorithm>

namespace diorama::render {
namespace {

void attach(GLuint program, GLenum stage, const std::string& preamble, const char* body) {
    const std::array sources{preamble.c_str(), body};
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, sources.size(), sources.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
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

Result<unsigned> link_program(const std::string& preamble, const char* vertex,
                              const char* fragment) {
    const GLuint id = glCreateProgram();
    attach(id, GL_VERTEX_SHADER, preamble, vertex);
    attach(id, GL_FRAGMENT_SHADER, preamble, fragment);
    glLinkProgram(id);

    GLint linked = GL_FALSE;
    glGetProgramiv(id, GL_LINK_STATUS, &linked);
    if (linked == GL_FALSE) {
        std::array<char, 1024> log{};
        glGetProgramInfoLog(id, log.size(), nullptr, log.data());
        glDeleteProgram(id);
        return driver_error(fmt::format("the driver refused a shader: {}", log.data()));
    }
    return id;
}

void set_finish(const FinishUniforms& at, const Material& material, const View& view) {
    const BlendRecipe& recipe = recipe_of(material.blend);
    glUniform4f(at.color, material.color.r, material.color.g, material.color.b, material.color.a);
    glUniform4fv(at.blend, 1, recipe.terms.data());
    glUniform2f(at.fade, core::clamp_finite(material.opacity, 0.0F, 1.0F), recipe.neutral);

    const bool foggy = view.fog && material.fogged;
    const Fog fog = foggy ? *view.fog : Fog{};
    glUniform2f(at.fog_range, fog.start, foggy ? 1 / std::max(fog.end - fog.start, 1e-6F) : 0);
    // What is added to the picture fades away in fog, and adds no fog of its own.
    const glm::vec4 haze = recipe.covers() ? core::to_glm(fog.color) : glm::vec4{recipe.neutral};
    glUniform3f(at.fog_color, haze.r, haze.g, haze.b);
}

Result<Program> Program::compile(Variant variant, bool with_lamps) {
    const bool both = variant == Variant::layered_lightmapped;
    const std::string preamble = fmt::format(
        "#version 330 core\n#define MESH {:d}\n#define PHYSICAL {:d}\n#define LAYERED {:d}\n"
        "#define LIGHTMAP {:d}\n#define LAMPS {:d}\n#define MOST_LAMPS {}\n"
        "#define MOST_LIGHTS {}\n#define BONES_PER_ROW {}\n",
        variant != Variant::loose, variant == Variant::physical,
        both || variant == Variant::layered, both || variant == Variant::lightmapped, with_lamps,
        most_lamps, most_lights, bones_per_row);
    const Result<unsigned> id = link_program(preamble + shared_glsl, vertex_glsl, fragment_glsl);
    DIORAMA_TRY(id);
    return Program{*id};
}

Program::Program(unsigned id) : id_{id} {
    constexpr std::array<const char*, uniform_count> names{
        "u_eye",        "u_light_count", "u_lights",    "u_lamp_count", "u_lamps", "u_world_to_eye",
        "u_projection", "u_color",       "u_uv",        "u_uv_source",  "u_lit",   "u_two_sided",
        "u_fog_range",  "u_cutoff",      "u_fog_color", "u_blend",      "u_fade",  "u_combine",
        "u_has_map",    "u_team",        "u_fresnel"};
    std::ranges::transform(names, at_.begin(),
                           [id](const char* name) { return glGetUniformLocation(id, name); });

    use();
    GLint unit = base_unit;
    for (const char* name : {"u_base", "u_bones", "u_normal_map", "u_orm_map", "u_emissive_map",
                             "u_environment_map", "u_second", "u_third", "u_lightmap"}) {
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

void Program::set_lamps(std::span<const Lamps::Packed> chosen) const {
    glUniform1i(at_[lamp_count], static_cast<GLint>(chosen.size()));
    if (!chosen.empty()) {
        glUniform4fv(at_[lamps], static_cast<GLsizei>(chosen.size() * chosen[0].size()),
                     &chosen[0][0].x);
    }
}

void Program::set_item(const Item& item, const View& view) const {
    const Material& material = item.material;
    set_finish({at_[color], at_[blend], at_[fade], at_[fog_color], at_[fog_range]}, material, view);

    const auto* layered = std::get_if<Layers>(&material.more);
    const Layers layers = layered ? *layered : Layers{};
    glUniform2fv(
        at_[uv], 6,
        std::bit_cast<std::array<float, 12>>(std::array{material.uv, layers.second_uv}).data());
    glUniform3i(at_[uv_source], static_cast<GLint>(material.uv_from),
                static_cast<GLint>(layers.second_from), static_cast<GLint>(layers.third_from));
    glUniform1i(at_[combine], static_cast<GLint>(layers.combine));
    glUniform1i(at_[lit], material.lit ? 1 : 0);
    glUniform1i(at_[two_sided], material.two_sided ? 1 : 0);
    glUniform1f(at_[cutoff], material.alpha_cutoff);

    if (const auto* maps = std::get_if<PhysicalMaps>(&material.more)) {
        glUniform4f(at_[has_map], presence(maps->normal), presence(maps->orm),
                    presence(maps->emissive) * maps->emissive_gain, presence(maps->environment));
        glUniform3f(at_[team], maps->team.r, maps->team.g, maps->team.b);
        glUniform4f(at_[fresnel], maps->fresnel.r, maps->fresnel.g, maps->fresnel.b,
                    maps->fresnel.a);
    }
}

} // namespace diorama::render
