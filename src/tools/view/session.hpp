// All that the viewer knows and does, without its window.
#pragma once

#include "tools/check/check.hpp"
#include "tools/view/navigator.hpp"
#include "tools/view/player.hpp"
#include "tools/view/shelf.hpp"
#include "tools/view/workbench.hpp"

namespace diorama::view {

class Session {
public:
    /// `request` holds the options; its file is not opened yet.
    explicit Session(tools::Request wanted, std::filesystem::path settings = {});

    /// After a change to its `input` or `play`, call `reload`. Its `picture` holds at once.
    tools::Request request;
    Shelf shelf;
    Navigator navigator;
    Player::Controls controls;
    Parts::Choices choices;
    Overlays::Shown shown;
    bool portrait = false;
    std::string entity;              ///< The name of the selected one.
    std::optional<Diagnostic> error; ///< Of the last thing that was tried, until it is dismissed.

    /// A folder, or an archive with a choice of models, is mounted; a project is edited. After an
    /// error, what was open stays open. Unsaved edits are lost, so ask first.
    void open(const std::string& file, const std::string& member = {});
    /// Opens the project of the mesh or building that is open, or starts one.
    void edit();
    /// Keeps the camera, the time and what is hidden. A file that is cut short or broken keeps the
    /// last good state, and sets `error`.
    void reload();
    /// Goes on from a save of the open map; with an empty path, starts the map afresh.
    void restore(const std::string& save);
    void set_mounted(const std::string& path, bool mounted);
    /// Reloads if a file has changed. Call it a few times a second.
    void look_at_files();
    /// Takes over what has ended in the background. Answers whether anything had.
    bool poll();
    /// Sets `error` from a bad result. Answers whether it was good.
    bool note(const Result<>& result);

    /// These are null until there is one. They change at each load.
    Document* document() { return document_.get(); }
    Player* player() { return player_ ? &*player_ : nullptr; }
    Parts* parts() { return parts_ ? &*parts_ : nullptr; }
    Workbench* workbench() { return workbench_.get(); }
    /// How many loads have worked.
    int loads() const { return loads_; }

    // The rest needs a player.
    void play(const std::string& sequence);
    void advance(Time elapsed, std::vector<float>& samples);

    Camera camera();
    /// One of the file's own cameras. With none, a map's view as its scripts direct it.
    void look_through(std::optional<std::string> name);
    /// Leaves such a camera where it is, for the navigator to go on from.
    Navigator& steer();
    void frame_all();
    /// While it is frozen, the view is culled for where the camera was.
    void freeze_culling(bool frozen) { frozen_ = frozen ? std::optional{camera()} : std::nullopt; }
    bool culling_frozen() const { return frozen_.has_value(); }

    /// At the size of the request's picture. It holds until the next call of anything here.
    const Frame& frame();
    const std::vector<Label>& labels() const { return labels_; }
    /// Selects or places, at a pixel of that picture.
    void click(glm::vec2 pixel, bool add);

    /// What `render` needs to repeat the view: as a picture of this moment, or as a whole clip.
    tools::Request repeat(bool clip);
    /// Of the open file. It is run when first asked for.
    const tools::Checked& findings();
    /// Selects or plays what a finding is about.
    void go_to(const tools::Finding& finding);

private:
    Result<std::unique_ptr<Document>> load(const tools::Request& wanted);
    void adopt(std::unique_ptr<Document> document, bool keep_view);
    void show_building(const std::string& root);
    std::vector<std::string> layers() const;
    void list_files();
    void compose();
    void submit_portrait();

    // A document calls its watch for as long as it lives.
    std::shared_ptr<Watch> watch_ = std::make_shared<Watch>();
    std::unique_ptr<Document> document_;
    std::optional<Player> player_;
    std::optional<Parts> parts_;
    std::optional<Overlays> overlays_;
    std::unique_ptr<Workbench> workbench_;
    std::optional<tools::Checked> findings_;
    int loads_ = 0;

    std::optional<Camera> frozen_;
    Frame frame_;
    std::vector<Label> labels_;
};

} // namespace diorama::view
