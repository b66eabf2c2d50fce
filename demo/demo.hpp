// The built-in demo: its source files, and the clips that are made from them.
#pragma once

#include "diorama/request.hpp"

namespace diorama::demo {

struct Shot {
    Request request;
    std::filesystem::path output;
};

/// Writes the models, textures, tables and sounds. A file that the user has changed is an error,
/// and is left as it is.
Result<> write_sources(const std::filesystem::path& folder);

/// Builds and bakes keep-lit.wmo, in which the scene plays, unless it is there.
Result<> make_keep(const std::filesystem::path& folder, const Request& base,
                   const Observer& observer);

/// What to render from the sources in `folder`. Limits and threads are taken from `base`.
std::vector<Shot> shots(const std::filesystem::path& folder, const Request& base);

/// Has each of those rendered, but for one whose name is taken by a file that the demo did not
/// write.
Result<> make_shots(const std::filesystem::path& folder, const Request& base,
                    const Observer& observer, const std::function<Result<>(const Shot&)>& render);

/// A few commands to try on the sources.
std::string next_steps(const std::filesystem::path& folder);

} // namespace diorama::demo
