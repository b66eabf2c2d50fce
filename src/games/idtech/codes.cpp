#include "games/idtech/codes.hpp"

#include <array>

namespace diorama::idtech {
namespace {

using enum Grade;

// clang-format off
constexpr auto all = std::to_array<FindingCode>({
    {"name-twice", error,
     "The game refuses the map.",
     "Rename one of them."},
    {"link-dangling", severe,
     "The game drops the link without a word.",
     "Correct the name, or remove the key."},
    {"link-inhibited", warning,
     "At that difficulty the link is dropped, which may strand what waits for it.",
     "Inhibit both, or neither."},
    {"def-missing", severe,
     "The entity does not spawn.",
     "Correct the classname, or ship the def."},
    {"parent-missing", severe,
     "The def lacks all that it should inherit.",
     "Correct the name, or ship the parent."},
    {"material-missing", severe,
     "The surface is drawn black.",
     "Correct the name, or ship the material."},
    {"particle-missing", severe,
     "The emitter shows a black box.",
     "Correct the name, or ship the declaration."},
    {"inherit-cycle", severe,
     "Its keys depend on which def the game reads first.",
     "Remove one of the inherit keys."},
    {"pairs-shifted", severe,
     "From there on, keys are read as values.",
     "Add or remove the stray string."},
    {"def-defaulted", severe,
     "The game throws the whole def away.",
     "Put quotes around the key or value."},
    {"decl-syntax", error,
     "The game does not read the declaration, or the rest of the file.",
     "Close the quote or brace, or quote the name."},
    {"decl-hidden", warning,
     "Changes to it have no effect.",
     "Rename it, or remove one of the two."},
    {"mesh-differs-in-game", warning,
     "The game does not show the mesh as a modelling program does.",
     "Export one layer of triangles, with one material and one set of UVs for each object."},
    {"script-invalid", error,
     "The game refuses every map that has this script.",
     "Correct it at that line."},
    {"script-undefined", error,
     "The game refuses every map that has this script.",
     "Give the function a body, or remove its prototype."},
    {"script-function-unknown", severe,
     "Nothing is called, or the game refuses the map.",
     "Correct the name, with its namespace, or add the function."},
    {"script-object-unknown", severe,
     "The game refuses the map.",
     "Correct the name, or include the script that has the object."},
    {"difficulty-rule", warning,
     "The rule does not do what it was meant to.",
     "Give each diff_N_change_M a diff_N_arg_M."},
    {"key-repeated", warning,
     "Only the last value counts.",
     "Remove the other."},
});
// clang-format on

} // namespace

std::span<const FindingCode> codes() {
    return all;
}

} // namespace diorama::idtech
