#include "games/wow/build/implied_lights.hpp"

#include "core/gamma.hpp"
#include "games/wow/play/materials.hpp"

#include <fmt/core.h>

namespace diorama::wow::build {
namespace {

constexpr std::uint8_t directional_type = 2;

/// The game's light is even out to one distance and gone at another. This one has that strength a
/// good way towards the first.
LightSource converted(const wmo::Light& light, std::size_t index) {
    const float end = light.attenuation_end > 0 ? std::min(light.attenuation_end, 1e4F) : 8;
    const float reach = 0.28F * (core::clamp_finite(light.attenuation_start, 0.0F, end) + end);
    return lamp_of(fmt::format("light {}", index), light.position,
                   core::to_linear(light.color.color()) *
                       core::clamp_finite(light.intensity, 0.0F, 1e3F) * reach * reach,
                   3 * end);
}

void add_walls(const wmo::Group& group, const std::vector<VertexLight>& light, PaintedLight& sum) {
    for (const wmo::Batch& batch : group.batches) {
        const std::size_t end = std::size_t{batch.first_index} + batch.index_count;
        for (std::size_t i = batch.first_index; i + 3 <= end && group.is_whole(i); i += 3) {
            const auto at = [&](std::size_t corner) {
                return group.positions[group.index(i + corner)];
            };
            const float area = glm::length(glm::cross(at(1) - at(0), at(2) - at(0))) / 2;
            for (std::size_t corner = 0; corner < 3 && area < 1e12F; ++corner) {
                sum.add(light[group.index(i + corner)], area);
            }
        }
    }
}

} // namespace

LightSource lamp_of(std::string name, glm::vec3 position, glm::vec3 light, float range) {
    const float peak = core::clamp_finite(std::max({light.r, light.g, light.b}), 1e-6F, 1e9F);
    return {.name = std::move(name),
            .position = position,
            .color = glm::round(glm::clamp(light / peak, 0.0F, 1.0F) * 100.0F) / 100.0F,
            .intensity = peak,
            .range = range,
            .radius = 0.35F};
}

std::vector<LightSource> lamps_of(const wmo::Root& root) {
    std::vector<LightSource> lamps;
    for (std::size_t i = 0; i < root.lights.size(); ++i) {
        if (root.lights[i].type != directional_type &&
            glm::length(root.lights[i].position) < 1e7F) {
            lamps.push_back(converted(root.lights[i], i));
        }
    }
    return lamps;
}

void PaintedLight::add(VertexLight light, float area) {
    const auto [r, g, b, daylight] = light;
    sum_ += glm::vec4{core::to_linear(glm::vec3{r, g, b} * (2.0F / 255)), 1} *
            (daylight > 0 ? 0 : area);
}

glm::vec3 PaintedLight::mean() const {
    constexpr float brightest = 0.5F;
    const glm::vec3 light = sum_.a > 0 ? glm::vec3{sum_ / sum_.a} : glm::vec3{0};
    return light * (brightest / std::max((light.r + light.g + light.b) / 3, brightest));
}

LightSources implied_sources(const wmo::Root& root, const PortalGraph& graph,
                             std::span<const wmo::Group* const> groups, const Paths& paths) {
    LightSources sources{lamps_of(root)};
    // The game's textures are too dark to bounce the light that its artists painted into corners.
    // Where a root lists lights, they are only some of those that it was painted with.
    const float painted_share = root.lights.empty() ? 0.1F : 0.3F;
    PaintedLight painted;
    for (std::size_t i = 0; i < groups.size(); ++i) {
        if (groups[i] != nullptr && graph.cells()[i].drawn && !graph.cells()[i].daylit()) {
            add_walls(*groups[i], prepare_light(root, graph, i, *groups[i]), painted);
        }
    }
    const glm::vec3 ambient =
        glm::max(core::to_linear(root.header.ambient.color()), painted.mean() * painted_share);
    if (ambient != glm::vec3{0}) {
        sources.lights.push_back(lamp_of("ambient", {}, ambient, 0));
        sources.lights.back().kind = LightSource::Kind::ambient;
    }

    for (std::size_t i = 0; i < root.materials.size(); ++i) {
        const wmo::Material& material = root.materials[i];
        if (material.shader == emissive_shader) {
            sources.emissions.push_back(
                {i, glm::vec3{1}, paths.texture(root, material.second_texture)});
        } else if ((material.flags & wmo::Material::unlit) != 0 && is_solid(material.blend)) {
            sources.emissions.push_back(
                {i, glm::vec3{1}, paths.texture(root, material.first_texture)});
        }
    }
    return sources;
}

} // namespace diorama::wow::build
