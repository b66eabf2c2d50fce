#include "render/gl/programs.hpp"

#include "core/math.hpp"
#include "render/gl/blends.hpp"
#include "render/gl/opengl.hpp"

#include <algorithm>

namespace diorama::render {
namespace {

float distance_to(const Light& light, glm::vec3 place) {
    const float distance =
        light.directional ? 0 : glm::distance(core::to_glm(light.position), place);
    return std::isnan(distance) ? std::numeric_limits<float>::infinity() : distance;
}

float presence(const Sampler& sampler) {
    return sampler.texture != nullptr ? 1 : 0;
}

} // namespace

void set_finish(const FinishUniforms& at, const Material& material, const View& view) {
    const BlendRecipe& recipe = recipe_of(material.blend);
    glUniform4f(at.color, material.color.r, material.color.g, material.color.b, material.color.a);
    const glm::vec4 terms =
        std::bit_cast<glm::vec4>(recipe.terms) * core::clamp_finite(material.opacity, 0.0F, 1.0F);
    glUniform4fv(at.blend, 1, &terms.x);
    glUniform2f(at.levels, material.alpha_cutoff, recipe.neutral);

    const bool foggy = view.fog && material.fogged;
    const Fog fog = foggy ? *view.fog : Fog{};
    glUniform2f(at.fog_range, fog.start, foggy ? 1 / std::max(fog.end - fog.start, 1e-6F) : 0);
    // What is added to the picture fades away in fog, and adds no fog of its own.
    const glm::vec4 haze = recipe.covers() ? core::to_glm(fog.color) : glm::vec4{recipe.neutral};
    glUniform3f(at.fog_color, haze.r, haze.g, haze.b);
}

Program::Program(Object linked) : program_{std::move(linked)} {
    const GLuint id = program_.id();
    constexpr std::array<const char*, uniform_count> names{
        "u_eye",           "u_light_count",   "u_lights",
        "u_volume_count",  "u_volumes",       "u_world_to_eye",
        "u_projection",    "u_color",         "u_uv",
        "u_uv_source",     "u_lit",           "u_two_sided",
        "u_fog_range",     "u_fog_color",     "u_blend",
        "u_levels",        "u_combine",       "u_emissive_gain",
        "u_has_map",       "u_team",          "u_fresnel",
        "u_emissive_tint", "u_factors",       "u_second_uv",
        "u_alpha_terms",   "u_layer_weights", "u_fades_at_edges",
        "u_fog_count",     "u_fogs",          "u_shadow_layout",
        "u_inverts_paint", "u_mirrors"};
    std::ranges::transform(names, at_.begin(),
                           [id](const char* name) { return glGetUniformLocation(id, name); });

    use();
    GLint unit = base_unit;
    for (const char* name :
         {"u_base", "u_bones", "u_normal_map", "u_orm_map", "u_emissive_map", "u_environment_map",
          "u_second", "u_third", "u_lightmap", "u_occlusion_map", "u_specular_map",
          "u_light_images", "u_shadow_maps", "u_stack[0]", "u_stack[1]", "u_stack[2]", "u_stack[3]",
          "u_stack[4]", "u_stack[5]"}) {
        glUniform1i(glGetUniformLocation(id, name), unit++);
    }
}

void Program::use() const {
    glUseProgram(program_.id());
}

void Program::set_view(const View& view, float upward) const {
    const Vec3& position = view.camera.eye;
    glUniform3f(at_[eye], position.x, position.y, position.z);
    glUniformMatrix4fv(at_[world_to_eye], 1, GL_FALSE, view.world_to_eye.elements.data());
    glm::mat4 lens = core::to_glm(view.projection);
    for (int column = 0; column < 4; ++column) {
        lens[column].y *= upward;
    }
    glUniformMatrix4fv(at_[projection], 1, GL_FALSE, &lens[0].x);
}

void Program::set_lights(std::span<const Light> candidates, glm::vec3 place) const {
    std::array<Light, most_lights> nearest;
    const auto by_distance = [place](const Light& light) { return distance_to(light, place); };
    const auto end =
        std::ranges::partial_sort_copy(candidates, nearest, {}, by_distance, by_distance).out;

    constexpr std::size_t each = 5;
    std::array<glm::vec4, each * most_lights> packed{};
    std::size_t size = 0;
    for (const Light& light : std::span{nearest.begin(), end}) {
        packed[size++] = {core::to_glm(light.position), light.directional ? 0 : 1};
        packed[size++] = {core::to_glm(light.color), 0};
        packed[size++] = {core::to_glm(light.ambient), 0};
        packed[size++] = {light.falloff, light.fade_start, light.fade_end, 0};
        packed[size++] = {core::to_glm(light.cone_axis), light.cone_offset};
    }
    glUniform1i(at_[light_count], static_cast<GLint>(size / each));
    glUniform4fv(at_[lights], packed.size(), &packed[0].x);
}

void Program::set_volumes(std::span<const LightVolumes::Packed> chosen) const {
    glUniform1i(at_[volume_count], static_cast<GLint>(chosen.size()));
    if (!chosen.empty()) {
        glUniform4fv(at_[volumes], static_cast<GLsizei>(chosen.size() * chosen[0].size()),
                     &chosen[0][0].x);
    }
}

void Program::set_atmosphere(std::span<const glm::vec4> fog_volumes, glm::vec4 shadows) const {
    glUniform1i(at_[fog_count], static_cast<GLint>(fog_volumes.size() / 4));
    if (!fog_volumes.empty()) {
        glUniform4fv(at_[fogs], static_cast<GLsizei>(fog_volumes.size()), &fog_volumes[0].x);
    }
    glUniform4fv(at_[shadow_layout], 1, &shadows.x);
}

void Program::set_item(const Item& item, const View& view) const {
    const Material& material = item.material;
    set_finish({at_[color], at_[blend], at_[levels], at_[fog_color], at_[fog_range]}, material,
               view);

    static constexpr Layers no_layers;
    const Layers& layers = material.layers ? *material.layers : no_layers;
    const std::array transforms{material.uv, layers.second_uv, layers.third_uv};
    glUniform2fv(at_[uv], 9, std::bit_cast<std::array<float, 18>>(transforms).data());
    glUniform3i(at_[uv_source], static_cast<GLint>(material.uv_from),
                static_cast<GLint>(layers.second_from), static_cast<GLint>(layers.third_from));
    if (material.layers) {
        set_layers(layers);
    }
    glUniform1i(at_[lit], material.lit ? 1 : 0);
    glUniform1i(at_[two_sided], material.two_sided ? 1 : 0);
    if (material.vertex_colors) {
        glUniform1i(at_[inverts_paint], material.inverse_vertex_colors ? 1 : 0);
    }
    if (material.uv_from != UvSource::first) {
        glUniform1i(at_[mirrors], material.uv_from == UvSource::mirror ? 1 : 0);
    }
    if (material.emissive_map.texture || material.normal_map.texture || material.physical) {
        set_maps(material);
    }
}

void Program::set_layers(const Layers& layers) const {
    constexpr std::array<std::array<float, 4>, 7> terms_by_alpha{{{0, 1, 0, 0},
                                                                  {1, 0, 0, 0},
                                                                  {0, 0, 1, 0},
                                                                  {0, 0, 2, 0},
                                                                  {0, 0, 0, 1},
                                                                  {0, 0, 0, 2},
                                                                  {0, 1, 1, 0}}};
    glUniform1i(at_[combine], static_cast<GLint>(layers.combine));
    glUniform4fv(at_[alpha_terms], 1,
                 terms_by_alpha.at(static_cast<std::size_t>(layers.alpha)).data());
    glUniform3f(at_[layer_weights], layers.weights.x, layers.weights.y, layers.weights.z);
    glUniform1i(at_[fades_at_edges], layers.fades_at_edges ? 1 : 0);
}

void Program::set_maps(const Material& material) const {
    const MapFactors by = material.factors ? *material.factors : MapFactors{};
    const auto set_of = [](const Sampler& sampler) { return sampler.second_uv ? 1.0F : 0.0F; };
    glUniform1f(at_[emissive_gain], material.emissive_gain);
    glUniform3f(at_[emissive_tint], by.emissive.x, by.emissive.y, by.emissive.z);
    glUniform4f(at_[factors], by.occlusion, by.roughness, by.metalness, by.normal);
    glUniform4f(at_[second_uv], set_of(material.emissive_map), set_of(material.normal_map),
                material.physical ? set_of(material.physical->orm) : 0, set_of(by.occlusion_map));
    if (const std::optional<PhysicalMaps>& maps = material.physical) {
        glUniform3f(at_[has_map], presence(maps->orm), presence(maps->environment),
                    presence(by.occlusion_map));
        glUniform3f(at_[team], maps->team.r, maps->team.g, maps->team.b);
        glUniform4f(at_[fresnel], maps->fresnel.r, maps->fresnel.g, maps->fresnel.b,
                    maps->fresnel.a);
    }
}

} // namespace diorama::render
