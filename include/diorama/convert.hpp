// Writing a file in another format. It is part of diorama::tools.
#pragma once

#include "diorama/request.hpp"

namespace diorama {

struct ConvertOptions {
    std::optional<std::uint32_t> version; ///< Of MDX, MDL or BLP. None is the usual one.
    bool game_dialect = false;            ///< MDL as Reforged writes it, and not as editors do.

    // For glTF.
    int team = 0;
    Variants variants;
    double fps = 30; ///< At which clips are sampled.
    Appearance appearance;
};

/// The extension of `output` chooses the format. The observer hears of all that is lost. On an
/// error no file is left.
Result<> convert_file(const Request& request, const std::filesystem::path& output,
                      const ConvertOptions& options = {}, const Observer& observer = {});

} // namespace diorama
