// A choice that a game's assets offer when an instance is made, such as a building's doodad set.
#pragma once

#include <string_view>

namespace diorama::asset {

/// A game declares each as a constant, and it is known by its address. The command's option, the
/// viewer's list and the key of an entity all come from this.
struct Variant {
    std::string_view name;  ///< Of its option, and in `Variants`: "doodad-set".
    std::string_view key;   ///< Of an entity: "doodad_set".
    std::string_view title; ///< In the viewer: "Doodad set".
    std::string_view noun;  ///< One word for a choice, in errors and their codes: "set".
    std::string_view help;
    bool may_be_none = false;
};

} // namespace diorama::asset
