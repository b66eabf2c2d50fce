// The blend modes and shaders of buildings and models, as neutral materials.
#pragma once

#include "diorama/frame.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

/// By the numbers of buildings. An unknown one blends by alpha.
Material material_for(std::uint32_t blend);
Source source_for(std::string_view kind, std::uint32_t blend);

/// The building's number for one of a model's.
std::uint32_t building_blend(std::uint16_t model_blend);

constexpr bool is_solid(std::uint32_t blend) {
    return blend <= 1;
}

/// The texture fields that its shader reads; a spare one may hold anything.
std::vector<std::uint32_t> used_textures(const wmo::Material& record);

/// `textures` go with `used_textures`, and are null where they are missing.
Material wall_material(const wmo::Material& record,
                       std::span<const std::shared_ptr<const Texture>> textures);

/// Notes what a material asks for and `wall_material` does not give.
void note_ignored_features(const wmo::Material& record, std::string_view file,
                           core::Warnings& warnings);

} // namespace diorama::wow
