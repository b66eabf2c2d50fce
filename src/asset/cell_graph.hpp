// The seam through which a building offers itself as part of the world: its collider, and its
// rooms. Everything here is in the building's own space.
#pragma once

#include "asset/collider.hpp"
#include "diorama/frame.hpp"

namespace diorama::asset {

struct CullQuery {
    glm::mat4 to_clip{1};
    glm::vec3 eye{0};
    float near_radius = 0; ///< How far the corners of the near plane are from the eye.
    Culling culling = Culling::portals;
    bool wait = true; ///< Otherwise what is not loaded is guessed at.
};

/// What one camera sees of one building. It may be asked from several threads at once.
class VisibleSet {
public:
    virtual ~VisibleSet() = default;

    /// False only when the building's walls, or the edges of the view, surely hide the box.
    virtual bool sees(const core::Bounds& box) const = 0;
    /// None outside its rooms.
    virtual std::optional<RoomLight> light_at(glm::vec3 point) const = 0;
};

/// A building as seen from above, for a picture of how its rooms connect.
struct FloorPlan {
    struct Room {
        bool indoors = false;
        std::vector<Triangle> floors; ///< Or its box, when its file is missing.
    };
    struct Door {
        std::vector<glm::vec3> corners;
        std::array<std::size_t, 2> rooms{};
    };
    std::vector<Room> rooms;
    std::vector<Door> doors;
};

class CellGraph : public Collider {
public:
    /// Around all its rooms and its shell, as the file says.
    virtual core::Bounds room_bounds() const = 0;
    /// The largest near clip at which a camera in it does not look through its walls.
    virtual float near_clip() const = 0;
    /// It must not outlive the graph.
    virtual std::unique_ptr<const VisibleSet> look(const CullQuery& query) const = 0;
    virtual FloorPlan floor_plan() const = 0;
};

} // namespace diorama::asset
