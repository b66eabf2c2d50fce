// A planned group's pieces as the triangles of its file.
#pragma once

#include "games/wow/build/groups.hpp"

namespace diorama::wow::build {

/// None when it is more than one file can hold. Its header has no name and no box yet.
std::optional<wmo::Group> encode(const Group& group);

/// The flags of `wmo::Face` for one that plays this role.
std::uint16_t face_flags(Role role, BatchClass batch_class);

} // namespace diorama::wow::build
