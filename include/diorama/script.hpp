// The values that pass between scripts and entity classes.
#pragma once

#include "diorama/event.hpp"

#include <variant>

namespace diorama {

/// Nothing, a float or boolean, a string, a vector or an entity.
using ScriptValue = std::variant<std::monostate, float, std::string, Vec3, EntityId>;

} // namespace diorama
