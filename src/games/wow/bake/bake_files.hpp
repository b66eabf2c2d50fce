// Lights a building and works out its tables ahead of time, and saves the result.
#pragma once

#include "diorama/request.hpp"
#include "games/wow/bake/settings.hpp"

namespace diorama::wow {

struct BakeOptions {
    bool visibility_only = false;
    wow::bake::Settings light;
};

struct Baked {
    std::vector<std::string> outputs; ///< The root, when it is written, comes last.
    std::size_t groups = 0;
    double mean_visible = 0; ///< The groups in a room's potentially visible set.
    std::optional<wow::bake::Tally> light;
};

/// Writes the building to `output` with its side files, and with those of its textures and doodads
/// that lie beside the input and in no data layer. The input changes only when it is the output.
/// With `visibility_only`, no output means that the table alone is saved, beside the input.
Result<Baked> bake_files(const Request& request, const BakeOptions& options,
                         const std::filesystem::path& output, const Observer& observer);

} // namespace diorama::wow
