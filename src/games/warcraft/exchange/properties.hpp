// MDX records as the extras of a neutral model, which Blender shows as custom properties.
// Each statement of a record's MDL text is one property. docs/blender.md describes them.
#pragma once

#include "core/diagnostics.hpp"
#include "games/warcraft/format/records.hpp"
#include "model/model.hpp"

namespace diorama::warcraft {

namespace property {

constexpr double version = 1;

/// The MDL block that the other properties make up, or one of the two words below.
constexpr const char* kind = "mdx";
constexpr const char* overlay_kind = "Overlay";   ///< A mesh that only shows a further layer.
constexpr const char* pictures_kind = "Pictures"; ///< A mesh that only holds materials.

// These are no MDL statements.
constexpr const char* format = "mdx.format";
constexpr const char* index = "mdx.index";   ///< Of a geoset or a material.
constexpr const char* bitmap = "mdx.bitmap"; ///< The texture whose picture a material holds.
constexpr const char* shown = "mdx.shown";   ///< The hash of a material's picture as exported.
constexpr const char* selection_group = "mdx.selection_group";
constexpr const char* selection_flags = "mdx.selection_flags";

} // namespace property

/// What a light of intensity 1 is in glTF. A lamp is then a quarter as bright at 64 units in both.
constexpr float candela_of_full_lamp = 2.075F;
constexpr float lux_of_full_sun = core::pi;

/// The properties of all of a model's records but its geosets.
struct Properties {
    model::Extras header; ///< With the sequences, the textures and their animations.
    std::vector<model::Extras> materials;
    std::vector<model::Extras> geoset_animations;
    std::vector<model::Extras> nodes; ///< In the order of `all_nodes`. They lack ids and names.
    std::vector<model::Extras> cameras;
};

Properties properties_of(const mdx::Model& records);

/// A model with only the records that the properties state. `owner` is what has them, for messages.
Result<mdx::Model> records_in(const model::Extras& extras, std::string_view owner,
                              std::string_view file, core::Warnings& warnings);

/// Empty when they have none.
std::string_view text_in(const model::Extras& extras, std::string_view key);
/// None unless it is a whole number that is not negative.
std::optional<std::int32_t> number_in(const model::Extras& extras, std::string_view key);

std::string hash_of(const Image& picture);

/// What the clips of these sequences are called. No two are alike, since Blender keeps only names.
std::vector<std::string> clip_names(std::span<const mdx::Sequence> sequences);

} // namespace diorama::warcraft
