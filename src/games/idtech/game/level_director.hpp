// The Director of a map: a Level, played from its start or from a save.
#pragma once

#include "asset/director.hpp"

namespace diorama::idtech {

/// `path` is the map's in the stage's layers. The stage and the request must outlive the director.
Result<std::unique_ptr<asset::Director>> direct_level(Stage& stage, std::string path,
                                                      const Request& request);

} // namespace diorama::idtech
