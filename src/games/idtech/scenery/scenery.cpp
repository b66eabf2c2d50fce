#include "games/idtech/scenery/scenery.hpp"

#include "core/extensions.hpp"
#include "core/limits.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "games/idtech/format/bodies.hpp"
#include "games/idtech/scenery/lights.hpp"
#include "games/idtech/scenery/particles.hpp"
#include "games/idtech/scenery/primitives.hpp"
#include "model/flatten.hpp"
#include "model/import/idtech/read.hpp"
#include "model/import/looks.hpp"
#include "model/import/surfaces.hpp"
#include "model/sample/material_cache.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

namespace diorama::idtech {
namespace {

using AssetPointer = std::shared_ptr<const asset::Asset>;

/// Where a map's entity puts its own primitives.
glm::mat4 placement_of(const MapEntity& entity) {
    std::array<float, 9> rows{1, 0, 0, 0, 1, 0, 0, 0, 1};
    core::read_floats(entity.args.text("rotation"), rows);
    glm::mat4 placement{std::bit_cast<glm::mat3>(rows)};
    placement[3] = glm::vec4{origin_of(entity), 1};
    return placement;
}

/// An exporter writes the whole path of a picture; the games take its end as the material.
std::string material_named_by(std::string_view picture) {
    const std::string path = '/' + canonical_name(picture);
    const std::size_t base = path.find("/base/");
    if (base != std::string::npos) {
        return path.substr(base + std::string_view{"/base/"}.size());
    }
    const std::size_t root = std::min(path.find("/models/"), path.find("/textures/"));
    return path.substr(root == std::string::npos ? 1 : root + 1);
}

} // namespace

struct Scenery::State {
    AssetPointer build(std::span<const MapEntity> entities, bool placed);
    const ModelDecl* model_decl(std::string_view name);
    Skin skin_named(std::string_view name);
    AssetPointer load_particles(std::string_view name);
    void add_anims(const ModelDecl& decl, model::Model& model);
    AssetPointer load_model(std::string_view name, std::string_view skin);
    std::string name_of(const model::Material& material, const importing::MeshFile& mesh) const;
    bool is_games_material(std::string_view name, const model::Material& material,
                           const importing::MeshFile& mesh) const;
    AssetPointer with_materials(importing::MeshFile mesh, const vfs::File& file, glm::vec3 offset,
                                const Skin& skin);
    std::optional<SoundShader> load_sound(std::string_view name);
    std::string asker_name() const { return materials.asker() ? materials.asker()->name() : ""; }

    asset::Loader& loader;
    Decls& decls;
    Materials materials{loader, decls};
    bool has_images = false;   ///< Of most of the map's materials.
    std::size_t triangles = 0; ///< Of all primitives so far.
    std::map<const Decl*, ModelDecl> model_decls;
    std::map<std::string, AssetPointer> models;
    std::map<std::string, std::optional<SoundShader>> sounds;
};

AssetPointer Scenery::State::build(std::span<const MapEntity> entities, bool placed) {
    asset::StaticShape shape{.architecture = true};
    std::map<std::string, std::size_t> looks;
    const std::size_t limit = loader.limits().triangles;
    for (const MapEntity& entity : entities) {
        const glm::mat4 placement = placement_of(entity);
        const auto add_surface = [&](const std::string& material, model::Surface surface) {
            triangles += surface.indices.size() / 3;
            if (triangles > limit) {
                loader.warnings().add_once(
                    "", core::as_warning(core::over_limit(asker_name(), loader.limits(),
                                                          &Limits::triangles, triangles)));
                return false;
            }
            const auto [look, is_new] = looks.try_emplace(material, shape.looks.size());
            if (is_new) {
                shape.looks.push_back(materials.look(material));
            }
            surface.material = look->second;
            if (placed) {
                model::transform(surface, placement);
            }
            shape.surfaces.push_back(std::move(surface));
            return true;
        };
        triangulate(entity, add_surface,
                    [&](const std::string& material) { return materials.editor_size(material); });
    }
    materials.report();
    return asset::static_asset({.file = core::to_utf8(asker_name())}, std::move(shape));
}

const ModelDecl* Scenery::State::model_decl(std::string_view name) {
    const Decl* decl = decls.find(DeclType::model, name);
    if (decl == nullptr) {
        return nullptr;
    }
    const auto [place, is_new] = model_decls.try_emplace(decl);
    if (is_new) {
        place->second = read_model(*decl, decls, loader.warnings());
    }
    return &place->second;
}

Skin Scenery::State::skin_named(std::string_view name) {
    const Decl* decl = name.empty() ? nullptr : decls.find(DeclType::skin, name);
    if (decl == nullptr && !name.empty()) {
        loader.warnings().add(
            core::warning("skin-missing", {asker_name()},
                          fmt::format("no layer declares the skin \"{}\"", core::to_utf8(name))));
    }
    return decl ? read_skin(*decl) : Skin{};
}

std::string Scenery::State::name_of(const model::Material& material,
                                    const importing::MeshFile& mesh) const {
    if (mesh.kind == importing::Kind::ase && material.base) {
        std::string name = material_named_by(mesh.model.textures[material.base->texture].name);
        if (materials.is_known(name) || !materials.is_known(material.name)) {
            return name;
        }
    }
    return material.name;
}

bool Scenery::State::is_games_material(std::string_view name, const model::Material& material,
                                       const importing::MeshFile& mesh) const {
    const bool lies_in_base =
        mesh.kind == importing::Kind::ase && material.base &&
        ('/' + canonical_name(mesh.model.textures[material.base->texture].name)).find("/base/") !=
            std::string::npos;
    return materials.is_known(name) || lies_in_base ||
           (is_idtech(mesh.kind) && name.find_first_of("/\\") != std::string_view::npos);
}

AssetPointer Scenery::State::with_materials(importing::MeshFile mesh, const vfs::File& file,
                                            glm::vec3 offset, const Skin& skin) {
    importing::note_ignored_features(mesh, file.name, loader.warnings());
    model::Model& model = mesh.model;
    std::set<std::string> of_the_game;
    for (model::Material& material : model.materials) {
        material.name = name_of(material, mesh);
        if (is_games_material(material.name, material, mesh)) {
            of_the_game.insert(material.name);
        }
    }
    const auto override_of =
        [&](const model::Material& material) -> std::optional<asset::SurfaceMaterial> {
        if (const std::optional<std::string> other = skin.replacement(material.name)) {
            return materials.look(*other);
        }
        if (of_the_game.contains(material.name)) {
            return materials.look(material.name);
        }
        return std::nullopt;
    };
    AssetPointer asset =
        importing::asset_of(std::move(model), file.location, loader, override_of, offset);
    materials.report();
    return asset;
}

AssetPointer Scenery::State::load_particles(std::string_view name) {
    const Decl* decl = decls.find(DeclType::particle, name);
    if (decl == nullptr) {
        const std::string code = "particle-missing";
        loader.warnings().add_to_list(
            code, canonical_name(name), [&](const std::vector<std::string>& names) {
                return core::warning(code, {asker_name()},
                                     "no layer declares these particles: " +
                                         core::some_of(names, 4));
            });
        return nullptr;
    }
    AssetPointer asset = particle_asset(core::to_utf8(name), read_particle(*decl, decls), materials,
                                        loader.limits().particles);
    materials.report();
    return asset;
}

/// Its declaration's files become clips.
void Scenery::State::add_anims(const ModelDecl& decl, model::Model& model) {
    const std::size_t joints = model.skins.empty() ? 0 : model.skins[0].joints.size();
    for (const auto& [name, path] : decl.anims) {
        const std::optional<vfs::File> file =
            loader.read(asset::Loader::Kind::companion, path, materials.asker());
        Result<model::Clip> clip = file ? importing::read_md5anim(*file, joints) : Diagnostic{};
        if (clip) {
            clip->name = core::to_utf8(name);
            clip->loops = name.starts_with("idle");
            model.clips.push_back(*std::move(clip));
        } else if (file) {
            loader.warn_unreadable(asset::Loader::Kind::companion, clip.error());
        }
    }
}

AssetPointer Scenery::State::load_model(std::string_view name, std::string_view skin) {
    const ModelDecl* decl = model_decl(name);
    const std::string_view path = decl ? decl->mesh : name;
    if (path.empty()) {
        return nullptr;
    }
    if (core::lower_case(path).ends_with(".prt")) {
        return load_particles(path);
    }
    const std::optional<vfs::File> file =
        loader.read(asset::Loader::Kind::model, path, materials.asker());
    if (!file) {
        return nullptr;
    }
    const std::optional<importing::Kind> kind = importing::sniff(file->bytes);
    if (!kind) {
        return loader.child(path, materials.asker());
    }
    Result<importing::MeshFile> mesh =
        is_idtech(*kind)
            ? importing::read_idtech_mesh(*file, *kind, loader, importing::Reading::as_game)
            : importing::read_mesh(*file, loader);
    if (!mesh) {
        loader.warn_unreadable(asset::Loader::Kind::model, mesh.error());
        return nullptr;
    }
    if (*kind == importing::Kind::md5mesh) {
        model::Model& model = mesh->model;
        add_anims(decl ? *decl : ModelDecl{}, model);
        for (model::Node& joint :
             std::span{model.nodes}.first(model.skins.empty() ? 0 : model.skins[0].joints.size())) {
            joint.socket = true;
        }
    }
    return with_materials(*std::move(mesh), *file, decl ? decl->offset : glm::vec3{0},
                          skin_named(skin.empty() && decl ? decl->skin : skin));
}

std::optional<SoundShader> Scenery::State::load_sound(std::string_view name) {
    const Decl* decl = decls.find(DeclType::sound, name);
    const SoundDecl read = decl ? read_sound(*decl) : SoundDecl{.files = {std::string{name}}};
    SoundShader shader{.decibels = read.decibels,
                       .min_distance = read.min_metres * core::map_units_in_metre,
                       .max_distance = read.max_metres * core::map_units_in_metre,
                       .looping = read.looping,
                       .global = read.global};
    for (const std::string& path : read.files) {
        if (std::shared_ptr<const Sound> sound = loader.sound(path, materials.asker())) {
            shader.sounds.push_back(std::move(sound));
        }
    }
    return shader.sounds.empty() ? std::nullopt : std::optional{std::move(shader)};
}

Scenery::Scenery(asset::Loader& loader, Decls& decls)
    : state_{std::make_unique<State>(State{loader, decls})} {}

Scenery::~Scenery() = default;

void Scenery::set_map(const vfs::Location& map) {
    state_->materials.set_asker(map);
    state_->triangles = 0;
}

void Scenery::prepare(const Map& map) {
    const std::set<std::string> names = materials_of(map);
    state_->materials.has_portal_sky = std::ranges::any_of(map.entities, [](const MapEntity& one) {
        return core::equal_ignoring_case(one.args.text("classname"), "info_portalSky");
    });
    state_->has_images = state_->materials.has_most_of(names);
    state_->materials.load(names);
    for (const std::string& name : light_materials_of(map)) {
        state_->materials.recipe(name);
    }
    state_->materials.report();
}

AssetPointer Scenery::primitives(const MapEntity& entity) {
    return state_->build({&entity, 1}, false);
}

AssetPointer Scenery::whole(const Map& map) {
    prepare(map);
    return state_->build(map.entities, true);
}

AssetPointer Scenery::model(std::string_view name, std::string_view skin) {
    const auto [place, is_new] = state_->models.try_emplace(fmt::format("{}\n{}", name, skin));
    if (is_new) {
        place->second = state_->load_model(name, skin);
    }
    return place->second;
}

AssetPointer Scenery::with_materials(importing::MeshFile mesh, const vfs::File& file) {
    return state_->with_materials(std::move(mesh), file, glm::vec3{0}, {});
}

model::Model Scenery::animated(const importing::MeshFile& mesh, const vfs::File& file) {
    model::Model model = mesh.model;
    const std::string path = '/' + canonical_name(file.name);
    for (const std::string& name : state_->decls.names(DeclType::model)) {
        if (const ModelDecl* decl = model.clips.empty() ? state_->model_decl(name) : nullptr;
            decl != nullptr && (path.ends_with('/' + canonical_name(decl->mesh)) ||
                                path.ends_with(':' + canonical_name(decl->mesh)))) {
            state_->add_anims(*decl, model);
        }
    }
    const vfs::FileSystem& files = state_->loader.files();
    std::vector<vfs::Location> beside;
    if (model.clips.empty() && !model.skins.empty()) {
        for (const std::vector<vfs::Location>& layer :
             files.list(vfs::folder_of(file.location.path))) {
            std::ranges::copy_if(layer, std::back_inserter(beside), [&](const vfs::Location& one) {
                return one.layer == file.location.layer;
            });
        }
    }
    for (const vfs::Location& other : beside) {
        const auto read = [&](const vfs::File& anim) {
            return importing::read_md5anim(anim, model.skins[0].joints.size());
        };
        if (Result<model::Clip> clip = core::lower_case(other.path).ends_with(".md5anim")
                                           ? files.read(other).and_then(read)
                                           : Diagnostic{}) {
            clip->name = core::to_utf8(core::stem_of(other.path));
            model.clips.push_back(*std::move(clip));
        }
    }
    // Each wears the pass that shows the most of it, which is the first that is solid.
    const std::vector<model::Material> named = std::exchange(model.materials, {});
    model.textures.clear();
    sampling::MaterialCache materials{model};
    for (model::Mesh& part : model.meshes) {
        for (model::Surface& surface : part.surfaces) {
            const asset::SurfaceMaterial look =
                state_->materials.look(named[surface.material].name);
            const auto solid =
                std::ranges::find(look.passes, Pass::solid, &asset::MaterialPass::pass);
            if (look.passes.empty()) {
                surface.indices.clear();
                continue;
            }
            surface.material = materials.index_for(
                {&(solid != look.passes.end() ? *solid : look.passes[0]).material, 1});
            if (look.passes.size() > 1) {
                model.losses.emplace("the further stages of materials");
            }
        }
    }
    importing::tidy(model);
    state_->materials.report();
    return model;
}

void Scenery::list_images(const importing::MeshFile& mesh, const vfs::File& file,
                          asset::Dependencies& dependencies) {
    for (const model::Material& material : mesh.model.materials) {
        const std::string name = state_->name_of(material, mesh);
        if (state_->is_games_material(name, material, mesh)) {
            state_->materials.list_images(name, dependencies);
        } else if (material.base) {
            const std::string& path = mesh.model.textures[material.base->texture].name;
            dependencies.add(DependencyKind::texture,
                             importing::path_from(file.location, path, state_->loader));
        }
    }
    state_->materials.report();
}

std::string Scenery::sequence_of(std::string_view model, std::string_view anim) {
    const ModelDecl* decl = state_->model_decl(model);
    const std::string_view file = decl ? decl->file_of(anim) : "";
    if (decl == nullptr || !core::lower_case(file).ends_with(".md5anim")) {
        return std::string{file};
    }
    const auto found =
        std::ranges::find_if(decl->anims, [&](const auto& one) { return one.second == file; });
    return std::string{decl->anims.contains(anim) ? anim : found->first};
}

AssetPointer Scenery::light(LightKind kind, const LightLook& look) {
    return light_asset(kind, look, state_->materials, state_->has_images);
}

Globals& Scenery::globals() {
    return *state_->materials.globals;
}

const SoundShader* Scenery::sound(std::string_view name) {
    const auto [place, is_new] = state_->sounds.try_emplace(std::string{name});
    if (is_new && !name.empty()) {
        place->second = state_->load_sound(name);
    }
    return place->second ? &*place->second : nullptr;
}

std::set<std::string> light_materials_of(const Map& map) {
    std::set<std::string> names;
    for (const MapEntity& entity : map.entities) {
        names.emplace(entity.args.text("texture"));
    }
    names.erase("");
    return names;
}

bool is_native_mesh(core::ByteView bytes) {
    const std::optional<importing::Kind> kind = importing::sniff(bytes);
    return kind && is_idtech(*kind);
}

core::Bounds bounds_of(const MapEntity& entity) {
    core::Bounds box;
    triangulate(entity, [&](const std::string& /*material*/, const model::Surface& surface) {
        for (const model::Vertex& vertex : surface.vertices) {
            box.add(vertex.position);
        }
        return true;
    });
    return box;
}

} // namespace diorama::idtech
