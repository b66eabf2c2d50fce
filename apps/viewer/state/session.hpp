// All that the viewer knows and does, without its window.
#pragma once

#include "diorama/check.hpp"
#include "diorama/installation.hpp"
#include "diorama/mixer.hpp"
#include "preview/navigator.hpp"
#include "preview/timeline.hpp"
#include "viewer/state/asset_browser.hpp"
#include "viewer/state/editor_tools.hpp"

#include <set>

namespace diorama::viewer {

using preview::Navigator;
using preview::Timeline;

class Session {
public:
    /// `request` holds the options; its file is not opened yet.
    explicit Session(Request wanted, std::filesystem::path settings = {});

    /// After a change to its `input` or `play`, call `reload`. Its `picture` holds at once.
    Request request;
    AssetBrowser browser;
    std::vector<Installation> offers; ///< The games that are installed here, and not mounted.
    Navigator navigator;
    Timeline::Controls controls;
    Parts::Choices choices;
    Overlays::Shown shown;
    bool portrait = false;
    std::string entity;              ///< The name of the selected one.
    std::optional<Diagnostic> error; ///< Of the last thing that was tried, until it is dismissed.

    /// The file's own game lies under all other layers, if it is installed here.
    /// A folder, or an archive with a choice of models, is visited; a project is edited. After an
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
    /// Stops laying this game's installation under its files.
    void decline(const std::string& game);
    /// Reloads if a file has changed. Call it a few times a second.
    void look_at_files();
    /// Takes over what has ended in the background. Answers whether anything had.
    bool poll();
    /// Sets `error` from a bad result. Answers whether it was good.
    template <class T>
    bool note(const Result<T>& result) {
        if (!result) {
            error = result.error();
        }
        return static_cast<bool>(result);
    }

    /// These are null until there is one. They change at each load.
    OpenFile* document() { return document_.get(); }
    Timeline* timeline() { return timeline_ ? &*timeline_ : nullptr; }
    Parts* parts() { return parts_ ? &*parts_ : nullptr; }
    EditorTools* editor_tools() { return editor_tools_.get(); }
    /// How many loads have worked.
    int loads() const { return loads_; }

    // The rest needs a player.
    void play(const std::string& sequence);
    /// Appends as long a stretch of stereo samples; or none, while nothing has sounded yet.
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
    /// Answers whether one of the editor's handles is there. See `EditorThings::grab`.
    bool grab(glm::vec2 pixel);
    void drag(glm::vec2 pixel);
    /// Turns to a point, from a few yards away.
    void look_at(glm::vec3 point);

    /// What `render` needs to repeat the view: as a picture of this moment, or as a whole clip.
    Request repeat(bool clip);
    /// Of the open file. It is run when first asked for.
    const Checked& findings();
    /// Selects or plays what a finding is about.
    void go_to(const Finding& finding);

private:
    Result<std::unique_ptr<OpenFile>> load(const Request& wanted, bool for_editor);
    void adopt(std::unique_ptr<OpenFile> document, bool keep_view);
    void visit(const std::string& path);
    void show_building(const std::string& root);
    /// Those that the user chose.
    std::vector<std::string> layers() const;
    /// The installation of the game that a file belongs to, unless one is among those.
    std::optional<Installation> installed_game_for(const InputRequest& input) const;
    void list_files();
    void compose();
    void submit_portrait();

    // A document calls its watch for as long as it lives.
    std::shared_ptr<vfs::Watch> watch_ = std::make_shared<vfs::Watch>();
    std::unique_ptr<OpenFile> document_;
    std::optional<Timeline> timeline_;
    std::optional<Parts> parts_;
    std::optional<Overlays> overlays_;
    std::unique_ptr<EditorTools> editor_tools_;
    std::optional<Checked> findings_;
    std::set<std::string> declined_games_;
    int loads_ = 0;

    std::optional<Mixer> mixer_;
    Time heard_{}; ///< The mixer's clock, which is real time.

    std::optional<Camera> frozen_;
    Frame frame_;
    std::vector<Label> labels_;
};

} // namespace diorama::viewer
