// What the building editor shows besides walls, and how it is selected, placed and dragged.
#pragma once

#include "games/wow/edit/editor.hpp"
#include "viewer/state/handles.hpp"
#include "viewer/state/live_furniture.hpp"
#include "viewer/state/overlays.hpp"
#include "viewer/state/picking.hpp"

namespace diorama::viewer {

/// A mark or a portal of the layout, or a light or a doodad of the editor.
struct Thing {
    enum class Kind { mark, portal, light, doodad };
    Kind kind = Kind::portal;
    std::size_t index = 0;

    bool operator==(const Thing&) const = default;
};

class EditorThings {
public:
    explicit EditorThings(wow::edit::Editor& editor) : editor_{editor} {}

    std::optional<Thing> selected; ///< After an undo it may be one that is gone.
    std::string doodad_model;      ///< For the next that is placed.

    /// Call it after each build.
    void take_layout();

    /// The marks come first.
    std::vector<Thing> all() const;
    /// The selected one, unless it is gone.
    std::optional<Thing> held() const;
    glm::vec3 place_of(Thing thing) const;
    /// The one whose dot is at the pixel, or whose model is what was hit there.
    std::optional<Thing> at(const View& view, glm::vec2 pixel,
                            const std::optional<Pick>& hit) const;

    /// Each is one step for `undo`.
    void add(Thing::Kind kind, const Pick& surface);
    void move_selected(const Pick& surface);
    void put_light(const wow::LightSource& light);
    void remove_selected();

    /// Answers whether a handle is there. The thing then follows `drag`, and `drop` makes it an
    /// edit.
    bool grab(const View& view, glm::vec2 pixel);
    void drag(const View& view, glm::vec2 pixel);
    void drop();
    bool is_dragging() const { return drag_.has_value(); }

    /// Puts the doodads on the stage: those that always show, and those of the set with this name
    /// or index. New ones join that set.
    void furnish(preview::Preview& preview, const std::string& set);
    void leave_stage() { live_.forget(); }
    /// Of the lamps near the eye whose light is not in the walls yet.
    std::vector<Light> preview_lights(glm::vec3 eye) const;
    void draw(View& view, std::vector<Label>& labels) const;

private:
    struct Drag {
        Handles handles; ///< Where they were grabbed.
        Handles::Grip grip = Handles::Grip::x;
        float first_reading = 0;
        glm::vec3 step{0};
        float degrees = 0;
    };

    std::size_t count_of(Thing::Kind kind) const;
    std::optional<Handles> handles() const;
    /// These two are as a drag has them.
    wow::LightSource light(std::size_t index) const;
    wow::edit::Doodad doodad(std::size_t index) const;
    bool is_shown(std::size_t doodad) const;
    bool has_dot(Thing thing) const;

    wow::edit::Editor& editor_;
    LiveDoodads live_;
    std::optional<std::string> set_; ///< That shows besides the first. None is no doodads at all.
    std::optional<Drag> drag_;
    std::optional<glm::vec3> new_portal_; ///< What is there after the next build is selected.
};

} // namespace diorama::viewer
