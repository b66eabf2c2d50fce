// From a material's name to how a surface looks, with or without its declaration and images.
#pragma once

#include "asset/dependencies.hpp"
#include "asset/loader.hpp"
#include "asset/static_asset.hpp"
#include "games/idtech/scenery/images.hpp"

namespace diorama::idtech {

/// A material with its images found, and not yet read.
struct Recipe {
    struct MaterialPass {
        MaterialStage stage;
        bool found = false;
        std::optional<MaterialStage> bump; ///< These two go with a diffuse stage.
        std::optional<MaterialStage> specular;
        glm::vec4 tint{1}; ///< Of a stand-in.
    };

    const Decl* decl = nullptr;
    MaterialDecl traits;              ///< Guessed from its name when it has no declaration.
    std::vector<MaterialPass> passes; ///< None when it is unseen.
};

class Materials {
public:
    /// The loader and the declarations must outlive it.
    Materials(asset::Loader& loader, const Decls& decls) : loader_{loader}, decls_{decls} {}

    /// The file in whose name images are sought and missed. Null at first.
    void set_asker(const vfs::Location& asker) { asker_ = asker; }
    const vfs::Location* asker() const { return asker_.layer ? &asker_ : nullptr; }

    Images images() const { return {loader_, asker()}; }
    /// Whether most of these that are seen have their images.
    bool has_most_of(const std::set<std::string>& names);
    /// Whether it is declared, or is one of the editors' tools.
    bool is_known(std::string_view name) const;

    /// As it is declared, for a light. Nothing is missed.
    std::optional<MaterialDecl> declared(std::string_view name) const;
    const Recipe& recipe(std::string_view name);
    /// Decodes the images of all these side by side, ahead of `look`.
    void load(const std::set<std::string>& names);
    asset::SurfaceMaterial look(std::string_view name);
    /// In texels, of the image that an editor shows for it; 64 x 64 when there is none.
    glm::vec2 editor_size(std::string_view name);
    /// Those that are missing are summed up by `report`, and so have no warning of their own.
    void list_images(std::string_view name, asset::Dependencies& dependencies);

    /// One warning for the materials and one for the images that were missed since the last call.
    void report();

    bool has_portal_sky = false; ///< Whether the map has a place to see one from.
    const std::shared_ptr<Globals> globals = std::make_shared<Globals>();

private:
    Recipe make(const std::string& name);
    bool has_images(const MaterialStage& stage) const;
    Recipe::MaterialPass main_pass(const Recipe& recipe, const MaterialStage* main,
                                   const std::string& name);
    asset::MaterialPass pass_of(const Recipe::MaterialPass& pass, const MaterialDecl& traits);

    asset::Loader& loader_;
    const Decls& decls_;
    vfs::Location asker_;
    std::map<std::string, Recipe> recipes_;
    std::map<const Recipe*, glm::vec2> editor_sizes_;
    std::set<std::string> missed_materials_;
    std::set<std::string> missed_images_;
};

} // namespace diorama::idtech
