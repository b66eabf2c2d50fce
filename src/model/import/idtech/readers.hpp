// The three readers, and what they all need.
#pragma once

#include "model/import/idtech/read.hpp"

namespace diorama::importing::idtech {

/// One file being read into a mesh.
struct Import {
    /// Says how the game draws the mesh otherwise than its author saw it.
    void differs_in_game(std::string_view how, std::string advice);
    /// Adds to the mesh's triangles, which are an error past their limit.
    Result<> count_triangles(std::size_t more);
    /// Adds a node that shows these surfaces where they are.
    model::Node& add_object(std::string_view name, std::vector<model::Surface> surfaces);
    /// Each picture is listed once. None for an empty path.
    std::optional<model::TextureUse> picture(std::string_view path);

    const vfs::File& file;
    asset::Loader& loader;
    Reading reading;
    MeshFile mesh;
    std::size_t triangles = 0;
    std::map<std::string, std::size_t> pictures;
};

Result<> read_ase(Import& import);
Result<> read_lwo(Import& import);
Result<> read_md5mesh(Import& import);

} // namespace diorama::importing::idtech
