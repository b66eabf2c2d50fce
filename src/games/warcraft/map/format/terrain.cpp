#include "games/warcraft/map/format/terrain.hpp"

#include "games/warcraft/map/format/fields.hpp"

#include <fmt/core.h>

namespace diorama::warcraft::w3x {
namespace {

constexpr std::string_view signature = "W3E!";
constexpr int most_corners = 513; ///< Each way.
constexpr float farthest_origin = 1e6F;
constexpr float raw_zero = 8192;
constexpr unsigned edge_bit = 0x4000;
constexpr std::uint8_t highest_level = 14;

enum Flag : unsigned { ramp = 1, blight = 2, water = 4, boundary = 8 };

std::vector<std::string> read_ids(core::ByteReader& reader) {
    std::vector<std::string> ids;
    for (auto count = reader.read<std::uint32_t>(); count > 0 && !reader.failed(); --count) {
        ids.push_back(read_id(reader));
    }
    return ids;
}

Corner read_corner(core::ByteReader& reader, bool is_wide) {
    const float height = reader.read<std::uint16_t>();
    const unsigned surface = reader.read<std::uint16_t>();
    const unsigned ground = is_wide ? reader.read<std::uint16_t>() : reader.read<std::uint8_t>();
    const unsigned ground_bits = is_wide ? 6 : 4;
    const unsigned flags = ground >> ground_bits;
    const auto variations = reader.read<std::uint8_t>();
    const auto cliff = reader.read<std::uint8_t>();
    return {.height = (height - raw_zero) / 4,
            .water = (static_cast<float>(surface % edge_bit) - raw_zero) / 4,
            .ground = static_cast<std::uint8_t>(ground % (1U << ground_bits)),
            .variation = static_cast<std::uint8_t>(variations % 32),
            .level = std::min<std::uint8_t>(cliff % 16, highest_level),
            .cliff = static_cast<std::uint8_t>(cliff / 16),
            .cliff_variation = static_cast<std::uint8_t>(variations / 32),
            .is_edge = (surface & edge_bit) != 0,
            .is_boundary = (flags & boundary) != 0,
            .is_ramp = (flags & ramp) != 0,
            .has_blight = (flags & blight) != 0,
            .has_water = (flags & water) != 0};
}

} // namespace

bool is_terrain(core::ByteView bytes) {
    return core::as_text(bytes).starts_with(signature);
}

Result<Terrain> read_terrain(core::ByteView bytes, std::string_view name) {
    core::ByteReader reader{bytes};
    reader.take(signature.size());
    Terrain terrain{reader.read<std::uint32_t>(), reader.read<char>()};
    if (!reader.failed() && terrain.version != 11 && terrain.version != 12) {
        return core::error("map-unsupported", {name, signature.size()},
                           fmt::format("its terrain has version {}, and only 11 and 12 are read",
                                       terrain.version));
    }
    reader.read<std::uint32_t>(); // Whether the tileset is the author's own.
    terrain.grounds = read_ids(reader);
    terrain.cliffs = read_ids(reader);
    const std::size_t size_offset = reader.offset();
    terrain.size = reader.read<glm::ivec2>();
    terrain.origin = reader.read<glm::vec2>();
    if (!reader.failed() && (std::min(terrain.size.x, terrain.size.y) < 2 ||
                             std::max(terrain.size.x, terrain.size.y) > most_corners ||
                             !(glm::length(terrain.origin) < farthest_origin))) {
        return core::error(
            "map-damaged", {name, size_offset},
            fmt::format(
                "a terrain cannot have {} x {} corners from ({}, {}); it has 2 to {} each way",
                terrain.size.x, terrain.size.y, terrain.origin.x, terrain.origin.y, most_corners));
    }
    while (!reader.failed() &&
           std::ssize(terrain.corners) < std::int64_t{terrain.size.x} * terrain.size.y) {
        terrain.corners.push_back(read_corner(reader, terrain.version == 12));
    }
    if (reader.failed()) {
        return core::error("map-damaged", {name, reader.offset()}, "the terrain is cut off");
    }
    return terrain;
}

core::Bytes write_terrain(const Terrain& terrain) {
    core::ByteWriter out;
    out.write_bytes(core::as_bytes(signature));
    out.write(std::uint32_t{11});
    out.write(terrain.tileset);
    out.write(std::uint32_t{0});
    for (const std::vector<std::string>* ids : {&terrain.grounds, &terrain.cliffs}) {
        out.write(static_cast<std::uint32_t>(ids->size()));
        std::ranges::for_each(*ids, [&](const std::string& id) { out.write(core::tag(id)); });
    }
    out.write(terrain.size);
    out.write(terrain.origin);
    const auto raw = [](float height) {
        return static_cast<unsigned>(std::lround(height * 4 + raw_zero));
    };
    for (const Corner& corner : terrain.corners) {
        const unsigned flags = (corner.is_ramp ? ramp : 0U) | (corner.has_blight ? blight : 0U) |
                               (corner.has_water ? water : 0U) |
                               (corner.is_boundary ? boundary : 0U);
        out.write(static_cast<std::uint16_t>(raw(corner.height)));
        out.write(static_cast<std::uint16_t>(raw(corner.water) | (corner.is_edge ? edge_bit : 0)));
        out.write(static_cast<std::uint8_t>(corner.ground + 16 * flags));
        out.write(static_cast<std::uint8_t>(corner.variation + 32 * corner.cliff_variation));
        out.write(static_cast<std::uint8_t>(corner.level + 16 * corner.cliff));
    }
    return out.finish();
}

} // namespace diorama::warcraft::w3x
