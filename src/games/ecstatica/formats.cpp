#include "games/ecstatica/formats.hpp"

#include "asset/conversion.hpp"
#include "asset/dependencies.hpp"
#include "asset/omissions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/ecstatica/check.hpp"
#include "games/ecstatica/export.hpp"
#include "games/ecstatica/play/fant_asset.hpp"
#include "games/ecstatica/play/game.hpp"

#include <nlohmann/json.hpp>

namespace diorama::ecstatica {
namespace {

using Json = nlohmann::ordered_json;

void describe_file(const Fant& fant, Json& description) {
    std::map<Class, std::size_t> by_class;
    std::size_t events = 0;
    for (const Stream& stream : fant.streams) {
        events += stream.events.size();
        for (const Event& event : stream.events) {
            ++by_class[event.kind];
        }
    }
    Json& classes = description["events_by_class"] = Json::object();
    for (const auto& [kind, count] : by_class) {
        classes[std::to_string(static_cast<int>(kind))] = count;
    }
    const Map map = read_map(fant).value_or(Map{});
    description["counts"] = {
        {"actors", by_class[Class::add_thing]},
        {"parts", by_class[Class::add_part] + by_class[Class::add_part_to_thing]},
        {"actions", by_class[Class::pseudo_action]},
        {"keys", by_class[Class::pseudo_key]},
        {"scenes", by_class[Class::pseudo_scene]},
        {"repertoires", by_class[Class::pseudo_rep]},
        {"events", events},
        {"codes", fant.codes.size()},
        {"sounds", fant.sounds.size()},
        {"textures", fant.textures.size()},
        {"map_elements", map.elements},
        {"map_areas", map.areas},
        {"cameras", map.cameras.size()}};
}

/// These lists take in the rest of the game, when it is mounted.
void describe_asset(const FantAsset& asset, Json& description) {
    const Catalogue& catalogue = asset.catalogue;
    const ModelInfo& info = asset.info();
    description["ticks_a_second"] = catalogue.ticks_a_second();
    Json& actors = description["actors"] = Json::array();
    for (const Figure& actor : info.actors) {
        actors.push_back({{"name", actor.name},
                          {"typical_sequence",
                           actor.typical_sequence ? Json(*actor.typical_sequence) : Json()}});
    }
    Json& sequences = description["sequences"] = Json::array();
    for (std::size_t i = 0; i < info.sequences.size(); ++i) {
        const auto [table, id] = asset.sequences[i];
        const bool is_action = table == Table::action;
        Json next = Json::array();
        for (const int other : is_action ? std::vector{catalogue.actions.at(id).following}
                                         : catalogue.scenes.at(id).next) {
            if (other >= 0) {
                next.push_back(catalogue.name(table, other));
            }
        }
        sequences.push_back({{"name", info.sequences[i].name},
                             {"kind", is_action ? "action" : "scene"},
                             {"start", 0},
                             {"end", info.sequences[i].duration.count() / 1000},
                             {"loops", info.sequences[i].loops},
                             {"camera", is_action ? Json() : Json(catalogue.scenes.at(id).camera)},
                             {"next", std::move(next)}});
    }
    Json& repertoires = description["repertoires"] = Json::array();
    for (const auto& [id, slots] : catalogue.repertoires) {
        Json filled = Json::array();
        for (const auto& [slot, action] : slots) {
            filled.push_back({{"slot", slot}, {"action", catalogue.name(Table::action, action)}});
        }
        repertoires.push_back(
            {{"name", catalogue.name(Table::repertoire, id)}, {"slots", std::move(filled)}});
    }
    description["events"] = Json::array();
}

class FantFormat final : public asset::Format {
public:
    bool sniff(core::ByteView bytes) const override {
        return is_fant(bytes) || is_fant_text(bytes);
    }

    Result<> describe(const vfs::File& file, asset::Loader& loader,
                      Json& description) const override {
        const Result<Fant> fant = read_file(file);
        DIORAMA_TRY(fant);
        if (fant->has_map != 0 && !read_map(*fant)) {
            loader.warnings().add(
                core::warning("unknown-map", {file.name},
                              "its map fits neither game's layout; it is kept as it is"));
        }
        description["format"] = is_fant(file.bytes) ? "fant" : "fant-text";
        description["version"] = fant->version;
        describe_file(*fant, description);

        std::vector<std::string> used;
        describe_asset(FantAsset{*fant, file, loader, used}, description);
        asset::Dependencies dependencies{loader, file.location};
        for (const std::string& path : used) {
            dependencies.add(asset::Loader::Kind::companion, path);
        }
        dependencies.write(description);
        return {};
    }

    Result<std::shared_ptr<const asset::Asset>> load(const vfs::File& file,
                                                     asset::Loader& loader) const override {
        const Result<Fant> fant = read_file(file);
        DIORAMA_TRY(fant);
        std::vector<std::string> used;
        auto asset = std::make_shared<FantAsset>(*fant, file, loader, used);
        if (asset->actors.empty()) {
            loader.warnings().add(
                core::warning("actor-missing", {file.name},
                              "it defines no actor, and no game is mounted to supply one"));
        }
        return asset;
    }

    /// A file with a bad id still converts, so that it can be mended as text.
    Result<core::Bytes> convert(const vfs::File& file, const asset::Conversion& conversion,
                                asset::Loader& loader) const override {
        const std::string& extension = conversion.extension;
        if (extension != ".fan" && extension != ".json") {
            return core::caller_error("unknown-output", file.name,
                                      "a FANT file converts to .fan, .json, .glb or .gltf");
        }
        const bool from_text = !is_fant(file.bytes);
        const Result<Fant> fant =
            from_text ? read_fant_text(file.bytes, file.name) : read_fant(file.bytes, file.name);
        DIORAMA_TRY(fant);
        if (const Result<> valid = validate(*fant, file.name); !valid) {
            loader.warnings().add(core::as_warning(valid.error()));
        }
        if (extension == ".fan") {
            return write_fant(*fant);
        }
        // The text was read with its comments allowed, so only they can make it fail as plain JSON.
        if (from_text && !Json::accept(core::decode_text(file.bytes))) {
            loader.warnings().add(asset::dropped(file.name, "comments"));
        }
        const std::string text = write_fant_text(*fant);
        return core::Bytes{text.begin(), text.end()};
    }

    bool plays(core::ByteView /*bytes*/) const override { return true; }

    void check(const vfs::File& file, asset::Loader& /*loader*/,
               asset::Findings& findings) const override {
        if (const Result<Fant> fant = read_file(file)) {
            check_structure(*fant, findings);
        }
    }

    Result<> export_scene(const vfs::File& file, const asset::Conversion& conversion,
                          asset::Loader& loader, model::Scene& scene) const override {
        const auto asset = load(file, loader);
        DIORAMA_TRY(asset);
        return export_actor(static_cast<const FantAsset&>(**asset), conversion, scene);
    }
};

} // namespace

const asset::Format& fant_format() {
    static const FantFormat format;
    return format;
}

} // namespace diorama::ecstatica
