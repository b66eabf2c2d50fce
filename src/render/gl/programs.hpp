// A surface's program, and the uniforms that describe a view and an item to it.
#pragma once

#include "diorama/frame.hpp"
#include "render/gl/light_volumes.hpp"
#include "render/gl/shaders.hpp"

namespace diorama::render {

/// Where a program keeps the uniforms that colour, blend and fog a fragment.
struct FinishUniforms {
    int color;
    int blend;
    int levels;
    int fog_color;
    int fog_range;
};

void set_finish(const FinishUniforms& at, const Material& material, const View& view);

class Program {
public:
    /// Leaves it in use.
    explicit Program(Object linked);

    void use() const;

    /// These need the program to be in use.
    /// `upward` is -1 to draw upside down, and otherwise 1.
    void set_view(const View& view, float upward) const;
    /// The lights that matter most at `place`, when there are more than a program takes.
    void set_lights(std::span<const Light> candidates, glm::vec3 place) const;
    void set_volumes(std::span<const LightVolumes::Packed> chosen) const;
    void set_atmosphere(std::span<const glm::vec4> fog_volumes, glm::vec4 shadows) const;
    void set_item(const Item& item, const View& view) const;

private:
    void set_layers(const Layers& layers) const;
    void set_maps(const Material& material) const;

    enum Uniform {
        eye,
        light_count,
        lights,
        volume_count,
        volumes,
        world_to_eye,
        projection,
        color,
        uv,
        uv_source,
        lit,
        two_sided,
        fog_range,
        fog_color,
        blend,
        levels,
        combine,
        emissive_gain,
        has_map,
        team,
        fresnel,
        emissive_tint,
        factors,
        second_uv,
        alpha_terms,
        layer_weights,
        fades_at_edges,
        fog_count,
        fogs,
        shadow_layout,
        inverts_paint,
        mirrors,
        uniform_count
    };

    Object program_;
    std::array<int, uniform_count> at_{};
};

} // namespace diorama::render
