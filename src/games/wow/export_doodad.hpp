// An M2 model as a neutral one.
#pragma once

#include "diorama/convert.hpp"
#include "games/wow/play/doodad.hpp"
#include "model/model.hpp"

namespace diorama::wow {

Result<> export_doodad(const Doodad& doodad, const ConvertOptions& options, asset::Loader& loader,
                       model::Model& model);

} // namespace diorama::wow
