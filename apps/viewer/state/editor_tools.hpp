// The hands of the building editor: what is selected and hidden, and what a click does.
#pragma once

#include "games/wow/edit/editor.hpp"
#include "viewer/state/overlays.hpp"

#include <unordered_map>
#include <unordered_set>

namespace diorama::viewer {

class EditorTools {
public:
    enum class Tool { select, portal, light, doodad, move };
    /// How much a click selects.
    enum class Reach { triangle, face, object, batch, group };

    /// A portal or a light of the layout, or a doodad of the project.
    struct Selection {
        enum class Kind { portal, light, doodad };
        Kind kind = Kind::portal;
        std::size_t index = 0;

        bool operator==(const Selection&) const = default;
    };

    /// A group's triangles, and the same by batch.
    struct Contents {
        std::vector<std::size_t> triangles;
        std::map<std::size_t, std::vector<std::size_t>> batches;
    };

    explicit EditorTools(std::unique_ptr<wow::edit::Editor> own) : editor{std::move(own)} {}

    const std::unique_ptr<wow::edit::Editor> editor;
    Tool tool = Tool::select;
    Reach reach = Reach::face;
    std::string doodad_model; ///< For the next that is placed.
    std::optional<Selection> thing;

    /// Call it after each build. Triangles that are unchanged stay selected or hidden.
    void take_layout();
    const std::vector<Contents>& groups() const { return groups_; }

    /// One step for `undo`.
    void edit(const std::function<void(wow::edit::Edits&)>& change) const;

    const std::vector<std::size_t>& selection() const { return selection_; }
    /// With `add`, triangles that are all selected already are dropped instead.
    void select(wow::edit::Indices triangles, bool add = false);
    bool is_selected(wow::edit::Indices triangles) const { return all_in(triangles, selected_); }
    void hide(wow::edit::Indices triangles, bool hidden = true);
    void show_all() { hidden_.clear(); }
    bool is_hidden(wow::edit::Indices triangles) const { return all_in(triangles, hidden_); }
    bool hides_any() const { return !hidden_.empty(); }

    std::vector<Selection> things() const;
    glm::vec3 place_of(const Selection& one) const;
    void remove_thing();
    void click(const View& view, glm::vec2 pixel, bool add);

    void filter(View& view) const;
    void draw(View& view, std::vector<Label>& labels) const;

private:
    /// Of a triangle's corners, wherever they start.
    using Key = std::uint64_t;
    using Keys = std::unordered_set<Key>;

    bool all_in(wow::edit::Indices triangles, const Keys& keys) const;
    std::vector<std::size_t> reached_from(std::size_t start) const;
    void put(Selection::Kind kind, std::optional<std::size_t> index, glm::vec3 surface,
             glm::vec3 normal);

    std::vector<Key> keys_;
    std::unordered_map<Key, std::size_t> by_key_;
    std::vector<Contents> groups_;
    Keys selected_;
    Keys hidden_;
    std::vector<std::size_t> selection_;
    std::optional<glm::vec3> last_put_; ///< What is there after the next build is selected.
};

} // namespace diorama::viewer
