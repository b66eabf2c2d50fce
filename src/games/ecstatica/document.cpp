#include "games/ecstatica/document.hpp"

#include "asset/names.hpp"
#include "asset/omissions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/ecstatica/check.hpp"
#include "games/ecstatica/export.hpp"
#include "games/ecstatica/play/fant_asset.hpp"
#include "games/ecstatica/play/gather.hpp"

#include <nlohmann/json.hpp>

namespace diorama::ecstatica {
namespace {

using Record = Value::Record;

void describe_file(const Fant& fant, Description& description) {
    std::map<Class, std::size_t> by_class;
    std::size_t events = 0;
    for (const Stream& stream : fant.streams) {
        events += stream.events.size();
        for (const Event& event : stream.events) {
            ++by_class[event.kind];
        }
    }
    Record classes;
    for (const auto& [kind, count] : by_class) {
        classes.push_back({std::to_string(static_cast<int>(kind)), count});
    }
    description.details.push_back({"events_by_class", std::move(classes)});
    const Map map = read_map(fant).value_or(Map{});
    description.counts = {{"actors", by_class[Class::add_thing]},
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

Record describe_sequence(const FantAsset& asset, std::size_t index) {
    const Catalogue& catalogue = asset.catalogue;
    const Sequence& sequence = asset.info().sequences[index];
    const auto [table, id] = asset.sequences[index];
    const bool is_action = table == Table::action;
    Value::List next;
    for (const int other : is_action ? std::vector{catalogue.actions.at(id).following}
                                     : catalogue.scenes.at(id).next) {
        if (other >= 0) {
            next.emplace_back(catalogue.name(table, other));
        }
    }
    return {{"name", sequence.name},
            {"kind", is_action ? "action" : "scene"},
            {"start", 0},
            {"end", sequence.duration.count() / 1000},
            {"loops", sequence.loops},
            {"camera", is_action ? Value() : Value(catalogue.scenes.at(id).camera)},
            {"next", std::move(next)}};
}

/// These lists take in the rest of the game, when it is mounted.
void describe_asset(const FantAsset& asset, Description& description) {
    const Catalogue& catalogue = asset.catalogue;
    Value::List sequences;
    for (std::size_t i = 0; i < asset.sequences.size(); ++i) {
        sequences.emplace_back(describe_sequence(asset, i));
    }
    const auto actor = [](const Figure& one) -> Record {
        return {{"name", one.name}, {"typical_sequence", one.typical_sequence}};
    };
    const auto slot = [&](const auto& filled) -> Record {
        return {{"slot", filled.first}, {"action", catalogue.name(Table::action, filled.second)}};
    };
    const auto repertoire = [&](const auto& one) -> Record {
        return {{"name", catalogue.name(Table::repertoire, one.first)},
                {"slots", asset::list_of(one.second, slot)}};
    };
    description.details.insert(description.details.end(),
                               {{"ticks_a_second", catalogue.ticks_a_second()},
                                {"actors", asset::list_of(asset.info().actors, actor)},
                                {"sequences", std::move(sequences)},
                                {"repertoires", asset::list_of(catalogue.repertoires, repertoire)},
                                {"events", Value::List{}}});
}

/// A file with a bad id still opens and converts, so that it can be mended as text.
class FantDocument final : public asset::Document {
public:
    FantDocument(vfs::File source, asset::Loader& loader, Fant fant)
        : Document{std::move(source), loader}, fant_{std::move(fant)},
          valid_{validate(fant_, file().name)} {}

    std::string_view format() const override { return is_binary() ? "fant" : "fant-text"; }

    Result<> describe(Description& description) override {
        DIORAMA_TRY(valid_);
        if (fant_.has_map != 0 && !read_map(fant_)) {
            loader().warnings().add(
                core::warning("unknown-map", {file().name},
                              "its map fits neither game's layout; it is kept as it is"));
        }
        description.version = fant_.version;
        describe_file(fant_, description);
        describe_asset(*gathered(), description);
        return {};
    }

    void list_dependencies(asset::Dependencies& dependencies) override {
        if (valid_ && gathered()) {
            for (const std::string& path : used_) {
                dependencies.add(DependencyKind::companion, path);
            }
        }
    }

    void check(asset::Findings& findings) override { check_structure(fant_, findings); }

    Result<asset::Written> write(std::string_view extension,
                                 const ConvertOptions& /*options*/) override {
        if (extension != ".fan" && extension != ".json") {
            return core::caller_error(
                "unknown-output", file().name,
                "a FANT file converts to .fan, .json, .glb, .gltf, .mdx or .mdl");
        }
        if (!valid_) {
            loader().warnings().add(core::as_warning(valid_.error()));
        }
        if (extension == ".fan") {
            return asset::Written{write_fant(fant_)};
        }
        // The text was read with its comments allowed, so only they can make it fail as plain JSON.
        if (!is_binary() && !nlohmann::json::accept(core::decode_text(file().bytes))) {
            loader().warnings().add(asset::dropped(file().name, "comments"));
        }
        const std::string text = write_fant_text(fant_);
        return asset::Written{{text.begin(), text.end()}};
    }

    Result<> to_model(const ConvertOptions& options, model::Model& model) override {
        DIORAMA_TRY(load());
        const Result<asset::Setup> setup =
            asset::choose_setup(*asset_, options.variants, options.appearance, loader());
        DIORAMA_TRY(setup);
        return export_actor(*asset_, setup->choice(actor_variant).value_or(0), options.fps, model);
    }

    Result<std::shared_ptr<const asset::Asset>> load() override {
        DIORAMA_TRY(valid_);
        if (gathered()->actors.empty()) {
            loader().warnings().add(
                core::warning("actor-missing", {file().name},
                              "it defines no actor, and no game is mounted to supply one"));
        }
        return asset_;
    }

private:
    bool is_binary() const { return is_fant(file().bytes); }

    /// With the rest of its game. The file must be valid.
    const std::shared_ptr<const FantAsset>& gathered() {
        if (!asset_) {
            asset_ = std::make_shared<FantAsset>(fant_, file(), loader(), used_);
        }
        return asset_;
    }

    Fant fant_;
    Result<> valid_;
    std::shared_ptr<const FantAsset> asset_;
    std::vector<std::string> used_;
};

} // namespace

Result<std::unique_ptr<asset::Document>> open_fant(vfs::File file, asset::Loader& loader) {
    Result<Fant> fant = is_fant(file.bytes) ? read_fant(file.bytes, file.name)
                                            : read_fant_text(file.bytes, file.name);
    DIORAMA_TRY(fant);
    return std::make_unique<FantDocument>(std::move(file), loader, *std::move(fant));
}

} // namespace diorama::ecstatica
