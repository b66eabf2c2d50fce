// The system's own dialog for choosing a path.
#pragma once

#include <optional>
#include <string>
#include <vector>

struct SDL_Window;

namespace diorama::viewer {

struct PathQuestion {
    enum class Kind { file, folder, new_file };

    Kind kind = Kind::file;
    std::string title;
    std::string help;
    std::string path; ///< To begin with. A folder ends in a separator.
    /// Of the files that are listed, with their dots. A new file gets the first, if it has none.
    std::vector<std::string> extensions;
};

/// It waits for the user, and answers with an empty path if they cancel, or with none at all where
/// the system has no such dialog. It asks before a new file replaces another.
std::optional<std::string> ask_system(SDL_Window* owner, const PathQuestion& question);

} // namespace diorama::viewer
