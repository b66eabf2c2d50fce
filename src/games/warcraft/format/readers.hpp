// The reader of each format, behind read_model.
#pragma once

#include "games/warcraft/format/read.hpp"

namespace diorama::warcraft::mdx {

/// The bytes must satisfy is_mdx.
Result<Model> read_mdx(core::ByteView bytes, std::string_view name, core::Warnings& warnings);

Result<Model> read_mdl(core::ByteView bytes, std::string_view name, core::Warnings& warnings);

} // namespace diorama::warcraft::mdx
