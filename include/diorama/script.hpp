// The values that pass between scripts and entity classes.
#pragma once

#include "diorama/event.hpp"

#include <variant>

namespace diorama {

/// Nothing, a float or boolean, a string, a vector or an entity.
using ScriptValue = std::variant<std::monostate, float, std::string, Vec3, EntityId>;

/// Something that a script can ask of an entity, as in `$door.moveToPos('0 0 64')`.
struct ScriptEvent {
    std::string name;
    /// A letter for the result, then one for each argument: '-' nothing, 'f' float, 's' string,
    /// 'v' vector, 'e' an entity that may not be null, 'E' one that may.
    std::string signature;
};

} // namespace diorama
