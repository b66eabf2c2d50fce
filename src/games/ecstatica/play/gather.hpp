// Gathers a file and, when it is mounted, the rest of its game into one Catalogue.
#pragma once

#include "asset/loader.hpp"
#include "games/ecstatica/play/catalogue.hpp"

namespace diorama::ecstatica {

/// A folder that has it is a game.
constexpr std::string_view code_file_path = "CODE/ECSTATIC.FAN";

/// From either form, and validated.
Result<Fant> read_file(const vfs::File& file);

/// The file's own definitions come first. The paths of the game's files that were used are appended
/// to `used`. A damaged part of the game warns, and is left out.
Catalogue gather_catalogue(const Fant& own, const vfs::File& file, asset::Loader& loader,
                           std::vector<std::string>& used);

/// A file of the game, if it is mounted. It does not warn when it is not.
std::optional<vfs::File> read_optional(std::string_view path, asset::Loader& loader);

} // namespace diorama::ecstatica
