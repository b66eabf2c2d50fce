#include "games/wow/codes.hpp"

#include <array>

namespace diorama::wow {
namespace {

using enum Grade;

// clang-format off
constexpr auto all = std::to_array<FindingCode>({
    {"building-index", error,
     "The client reads past the end of a list, and may crash.",
     "Export the building again."},
    {"building-counts", error,
     "The client reads past the shorter list.",
     "Export the building again."},
    {"building-limit", error,
     "The numbers do not fit their fields.",
     "Split the group, or merge materials."},
    {"building-unfinished", error,
     "Its files may be a mix of two buildings.",
     "Run the build or the bake again."},
    {"stale-lightmap", warning,
     "The light is that of an earlier building, or of other lamps or textures.",
     "Bake it again."},
    {"flag-without-chunk", error,
     "The client reads a chunk that is not there, and crashes.",
     "Clear the flag, or add the chunk."},
    {"chunk-without-flag", warning,
     "The client ignores the chunk.",
     "Set the flag."},
    {"portal-shape", severe,
     "Rooms behind it come and go as the camera moves.",
     "Make it a flat polygon, and export again."},
    {"portal-one-way", severe,
     "The next room shows from one side only.",
     "Give each of its two groups a reference to the other."},
    {"portal-sides", severe,
     "One of its rooms cannot be seen from the other.",
     "Give one reference the side 1, and the other -1."},
    {"portal-unused", unused,
     "It does nothing.",
     "Remove it, or link it to two groups."},
});
// clang-format on

} // namespace

std::span<const FindingCode> codes() {
    return all;
}

} // namespace diorama::wow
