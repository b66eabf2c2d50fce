// What a build starts from: a mesh, a building, or a building that has been through glTF.
#pragma once

#include "asset/loader.hpp"
#include "games/wow/build/cache.hpp"

namespace diorama::wow::build {

/// What a build keeps for the next, for as long as its source's files stay the same.
struct Session {
    std::optional<model::Model> model;
    std::vector<Image> pictures;
    std::vector<Diagnostic> warnings; ///< Of reading it.
    Cache cache;
};

/// `name` is the new building's, and `blamed` the file that messages name. The session may be null.
Result<Building> build_from(const vfs::File& file, asset::Loader& loader, const Project& project,
                            std::string_view name, std::string_view blamed, Session* session);

} // namespace diorama::wow::build
