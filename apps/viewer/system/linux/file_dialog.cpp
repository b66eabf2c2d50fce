#include "viewer/system/file_dialog.hpp"

namespace diorama::viewer {

/// Each desktop has its own, in a toolkit that the viewer does not link.
std::optional<std::string> ask_system(SDL_Window* /*owner*/, const PathQuestion& /*question*/) {
    return std::nullopt;
}

} // namespace diorama::viewer
