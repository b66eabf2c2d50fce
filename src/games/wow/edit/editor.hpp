// A building's project file, open for editing: undo, saving, and builds in the background.
#pragma once

#include "games/wow/build/build_files.hpp"
#include "games/wow/edit/edits.hpp"
#include "vfs/watch.hpp"

#include <atomic>
#include <future>

namespace diorama::wow::edit {

class Editor {
public:
    /// Whether the file is a project.
    static bool is_project(const std::filesystem::path& file);
    /// "Keep.glb", "Keep.wmo" and "Keep-lit.wmo" all give "Keep.project.json". That of a building
    /// in an archive lies beside the archive.
    static std::filesystem::path project_for(const InputRequest& input);

    /// For a mesh or a building, it opens the project beside it, or else starts one.
    static Result<std::unique_ptr<Editor>> open(const Request& request);
    /// `text` is the project's file, or empty when there is none yet.
    Editor(Request request, Project project, core::Bytes text);
    /// Stops a bake, and waits for a build.
    ~Editor();

    const std::string& file() const { return request_.input.file; }
    const Project& project() const { return project_; }
    /// Of the last build that worked.
    const Layout& layout() const { return *layout_; }
    const std::vector<Diagnostic>& warnings() const { return warnings_; }
    /// These two follow each edit at once. What `poll` gives to show has none of their edits.
    const std::vector<LightSource>& lights() const { return lights_; }
    const std::vector<Doodad>& doodads() const { return doodads_; }
    /// Whether the walls that are on show have its light in them.
    bool is_baked(const LightSource& light) const;

    /// One step for `undo`, unless it changes nothing. When it touches more than lights and
    /// doodads, the building is made anew in the background.
    void edit(const std::function<void(Project&)>& change);
    /// The same, in the terms of the last build.
    void apply(const std::function<void(Edits&)>& change);
    bool can_undo() const { return !past_.empty(); }
    bool can_redo() const { return !future_.empty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

    bool unsaved() const;
    /// Takes in the file's own changes first, and keeps its comments. After an error it is unsaved.
    Result<> save();

    /// Writes "Keep.wmo" beside the project, and when it is baked also "Keep-lit.wmo". When the
    /// project starts from "Keep.wmo" itself, they are "Keep-edited.wmo" and so on.
    void build(bool bake);
    BakeLighting lighting; ///< For the next bake.
    bool is_baking() const { return running_ == Job::bake || due_ == Job::bake; }
    /// It leaves the building built, and unlit.
    void stop_bake();

    /// What runs in the background, in words; empty when nothing does.
    std::string activity() const;
    /// Starts what is due, and answers with the outcome of what has ended: a building to show.
    std::optional<Result<std::string>> poll();
    /// Rebuilds when the mesh has been exported again, and takes in changes to the project's file.
    Result<> look_at_files();

private:
    enum class Job { none, preview, build, bake };

    struct Outcome {
        Result<std::string> root;
        std::shared_ptr<const Layout> layout;
        std::vector<Diagnostic> warnings;
        std::vector<LightSource> baked;
    };

    void travel(std::vector<Project>& from, std::vector<Project>& to);
    /// Merges what a text editor has changed in the file, as one step for `undo`. Where both
    /// changed one thing, the file's value holds, and the result says so.
    Result<> take_in_file();
    void furnish();
    void start();
    Outcome run(const Project& project, const std::filesystem::path& root,
                const std::optional<BakeLighting>& baking);

    Request request_;
    Project project_;
    std::vector<Project> past_;
    std::vector<Project> future_;
    core::Bytes text_; ///< The file as it was last read or written.
    Project saved_;    ///< What that text says.
    vfs::Watch file_;
    vfs::Watch mesh_;

    std::shared_ptr<const Layout> layout_ = std::make_shared<Layout>();
    std::vector<Diagnostic> warnings_;
    std::vector<LightSource> lights_;
    std::vector<LightSource> baked_;
    std::vector<Doodad> doodads_;
    std::unique_ptr<build::Session> session_; ///< The job that runs has it to itself.
    bool mesh_has_changed_ = false;
    std::filesystem::path scratch_; ///< For previews. Each has a folder, since the last is on show.
    int previews_ = 0;
    Job due_ = Job::preview;
    Job running_ = Job::none;
    std::atomic<int> percent_ = 0;
    std::atomic<bool> stopping_ = false;
    std::future<Outcome> outcome_;
};

} // namespace diorama::wow::edit
