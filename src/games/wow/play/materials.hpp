// The blend modes and shaders of buildings and models, as neutral materials.
#pragma once

#include "diorama/frame.hpp"
#include "games/wow/format/m2.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

/// By the numbers of buildings. An unknown one blends by alpha.
Material material_for(std::uint32_t blend);
Material material_for(const m2::Material& record);
Source source_for(std::string_view kind, std::uint32_t blend);

/// The building's number for one of a model's.
std::uint32_t building_blend(std::uint16_t model_blend);

constexpr bool is_solid(std::uint32_t blend) {
    return blend <= 1;
}

/// The texture fields that its shader reads; a spare one may hold anything.
std::vector<std::uint32_t> used_textures(const wmo::Material& record);

/// `textures` go with `used_textures`, and are null where they are missing. A shader with more than
/// three puts the rest in `stack`, which must outlive the result.
Material wall_material(const wmo::Material& record,
                       std::span<const std::shared_ptr<const Texture>> textures,
                       std::shared_ptr<const LayerStack>& stack);

/// How many sets of UVs its shader reads. With more than one it reads layer weights too.
std::size_t uv_sets_for(const wmo::Material& record);

constexpr std::uint32_t emissive_shader = 9;
constexpr std::uint32_t four_layer_shader = 23;

/// Notes what a material asks for and `wall_material` does not give.
void note_ignored_features(const wmo::Material& record, std::string_view file,
                           core::Warnings& warnings);

} // namespace diorama::wow
