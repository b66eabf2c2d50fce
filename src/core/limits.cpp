#include "core/limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace diorama::core {

std::span<const NamedLimit> named_limits() {
    static constexpr auto names = std::to_array<NamedLimit>({
        {"file_bytes", &Limits::file_bytes},
        {"image_pixels", &Limits::image_pixels},
        {"streaming_bytes", &Limits::streaming_bytes},
        {"groups", &Limits::groups},
        {"nodes", &Limits::nodes},
        {"sequences", &Limits::sequences},
        {"particles", &Limits::particles},
        {"nesting", &Limits::nesting},
        {"children", &Limits::children},
        {"carried", &Limits::carried},
        {"decals", &Limits::decals},
        {"triangles", &Limits::triangles},
        {"entities", &Limits::entities},
        {"script_threads", &Limits::script_threads},
        {"script_steps", &Limits::script_steps},
        {"script_depth", &Limits::script_depth},
        {"warnings", &Limits::warnings},
        {"copies", &Limits::copies},
        {"clip_frames", &Limits::clip_frames},
        {"play_seconds", &Limits::play_seconds},
        {"expansion", &Limits::expansion},
    });
    return names;
}

Diagnostic over_limit(std::string_view file, const Limits& limits, std::size_t Limits::* field,
                      std::size_t found) {
    const std::string_view name =
        std::ranges::find(named_limits(), field, &NamedLimit::field)->name;
    return {.code = "over-limit",
            .file = std::string{file},
            .message = fmt::format("{} is {}, over the limit of {}", name, found, limits.*field),
            .advice = fmt::format("if this is intended, pass --limit {}={}", name, found)};
}

} // namespace diorama::core
