// Making a smaller copy of a Warcraft III map. It is part of diorama::tools.
#pragma once

#include "diorama/request.hpp"

namespace diorama {

struct ShrinkOptions {
    bool keep_unused = false;
    std::vector<std::string> mentions; ///< As in CheckOptions.
    /// Above zero, keys are dropped as long as no node's own translation is off by more than this
    /// many units, its rotation by as many degrees, or its scale by as many percent.
    float key_error = 0;
    /// Above zero, BLPs are compressed as far as keeps the root mean square of each channel's error
    /// within this many of 255.
    float texture_error = 0;
};

/// Sizes are in bytes, and text is UTF-8.
struct Shrunk {
    struct Step {
        /// "unused", "idle-keys", "keys", "textures", "duplicates" or "compression".
        std::string name;
        std::int64_t saved = 0; ///< The steps add up to the whole. Compression may be below zero.
        std::vector<std::string> files;
    };
    std::uint64_t size_before = 0;
    std::uint64_t size_after = 0;
    std::vector<Step> steps;
    std::vector<std::string> notes;
};

/// The request's file is a map, as an archive or a folder, and is never changed. It needs OpenGL,
/// to confirm that a model without its idle keys shows the same.
Result<Shrunk> shrink_map(const Request& request, const std::filesystem::path& output,
                          const ShrinkOptions& options = {});

} // namespace diorama
