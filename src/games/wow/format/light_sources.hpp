// The side file that tells the baker what a WMO cannot: exact lights, and which materials glow.
// It is JSON, for people to edit; docs/baking.md describes it.
//
// Light has one unit, brightness: a white surface in a brightness of 1 shows as white. It is
// linear.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <glm/vec3.hpp>

namespace diorama::wow {

struct LightSource {
    enum class Kind { point, spot, sun, ambient };

    std::string name;
    Kind kind = Kind::point;
    glm::vec3 position{0};         ///< In the building's space, in yards.
    glm::vec3 direction{0, 0, -1}; ///< In which a spot or a sun shines.
    glm::vec3 color{1};
    /// The brightness on a surface that faces it: at one yard from a point or a spot, from where it
    /// falls with the square of the distance.
    float intensity = 1;
    float range = 0;          ///< It fades to nothing there. Zero is no end.
    float radius = 0.1F;      ///< Of a point or a spot. It softens the shadows.
    float inner_degrees = 0;  ///< From a spot's axis to where it starts to fade.
    float outer_degrees = 45; ///< And to where it ends.

    bool is_lamp() const { return kind == Kind::point || kind == Kind::spot; }
    bool operator==(const LightSource&) const = default;
};

struct Emission {
    std::size_t material = 0; ///< In the root.
    glm::vec3 radiance{0}; ///< The brightness that it shows. `model::Material::emission` is this.
    std::string texture;   ///< A game path, or empty. It multiplies the radiance.

    bool operator==(const Emission&) const = default;
};

struct LightSources {
    static constexpr int version = 2;

    std::vector<LightSource> lights;
    std::vector<Emission> emissions;
    /// The lamps are additions to the painted light, so a bake hangs others that stand for that.
    bool keeps_painted_light = false;
};

/// A file that both a person and the program have changed, with the changes of both.
template <class T>
struct MergedFile {
    T contents;
    core::Bytes bytes;                  ///< With the person's comments and spelling.
    std::vector<std::string> conflicts; ///< What both changed. The person's value holds.
};

/// "Inn.wmo" gives "Inn.wmo.lights".
std::string light_sources_path(std::string_view root_path);

Result<LightSources> read_light_sources(core::ByteView bytes, std::string_view name);
/// In the oldest version that can hold them.
core::Bytes write_light_sources(const LightSources& sources);
/// Makes in `file` the changes that lead from `base` to `ours`.
Result<MergedFile<LightSources>> merge_light_sources(core::ByteView file, std::string_view name,
                                                     const LightSources& base,
                                                     const LightSources& ours);

} // namespace diorama::wow
