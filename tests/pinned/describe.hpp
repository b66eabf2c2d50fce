// What the public API gives, as lines of text that say what it means and not how it is stored.
#pragma once

#include "diorama/level.hpp"

#include <span>
#include <string>

namespace diorama::test {

std::string describe(std::span<const NodePosition> pose);
/// Its lights, its rooms, and a line for each item in drawing order.
std::string describe(const View& view);
std::string describe(std::span<const Event> events);
std::string describe(std::span<const SoundCue> cues);
std::string describe(const Census& census);
std::string describe(const std::optional<RayHit>& hit);
/// Its camera and entities.
std::string describe(const Level& level);
/// Every field, read by the layout in the manual and with none of the library's code.
std::string describe_save(std::span<const std::uint8_t> save);

/// With this many decimals, and no sign on a zero.
std::string rounded(double number, int decimals = 2);
/// FNV-1a, in hexadecimal.
std::string hash_of(std::span<const std::uint8_t> bytes);

} // namespace diorama::test
