#include "games/idtech/formats.hpp"

#include "asset/dependencies.hpp"
#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/idtech/check.hpp"
#include "games/idtech/format/bodies.hpp"
#include "games/idtech/format/decl_file.hpp"
#include "games/idtech/format/lexer.hpp"
#include "games/idtech/scenery/materials.hpp"
#include "games/idtech/scenery/scenery.hpp"
#include "model/import/formats.hpp"
#include "model/sample/still_format.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace diorama::idtech {
namespace {

using Json = nlohmann::ordered_json;
using Kind = asset::Loader::Kind;

Json json_of(const std::map<std::string, std::size_t>& counts) {
    Json object = Json::object();
    for (const auto& [name, count] : counts) {
        object[core::to_utf8(name)] = count;
    }
    return object;
}

/// What is missing is summed up by `materials`, and so is listed without a warning of its own.
Json describe_materials(const Map& map, Materials& materials, asset::Dependencies& dependencies) {
    Json list = Json::array();
    for (const std::string& name : materials_of(map)) {
        const Recipe& recipe = materials.recipe(name);
        list.push_back(
            {{"name", core::to_utf8(name)},
             {"declared", recipe.decl ? Json(core::to_utf8(recipe.decl->origin())) : Json()},
             {"drawn", !recipe.passes.empty()},
             {"solid", recipe.traits.solid}});
        for (const Recipe::MaterialPass& pass : recipe.passes) {
            if (!pass.stage.image.starts_with('_')) {
                dependencies.add_quietly(Kind::texture, pass.stage.image);
            }
        }
    }
    materials.report();
    return list;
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
        if (seen.insert(model).second && !model.ends_with(".prt")) {
            const Decl* decl = decls.find(DeclType::model, model);
            dependencies.add(Kind::model,
                             decl ? read_model(*decl, decls, warnings).mesh : std::string{model});
        }
    }
}

class MapFormat final : public sampling::StillFormat {
public:
    bool sniff(core::ByteView bytes) const override { return is_map(bytes); }
    bool is_level() const override { return true; }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<Map> map = read_map(file, loader.warnings());
        DIORAMA_TRY(map);
        std::size_t brushes = 0;
        std::size_t patches = 0;
        std::map<std::string, std::size_t> classes;
        for (const MapEntity& entity : map->entities) {
            brushes += entity.brushes.size();
            patches += entity.patches.size();
            ++classes[std::string{entity.args.text("classname")}];
        }
        description["format"] = "map";
        description["version"] = map->version;
        description["counts"] = {
            {"entities", map->entities.size()}, {"brushes", brushes}, {"patches", patches}};

        Decls decls{loader.files(), loader.warnings()};
        Json& listed = description["classes"] = Json::array();
        for (const auto& [name, count] : classes) {
            const Decl* decl = decls.find(DeclType::entity_def, name);
            listed.push_back({{"name", core::to_utf8(name)},
                              {"entities", count},
                              {"declared", decl ? Json(core::to_utf8(decl->origin())) : Json()}});
        }
        asset::Dependencies dependencies{loader, file.location};
        const std::string script = core::with_ending(file.location.path, ".script");
        if (loader.files().find(script)) {
            dependencies.add(Kind::companion, script);
        }
        add_models(*map, decls, loader.warnings(), dependencies);
        Materials materials{loader, decls};
        materials.set_asker(file.location);
        description["materials"] = describe_materials(*map, materials, dependencies);
        dependencies.write(description);
        return {};
    }

    Result<std::shared_ptr<const asset::Asset>> load(const vfs::File& file,
                                                     asset::Loader& loader) const override {
        Result<Map> map = read_map(file, loader.warnings());
        DIORAMA_TRY(map);
        apply_world_keys(*map);
        Decls decls{loader.files(), loader.warnings()};
        Scenery scenery{loader, decls};
        scenery.set_map(file.location);
        return scenery.whole(*map);
    }

    void check(const vfs::File& file, asset::Loader& loader,
               asset::Findings& findings) const override {
        check_map(file, loader, findings);
    }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        scene.losses.emplace("all of a map but its brushes and patches, such as models and lights");
        return StillFormat::export_scene(file, conversion, loader, scene);
    }
};

class NativeMeshFormat final : public sampling::StillFormat {
public:
    bool sniff(core::ByteView bytes) const override { return is_native_mesh(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        return importing::mesh_format().describe(file, loader, description);
    }

    Result<std::shared_ptr<const asset::Asset>> load(const vfs::File& file,
                                                     asset::Loader& loader) const override {
        Decls decls{loader.files(), loader.warnings()};
        Scenery scenery{loader, decls};
        scenery.set_map(file.location);
        return scenery.dressed(file);
    }
};

class ScriptFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override {
        constexpr auto openers = std::to_array<std::string_view>(
            {"void", "float", "boolean", "string", "vector", "entity", "object", "namespace",
             "scriptEvent", "#include", "#define", "#ifndef", "#ifdef", "#if", "#pragma"});
        const std::string start = start_of(bytes);
        Lexer lexer{start, "", Dialect::script};
        const std::string mark = lexer.accept("#") ? "#" : "";
        return std::ranges::count(openers, mark + lexer.next().text) > 0 && !lexer.accept("{");
    }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const std::string text = core::decode_text(file.bytes);
        Lexer lexer{text, file.name, Dialect::script};
        asset::Dependencies dependencies{loader, file.location};
        int lines = 0;
        for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
            lines += lines == 0 || token.starts_line ? 1 : 0;
            if (token.is("#") && lexer.accept("include")) {
                dependencies.add(Kind::companion, lexer.next().text);
            }
        }
        if (lexer.error()) {
            return *lexer.error();
        }
        description["format"] = "script";
        description["counts"] = {{"lines_of_code", lines}};
        dependencies.write(description);
        return {};
    }
};

class DeclFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override { return is_decl_file(bytes); }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const DeclFile found = scan_decls(file);
        std::map<std::string, std::size_t> types;
        Json list = Json::array();
        for (const auto& [type, decl] : found.entries) {
            ++types[std::string{type}];
            list.push_back(
                {{"type", type}, {"name", core::to_utf8(decl.name)}, {"line", decl.line}});
            if (decl_type(type) == DeclType::entity_def || decl_type(type) == DeclType::map_def) {
                read_pairs(decl, loader.warnings());
            }
        }
        for (const DeclFile::Slip& slip : found.slips) {
            loader.warnings().add(slip.warning);
        }
        if (found.cut_short) {
            loader.warnings().add(*found.cut_short);
        }
        description["format"] = "decls";
        description["counts"] = json_of(types);
        description["declarations"] = std::move(list);
        return {};
    }

    void check(const vfs::File& file, asset::Loader& loader,
               asset::Findings& findings) const override {
        check_decls(file, loader, findings);
    }
};

} // namespace

const asset::Format& map_format() {
    static const MapFormat format;
    return format;
}

const asset::Format& native_mesh_format() {
    static const NativeMeshFormat format;
    return format;
}

const asset::Format& script_format() {
    static const ScriptFormat format;
    return format;
}

const asset::Format& decl_format() {
    static const DeclFormat format;
    return format;
}

} // namespace diorama::idtech
