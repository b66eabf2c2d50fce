// Making a building's files from a project that is being edited.
#pragma once

#include "diorama/building.hpp"

namespace diorama::wow::build {

struct Layout;
struct Project;
struct Session;

struct BuiltProject {
    Built summary;
    std::shared_ptr<const Layout> layout;
};

/// As `build_building`. A `project` is taken in place of what the request's file holds, and that
/// file then need not exist. The session may be null too.
Result<BuiltProject> build_files(const Request& request, const std::filesystem::path& root,
                                 const BuildOptions& options, const Observer& observer,
                                 const Project* project, Session* session);

} // namespace diorama::wow::build
