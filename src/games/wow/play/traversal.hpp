// Portal culling: which groups a camera sees, and through which parts of its picture.
#pragma once

#include "asset/cell_graph.hpp"
#include "games/wow/play/portal_graph.hpp"

namespace diorama::wow {

/// A rectangle of the picture, from -1 to 1 each way, and so a narrowed frustum.
struct Window {
    glm::vec2 low{-1};
    glm::vec2 high{1};
};

/// A group is walked again whenever it is reached through a window that it has not been seen
/// through, so a room behind two doors shows through both; and since windows only narrow along a
/// path, a cycle ends by itself.
class Traversal {
public:
    /// `group` is the camera's; none outdoors.
    Traversal(const PortalGraph& graph, const asset::CullQuery& query,
              std::optional<std::size_t> group);

    /// In order.
    const std::vector<std::size_t>& visible_groups() const { return visible_; }

    /// Whether a box in a group, or outdoors, is in a window that reached it.
    bool shows(std::optional<std::size_t> group, const core::Bounds& box) const;

private:
    /// The group's index, or one past the last for the outdoors and all that is open to it.
    std::size_t node_of(std::optional<std::size_t> group) const;
    void walk(std::optional<std::size_t> group);
    void reach(std::size_t node, Window window);
    void pass_doors(std::size_t group, const Window& window, bool holds_eye);
    std::optional<Window> narrowed(const Window& window, std::size_t portal) const;

    const PortalGraph& graph_;
    asset::CullQuery query_;
    bool walls_hide_;
    std::vector<std::vector<Window>> windows_; ///< By node.
    std::vector<std::pair<std::size_t, Window>> pending_;
    std::vector<std::size_t> visible_;
};

} // namespace diorama::wow
