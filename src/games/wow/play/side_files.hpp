// Reading what `bake_files` saves beside a building, and noticing when it no longer fits.
#pragma once

#include "asset/loader.hpp"
#include "games/wow/format/light_sources.hpp"
#include "games/wow/play/layout.hpp"

namespace diorama::wow {

/// None, with no warning, when there is no such file.
std::optional<vfs::File> read_beside(const vfs::Location& root, const std::string& path,
                                     asset::Loader& loader);

/// Warns when a command was cut short among the building's files, so that they may be a mix of two.
void warn_if_unfinished(const vfs::Location& location, asset::Loader& loader);

/// What a bake would start from now. With no `lights`, those are counted as not found.
LightmapSources lightmap_sources(const vfs::Location& location, const wmo::Root& root,
                                 const std::optional<LightSources>& lights,
                                 const asset::Loader& loader);

/// Each is none when the file is not there, and also, with a warning, when it is broken or
/// no longer fits. A lightmap that fits is used even when its sources have changed, with a warning:
/// the vertex light is as old.
std::optional<VisibilityTable> load_visibility(const vfs::Location& location, const wmo::Root& root,
                                               asset::Loader& loader);
std::optional<Lightmaps> load_lightmaps(const vfs::Location& location, const wmo::Root& root,
                                        asset::Loader& loader);

/// Whether the building has a lightmap for the group as it is now. It warns of a stale one.
bool has_lightmap(const Layout& layout, std::size_t index, const wmo::Group& group,
                  asset::Loader& loader);

/// Gives the mesh of a group's batches its places in the lightmap, splitting vertices where charts
/// meet, and answers with the page, which groups share. Null, and the mesh is as it was, when there
/// is none.
std::shared_ptr<const Texture> apply_lightmap(const Layout& layout, std::size_t index,
                                              const wmo::Group& group, Mesh& mesh,
                                              asset::Loader& loader);

} // namespace diorama::wow
