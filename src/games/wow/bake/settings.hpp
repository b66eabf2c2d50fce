// What a user may choose about a bake, and is told of it.
#pragma once

#include <cstdint>
#include <optional>

namespace diorama::wow::bake {

enum class Quality { draft, normal, high };

/// Where the sun stands: from +X towards +Y, and above the horizon.
struct Bearing {
    float azimuth_degrees = -60;
    float elevation_degrees = 45;
};

struct Settings {
    Quality quality = Quality::normal;
    int bounces = 64;                ///< At most: it stops when the light has settled.
    std::optional<float> texel_size; ///< In yards. None suits the building's size and the quality.
    float exposure = 0;              ///< In stops.
    bool daylight = true;
    std::optional<Bearing> sun; ///< None takes the building's own sun, or else the default bearing.
    bool doodad_shadows = true;
    /// Whether rooms with no light get lamps. None: only when nothing says where the lights are.
    std::optional<bool> fill;
};

struct Tally {
    std::size_t lamps = 0;
    std::size_t glowing_triangles = 0;
    std::size_t texels = 0;
    float texel_size = 0;
    int bounces = 0;
    std::uint64_t rays = 0;
};

} // namespace diorama::wow::bake
