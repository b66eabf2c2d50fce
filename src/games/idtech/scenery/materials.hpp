// From a material's name to how a surface looks, with or without its declaration and images.
#pragma once

#include "asset/dependencies.hpp"
#include "asset/loader.hpp"
#include "asset/static_asset.hpp"
#include "games/idtech/format/material.hpp"

namespace diorama::idtech {

/// A material with its images found, and not yet read.
struct Recipe {
    struct MaterialPass {
        MaterialStage stage; ///< Its image is the path that was found, or else the one wanted.
        bool found = false;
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

    /// Whether it is declared, or is one of the editors' tools.
    bool is_known(std::string_view name) const;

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

private:
    Recipe make(const std::string& name);
    std::optional<std::string> find_image(const std::string& path) const;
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
