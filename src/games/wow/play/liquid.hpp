// The water, magma and slime in a group. The game keeps their looks in its own tables, so they are
// generated here.
#pragma once

#include "diorama/frame.hpp"
#include "games/wow/play/group_shape.hpp"

namespace diorama::wow {

struct Pool {
    std::shared_ptr<const Mesh> mesh;
    Material material; ///< Its texture is to be scrolled.
};

/// One for each kind of liquid that the group has.
std::vector<Pool> pools_of(const GroupShape& shape, const wmo::Root& root);

/// The height of the liquid at a place, where there is some.
std::optional<float> liquid_height(const GroupShape& shape, const wmo::Root& root, glm::vec2 place);

} // namespace diorama::wow
