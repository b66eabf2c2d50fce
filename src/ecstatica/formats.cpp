#include "ecstatica/formats.hpp"

#include "core/text.hpp"
#include "ecstatica/check.hpp"
#include "ecstatica/export.hpp"
#include "ecstatica/play/game.hpp"
#include "ecstatica/play/theatre.hpp"
#include "stage/conversion.hpp"
#include "stage/dependencies.hpp"
#include "stage/omissions.hpp"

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
void describe_theatre(const Theatre& theatre, Json& description) {
    const Library& library = theatre.library;
    const ModelInfo& info = theatre.info();
    description["ticks_a_second"] = library.ticks_a_second();
    Json& actors = description["actors"] = Json::array();
    for (const Figure& actor : info.actors) {
        actors.push_back({{"name", actor.name},
                          {"typical_sequence",
                           actor.typical_sequence ? Json(*actor.typical_sequence) : Json()}});
    }
    Json& sequences = description["sequences"] = Json::array();
    for (std::size_t i = 0; i < info.sequences.size(); ++i) {
        const auto [table, id] = theatre.sequences[i];
        const bool is_action = table == Table::action;
        Json next = Json::array();
        for (const int other : is_action ? std::vector{library.actions.at(id).following}
                                         : library.scenes.at(id).next) {
            if (other >= 0) {
                next.push_back(library.name(table, other));
            }
        }
        sequences.push_back({{"name", info.sequences[i].name},
                             {"kind", is_action ? "action" : "scene"},
                             {"start", 0},
                             {"end", info.sequences[i].duration.count() / 1000},
                             {"loops", info.sequences[i].loops},
                             {"camera", is_action ? Json() : Json(library.scenes.at(id).camera)},
                             {"next", std::move(next)}});
    }
    Json& repertoires = description["repertoires"] = Json::array();
    for (const auto& [id, slots] : library.repertoires) {
        Json filled = Json::array();
        for (const auto& [slot, action] : slots) {
            filled.push_back({{"slot", slot}, {"action", library.name(Table::action, action)}});
        }
        repertoires.push_back(
            {{"name", library.name(Table::repertoire, id)}, {"slots", std::move(filled)}});
    }
    description["events"] = Json::array();
}

class FantFormat final : public stage::Format {
public:
    bool sniff(core::ByteView bytes) const override {
        return is_fant(bytes) || is_fant_text(bytes);
    }

    Result<> describe(const vfs::File& file, stage::Loader& loader,
                      Json& description) const override {
        const Result<Fant> fant = read_file(file);
        if (!fant) {
            return fant.error();
        }
        if (fant->has_map != 0 && !read_map(*fant)) {
            loader.warnings().add(
                core::warning("unknown-map", {file.name},
                              "its map fits neither game's layout; it is kept as it is"));
        }
        description["format"] = is_fant(file.bytes) ? "fant" : "fant-text";
        description["version"] = fant->version;
        describe_file(*fant, description);

        std::vector<std::string> used;
        describe_theatre(Theatre{*fant, file, loader, used}, description);
        stage::Dependencies dependencies{loader, file.location};
        for (const std::string& path : used) {
            dependencies.add(stage::Loader::Kind::companion, path);
        }
        dependencies.write(description);
        return {};
    }

    Result<std::shared_ptr<const stage::Asset>> load(const vfs::File& file,
                                                     stage::Loader& loader) const override {
        const Result<Fant> fant = read_file(file);
        if (!fant) {
            return fant.error();
        }
        std::vector<std::string> used;
        auto theatre = std::make_shared<Theatre>(*fant, file, loader, used);
        if (theatre->actors.empty()) {
            loader.warnings().add(
                core::warning("actor-missing", {file.name},
                              "it defines no actor, and no game is mounted to supply one"));
        }
        return theatre;
    }

    /// A file with a bad id still converts, so that it can be mended as text.
    Result<core::Bytes> convert(const vfs::File& file, const stage::Conversion& conversion,
                                stage::Loader& loader) const override {
        const std::string& extension = conversion.extension;
        if (extension != ".fan" && extension != ".json") {
            return core::caller_error("unknown-output", file.name,
                                      "a FANT file converts to .fan, .json, .glb or .gltf");
        }
        const bool from_text = !is_fant(file.bytes);
        const Result<Fant> fant =
            from_text ? read_fant_text(file.bytes, file.name) : read_fant(file.bytes, file.name);
        if (!fant) {
            return fant.error();
        }
        if (const Result<> valid = validate(*fant, file.name); !valid) {
            loader.warnings().add(core::as_warning(valid.error()));
        }
        if (extension == ".fan") {
            return write_fant(*fant);
        }
        // The text was read with its comments allowed, so only they can make it fail as plain JSON.
        if (from_text && !Json::accept(core::decode_text(file.bytes))) {
            loader.warnings().add(stage::dropped(file.name, "comments"));
        }
        const std::string text = write_fant_text(*fant);
        return core::Bytes{text.begin(), text.end()};
    }

    bool plays(core::ByteView /*bytes*/) const override { return true; }

    void check(const vfs::File& file, stage::Loader& /*loader*/,
               stage::Findings& findings) const override {
        if (const Result<Fant> fant = read_file(file)) {
            check_structure(*fant, findings);
        }
    }

    Result<> export_scene(const vfs::File& file, const stage::Conversion& conversion,
                          stage::Loader& loader, model::Scene& scene) const override {
        const auto asset = load(file, loader);
        return asset ? export_actor(static_cast<const Theatre&>(**asset), conversion, scene)
                     : asset.error();
    }
};

} // namespace

const stage::Format& fant_format() {
    static const FantFormat format;
    return format;
}

} // namespace diorama::ecstatica
