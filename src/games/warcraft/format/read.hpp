// Reading Warcraft III models: binary MDX of versions 800 to 1800, and MDL text in both dialects.
#pragma once

#include "core/diagnostics.hpp"
#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft::mdx {

bool is_mdx(core::ByteView bytes);

/// Whether the text, in any encoding and after any comments, opens one of MDL's top-level blocks.
bool is_mdl(core::ByteView bytes);

/// Reads either format, told apart by content; `name` is only for diagnostics. Ids and ranges are
/// not checked.
///
/// An MDX file whose records do not fit its version is read by the layout that most of them fit.
/// A damaged MDX file gives all that can be read, with warnings. It is an error when the damage
/// may have taken the model's geosets or emitters and none is left. In MDL an unknown keyword is a
/// warning, and bad syntax is an error.
Result<Model> read_model(core::ByteView bytes, std::string_view name, core::Warnings& warnings);

} // namespace diorama::warcraft::mdx
