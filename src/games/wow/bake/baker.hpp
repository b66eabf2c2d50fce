// Lights a building: vertex colours for the game, lightmaps for our renderer, and doodad colours.
#pragma once

#include "asset/loader.hpp"
#include "collision/geometry.hpp"
#include "diorama/building.hpp"
#include "games/wow/format/light_sources.hpp"
#include "games/wow/play/layout.hpp"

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

struct BakeObserver {
    /// Called on the caller's thread, with the part that is done, up to one.
    std::function<void(float)> progress = [](float) {};
    std::function<bool()> wants_stop = [] { return false; }; ///< Called on any thread.
    RayLog* log = nullptr;
};

struct LitBuilding {
    wmo::Root root;
    std::vector<std::optional<wmo::Group>> groups; ///< None where one is missing or broken.
    Lightmaps lightmaps;
    LightSources sources; ///< Those that were given, or those that the building implied.
    BakeTally tally;
};

/// Without `sources`, the building's own lights and unlit materials shine. It runs on the loader's
/// workers, and gives the same bytes on any number of them. It fails only when it is stopped.
Result<LitBuilding> bake(Layout layout, std::optional<LightSources> sources,
                         const BakeLighting& settings, asset::Loader& loader,
                         const BakeObserver& observer = {});

} // namespace diorama::wow::bake
