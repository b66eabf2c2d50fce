// A file of any format as the viewer has it open.
#pragma once

#include "diorama/installation.hpp"
#include "preview/planning.hpp"
#include "vfs/watch.hpp"

namespace diorama::viewer {

/// Its parts point at one another, so it stays where it is made.
struct OpenFile {
    /// All that it reads is added to the watch, which must outlive it.
    static Result<std::unique_ptr<OpenFile>> open(const Request& wanted, vfs::Watch& watch);

    /// Plans one pass of a sequence, or of the map, and frames it.
    Result<> plan_for(const std::string& sequence);
    /// Adds what the stage has found wrong since.
    void collect_warnings();
    /// A warning of a file that is cut short or unreadable, unless `earlier` had it too.
    std::optional<Diagnostic> damage_since(const OpenFile& earlier) const;
    Files files;
    Request request;
    std::optional<Installation> installed_game; ///< Its lowest layer, which nobody asked for.
    Description description; ///< Its format is empty until a project has been built.
    asset::Outline outline;
    std::vector<Diagnostic> warnings;

    std::optional<preview::Preview> preview; ///< None for what does not play, such as a table.
    preview::Shot plan;
    std::optional<Image> picture; ///< Of a texture.
};

/// Of files that are dropped together, such as a model and its textures: the first that can be
/// shown as a model, or else the first. There must be one.
std::string file_to_open(const std::vector<std::string>& dropped);

} // namespace diorama::viewer
