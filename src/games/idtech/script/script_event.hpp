// What entity classes offer and the script compiler checks calls against.
#pragma once

#include <string>

namespace diorama {

/// Something that a script can ask of an entity, as in `$door.moveToPos('0 0 64')`.
struct ScriptEvent {
    std::string name;
    std::string signature; ///< As in EntityClass::Handler.
};

} // namespace diorama
