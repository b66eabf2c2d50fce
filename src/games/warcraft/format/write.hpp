// Writing Warcraft III models.
#pragma once

#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft::mdx {

/// The model as an MDX file of `model.version`. An undamaged MDX file comes back byte for byte.
///
/// Fields and tracks that the version lacks are left out, HD materials take the version's form, and
/// text is cut to the width of its field.
core::Bytes write_mdx(const Model& model);

/// As classic and community tools spell MDL, or as the current game does.
enum class Dialect { classic, game };

/// Text also lacks unknown bytes and flags, and the fixed value under a track.
core::Bytes write_mdl(const Model& model, Dialect dialect);

} // namespace diorama::warcraft::mdx
