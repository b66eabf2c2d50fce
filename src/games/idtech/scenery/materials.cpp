#include "games/idtech/scenery/materials.hpp"

#include "asset/omissions.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "frame/lace.hpp"
#include "frame/textures.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

constexpr glm::vec4 sky_tint{0.55F, 0.68F, 0.86F, 1}; ///< Of the stand-in for a sky.

bool has_any(std::string_view name, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(
        parts, [&](std::string_view part) { return name.find(part) != std::string_view::npos; });
}

enum class Tool { none, solid, open };

/// What the games' unseen materials are, by name. Solid is what stops a player.
Tool tool_of(std::string_view name) {
    const std::string_view folder = vfs::folder_of(name);
    const std::string_view leaf = vfs::file_name_of(name);
    if (!folder.ends_with("common/") && !folder.ends_with("editor/")) {
        return leaf == "caulk" || leaf.starts_with("tdm_collision") ? Tool::solid
               : leaf == "nodraw"                                   ? Tool::open
                                                                    : Tool::none;
    }
    if (has_any(leaf, {"monster", "moveable", "ik_", "ikclip", "weap", "shotclip"})) {
        return Tool::open;
    }
    if (has_any(leaf, {"caulk", "nodrawsolid", "clip", "collision", "ladder", "cushion"})) {
        return Tool::solid;
    }
    const bool is_open = folder.ends_with("editor/") ||
                         has_any(leaf, {"nodraw", "trig", "portal", "shadow", "aas", "hint", "skip",
                                        "origin", "entitygui", "nodrop"});
    return is_open ? Tool::open : Tool::none;
}

MaterialDecl guessed(std::string_view name) {
    const bool decal = has_any(name, {"/decals/"});
    const bool water = has_any(name, {"/water_source/", "/water/", "/liquids/", "/fogs/"});
    return {.solid = !decal && !water,
            .translucent = decal || water || has_any(name, {"/glass/"}),
            .decal = decal,
            .sky = has_any(name, {"/skies/", "/skybox/", "portal_sky"})};
}

/// Stand-ins differ a little in shade, so that neighbouring materials can be told apart.
float shade_of(std::string_view name) {
    std::uint32_t hash = 0;
    for (const char c : name) {
        hash = (hash + static_cast<std::uint8_t>(c)) * 2654435761U;
    }
    return 0.79F + 0.03F * static_cast<float>(hash >> 29);
}

bool is_built_in(std::string_view image) {
    return image == "_white" || image == "_black";
}

/// The stage that carries the material: its first diffuse one, or else its first steady one.
const MaterialStage* main_stage(const MaterialDecl& material) {
    const auto rank = [](const MaterialStage& stage) {
        const bool is_generated = stage.image.starts_with('_') && !is_built_in(stage.image);
        return (stage.diffuse ? 0 : 2) + (stage.varies ? 1 : 0) + (is_generated ? 4 : 0);
    };
    return material.stages.empty() ? nullptr
                                   : &*std::ranges::min_element(material.stages, {}, rank);
}

std::shared_ptr<const Texture> inverse_of(const Texture& texture) {
    Image image = texture.levels.front();
    for (std::size_t i = 0; i < image.pixels.size(); ++i) {
        image.pixels[i] = i % 4 == 3 ? image.pixels[i] : 255 - image.pixels[i];
    }
    return frame::make_texture(texture.name, std::move(image));
}

void sum_up(std::set<std::string>& names, std::string code, std::string_view what,
            const vfs::Location& asker, core::Warnings& warnings) {
    constexpr std::size_t most_shown = 4;
    if (names.empty()) {
        return;
    }
    const std::string list = core::some_of(names, most_shown);
    warnings.add(core::warning(
        std::move(code), {asker.name()}, fmt::format("no layer has these {}: {}", what, list),
        core::is_ascii(list) ? "`diorama info` lists a map's materials"
                             : "if their names are in a code page, say which with --encoding"));
    names.clear();
}

} // namespace

bool Materials::is_known(std::string_view name) const {
    return decls_.find(DeclType::material, name) != nullptr ||
           tool_of(canonical_name(name)) != Tool::none;
}

std::optional<std::string> Materials::find_image(const std::string& path) const {
    constexpr auto texture = asset::Loader::Kind::texture;
    if (path.empty() || path.starts_with('_')) {
        return is_built_in(path) ? std::optional{path} : std::nullopt;
    }
    // The loose rules come last, lest a namesake beside the map hide the compressed copy.
    if (!loader_.find(texture, path, nullptr) && loader_.find(texture, "dds/" + path, nullptr)) {
        return "dds/" + path;
    }
    return loader_.find(texture, path, asker()) ? std::optional{path} : std::nullopt;
}

Recipe Materials::make(const std::string& name) {
    Recipe recipe{.decl = decls_.find(DeclType::material, name)};
    const MaterialDecl& traits = recipe.traits =
        recipe.decl ? read_material(*recipe.decl) : guessed(name);
    const Tool tool = tool_of(name);
    if (!traits.has_stages && !traits.sky && (tool != Tool::none || traits.utility)) {
        recipe.traits.solid = recipe.decl ? traits.solid : tool == Tool::solid;
        return recipe;
    }

    const MaterialStage* main = traits.sky ? nullptr : main_stage(traits);
    Recipe::MaterialPass first{main ? *main : MaterialStage{.diffuse = !traits.sky}};
    for (const std::string& path : {first.stage.image, traits.editor_image, name}) {
        if (const std::optional<std::string> found = find_image(path)) {
            first.stage.image = *found;
            first.found = true;
            break;
        }
    }
    if (!first.found) {
        first.stage.color *=
            traits.sky ? sky_tint
                       : glm::vec4{glm::vec3{first.stage.diffuse ? shade_of(name) : 1}, 1};
        if (first.stage.image.empty() || first.stage.image.starts_with('_')) {
            first.stage.image = traits.editor_image;
        }
        if (recipe.decl != nullptr && !first.stage.image.empty()) {
            missed_images_.insert(first.stage.image);
        } else if (recipe.decl == nullptr && !name.starts_with('_')) {
            missed_materials_.insert(name);
        }
    }
    recipe.passes.push_back(first);

    for (const MaterialStage& stage : traits.stages) {
        if (&stage != main && !stage.varies && stage.blend == Blend::add_whole) {
            if (const std::optional<std::string> found = find_image(stage.image)) {
                recipe.passes.push_back({stage, true});
                recipe.passes.back().stage.image = *found;
            }
        }
    }
    return recipe;
}

const Recipe& Materials::recipe(std::string_view name) {
    const auto [place, is_new] = recipes_.try_emplace(canonical_name(name));
    if (is_new) {
        place->second = make(place->first);
    }
    return place->second;
}

void Materials::load(const std::set<std::string>& names) {
    std::vector<std::string> paths;
    for (const std::string& name : names) {
        for (const auto& [stage, found] : recipe(name).passes) {
            if (found && !is_built_in(stage.image)) {
                paths.push_back(stage.image);
            }
        }
    }
    loader_.textures(paths, asker());
}

asset::MaterialPass Materials::pass_of(const Recipe::MaterialPass& pass,
                                       const MaterialDecl& traits) {
    constexpr float see_through = 0.6F;
    const MaterialStage& stage = pass.stage;
    asset::MaterialPass made;
    Material& material = made.material;
    material = {.color = core::plain(stage.color),
                .uv = {{stage.scale.x, 0}, {0, stage.scale.y}},
                .blend = stage.blend,
                .alpha_cutoff = stage.alpha_test,
                .two_sided = traits.two_sided,
                .lit = stage.diffuse};
    if (pass.found && !is_built_in(stage.image)) {
        made.texture = loader_.texture(stage.image, asker());
    }
    if (made.texture && stage.inverted) {
        made.texture = loader_.cached<Texture>("inverse\n" + made.texture->name,
                                               [&] { return inverse_of(*made.texture); });
    }
    const bool lacking = !made.texture && !is_built_in(stage.image);
    if (stage.blend == Blend::opaque && (traits.translucent || (traits.decal && lacking)) &&
        (stage.alpha_test == 0 || lacking)) {
        material.blend = Blend::alpha;
        material.color.a *= traits.decal && !lacking ? 1 : see_through;
    }
    material.base = {made.texture.get(), !stage.clamped, !stage.clamped};
    if (lacking) {
        material.base.texture = frame::stand_in(material.blend, false);
        material.alpha_cutoff = 0;
        if (stage.alpha_test > 0 && material.blend == Blend::opaque) {
            frame::stand_in_with_lace(material);
        }
        material.lit =
            !traits.sky && (material.blend == Blend::opaque || material.blend == Blend::alpha);
    } else if (stage.image == "_black") {
        material.color = {0, 0, 0, material.color.a};
    }
    material.depth_write = material.blend == Blend::opaque && !traits.decal;
    made.pass = traits.decal ? Pass::decal : material.depth_write ? Pass::solid : Pass::blended;
    return made;
}

asset::SurfaceMaterial Materials::look(std::string_view name) {
    const Recipe& made = recipe(name);
    for (const std::string_view feature : made.traits.unread) {
        asset::note_ignored(loader_.warnings(), made.decl->location.name(),
                            fmt::format("the {} of materials", feature));
    }
    asset::SurfaceMaterial look{.solid = made.traits.solid};
    for (const Recipe::MaterialPass& pass : made.passes) {
        look.passes.push_back(pass_of(pass, made.traits));
    }
    return look;
}

glm::vec2 Materials::editor_size(std::string_view name) {
    const Recipe& made = recipe(name);
    const auto [place, is_new] = editor_sizes_.try_emplace(&made, 64);
    if (is_new && !made.passes.empty() && made.passes.front().found) {
        const std::string path =
            find_image(made.traits.editor_image).value_or(made.passes.front().stage.image);
        if (const auto texture = is_built_in(path) ? nullptr : loader_.texture(path, asker())) {
            place->second = {texture->levels.front().width, texture->levels.front().height};
        }
    }
    return place->second;
}

void Materials::list_images(std::string_view name, asset::Dependencies& dependencies) {
    for (const Recipe::MaterialPass& pass : recipe(name).passes) {
        if (!pass.stage.image.starts_with('_')) {
            dependencies.add_quietly(DependencyKind::texture, pass.stage.image);
        }
    }
}

void Materials::report() {
    sum_up(missed_materials_, "material-missing", "materials", asker_, loader_.warnings());
    sum_up(missed_images_, "texture-missing", "images", asker_, loader_.warnings());
}

} // namespace diorama::idtech
