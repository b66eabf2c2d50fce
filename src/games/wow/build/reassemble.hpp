// A building that was exported to glTF, put together again with what another program did to it.
#pragma once

#include "games/wow/build/draft.hpp"

namespace diorama::wow::build {

/// Whether it has the node that holds a building's records, or had them.
bool is_exported(const model::Model& model);

/// The model is not flattened. The project gains the edits that the names of new objects ask for.
Result<Draft> reassemble(const Source& source, Project& project, const core::Workers& workers,
                         core::Warnings& warnings);

} // namespace diorama::wow::build
