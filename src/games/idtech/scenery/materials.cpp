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
            .sky = has_any(name, {"/skies/", "/skybox/", "portal_sky"}),
            .portal_sky = has_any(name, {"portal_sky"})};
}

/// Stand-ins differ a little in shade, so that neighbouring materials can be told apart.
float shade_of(std::string_view name) {
    std::uint32_t hash = 0;
    for (const char c : name) {
        hash = (hash + static_cast<std::uint8_t>(c)) * 2654435761U;
    }
    return 0.79F + 0.03F * static_cast<float>(hash >> 29);
}

using Kind = MaterialStage::Kind;

/// The stage that carries the material, and is stood in for when its image is missing.
const MaterialStage* main_stage(const MaterialDecl& material) {
    const auto rank = [](const MaterialStage& stage) {
        const bool is_generated = stage.image.path().starts_with('_') &&
                                  stage.image.path() != "_white" && stage.image.path() != "_black";
        return (stage.kind == Kind::diffuse ? 0
                : stage.kind == Kind::unlit ? 2
                                            : 8) +
               (stage.condition.at({}) == 0 ? 1 : 0) + (is_generated ? 4 : 0);
    };
    const auto main = std::ranges::min_element(material.stages, {}, rank);
    return main == material.stages.end() || rank(*main) >= 8 ? nullptr : &*main;
}

/// The one that has this place among those of its kind, or else the last.
std::optional<MaterialStage> stage_among(const MaterialDecl& material, Kind kind,
                                         std::size_t place) {
    std::optional<MaterialStage> found;
    for (std::size_t seen = 0; const MaterialStage& stage : material.stages) {
        if (stage.kind == kind && seen++ <= place) {
            found = stage;
        }
    }
    return found;
}

/// Gives a material what a stage's expressions say. False when its condition does not hold.
bool evaluate(const MaterialStage& stage, glm::vec4 tint, const Terms& terms, Material& material) {
    material.color = core::plain(glm::clamp(stage.color_at(terms), 0.0F, 1.0F) * tint);
    material.uv = stage.uv_at(terms);
    // What is at the threshold is cut out too.
    material.alpha_cutoff = material.alpha_cutoff > 0 ? stage.alpha_test.at(terms) + 1e-4F : 0;
    return stage.condition.at(terms) != 0;
}

std::vector<std::string> paths_of(const Recipe& recipe) {
    std::vector<std::string> paths;
    for (const Recipe::MaterialPass& pass : recipe.passes) {
        for (const std::optional<MaterialStage>& stage :
             {std::optional{pass.stage}, pass.bump, pass.specular}) {
            std::ranges::copy(stage ? Images::paths_of(*stage) : std::vector<std::string>{},
                              std::back_inserter(paths));
        }
    }
    return paths;
}

void note_unread(const Decl& decl, const MaterialDecl& material, core::Warnings& warnings) {
    for (const std::string_view feature : material.unread) {
        asset::note_ignored(warnings, decl.location.name(),
                            fmt::format("the {} of materials", feature));
    }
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

std::optional<MaterialDecl> Materials::declared(std::string_view name) const {
    const Decl* decl = decls_.find(DeclType::material, name);
    if (decl == nullptr) {
        return std::nullopt;
    }
    MaterialDecl material = read_material(*decl, decls_);
    note_unread(*decl, material, loader_.warnings());
    return material;
}

bool Materials::has_images(const MaterialStage& stage) const {
    const auto is_found = [this](const std::string& path) {
        return images().find(path).has_value();
    };
    return stage.cube == MaterialStage::Cube::none
               ? is_found(stage.image.path())
               : std::ranges::all_of(Images::paths_of(stage), is_found);
}

Recipe::MaterialPass Materials::main_pass(const Recipe& recipe, const MaterialStage* main,
                                          const std::string& name) {
    const MaterialDecl& traits = recipe.traits;
    Recipe::MaterialPass pass{main ? *main
                                   : MaterialStage{traits.sky ? Kind::unlit : Kind::diffuse}};
    MaterialStage& stage = pass.stage;
    if (main == nullptr &&
        std::ranges::count(traits.stages, Kind::bump, &MaterialStage::kind) > 0) {
        stage.image = {"_white"};
    }
    if (has_images(stage)) {
        pass.found = true;
        return pass;
    }
    if (traits.sky) {
        stage = {};
    }
    stage.cube = MaterialStage::Cube::none;
    stage.uv_from = UvSource::first;
    for (const std::string& path : {traits.editor_image, name}) {
        if (images().find(path)) {
            stage.image = {path};
            pass.found = true;
            return pass;
        }
    }
    pass.tint = traits.sky
                    ? sky_tint
                    : glm::vec4{glm::vec3{stage.kind == Kind::diffuse ? shade_of(name) : 1}, 1};
    if (stage.image.path().empty() || stage.image.path().starts_with('_')) {
        stage.image = {traits.editor_image};
    }
    if (recipe.decl != nullptr && !stage.image.path().empty()) {
        missed_images_.insert(stage.image.path());
    } else if (recipe.decl == nullptr && !name.starts_with('_')) {
        missed_materials_.insert(name);
    }
    return pass;
}

Recipe Materials::make(const std::string& name) {
    Recipe recipe{.decl = decls_.find(DeclType::material, name)};
    const MaterialDecl& traits = recipe.traits =
        recipe.decl ? read_material(*recipe.decl, decls_) : guessed(name);
    const Tool tool = tool_of(name);
    if (!traits.has_stages && !traits.sky && (tool != Tool::none || traits.utility)) {
        recipe.traits.solid = recipe.decl ? traits.solid : tool == Tool::solid;
        recipe.traits.force_shadows = recipe.decl
                                          ? traits.force_shadows
                                          : has_any(vfs::file_name_of(name), {"caulk", "shadow"});
        return recipe;
    }

    if (traits.translucent && traits.stages.empty() && traits.unread.contains("GPU programs")) {
        return recipe;
    }

    const MaterialStage* main = traits.portal_sky ? nullptr : main_stage(traits);
    if (main == nullptr) {
        recipe.passes.push_back(main_pass(recipe, main, name));
    }
    // The lit stages come first, since the games draw the others over them.
    for (const Kind kind : {Kind::diffuse, Kind::unlit}) {
        for (const MaterialStage& stage : traits.stages) {
            if (stage.kind == kind && main != nullptr && (&stage == main || has_images(stage))) {
                recipe.passes.push_back(&stage == main ? main_pass(recipe, main, name)
                                                       : Recipe::MaterialPass{stage, true});
            }
        }
    }
    for (std::size_t i = 0;
         i < recipe.passes.size() && recipe.passes[i].stage.kind == Kind::diffuse; ++i) {
        recipe.passes[i].bump = stage_among(traits, Kind::bump, i);
        recipe.passes[i].specular = stage_among(traits, Kind::specular, i);
    }
    return recipe;
}

bool Materials::has_most_of(const std::set<std::string>& names) {
    int balance = 0;
    for (const std::string& name : names) {
        if (const Recipe& made = recipe(name);
            !made.passes.empty() && (made.decl == nullptr || !made.traits.stages.empty())) {
            balance += made.decl != nullptr &&
                               std::ranges::all_of(made.passes, &Recipe::MaterialPass::found)
                           ? 1
                           : -1;
        }
    }
    return balance > 0;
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
        for (const std::string& path : paths_of(recipe(name))) {
            if (const std::optional<std::string> found = images().find(path)) {
                paths.push_back(*found);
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
    const bool is_cut_out = !stage.alpha_test.is_constant() || stage.alpha_test.at({}) > 0;
    material = {.blend = stage.blend,
                .alpha_cutoff = is_cut_out ? 1.0F : 0.0F,
                .uv_from = stage.cube == MaterialStage::Cube::none ? UvSource::first
                           : stage.uv_from == UvSource::sky        ? UvSource::sky
                                                                   : UvSource::mirror,
                .two_sided = traits.two_sided,
                .lit = stage.kind == Kind::diffuse,
                .vertex_colors = stage.paint != MaterialStage::Paint::none,
                .inverse_vertex_colors = stage.paint == MaterialStage::Paint::inverse};
    made.texture = pass.found ? images().of(stage) : nullptr;
    const bool lacking = !made.texture;
    glm::vec4 tint = pass.tint;
    if (stage.blend == Blend::opaque && (traits.translucent || (traits.decal && lacking)) &&
        (!is_cut_out || lacking)) {
        material.blend = Blend::alpha;
        tint.a *= traits.decal && !lacking ? 1 : see_through;
    }
    const bool is_cube = material.uv_from != UvSource::first;
    material.base = {made.texture.get(), !stage.clamped || is_cube, !stage.clamped && !is_cube};
    // The games' normals lean down the image, and the renderer's up it.
    if (const Images::Pointer turned =
            pass.bump ? images().of(ImageProgram{"invertgreen", {pass.bump->image}}) : nullptr) {
        material.normal_map = {turned.get(), !stage.clamped, !stage.clamped};
        made.holds.push_back(turned);
    }
    if (const Images::Pointer specular = pass.specular ? images().of(*pass.specular) : nullptr) {
        material.specular_map = specular.get();
        made.holds.push_back(specular);
    }
    if (lacking) {
        material.base.texture = frame::stand_in(material.blend, false);
        material.alpha_cutoff = 0;
        material.lit =
            !traits.sky && (material.blend == Blend::opaque || material.blend == Blend::alpha);
    }
    const bool is_drawn = evaluate(stage, tint, {}, material);
    if (lacking && is_cut_out && material.blend == Blend::opaque) {
        frame::stand_in_with_lace(material);
    } else if (!is_drawn || !stage.is_constant()) {
        made.animate = [stage, tint, its_globals = globals](const asset::Drawing& drawing,
                                                            Material& shown) {
            return evaluate(stage, tint,
                            {core::to_seconds(drawing.time), drawing.parameters, its_globals.get()},
                            shown);
        };
    }
    const bool casts =
        traits.force_shadows || !(traits.no_shadows || traits.two_sided || traits.sky);
    material.shadows = casts ? Shadows::cast : Shadows::none;
    material.depth_write = material.blend == Blend::opaque && !traits.decal;
    made.pass = traits.decal ? Pass::decal : material.depth_write ? Pass::solid : Pass::blended;
    return made;
}

asset::SurfaceMaterial Materials::look(std::string_view name) {
    const Recipe& made = recipe(name);
    if (made.decl != nullptr) {
        note_unread(*made.decl, made.traits, loader_.warnings());
    }
    asset::SurfaceMaterial look{.solid = made.traits.solid,
                                .is_unseen_caster = made.traits.force_shadows,
                                .reads_parameters = made.decl != nullptr};
    if (made.traits.portal_sky && has_portal_sky) {
        // It only keeps what lies behind it from being drawn over the backdrop.
        look.passes.push_back(
            {{.opacity = 0, .lit = false, .fogged = false, .shadows = Shadows::none}, Pass::sky});
        return look;
    }
    for (const Recipe::MaterialPass& pass : made.passes) {
        asset::MaterialPass& added = look.passes.emplace_back(pass_of(pass, made.traits));
        // Lit stages add up, which is how two of them blend by the vertex colours.
        if (look.passes.size() > 1 && added.material.lit && added.material.vertex_colors &&
            added.pass == Pass::solid) {
            added.material.blend = Blend::add_whole;
            added.material.depth_write = false;
        }
    }
    return look;
}

glm::vec2 Materials::editor_size(std::string_view name) {
    const Recipe& made = recipe(name);
    const auto [place, is_new] = editor_sizes_.try_emplace(&made, 64);
    if (is_new && !made.passes.empty() && made.passes.front().found) {
        const Images::Pointer own = images().of(ImageProgram{made.traits.editor_image});
        if (const Images::Pointer texture = own ? own : images().of(made.passes.front().stage);
            texture && !texture->name.starts_with('_')) {
            place->second = {texture->levels.front().width, texture->levels.front().height};
        }
    }
    return place->second;
}

void Materials::list_images(std::string_view name, asset::Dependencies& dependencies) {
    for (const std::string& path : paths_of(recipe(name))) {
        dependencies.add_quietly(DependencyKind::texture, images().find(path).value_or(path));
    }
}

void Materials::report() {
    sum_up(missed_materials_, "material-missing", "materials", asker_, loader_.warnings());
    sum_up(missed_images_, "texture-missing", "images", asker_, loader_.warnings());
}

} // namespace diorama::idtech
