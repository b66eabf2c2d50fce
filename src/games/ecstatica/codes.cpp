#include "games/ecstatica/codes.hpp"

#include <array>

namespace diorama::ecstatica {
namespace {

using enum Grade;

// clang-format off
constexpr auto all = std::to_array<FindingCode>({
    {"part-unknown", severe,
     "The event is lost, or changes another actor's part.",
     "Move it after the event that adds the part."},
    {"defined-twice", warning,
     "Only one of them counts.",
     "Give one another name."},
    {"action-keys-unsorted", severe,
     "Keys are reached in order, so this one takes effect at once.",
     "Sort the keys by position."},
});
// clang-format on

} // namespace

std::span<const FindingCode> codes() {
    return all;
}

} // namespace diorama::ecstatica
