#include "games/idtech/documents.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "core/units.hpp"
#include "games/idtech/check.hpp"
#include "games/idtech/check_scripts.hpp"
#include "games/idtech/format/bodies.hpp"
#include "games/idtech/format/lexer.hpp"
#include "games/idtech/game/level_director.hpp"
#include "games/idtech/game/map_cache.hpp"
#include "games/idtech/game/origin.hpp"
#include "games/idtech/scenery/materials.hpp"
#include "model/import/document.hpp"
#include "model/sample/recorder.hpp"

namespace diorama::idtech {
namespace {

using Kind = DependencyKind;
using Loaded = Result<std::shared_ptr<const asset::Asset>>;

Value origin_of(const Decl* decl) {
    return decl != nullptr ? Value(core::to_utf8(decl->origin())) : Value();
}

void add_models(const Map& map, Decls& decls, core::Warnings& warnings,
                asset::Dependencies& dependencies) {
    std::set<std::string_view> seen;
    for (const MapEntity& entity : map.entities) {
        seen.insert(entity.args.text("name"));
    }
    for (const MapEntity& entity : map.entities) {
        const EntityDef* def = decls.entity_def(entity.args.text("classname"));
        const std::string_view model =
            entity.args.text("model", def ? def->args.text("model") : "");
        if (!seen.insert(model).second) {
            continue;
        }
        if (!core::lower_case(model).ends_with(".prt")) {
            const Decl* decl = decls.find(DeclType::model, model);
            dependencies.add(Kind::model,
                             decl ? read_model(*decl, decls, warnings).mesh : std::string{model});
        } else if (decls.find(DeclType::particle, model) == nullptr) {
            warnings.add(core::warning("particle-missing", place_of(entity.args),
                                       "no layer declares the particle " + core::to_utf8(model)));
        }
    }
}

class MapDocument final : public asset::Document {
public:
    MapDocument(vfs::File file, asset::Loader& loader, Map map)
        : Document{std::move(file), loader}, map_{std::move(map)} {}

    std::string_view format() const override { return "map"; }

    Result<> describe(Description& description) override {
        std::size_t brushes = 0;
        std::size_t patches = 0;
        std::map<std::string, std::size_t> classes;
        for (const MapEntity& entity : map_.entities) {
            brushes += entity.brushes.size();
            patches += entity.patches.size();
            ++classes[std::string{entity.args.text("classname")}];
        }
        const auto describe_class = [&](const auto& one) -> Value::Record {
            return {{"name", core::to_utf8(one.first)},
                    {"entities", one.second},
                    {"declared", origin_of(decls().find(DeclType::entity_def, one.first))}};
        };
        const auto describe_material = [&](const std::string& name) -> Value::Record {
            const Recipe& recipe = materials().recipe(name);
            return {{"name", core::to_utf8(name)},
                    {"declared", origin_of(recipe.decl)},
                    {"drawn", !recipe.passes.empty()},
                    {"solid", recipe.traits.solid}};
        };
        description.version = map_.version;
        description.counts = {
            {"entities", map_.entities.size()}, {"brushes", brushes}, {"patches", patches}};
        description.details = {
            {"classes", asset::list_of(classes, describe_class)},
            {"materials", asset::list_of(materials_of(map_), describe_material)}};
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        const std::string script = core::with_ending(file().location.path, ".script");
        if (loader().files().find(script)) {
            dependencies.add(Kind::companion, script);
        }
        add_models(map_, decls(), loader().warnings(), dependencies);
        std::set<std::string> names = materials_of(map_);
        names.merge(light_materials_of(map_));
        for (const std::string& name : names) {
            materials().list_images(name, dependencies);
        }
        materials().report();
    }

    void check(asset::Findings& findings) override { check_map(map_, file(), loader(), findings); }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        model.losses.emplace("all of a map but its brushes and patches, such as models and lights");
        return sampling::record_still(*this, options, model);
    }

    /// At the eyes of the player's start, or else through the middle of the world.
    std::optional<float> plan_height() const override {
        constexpr float eye_height = 64;
        for (const MapEntity& entity : map_.entities) {
            if (core::starts_ignoring_case(entity.args.text("classname"), "info_player_")) {
                return entity.args.vector("origin").z + eye_height;
            }
        }
        const core::Bounds world =
            map_.entities.empty() ? core::Bounds{} : bounds_of(map_.entities[0]);
        return world.empty() ? 0 : world.center().z;
    }

    Loaded load() override {
        Map map = map_;
        apply_world_keys(map);
        Scenery scenery{loader(), decls()};
        scenery.set_map(file().location);
        return scenery.whole(map);
    }

    Result<std::unique_ptr<asset::Director>> direct(Stage& stage, const Request& request) override {
        MapCache::of(loader())->adopt(file(), std::move(map_));
        return direct_level(stage, file().location.path, request);
    }

private:
    Decls& decls() { return MapCache::of(loader())->decls; }

    Materials& materials() {
        if (!materials_) {
            materials_ = std::make_unique<Materials>(loader(), decls());
            materials_->set_asker(file().location);
        }
        return *materials_;
    }

    Map map_;
    std::unique_ptr<Materials> materials_;
};

class NativeMeshDocument final : public importing::MeshDocument {
public:
    using MeshDocument::MeshDocument;

    void list_dependencies(asset::Dependencies& dependencies) override {
        scenery().list_images(mesh(), file(), dependencies);
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        if (mesh().kind != importing::Kind::md5mesh) {
            return MeshDocument::to_model(options, model);
        }
        model = scenery().animated(mesh(), file());
        model.name = core::to_utf8(core::stem_of(file().name));
        model.metres_per_unit = core::metres_in_map_unit;
        return {};
    }

    Loaded load() override { return scenery().with_materials(mesh(), file()); }

private:
    Scenery& scenery() {
        if (!scenery_) {
            scenery_.emplace(loader(), MapCache::of(loader())->decls).set_map(file().location);
        }
        return *scenery_;
    }

    std::optional<Scenery> scenery_;
};

class ScriptDocument final : public asset::Document {
public:
    ScriptDocument(vfs::File file, asset::Loader& loader, std::size_t lines,
                   std::vector<std::string> includes)
        : Document{std::move(file), loader}, lines_{lines}, includes_{std::move(includes)} {}

    std::string_view format() const override { return "script"; }

    Result<> describe(Description& description) override {
        description.counts = {{"lines_of_code", lines_}};
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        for (const std::string& path : includes_) {
            // Whether one is missed is for the compiler to say.
            dependencies.add_optional(path);
        }
    }

    void check(asset::Findings& /*findings*/) override { check_script(file(), loader()); }

private:
    std::size_t lines_;
    std::vector<std::string> includes_;
};

class DeclDocument final : public asset::Document {
public:
    DeclDocument(vfs::File source, asset::Loader& loader)
        : Document{std::move(source), loader}, scanned_{scan_decls(file())} {}

    std::string_view format() const override { return "decls"; }

    Result<> describe(Description& description) override {
        core::Warnings& warnings = loader().warnings();
        std::map<std::string_view, std::size_t> types;
        Value::List declarations;
        for (const auto& [type, decl] : scanned_.entries) {
            ++types[type];
            declarations.emplace_back(Value::Record{
                {"type", type}, {"name", core::to_utf8(decl.name)}, {"line", decl.line}});
            if (decl_type(type) == DeclType::entity_def || decl_type(type) == DeclType::map_def) {
                read_pairs(decl, warnings);
            }
        }
        for (const DeclFile::Slip& slip : scanned_.slips) {
            warnings.add(slip.warning);
        }
        if (scanned_.cut_short) {
            warnings.add(*scanned_.cut_short);
        }
        for (const auto& [type, count] : types) {
            description.counts.push_back({core::to_utf8(type), count});
        }
        description.details = {{"declarations", std::move(declarations)}};
        return {};
    }

    void check(asset::Findings& findings) override {
        check_decls(scanned_, file(), loader(), findings);
    }

private:
    DeclFile scanned_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_map(vfs::File file, asset::Loader& loader) {
    Result<Map> map = read_map(file, loader.warnings());
    DIORAMA_TRY(map);
    return std::make_unique<MapDocument>(std::move(file), loader, *std::move(map));
}

Result<std::unique_ptr<asset::Document>> open_native_mesh(vfs::File file, asset::Loader& loader) {
    return importing::open_mesh<NativeMeshDocument>(std::move(file), loader);
}

Result<std::unique_ptr<asset::Document>> open_script(vfs::File file, asset::Loader& loader) {
    const std::string text = file.text();
    Lexer lexer{text, file.name, Dialect::script};
    std::size_t lines = 0;
    std::vector<std::string> includes;
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        lines += lines == 0 || token.starts_line ? 1 : 0;
        if (token.is("#") && lexer.accept("include")) {
            includes.push_back(lexer.next().text);
        }
    }
    if (const std::optional<Diagnostic>& error = lexer.error()) {
        return *error;
    }
    return std::make_unique<ScriptDocument>(std::move(file), loader, lines, std::move(includes));
}

Result<std::unique_ptr<asset::Document>> open_decls(vfs::File file, asset::Loader& loader) {
    return std::make_unique<DeclDocument>(std::move(file), loader);
}

} // namespace diorama::idtech
