// An actor and its actions as a scene for export.
#pragma once

#include "ecstatica/play/theatre.hpp"
#include "model/scene.hpp"
#include "stage/conversion.hpp"

namespace diorama::ecstatica {

Result<> export_actor(const Theatre& theatre, const stage::Conversion& conversion,
                      model::Scene& scene);

} // namespace diorama::ecstatica
