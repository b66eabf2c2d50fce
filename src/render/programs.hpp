// The shader programs, and the uniforms that describe a view and an item to them.
#pragma once

#include "diorama/frame.hpp"
#include "diorama/result.hpp"
#include "render/lamps.hpp"

namespace diorama::render {

enum class Variant { loose, mesh, physical, layered, lightmapped, layered_lightmapped };
constexpr std::size_t variant_count = 6;

enum TextureUnit : unsigned {
    base_unit,
    bone_unit,
    normal_unit,
    orm_unit,
    emissive_unit,
    environment_unit,
    second_unit,
    third_unit,
    lightmap_unit
};

/// `preamble` goes before each shader.
Result<unsigned> link_program(const std::string& preamble, const char* vertex,
                              const char* fragment);

/// Where a program keeps the uniforms that colour, blend and fog a fragment.
struct FinishUniforms {
    int color;
    int blend;
    int fade;
    int fog_color;
    int fog_range;
};

void set_finish(const FinishUniforms& at, const Material& material, const View& view);

class Program {
public:
    static Result<Program> compile(Variant variant, bool with_lamps);

    void use() const;

    /// These need the program to be in use.
    void set_view(const View& view) const;
    /// The lights that matter most at `place`, when there are more than a program takes.
    void set_lights(std::span<const Light> candidates, glm::vec3 place) const;
    void set_lamps(std::span<const Lamps::Packed> chosen) const;
    void set_item(const Item& item, const View& view) const;

private:
    enum Uniform {
        eye,
        light_count,
        lights,
        lamp_count,
        lamps,
        world_to_eye,
        projection,
        color,
        uv,
        uv_source,
        lit,
        two_sided,
        fog_range,
        cutoff,
        fog_color,
        blend,
        fade,
        combine,
        has_map,
        team,
        fresnel,
        uniform_count
    };

    explicit Program(unsigned id);

    unsigned id_;
    std::array<int, uniform_count> at_{};
};

} // namespace diorama::render
