// Handles, and the events that a model's animation fires.
#pragma once

#include "diorama/geometry.hpp"

#include <cstdint>
#include <string>

namespace diorama {

/// One instance on one stage. Ids are never used again, so a stale one finds nothing.
enum class InstanceId : std::uint64_t { none };

/// One entity in one level. These too are never used again, and a save keeps them.
enum class EntityId : std::uint64_t { none };

/// The host's own name for a camera scene: any number but zero, which is the world.
enum class SceneId : std::uint64_t { world };

struct Event {
    Time time{}; ///< The key's own time on the stage's clock, not the end of the step.
    SceneId scene = SceneId::world;
    InstanceId instance = InstanceId::none; ///< What the host added, even when a child fired it.
    int depth = 0;                          ///< 0 for that instance, 1 for its child, and so on.
    /// "SND", "SPN", "SPL", "FPT" or "UBR"; from an Ecstatica actor "SND", "CODE" or "INTERACT".
    std::string family;
    std::string id;   ///< The key of a row in the family's table.
    std::string node; ///< The name of the node that fired it.
    Vec3 position;
    bool resolved = false; ///< Whether the mounted tables have the row.
    std::string sound;     ///< The label of the sound that a decal's row names, played or not.

    bool operator==(const Event&) const = default;
};

/// A script's call of one of the games' events that has no meaning here.
struct IgnoredCall {
    Time time{};
    std::string event;
    std::string entity; ///< Its name; empty for `sys`.
};

/// What a script printed.
struct Print {
    Time time{};
    std::string text;

    bool operator==(const Print&) const = default;
};

} // namespace diorama
