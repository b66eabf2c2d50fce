// Materials that name the game's own textures, shaders and flags.
#pragma once

#include "games/wow/build/report.hpp"
#include "model/model.hpp"

namespace diorama::wow::build {

/// None unless it is a whole number, or text that is one.
std::optional<std::uint32_t> number_in(const model::Extras& extras, std::string_view key);
/// Empty unless it is text.
std::string text_in(const model::Extras& extras, std::string_view key);

/// What a material's name and extras take from the game, and over that what the project says.
Project::Material game_material(const model::Material& material, const Project& project);

/// The field by which a material of this root names a texture. A root that names its files by
/// number takes only "id:123", and no other root takes that.
Result<std::uint32_t> texture_field(std::string_view path, wmo::Root& root, std::string_view file);

/// Changes what `game` gives, and leaves the rest of the record.
Result<> apply(const Project::Material& game, wmo::Material& record, wmo::Root& root,
               std::string_view file);

/// Warns of each of the project's materials that has none of these names.
void report_unmatched_materials(const Project& project, const std::vector<std::string>& names,
                                const Report& report);

} // namespace diorama::wow::build
