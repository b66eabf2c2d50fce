// The table of visibility that `bake_files` would make for a dungeon.
#pragma once

#include "games/wow/play/potential_sight.hpp"
#include "support/dungeon.hpp"

namespace diorama::test {

inline wow::VisibilityTable table_of(const Dungeon& dungeon) {
    core::Warnings warnings;
    return wow::compute_visibility(dungeon.root, {dungeon.root, Dungeon::path, warnings},
                                   core::Workers{1});
}

} // namespace diorama::test
