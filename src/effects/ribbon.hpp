// Ribbons: edges left in the world by a moving node, joined into a strip.
#pragma once

#include "asset/instance.hpp"
#include "effects/atlas.hpp"

namespace diorama::effects {

struct RibbonEdge {
    Time birth{};
    glm::vec3 top{0};
    glm::vec3 bottom{0};
    bool starts_strip = false; ///< Not joined to the edge before it.
};

/// U runs across the cell with an edge's age, and V from its top to its bottom.
struct RibbonLook {
    Time life{};
    float gravity = 0; ///< An edge sinks by gravity times its age squared.
    UvRect cell;
};

class Ribbon {
public:
    /// Births must come in order of time.
    void add(const RibbonEdge& edge) { edges_.push_back(edge); }
    /// Keeps the newest dead edge, so that the strip's end slides and does not jump.
    void expire(Time now, Time life);
    void clear() { edges_.clear(); }
    std::size_t count_alive(Time now, Time life) const;

    /// Appends triangles. `leading` is the emitter's own edge, while it is emitting.
    TriangleRange draw(const RibbonLook& look, Time now, const RibbonEdge* leading,
                       frame::ViewBuilder& view) const;

private:
    std::vector<RibbonEdge> edges_;
};

} // namespace diorama::effects
