// What `info` says of World of Warcraft files.
#pragma once

#include "asset/loader.hpp"

namespace diorama::wow {

using Json = nlohmann::ordered_json;

/// It reads every group.
Result<> describe_building(const vfs::File& file, asset::Loader& loader, Json& description);
Result<> describe_group(const vfs::File& file, asset::Loader& loader, Json& description);
Result<> describe_model(const vfs::File& file, asset::Loader& loader, Json& description);

} // namespace diorama::wow
