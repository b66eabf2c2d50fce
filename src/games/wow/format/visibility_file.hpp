// The side file that holds a building's portal distances and potentially visible sets.
//
// "DVIS", then as little-endian integers: the version (32 bits), the fingerprint (64) and the
// number of groups n (32). Then n + 1 rows of n bytes, one row for a camera in each group and the
// last for one outdoors. A byte's top bit says that the group may be seen; the rest is its
// distance.
#pragma once

#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

struct VisibilityTable {
    static constexpr std::uint32_t version = 1;
    static constexpr std::uint8_t may_be_seen = 0x80;
    static constexpr std::uint8_t farthest = 0x7F; ///< This many portals or more, or no way at all.

    std::uint64_t fingerprint = 0;
    std::size_t groups = 0;
    std::vector<std::uint8_t> entries;

    /// With no group, the row for outdoors.
    std::span<const std::uint8_t> row(std::optional<std::size_t> group) const {
        return std::span{entries}.subspan(group.value_or(groups) * groups, groups);
    }
};

/// Of all that the table depends on: the groups' flags, names and boxes, and the portals.
std::uint64_t visibility_fingerprint(const wmo::Root& root);

/// "Inn.wmo" gives "Inn.wmo.vis".
std::string visibility_path(std::string_view root_path);

Result<VisibilityTable> read_visibility(core::ByteView bytes, std::string_view name);
core::Bytes write_visibility(const VisibilityTable& table);

} // namespace diorama::wow
