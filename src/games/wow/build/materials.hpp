// A mesh's materials as a root's, with their textures.
#pragma once

#include "games/wow/build/build.hpp"
#include "games/wow/build/groups.hpp"

namespace diorama::wow::build {

/// All that a texture is made from.
struct TextureRecipe {
    std::optional<std::size_t> picture;
    std::array<float, 4> tint{};
    model::Alpha alpha = model::Alpha::opaque;
    float cutoff = 0;
    glm::bvec2 mirrored{false}; ///< See `mapping_of`.

    bool operator==(const TextureRecipe&) const = default;
};

using TextureFiles = std::vector<std::pair<TextureRecipe, core::Bytes>>;

/// Adds a source's materials to a building, each look once.
class MaterialTable {
public:
    /// All must outlive it.
    MaterialTable(const Source& source, const Project& project, Building& building);

    /// The number in the root of one of the model's, when it has these flags too.
    Result<std::size_t> add(std::size_t material, std::uint32_t flags);

    /// Paints the textures of all that were added. A picture without pixels is taken as grey.
    /// Those that are `known` from an earlier build are reused, and it is left with the new ones.
    void finish(const core::Workers& workers, TextureFiles& known);

private:
    /// Its own look, but for the first texture when `game` names one.
    Result<wmo::Material> record_of(const model::Material& material, const Project::Material& game);
    Result<std::uint32_t> texture(std::string_view name, const TextureRecipe& recipe);

    const Source& source_;
    const Project& project_;
    Building& building_;
    std::size_t stored_; ///< How many the root had at first.
    /// By the bytes of a record, and its emission.
    std::map<std::pair<std::string, std::array<float, 3>>, std::size_t> numbers_;
    std::vector<TextureRecipe> recipes_; ///< These two have an entry for each texture.
    std::vector<std::uint32_t> fields_;
};

/// Adds those that the pieces wear, and tells each piece its own.
Result<> add_materials(Plan& plan, MaterialTable& table);

} // namespace diorama::wow::build
