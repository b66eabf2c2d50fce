// The side file that holds a building's lightmaps. They stay packed until a group needs them.
//
// "DLMP", then as little-endian 32-bit integers: the version, the CRC-32 of all that follows it,
// the root's fingerprint, the number of pages and the number of groups. Each page is a size and a
// PNG file. Each group is its fingerprint, its page, a size, and its corners as a DEFLATE stream.
// From version 2 there follow the number of sources and, for each, a size, its name and its CRC-32.
#pragma once

#include "games/wow/format/wmo.hpp"

#include <map>

namespace diorama::wow {

/// Where one corner of a triangle lies on its page, in 65,535ths from the top left.
struct LightmapCorner {
    std::uint16_t u = 0;
    std::uint16_t v = 0;
    std::uint16_t back_shift = 0; ///< What is added to `u` for the back of the triangle.

    bool operator==(const LightmapCorner&) const = default;
};

struct GroupLightmap {
    std::uint32_t fingerprint = 0;
    std::uint32_t page = 0;
    /// One for each index of each batch in turn, but for the triangles that cannot be drawn.
    core::Bytes corners;
};

/// What the light was worked out from, besides the geometry: a checksum for each name, such as
/// "the texture Wall.blp". What was sought and not found has none.
using LightmapSources = std::map<std::string, std::optional<std::uint32_t>>;

struct Lightmaps {
    static constexpr std::uint32_t version = 2;

    std::uint32_t fingerprint = 0;
    std::vector<core::Bytes> pages; ///< Light as it is displayed, at half its strength.
    std::vector<GroupLightmap> groups;
    LightmapSources sources;
};

/// Of one of the sources. It is never zero, which stands for none in the file.
std::uint32_t source_checksum(core::ByteView bytes);

/// Of the groups' boxes, the lights and the doodads.
std::uint32_t lightmap_fingerprint(const wmo::Root& root);
/// Of its geometry, batches and vertex colours.
std::uint32_t lightmap_fingerprint(const wmo::Group& group);

/// "Inn.wmo" gives "Inn.wmo.lightmap".
std::string lightmap_path(std::string_view root_path);

core::Bytes pack_corners(const std::vector<LightmapCorner>& corners);
/// None unless there are exactly `count`.
std::optional<std::vector<LightmapCorner>> unpack_corners(core::ByteView packed, std::size_t count);

Result<Lightmaps> read_lightmaps(core::ByteView bytes, std::string_view name);
core::Bytes write_lightmaps(const Lightmaps& lightmaps);

} // namespace diorama::wow
