// What the viewer can draw over a model or a building.
#pragma once

#include "asset/cell_graph.hpp"
#include "asset/instance.hpp"
#include "viewer/state/parts.hpp"

namespace diorama::viewer {

constexpr Color selection_color{1, 0.62F, 0.15F, 1};

/// Text for the window to write at a place in the world.
struct Label {
    glm::vec3 position{0};
    std::string text;
};

class Overlays {
public:
    struct Shown {
        bool skeleton = false;
        bool attachments = false;
        bool collision = false;
        bool bounds = false;
        bool wireframe = false;
        bool portals = false;
        bool groups = false; ///< Green when visible, blue when only loaded, and otherwise grey.
    };

    /// Both must outlive it.
    Overlays(OpenFile& document, Parts& parts) : document_{document}, parts_{parts} {}

    /// Also outlines the `selected` row, or all of one instance. Answers with the labels.
    std::vector<Label> draw(View& view, const Shown& shown, const std::string& selected,
                            InstanceId instance);

private:
    struct BuildingOutline {
        std::vector<core::Bounds> groups;
        std::vector<asset::FloorPlan::Door> doors;
    };

    void draw_nodes(View& view, const Shown& shown, const std::string& selected,
                    std::vector<Label>& labels) const;
    void draw_collision(View& view) const;
    void draw_places(View& view, const Shown& shown, std::vector<Label>& labels);

    OpenFile& document_;
    Parts& parts_;
    std::map<const asset::Asset*, BuildingOutline>
        places_; ///< Found when first shown: it loads every room.
};

/// The edges of what a view's camera sees, up to a distance.
void draw_frustum(View& view, const View& other, float reach);

} // namespace diorama::viewer
