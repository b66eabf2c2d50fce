// The materials of an OBJ file, from the MTL files that it names.
#pragma once

#include "model/import/read.hpp"

namespace tinyobj {
struct texture_option_t; // NOLINT(readability-identifier-naming): tinyobjloader's name.
}

namespace diorama::importing::obj {

/// Fills the model's materials and textures. The first material is for faces that name none.
class Materials {
public:
    Materials(const vfs::File& file, asset::Loader& loader, MeshFile& mesh);

    /// Takes what follows `mtllib`. A library that is missing is a warning.
    void read_libraries(std::string_view names);
    /// A name that no library has becomes a plain material, since a map or a project may know it.
    std::size_t index_of(std::string_view name);
    /// Whether no library says what it looks like.
    bool is_plain(std::size_t material) const { return material == 0 || material >= declared_; }

private:
    bool exists(std::string_view name) const;
    void read_library(std::string_view name);
    void add(std::string_view name, model::Material material);
    std::optional<model::TextureUse> use_of(std::string_view folder, const std::string& name,
                                            const tinyobj::texture_option_t& options);

    const vfs::File& file_;
    asset::Loader& loader_;
    MeshFile& mesh_;
    std::size_t declared_ = 1;
    std::set<std::string> libraries_; ///< The names of those that have been read.
    std::map<std::string, std::size_t> by_name_;
    std::map<std::string, std::size_t> by_lower_name_;
    std::map<std::string, std::size_t> textures_;
};

} // namespace diorama::importing::obj
