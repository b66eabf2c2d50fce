// What is in a Warcraft III file, and what it needs.
#pragma once

#include "asset/document.hpp"
#include "games/warcraft/format/slk.hpp"
#include "games/warcraft/play/load_context.hpp"

namespace diorama::warcraft {

void describe_model(const LoadContext& context, Description& description);
/// With those that the rows of its events name.
void list_files(const LoadContext& context, asset::Dependencies& dependencies);
asset::Outline outline_of(const LoadContext& context);

void describe_table(const Table& table, Description& description);

} // namespace diorama::warcraft
