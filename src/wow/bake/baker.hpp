// Lights a building: vertex colours for the game, lightmaps for our renderer, and doodad colours.
#pragma once

#include "collision/geometry.hpp"
#include "stage/loader.hpp"
#include "wow/bake/settings.hpp"
#include "wow/format/light_sources.hpp"
#include "wow/play/layout.hpp"

namespace diorama::wow::bake {

/// An even sample of a bake's rays and all that they can hit, so that a benchmark can cast them
/// too.
struct RayLog {
    struct Ray {
        glm::vec3 origin;
        glm::vec3 direction;
        float near;
        float far;
        bool any_hit; ///< It asks only whether something is in the way.
    };

    std::vector<collision::Triangle> triangles;
    std::vector<Ray> rays;
};

struct Watch {
    /// Called on the caller's thread, with the part that is done, up to one.
    std::function<void(float)> progress = [](float) {};
    RayLog* log = nullptr;
};

struct LitBuilding {
    wmo::Root root;
    std::vector<std::optional<wmo::Group>> groups; ///< None where one is missing or broken.
    Lightmaps lightmaps;
    LightSources sources; ///< Those that were given, or those that the building implied.
    Tally tally;
};

/// Without `sources`, the building's own lights and unlit materials shine. It runs on the loader's
/// workers, and gives the same bytes on any number of them.
LitBuilding bake(Layout layout, std::optional<LightSources> sources, const Settings& settings,
                 stage::Loader& loader, const Watch& watch = {});

} // namespace diorama::wow::bake
