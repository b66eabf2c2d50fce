// Bounds on the time and memory that a file can cost. docs/limits.md says what happens at each.
#pragma once

#include <cstddef>

namespace diorama {

struct Limits {
    std::size_t file_bytes = std::size_t{512} << 20;     ///< One file, after unpacking.
    std::size_t image_pixels = std::size_t{8192} * 8192; ///< One texture or picture.
    std::size_t streaming_bytes = std::size_t{1} << 30;  ///< The loaded rooms of one building.
    std::size_t groups = 4'096;                          ///< In one building.
    std::size_t nodes = 16'384;                          ///< In one model.
    std::size_t sequences = 2'048;                       ///< In one model.
    std::size_t particles = 16'384;                      ///< Alive in one emitter or ribbon.
    std::size_t nesting = 4;                             ///< Levels of child models.
    std::size_t children = 1'024;                        ///< Spawned models alive in a scene.
    std::size_t carried = 4'096;          ///< Models that attachments carry in a scene.
    std::size_t decals = 1'024;           ///< Alive in a scene.
    std::size_t triangles = 20'000'000;   ///< In one ordinary mesh, or in a map.
    std::size_t entities = 65'536;        ///< Alive in a level.
    std::size_t script_threads = 65'536;  ///< Alive in a level.
    std::size_t script_steps = 5'000'000; ///< Instructions that scripts run without waiting.
    std::size_t script_depth = 64;        ///< Calls within calls.
    std::size_t warnings = 512;           ///< Distinct warnings per map.
    std::size_t copies = 100'000;         ///< Instances that the command sets up.
    std::size_t clip_frames = 18'000;     ///< In one clip.
    std::size_t play_seconds = 86'400;    ///< How far the command plays.
    /// Times its own size that extracting a source may write, besides `file_bytes`.
    std::size_t expansion = 100;
};

} // namespace diorama
