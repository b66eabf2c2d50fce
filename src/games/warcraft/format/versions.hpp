// Moving a model between the versions of its format.
#pragma once

#include "games/warcraft/format/records.hpp"

namespace diorama::warcraft::mdx {

bool is_known_version(std::uint32_t file_version);

/// Puts what the version lacks into the nearest form that it has. The writers leave out the rest.
void change_version(Model& model, std::uint32_t file_version);

/// An HD material is a layer per slot in versions 900 and 1000, and one layer after them.
Material in_form_of(std::uint32_t file_version, Material material);

/// A line for each kind of thing that one model has and the other lacks, or has otherwise.
std::vector<std::string> differences(const Model& before, const Model& after);

} // namespace diorama::warcraft::mdx
