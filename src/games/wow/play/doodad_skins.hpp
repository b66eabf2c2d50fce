// What the game's databases choose for an M2 model: its skins, and which of its geosets show.
#pragma once

#include "games/wow/format/m2.hpp"
#include "vfs/file_system.hpp"

namespace diorama::wow {

/// The types of its replaceable textures, in the order in which skins fill them: a character's
/// body, a creature's three, and then the others.
std::vector<std::uint32_t> skin_types(const m2::Model& model);

/// The paths of the textures beside a model that look made for it, for the first of those slots.
std::vector<std::string> guess_skins(const m2::Model& model, const vfs::Location& location,
                                     const vfs::FileSystem& files);

/// Sorted, and each once.
std::vector<std::uint16_t> geoset_ids_of(const m2::Model& model);

/// Sorted. Of each group it has those that are `chosen`, or else the usual one.
std::vector<std::uint16_t> shown_geosets(const m2::Model& model,
                                         std::span<const std::uint16_t> chosen);

} // namespace diorama::wow
