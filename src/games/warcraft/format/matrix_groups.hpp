// The matrix groups of a geoset, which its record stores end to end.
#pragma once

#include "games/warcraft/format/records.hpp"

#include <algorithm>
#include <span>

namespace diorama::warcraft::mdx {

/// A vertex names its group with one byte.
constexpr std::size_t most_matrix_groups = 256;

/// The object ids of each. A size that runs past the last id is cut.
inline std::vector<std::span<const std::int32_t>> matrix_groups(const Geoset& geoset) {
    std::vector<std::span<const std::int32_t>> groups;
    std::span<const std::int32_t> rest = geoset.group_nodes;
    for (const std::size_t size : geoset.group_sizes) {
        groups.push_back(rest.first(std::min(size, rest.size())));
        rest = rest.subspan(groups.back().size());
    }
    return groups;
}

} // namespace diorama::warcraft::mdx
