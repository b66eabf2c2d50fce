// Which installed games to suggest to a user.
#pragma once

#include "diorama/installation.hpp"

namespace diorama::api {

/// For each game that such files belong to, its likeliest installation, unless one is among `data`.
/// An empty name stands for a file of any game.
std::vector<Installation> installations_to_offer(const std::vector<std::string>& files,
                                                 const std::vector<std::string>& data);

} // namespace diorama::api
