#include "games/warcraft/map/format/map_info.hpp"

#include "core/text.hpp"
#include "games/warcraft/map/format/fields.hpp"

namespace diorama::warcraft::w3x {
namespace {

constexpr std::uint32_t fog_flag = 0x2000;
constexpr std::uint32_t water_tint_flag = 0x1'0000;

void skip_numbers(core::ByteReader& in, std::size_t count) {
    in.take(count * sizeof(std::uint32_t));
}

void skip_texts(core::ByteReader& in, int count) {
    for (int i = 0; i < count; ++i) {
        read_text(in);
    }
}

glm::vec3 read_color(core::ByteReader& in) {
    const auto [blue, green, red, alpha] = in.read<std::array<std::uint8_t, 4>>();
    return glm::vec3{red, green, blue} / 255.0F;
}

/// From the loading screen to the players, since version 23.
void read_settings(core::ByteReader& in, std::uint32_t version, std::uint32_t flags,
                   MapInfo& info) {
    skip_numbers(in, 1);
    info.loading_screen = read_text(in);
    info.is_cut_off = in.failed();
    skip_texts(in, 3);
    skip_numbers(in, 1);
    skip_texts(in, 4);
    const MapFog fog{in.read<MapFog::Style>(), in.read<float>(), in.read<float>(), in.read<float>(),
                     read_color(in)};
    skip_numbers(in, version >= 25 ? 1 : 0); // The weather.
    skip_texts(in, 1);
    in.take(1);
    const glm::vec3 tint = read_color(in);
    if (!in.failed()) {
        info.fog = (flags & fog_flag) != 0 ? std::optional{fog} : std::nullopt;
        info.water_tint = (flags & water_tint_flag) != 0 ? tint : info.water_tint;
    }
    skip_numbers(in, version >= 33   ? 6
                     : version >= 32 ? 5
                     : version >= 31 ? 3
                     : version >= 28 ? 1
                                     : 0);
}

/// The same, in the first game.
void skip_old_settings(core::ByteReader& in) {
    for (int screen = 0; screen < 2; ++screen) {
        skip_numbers(in, 1);
        skip_texts(in, 3);
    }
}

void read_players(core::ByteReader& in, std::uint32_t version, MapInfo& info) {
    constexpr std::uint32_t most = 28;
    for (auto count = std::min(in.read<std::uint32_t>(), most); count > 0; --count) {
        MapInfo::Player player{in.read<std::int32_t>()};
        skip_numbers(in, 3);
        skip_texts(in, 1);
        player.start = in.read<glm::vec2>();
        skip_numbers(in, version >= 31 ? 4 : 2);
        if (!in.failed()) {
            info.players.push_back(player);
        }
    }
}

std::vector<MapCamera> read_camera_list(core::ByteReader& in, bool has_local_angles) {
    std::vector<MapCamera> cameras;
    skip_numbers(in, 1);
    for (auto count = in.read<std::uint32_t>(); count > 0 && !in.failed(); --count) {
        MapCamera camera{in.read<glm::vec3>(), in.read<float>(), in.read<float>(),
                         in.read<float>(),     in.read<float>(), in.read<float>()};
        skip_numbers(in, has_local_angles ? 5 : 2); // After the far and the near plane.
        camera.name = read_text(in);
        cameras.push_back(std::move(camera));
    }
    return cameras;
}

} // namespace

MapInfo read_map_info(core::ByteView bytes) {
    core::ByteReader in{bytes};
    MapInfo info;
    const auto version = in.read<std::uint32_t>();
    if (version >= 18) {
        skip_numbers(in, 1);
        info.editor_version = in.read<std::uint32_t>();
    }
    if (version >= 27) {
        const auto game = in.read<std::array<std::uint32_t, 4>>();
        info.has_skins = game >= std::array<std::uint32_t, 4>{1, 32};
    }
    info.name = read_text(in);
    info.author = read_text(in);
    skip_texts(in, 2);
    skip_numbers(in, version == 8 ? 14 : 8); // The camera's bounds.
    if (version >= 15) {
        const auto margins = in.read<std::array<std::int32_t, 4>>();
        info.margins = in.failed() ? std::nullopt : std::optional{margins};
    }
    skip_numbers(in, 2);
    const auto flags = in.read<std::uint32_t>();
    in.take(1);
    if (version >= 23) {
        read_settings(in, version, flags, info);
    } else if (version == 18) {
        skip_old_settings(in);
    } else {
        return info;
    }
    read_players(in, version, info);
    return info;
}

std::string resolve_string(std::string_view text, std::string_view strings) {
    constexpr std::string_view reference = "TRIGSTR_";
    constexpr std::string_view heading = "STRING ";
    const std::optional<int> wanted = text.starts_with(reference)
                                          ? core::parse_number<int>(text.substr(reference.size()))
                                          : std::nullopt;
    for (std::size_t at = strings.find(heading); wanted && at != std::string_view::npos;) {
        const std::size_t line_end = strings.find('\n', at);
        const std::size_t open = strings.find("\n{", at);
        const std::size_t close = strings.find("\n}", open);
        if (close == std::string_view::npos) {
            break;
        }
        at += heading.size();
        if (core::parse_number<int>(core::trim(strings.substr(at, line_end - at))) == wanted) {
            return std::string{core::trim(strings.substr(open + 2, close - open - 2))};
        }
        at = strings.find(heading, close);
    }
    return std::string{text};
}

std::vector<MapCamera> read_cameras(core::ByteView bytes, std::string_view name,
                                    core::Warnings& warnings) {
    // The version stayed the same when the records grew.
    for (const bool has_local_angles : {false, true}) {
        core::ByteReader in{bytes};
        std::vector<MapCamera> cameras = read_camera_list(in, has_local_angles);
        if (!in.failed() && in.remaining() == 0) {
            return cameras;
        }
    }
    warnings.add(cut_short(name, core::ByteReader{bytes}));
    return {};
}

} // namespace diorama::warcraft::w3x
