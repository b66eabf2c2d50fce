// A mesh's materials as a root's, with their textures.
#pragma once

#include "diorama/image.hpp"
#include "games/wow/build/groups.hpp"
#include "games/wow/format/wmo.hpp"

namespace diorama::wow::build {

struct TextureFile {
    std::string name; ///< Without its folder.
    core::Bytes bytes;
};

struct Materials {
    std::vector<wmo::Material> records;
    wmo::Names texture_names;
    std::vector<TextureFile> textures;
    std::vector<Emission> emissions;
};

struct TextureNaming {
    std::string folder; ///< A game path with backslashes, or empty.
    std::string stem;   ///< What each file's name starts with.
};

/// Makes those that the pieces wear, and tells each piece its own. `pictures` are the model's; one
/// without pixels is taken as grey.
Materials make_materials(Plan& plan, const model::Model& model, std::span<const Image> pictures,
                         const TextureNaming& naming, const core::Workers& workers);

/// Appends a name at a multiple of four bytes, and gives its offset.
std::uint32_t add_name(wmo::Names& names, std::string_view name);

} // namespace diorama::wow::build
