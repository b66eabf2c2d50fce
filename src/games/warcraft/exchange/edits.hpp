// The small changes that `convert` makes to a Warcraft model on its way.
#pragma once

#include "core/math.hpp"
#include "games/warcraft/exchange/companions.hpp"

namespace diorama::warcraft {

/// Every length: of meshes, keys, effects, cameras and extents.
void scale_model(mdx::Model& model, float factor);

/// Scales it, then turns it, then moves it.
void place_model(mdx::Model& model, const ModelEdits& edits, std::set<std::string>& losses);

/// About X, then Y, then Z.
glm::mat4 turn_of(Vec3 degrees);

/// These two fail on a name that the model lacks, and list those that it has.
Result<> edit_sequences(mdx::Model& model, const ModelEdits& edits, std::string_view file);
Result<> edit_texture_paths(mdx::Model& model, Pictures& pictures, const ModelEdits& edits,
                            const vfs::File& file);

/// Appends one in which no node has keys. It has the extents of the model at rest.
mdx::Sequence& add_sequence(mdx::Model& model, std::string name);

} // namespace diorama::warcraft
