// What `info` says of Warcraft III files.
#pragma once

#include "games/warcraft/format/slk.hpp"
#include "games/warcraft/play/load_context.hpp"

namespace diorama::warcraft {

using Json = nlohmann::ordered_json;

void describe_model(const LoadContext& context, Json& description);
void describe_table(const Table& table, Json& description);

} // namespace diorama::warcraft
