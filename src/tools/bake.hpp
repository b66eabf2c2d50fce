// Works out a building's tables ahead of time, and saves them beside it.
#pragma once

#include "tools/request.hpp"

namespace diorama::tools {

struct BakeOptions {
    bool visibility_only = false;
};

struct Baked {
    std::vector<std::string> outputs;
    std::size_t groups = 0;
    double mean_visible = 0; ///< The groups in a room's potentially visible set.
};

/// With no `output`, only the side file is written, beside the input. Otherwise the root and its
/// groups are written there too, unchanged.
Result<Baked> bake_visibility(const Request& request, const std::filesystem::path& output,
                              const Observer& observer);

} // namespace diorama::tools
