// The hands of the building editor: what is selected and hidden, and what a click does.
#pragma once

#include "viewer/state/editor_things.hpp"

#include <unordered_map>
#include <unordered_set>

namespace diorama::viewer {

class EditorTools {
public:
    enum class Tool { select, portal, corners, light, doodad, move };
    /// How much a click selects.
    enum class Reach { triangle, face, object, batch, group };

    /// A group's triangles, and the same by batch.
    struct Contents {
        std::vector<std::size_t> triangles;
        std::map<std::size_t, std::vector<std::size_t>> batches;
    };

    explicit EditorTools(std::unique_ptr<wow::edit::Editor> own)
        : editor{std::move(own)}, things{*editor} {}

    const std::unique_ptr<wow::edit::Editor> editor;
    Reach reach = Reach::face;
    EditorThings things;

    Tool tool() const { return tool_; }
    /// Corners that were clicked for a portal are forgotten.
    void take_up(Tool tool) {
        tool_ = tool;
        corners_.clear();
    }

    /// Call it after each build. Triangles that are unchanged stay selected or hidden.
    void take_layout();
    const std::vector<Contents>& groups() const { return groups_; }

    /// One step for `undo`.
    void edit(const std::function<void(wow::edit::Edits&)>& change) const { editor->apply(change); }

    const std::vector<std::size_t>& selection() const { return selection_; }
    /// With `add`, triangles that are all selected already are dropped instead.
    void select(wow::edit::Indices triangles, bool add = false);
    bool is_selected(wow::edit::Indices triangles) const { return all_in(triangles, selected_); }
    void hide(wow::edit::Indices triangles, bool hidden = true);
    void show_all() { hidden_.clear(); }
    bool is_hidden(wow::edit::Indices triangles) const { return all_in(triangles, hidden_); }
    bool hides_any() const { return !hidden_.empty(); }

    void click(const View& view, glm::vec2 pixel, bool add);
    /// Makes a portal of the corners that have been clicked, if they are three or more.
    void finish_corners();

    void filter(View& view) const;
    void draw(View& view, std::vector<Label>& labels) const;

private:
    /// Of a triangle's corners, wherever they start.
    using Key = std::uint64_t;
    using Keys = std::unordered_set<Key>;

    bool all_in(wow::edit::Indices triangles, const Keys& keys) const;
    std::vector<std::size_t> reached_from(std::size_t start) const;
    void add_corner(const View& view, glm::vec2 pixel);

    Tool tool_ = Tool::select;
    std::vector<Key> keys_;
    std::unordered_map<Key, std::size_t> by_key_;
    std::vector<Contents> groups_;
    Keys selected_;
    Keys hidden_;
    std::vector<std::size_t> selection_;
    std::vector<glm::vec3> corners_; ///< Of the portal that is being drawn.
};

} // namespace diorama::viewer
