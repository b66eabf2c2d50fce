// Finding the files that buildings and models depend on, by name or by file id.
#pragma once

#include "asset/loader.hpp"
#include "games/wow/format/light_sources.hpp"
#include "games/wow/format/m2.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

/// Works out paths for one file. None is read here, and none warns when it is missing.
struct Paths {
    asset::Loader& loader;
    const vfs::Location& from;

    /// What the manifest beside the file says, or "123.blp", if that exists. When a storage has the
    /// id: `otherwise` or the list file's name if that exists, and else "id:123". When none has:
    /// the list file's name, `otherwise`, "123.blp".
    std::string by_id(std::uint32_t id, std::string_view extension,
                      std::string otherwise = {}) const;

    /// Each is empty when the root names nothing there.
    std::string group(const wmo::Root& root, std::size_t index) const;
    std::string texture(const wmo::Root& root, std::uint32_t field) const;
    std::string doodad(const wmo::Root& root, const wmo::Doodad& doodad) const;
    std::string skybox(const wmo::Root& root) const;

    /// For each of its textures. One that the game takes from its databases is guessed, or empty.
    std::vector<std::string> textures(const m2::Model& model) const;
    std::string companion(const m2::Companion& companion) const;
};

/// Buildings call their models ".mdx" or ".mdl".
std::string as_m2(std::string_view name);

/// As the root names them: a path, or else such as "id:123". Empty when it names nothing there.
std::string texture_name(const wmo::Root& root, std::uint32_t field);
std::string model_name(const wmo::Root& root, const wmo::Doodad& doodad);
/// The stem of its texture and its number, such as "wall 3".
std::string material_name(const wmo::Root& root, std::size_t material);

/// None, with a warning, when it is missing or broken.
std::optional<wmo::Group> load_group(const vfs::Location& location, const wmo::Root& root,
                                     std::size_t index, asset::Loader& loader);

struct NeededFile {
    asset::Loader::Kind kind;
    std::string path; ///< As it is asked for.
    std::optional<vfs::Location> found;
};

/// The textures and models that a building draws with, and all that those need. Some may be listed
/// twice. It gives no warnings.
std::vector<NeededFile> files_needed(const wmo::Root& root, const vfs::Location& location,
                                     const LightSources& lights, const asset::Loader& loader);

/// With its skin and animation files, whose paths are told to `needs`.
Result<m2::Model> read_m2(const vfs::File& file, asset::Loader& loader,
                          const std::function<void(const std::string&)>& needs = {});

} // namespace diorama::wow
