// What `info` says of Warcraft III files.
#pragma once

#include "warcraft/format/slk.hpp"
#include "warcraft/play/building.hpp"

namespace diorama::warcraft {

using Json = nlohmann::ordered_json;

void describe_model(const Building& building, Json& description);
void describe_table(const Table& table, Json& description);

} // namespace diorama::warcraft
