// A file that another file needs, and where it was found.
#pragma once

#include <optional>
#include <string>

namespace diorama {

enum class DependencyKind {
    model,
    texture,
    sound,
    group,     ///< A part of a building.
    doodad,    ///< A model that furnishes a building.
    companion, ///< Another file that is read with it, such as a skin, a buffer or a script.
    other,     ///< One that it names and Diorama does not read.
};

/// How a file was found, from the surest way to the loosest. docs/files.md has the rules.
enum class MatchRule { exact, other_extension, trailing_path };

/// Its text is UTF-8.
struct Dependency {
    struct Match {
        std::string layer;
        std::string path; ///< As that layer spells it.
        MatchRule rule = MatchRule::exact;
    };
    std::string path; ///< As the file that needs it spells it.
    DependencyKind kind = DependencyKind::other;
    std::optional<Match> found;
};

const char* to_string(DependencyKind kind);
const char* to_string(MatchRule rule);

} // namespace diorama
