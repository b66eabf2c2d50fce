#include "games/warcraft/play/event_tables.hpp"

#include "asset/loader.hpp"
#include "core/text.hpp"
#include "frame/textures.hpp"
#include "games/warcraft/format/slk.hpp"
#include "games/warcraft/play/materials.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr std::string_view spawn_table = "Splats\\SpawnData.slk";
constexpr std::string_view splat_table = "Splats\\SplatData.slk";
constexpr std::string_view uber_splat_table = "Splats\\UberSplatData.slk";
constexpr std::string_view lookup_table = "UI\\SoundInfo\\AnimLookups.slk";
constexpr std::string_view animation_sound_table = "UI\\SoundInfo\\AnimSounds.slk";

/// In UI\SoundInfo. A label is sought in each, in this order.
constexpr std::array sound_tables{"AnimSounds",    "UnitCombatSounds", "AbilitySounds",
                                  "UnitAckSounds", "AmbienceSounds",   "UISounds"};
constexpr std::array dialogue_races{"Human", "Orc",   "Undead", "NightElf",
                                    "Naga",  "Demon", "Creeps"};

/// The classic tables give a volume up to this; the newer ones, up to one.
constexpr float loudest_classic_volume = 127;

/// A row, and the table that it is a view of.
struct Found {
    std::shared_ptr<const Table> table;
    std::string file;
    Row row;
};

/// Reads tables for one model.
struct Reader {
    asset::Loader& loader;
    const vfs::Location& from;

    std::optional<vfs::Location> locate(std::string_view path) const {
        return loader.find(asset::Loader::Kind::other, path, &from);
    }

    std::shared_ptr<const Table> read(const vfs::Location& location) const {
        return loader.cached<Table>(
            "table\n" + location.name(), [&]() -> std::shared_ptr<const Table> {
                Result<Table> table =
                    loader.files().read(location).and_then([&](const vfs::File& file) {
                        return Table::read(file.bytes, file.name, loader.warnings());
                    });
                if (!table) {
                    loader.warnings().add(core::as_warning(table.error()));
                    return nullptr;
                }
                return std::make_shared<Table>(*std::move(table));
            });
    }

    /// By its key, or by another column when one is given. Silent.
    std::optional<Found> find(std::string_view path, std::string_view value,
                              std::string_view column = {}) const {
        const std::optional<vfs::Location> location = locate(path);
        const std::shared_ptr<const Table> table = location ? read(*location) : nullptr;
        if (!table) {
            return std::nullopt;
        }
        const std::optional<Row> row =
            column.empty() ? table->find(value) : table->find_by(column, value);
        return row ? std::optional<Found>{{table, location->name(), *row}} : std::nullopt;
    }

    /// Says that a row is not in its table, or else gives the one hint that tables are absent.
    std::nullptr_t miss(std::string_view path, std::string_view key) const {
        if (const std::optional<vfs::Location> location = locate(path)) {
            loader.warnings().add_once(
                fmt::format("{}\n{}", path, core::lower_case(key)),
                core::warning("event-row-missing", {from.name()},
                              fmt::format("{} has no row \"{}\"", location->name(), key)));
            return nullptr;
        }
        Diagnostic hint = core::warning(
            "no-event-tables", {from.name()},
            fmt::format("its events need the game's tables, such as {}, which is not mounted",
                        path),
            "pass your Warcraft III folder as --data, or add --stand-ins to see where they fire");
        hint.severity = Severity::note;
        loader.warnings().add_once({}, std::move(hint));
        return nullptr;
    }
};

std::string join_path(std::string_view folder, std::string_view file) {
    const bool joined = folder.empty() || folder.ends_with('\\') || folder.ends_with('/');
    return fmt::format("{}{}{}", folder, joined ? "" : "\\", file);
}

/// A reference to another row; empty when the cell says that there is none.
std::string label_in(const Row& row, std::string_view column) {
    const std::string_view label = row.text(column);
    return std::string{core::equal_ignoring_case(label, "NULL") ? "" : label};
}

std::uint32_t count_in(const Row& row, std::string_view column) {
    return static_cast<std::uint32_t>(
        core::clamp_finite(row.number(column).value_or(0), 0.0F, 1e6F));
}

Time seconds_in(const Row& row, std::string_view column) {
    return core::from_seconds(row.number(column).value_or(0));
}

glm::vec4 color_in(const Row& row, std::string_view prefix) {
    glm::vec4 color;
    for (int i = 0; i < 4; ++i) {
        color[i] = row.number(fmt::format("{}{}", prefix, "RGBA"[i])).value_or(255) / 255;
    }
    return glm::clamp(color, 0.0F, 1.0F);
}

std::vector<effects::DecalPhase> phases_in(const Row& row, DecalTable table) {
    const glm::vec4 start = color_in(row, "Start");
    const glm::vec4 middle = color_in(row, "Middle");
    const glm::vec4 end = color_in(row, "End");
    if (table == DecalTable::uber_splats) {
        return {{seconds_in(row, "BirthTime"), start, middle},
                {seconds_in(row, "PauseTime"), middle, middle},
                {seconds_in(row, "Decay"), middle, end}};
    }
    const effects::CellRun life{count_in(row, "UVLifespanStart"), count_in(row, "UVLifespanEnd"),
                                count_in(row, "LifespanRepeat")};
    const effects::CellRun decay{
        count_in(row, "UVDecayStart"), count_in(row, "UVDecayEnd"),
        std::max(count_in(row, "DecayRepeat"), count_in(row, "UVDecayRepeat"))};
    return {{seconds_in(row, "Lifespan"), start, middle, life},
            {seconds_in(row, "Decay"), middle, end, decay}};
}

std::shared_ptr<DecalRow> decal_row(const Found& found, DecalTable table, const Reader& reader) {
    const Row& row = found.row;
    const std::string_view folder =
        row.text("Dir").empty() ? "ReplaceableTextures\\Splats" : row.text("Dir");
    const std::string_view file = row.text("file");
    const std::string path =
        join_path(folder, file) + (file.find('.') == std::string_view::npos ? ".blp" : "");
    const mdx::FilterMode filter = layer_filter(mdx::ParticleFilter{count_in(row, "BlendMode")});

    effects::DecalLook look{.material = material_for(filter),
                            .source = source_for("decal", filter),
                            .atlas = {count_in(row, "Rows"), count_in(row, "Columns")},
                            .half_size = row.number("Scale").value_or(0),
                            .phases = phases_in(row, table)};
    look.material.depth_write = false;
    look.material.lit = false;
    if (look.life() == Time{}) {
        reader.loader.warnings().add(core::warning(
            "decal-without-life", {.file = found.file, .line = row.line()},
            fmt::format("row \"{}\" has no lifetime; it is shown for one frame", row.key())));
    }
    return std::make_shared<DecalRow>(DecalRow{fmt::format("{}\n{}", found.file, row.key()),
                                               std::move(look), path, label_in(row, "Water"),
                                               label_in(row, "Sound")});
}

/// In Reforged, an entry of FileNames may be the label of a line of dialogue. Empty when that line
/// is for the other kind of art.
std::string sound_file(const Row& row, std::string_view entry, const Reader& reader) {
    for (const char* race : dialogue_races) {
        if (const auto line =
                reader.find(fmt::format("UI\\SoundInfo\\Dialogue{}Base.slk", race), entry)) {
            const std::string_view other_art =
                reader.loader.files().prefers_hd() ? "SD_ONLY" : "HD_ONLY";
            const bool excluded =
                core::upper_case(line->row.text("Flags")).find(other_art) != std::string::npos;
            return std::string{excluded ? "" : line->row.text("Filepath")};
        }
    }
    return join_path(row.text("DirectoryBase"), entry);
}

std::shared_ptr<SoundRow> sound_row(const Row& row, const Reader& reader) {
    auto sound = std::make_shared<SoundRow>();
    for (const std::string_view entry : core::split(row.text("FileNames"), ",")) {
        if (std::string file = sound_file(row, entry, reader); !file.empty()) {
            sound->files.push_back(std::move(file));
        }
    }
    const float volume = row.number("Volume").value_or(1);
    const float pitch = row.number("Pitch").value_or(1);
    sound->cue = {.volume = volume > 2 ? volume / loudest_classic_volume : volume,
                  .pitch = pitch > 0 ? pitch : 1,
                  .min_distance = row.number("MinDistance").value_or(0),
                  .max_distance = row.number("MaxDistance").value_or(0),
                  .cutoff_distance = row.number("DistanceCutoff").value_or(0)};
    sound->pitch_variance = row.number("PitchVariance").value_or(0);
    return sound;
}

} // namespace

template <class T, class Make>
std::shared_ptr<const T> EventTables::cached(std::string_view kind, std::string_view key,
                                             const Make& make) {
    return loader_.cached<T>(
        fmt::format("row\n{}\n{}\n{}", kind, key, from_.name()),
        [&]() -> std::shared_ptr<const T> { return make(Reader{loader_, from_}); });
}

std::shared_ptr<const std::string> EventTables::spawn_model(std::string_view key) {
    return cached<std::string>(spawn_table, key, [&](const Reader& reader) {
        const std::optional<Found> found = reader.find(spawn_table, key);
        return found ? std::make_shared<std::string>(found->row.text("Model"))
                     : reader.miss(spawn_table, key);
    });
}

std::shared_ptr<const DecalRow> EventTables::decal(DecalTable table, std::string_view key) {
    const std::string_view path = table == DecalTable::splats ? splat_table : uber_splat_table;
    return cached<DecalRow>(path, key, [&](const Reader& reader) {
        const std::optional<Found> found = reader.find(path, key);
        return found ? decal_row(*found, table, reader) : reader.miss(path, key);
    });
}

std::shared_ptr<const DecalRow> EventTables::on_water(const DecalRow& dry) {
    return dry.water.empty() ? nullptr : decal(DecalTable::splats, dry.water);
}

std::shared_ptr<const effects::DecalLook> EventTables::look_of(const DecalRow& row) {
    return cached<effects::DecalLook>("decal look", row.id, [&](const Reader& reader) {
        auto look = std::make_shared<effects::DecalLook>(row.look);
        look->texture = reader.loader.texture(row.texture_path, &reader.from);
        look->material.base.texture =
            look->texture ? look->texture.get() : frame::stand_in(frame::StandIn::spot);
        if (!look->texture) {
            look->atlas = {};
        }
        return look;
    });
}

std::shared_ptr<const SoundRow> EventTables::event_sound(std::string_view code) {
    return cached<SoundRow>(
        "event sound", code, [&](const Reader& reader) -> std::shared_ptr<const SoundRow> {
            if (const std::optional<Found> lookup = reader.find(lookup_table, code)) {
                return labelled_sound(lookup->row.text("SoundLabel"));
            }
            if (const auto found = reader.find(animation_sound_table, code, "AnimationEventCode")) {
                return sound_row(found->row, reader);
            }
            return reader.miss(reader.locate(lookup_table) ? lookup_table : animation_sound_table,
                               code);
        });
}

std::shared_ptr<const SoundRow> EventTables::labelled_sound(std::string_view label) {
    return cached<SoundRow>(
        "labelled sound", label, [&](const Reader& reader) -> std::shared_ptr<const SoundRow> {
            for (const char* table : sound_tables) {
                if (const auto found =
                        reader.find(fmt::format("UI\\SoundInfo\\{}.slk", table), label)) {
                    return sound_row(found->row, reader);
                }
            }
            return reader.miss(animation_sound_table, label);
        });
}

} // namespace diorama::warcraft
