// A file of any format as the viewer has it open.
#pragma once

#include "tools/director.hpp"
#include "tools/json.hpp"
#include "tools/view/watch.hpp"

namespace diorama::view {

/// Its parts point at one another, so it stays where it is made.
struct Document {
    /// All that it reads is added to the watch, which must outlive it.
    static Result<std::unique_ptr<Document>> open(const tools::Request& wanted, Watch& watch);

    /// Plans one pass of a sequence, or of the map, and frames it.
    Result<> direct(const std::string& sequence);
    /// Adds what the stage has found wrong since.
    void collect_warnings();
    /// A warning of a file that is cut short or unreadable, unless `earlier` had it too.
    std::optional<Diagnostic> damage_since(const Document& earlier) const;
    /// The list of this name in the description; empty when there is none.
    const tools::Json& list(const char* name) const;

    Files files;
    tools::Request request;
    tools::Json description;
    std::vector<Diagnostic> warnings;

    std::optional<tools::Show> show; ///< None for what does not play, such as a table.
    tools::Plan plan;
    std::optional<Image> picture; ///< Of a texture.
};

} // namespace diorama::view
