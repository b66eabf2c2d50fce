#include "games/warcraft/map/map.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

class Members {
public:
    Members(const vfs::Location& terrain, asset::Loader& loader)
        : terrain_{terrain}, loader_{loader} {}

    std::optional<vfs::File> read(std::string_view name) const {
        const std::optional<std::string> path =
            terrain_.layer
                ? terrain_.layer->find(std::string{vfs::folder_of(terrain_.path)}.append(name))
                : std::nullopt;
        if (!path) {
            return std::nullopt;
        }
        Result<vfs::File> file = loader_.files().read({terrain_.layer, *path});
        if (!file) {
            loader_.warn_unreadable(DependencyKind::companion, file.error());
            return std::nullopt;
        }
        return file->bytes.empty() ? std::nullopt : std::optional{*std::move(file)};
    }

private:
    const vfs::Location& terrain_;
    asset::Loader& loader_;
};

/// By the margins that the map states, or else by the flags of its corners.
TileArea playable_area(const w3x::Terrain& terrain, const w3x::MapInfo& info) {
    const TileArea whole{{0, 0}, terrain.size - 1};
    if (info.margins &&
        std::ranges::all_of(*info.margins, [](int one) { return one >= 0 && one < 1024; })) {
        const auto [left, right, bottom, top] = *info.margins;
        if (const TileArea area{{left, bottom}, whole.high - glm::ivec2{right, top}};
            area.size().x > 0 && area.size().y > 0) {
            return area;
        }
    }
    TileArea area{whole.high, whole.low};
    whole.for_each([&](glm::ivec2 tile) {
        if (!terrain.at(tile).is_edge) {
            area = {glm::min(area.low, tile), glm::max(area.high, tile + 1)};
        }
    });
    return area.size().x > 0 ? area : whole;
}

void read_info(const Members& members, const core::CodePage& code_page, core::Warnings& warnings,
               Map& map) {
    if (const auto file = members.read("war3map.w3i")) {
        map.info = w3x::read_map_info(file->bytes);
        if (map.info.is_cut_off) {
            warnings.add(core::warning("map-file-unreadable", {file->name, file->bytes.size()},
                                       "it is cut off here"));
        }
    }
    const auto file = members.read("war3map.wts");
    const std::string strings = file ? file->text() : "";
    for (std::string* text : {&map.info.name, &map.info.author}) {
        *text = code_page.to_utf8(w3x::resolve_string(*text, strings));
    }
    map.playable = playable_area(map.terrain, map.info);
}

void read_script(const Members& members, Map& map) {
    for (const std::string_view path :
         {"war3map.j", "scripts/war3map.j", "war3map.lua", "scripts/war3map.lua"}) {
        if (const auto file = members.read(path)) {
            map.script_path = path;
            map.script =
                w3x::read_script(core::decode_text(file->bytes),
                                 path.ends_with(".lua") ? w3x::Language::lua : w3x::Language::jass);
            return;
        }
    }
}

void read_units(const Members& members, core::Warnings& warnings, Map& map) {
    constexpr std::uint32_t first_editor_of_24_players = 6060;
    if (const auto file = members.read("war3mapUnits.doo")) {
        for (w3x::Placement& one : read_placements(file->bytes, w3x::Placed::units,
                                                   map.info.has_skins, file->name, warnings)
                                       .all) {
            (one.type == "sloc" ? map.starts : map.units).push_back(std::move(one));
        }
    }
    if (map.units.empty()) {
        map.units = std::move(map.script.units);
    }
    if (map.starts.empty()) {
        for (const auto& [number, start] : map.info.players) {
            map.starts.push_back({.type = "sloc", .position = {start, 0}, .player = number});
        }
    }
    const int players = map.info.editor_version >= first_editor_of_24_players ? 24 : 12;
    for (w3x::Placement& unit : map.units) {
        unit.player =
            unit.player >= 0 && unit.player < players ? unit.player : w3x::Placement::neutral;
    }
}

void read_object_files(const Members& members, core::Warnings& warnings, Map& map) {
    for (const char* stem : {"war3map", "war3mapSkin"}) {
        for (const char kind : std::string_view{"utbdahq"}) {
            const std::string path = fmt::format("{}.w3{}", stem, kind);
            if (const auto file = members.read(path)) {
                const bool has_levels = kind == 'd' || kind == 'a' || kind == 'q';
                map.object_files.push_back(
                    {path, kind, w3x::read_objects(file->bytes, has_levels, file->name, warnings)});
            }
        }
    }
}

} // namespace

Result<Map> read_map(const vfs::File& terrain, asset::Loader& loader) {
    Result<w3x::Terrain> read = w3x::read_terrain(terrain.bytes, terrain.name);
    DIORAMA_TRY(read);
    Map map{terrain.name, *std::move(read)};
    const Members members{terrain.location, loader};
    core::Warnings& warnings = loader.warnings();
    read_info(members, loader.files().code_page(), warnings, map);
    read_script(members, map);
    read_units(members, warnings, map);
    read_object_files(members, warnings, map);
    if (const auto file = members.read("war3map.doo")) {
        map.doodads = read_placements(file->bytes, w3x::Placed::doodads, map.info.has_skins,
                                      file->name, warnings);
    }
    if (const auto file = members.read("war3map.w3c")) {
        map.cameras = w3x::read_cameras(file->bytes, file->name, warnings);
    }
    const glm::ivec2 cells = (map.terrain.size - 1) * w3x::cells_in_tile;
    if (auto file = members.read("war3map.shd");
        file && std::ssize(file->bytes) == std::int64_t{cells.x} * cells.y) {
        map.shadows = std::move(file->bytes);
    }
    return map;
}

std::span<const std::string_view> stock_folders() {
    static constexpr auto folders = std::to_array<std::string_view>(
        {"abilities", "buildings", "doodads", "environment", "objects", "pathtextures",
         "replaceabletextures", "sharedmodels", "sound", "splats", "terrainart", "textures", "ui",
         "units"});
    return folders;
}

bool is_stock_path(std::string_view path) {
    constexpr std::string_view overlay = ".w3mod/";
    std::string rest = core::lower_case(vfs::clean(path).text);
    if (const std::size_t last = rest.rfind(overlay); last != std::string::npos) {
        rest.erase(0, last + overlay.size());
    }
    const std::size_t slash = rest.find('/');
    return slash != std::string::npos &&
           std::ranges::count(stock_folders(), rest.substr(0, slash)) > 0;
}

} // namespace diorama::warcraft
