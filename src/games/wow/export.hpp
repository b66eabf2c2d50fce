// A building as a model for other programs, with all that `build` needs to put it together again.
#pragma once

#include "diorama/convert.hpp"
#include "games/wow/play/building.hpp"
#include "model/model.hpp"

namespace diorama::wow {

Result<> export_building(const Building& building, const ConvertOptions& options,
                         asset::Loader& loader, model::Model& model);

} // namespace diorama::wow
