#include "games/warcraft/map/types.hpp"

#include "core/extensions.hpp"
#include "core/listing.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

/// The id of each field that bears on looks, and its column.
constexpr std::string_view columns_by_field =
    "umdl file usca modelscale uclr red uclg green uclb blue utco teamcolor utcc customteamcolor "
    "ushu unitshadow ushx shadowx ushy shadowy ushw shadoww ushh shadowh ushb buildingshadow "
    "uubs ubersplat ubdg isbldg umvh moveheight umvf movefloor uani animprops "
    "dfil file dvar numvar ddes defscale dmis minscale dmas maxscale dvr1 vertr dvg1 vertg dvb1 "
    "vertb "
    "dmap maxpitch dmar maxroll dptx pathtex dfxr fixedrot "
    "bfil file bvar numvar bvcr colorr bvcg colorg bvcb colorb bmap maxpitch bmar maxroll "
    "btxi texid btxf texfile bshd shadow ifil file isca scale iclr colorr iclg colorg iclb colorb";

std::string column_of(const w3x::Object::Change& change) {
    static const std::vector<std::string_view> words = core::split(columns_by_field, " ");
    for (std::size_t i = 0; i < words.size(); i += 2) {
        if (words[i] == change.field) {
            // A doodad has a tint for each variation.
            return words[i + 1].starts_with("vert")
                       ? fmt::format("{}{:02}", words[i + 1], std::max(change.level, 1))
                       : std::string{words[i + 1]};
        }
    }
    return {};
}

/// In the order in which they apply.
std::string_view files_of(char kind) {
    return kind == 'd'   ? "Doodads/Doodads.slk Doodads/DoodadSkins.txt"
           : kind == 'b' ? "Units/DestructableData.slk Units/DestructableSkin.txt"
           : kind == 't'
               ? "Units/ItemData.slk Units/ItemSkin.txt"
               : "Units/UnitUI.slk Units/UnitData.slk Units/UnitBalance.slk "
                 "Units/HumanUnitFunc.txt "
                 "Units/OrcUnitFunc.txt Units/UndeadUnitFunc.txt Units/NightElfUnitFunc.txt "
                 "Units/NeutralUnitFunc.txt Units/CampaignUnitFunc.txt Units/UnitSkin.txt";
}

std::optional<vfs::File> read_if_there(std::string_view path, asset::Loader& loader) {
    return loader.files().find(path) ? loader.read(DependencyKind::companion, path, nullptr)
                                     : std::nullopt;
}

} // namespace

std::optional<Table> find_table(std::string_view path, asset::Loader& loader) {
    const std::optional<vfs::File> file = read_if_there(path, loader);
    if (!file) {
        return std::nullopt;
    }
    Result<Table> table = Table::read(core::as_bytes(file->text()), file->name, loader.warnings());
    if (!table) {
        loader.warn_unreadable(DependencyKind::companion, table.error());
        return std::nullopt;
    }
    return *std::move(table);
}

Types::Types(char kind, const Map& map, asset::Loader& loader) {
    for (const std::string_view path : core::split(files_of(kind), " ")) {
        if (path.ends_with(".txt")) {
            const std::optional<vfs::File> file = read_if_there(path, loader);
            read_profile(file ? file->text() : "", loader.files().prefers_hd());
        } else if (std::optional<Table> table = find_table(path, loader)) {
            tables_.push_back(*std::move(table));
        }
    }
    for (const Map::ObjectFile& file : map.object_files) {
        for (const w3x::Object& object :
             file.kind == kind ? std::span{file.objects} : std::span<const w3x::Object>{}) {
            Changed& own = changed_[object.id];
            own.base = object.base;
            for (const w3x::Object::Change& change : object.changes) {
                own.fields[column_of(change)] = change.value;
            }
        }
    }
}

/// Sections of `key=value` lines. A key for one kind of art wins over the plain one.
void Types::read_profile(std::string_view text, bool hd) {
    const std::string_view ending = hd ? ":hd" : ":sd";
    Fields* section = nullptr;
    for (const std::string_view line : core::split(text, "\n")) {
        const std::size_t equals = line.find('=');
        if (line.starts_with('[') && line.ends_with(']')) {
            section = &profiles_[std::string{line.substr(1, line.size() - 2)}];
        } else if (section != nullptr && equals != std::string_view::npos) {
            std::string key = core::lower_case(core::trim(line.substr(0, equals)));
            const std::string_view value = core::trim(line.substr(equals + 1));
            if (key.ends_with(ending)) {
                key.replace(key.size() - ending.size(), ending.size(), ":");
            } else if (key.starts_with("vert")) {
                for (int i = 1; const std::string_view tint : core::split(value, ",")) {
                    (*section)[fmt::format("{}{:02}", key, i++)] = tint;
                }
            }
            (*section)[key] = value;
        }
    }
}

bool Types::has(const std::string& id) const {
    return changed_.contains(id) || stock_text(id, "file");
}

const std::string& Types::base_of(const std::string& id) const {
    const auto own = changed_.find(id);
    return own == changed_.end() ? id : own->second.base;
}

std::optional<std::string> Types::stock_text(const std::string& id,
                                             const std::string& column) const {
    if (const auto section = profiles_.find(id); section != profiles_.end()) {
        for (const std::string& key : {column + ':', column}) {
            if (const auto found = section->second.find(key); found != section->second.end()) {
                return found->second;
            }
        }
    }
    for (const Table& table : tables_) {
        if (const std::optional<Row> row = table.find(id);
            row && row->key() == id && !row->text(column).empty()) {
            return std::string{row->text(column)};
        }
    }
    return std::nullopt;
}

std::optional<std::string> Types::text(const std::string& id, const std::string& column) const {
    const auto own = changed_.find(id);
    const std::optional<std::string> found =
        own != changed_.end() && own->second.fields.contains(column)
            ? own->second.fields.at(column)
            : stock_text(base_of(id), column);
    return found && core::is_among(core::lower_case(*found), "_ - none") ? "" : found;
}

std::optional<float> Types::number(const std::string& id, const std::string& column) const {
    const std::optional<float> value = core::parse_number<float>(text(id, column).value_or(""));
    return value && std::isfinite(*value) ? value : std::nullopt;
}

bool names_a_file(std::string_view path) {
    const std::string stem = core::lower_case(core::trim(core::stem_of(path)));
    return !stem.empty() &&
           !core::is_among(stem, "_ - 0 no none null nil nothing empty invisible nomodel");
}

std::optional<std::string> find_variation(std::string_view path, int variation,
                                          std::optional<float> count, asset::Loader& loader) {
    const std::string lower = core::lower_case(path);
    const std::string stem{
        lower.ends_with(".mdl") || lower.ends_with(".mdx") ? core::without_extension(path) : path};
    const int last = static_cast<int>(std::clamp(count.value_or(100), 1.0F, 100.0F)) - 1;
    const std::string numbered = stem + std::to_string(std::clamp(variation, 0, last));
    // A type that changes its model often keeps the count of its base.
    for (const std::string& name :
         count > 1 ? std::array{numbered, stem} : std::array{stem, count ? stem : numbered}) {
        if (loader.find(DependencyKind::model, name + ".mdx", nullptr)) {
            return name + ".mdx";
        }
    }
    return std::nullopt;
}

} // namespace diorama::warcraft
