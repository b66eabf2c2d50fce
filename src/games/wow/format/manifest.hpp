// The file in which wow.export says where it has saved those that a model names by their ids.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <map>

namespace diorama::wow {

struct Manifest {
    std::map<std::uint32_t, std::string> paths; ///< By file id, from the manifest's own folder.
    std::vector<std::uint32_t> textures;        ///< With the skins that were chosen for the export.
};

/// "Hare.m2" gives "Hare.manifest.json".
std::string manifest_path(std::string_view model_path);

Result<Manifest> read_manifest(core::ByteView bytes, std::string_view name);

} // namespace diorama::wow
