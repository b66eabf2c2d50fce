// Which room a point is in, and what a camera there sees.
#pragma once

#include "games/wow/play/streamer.hpp"
#include "games/wow/play/traversal.hpp"

namespace diorama::wow {

/// What stands on a floor is looked for a little above its feet.
constexpr glm::vec3 above_feet{0, 0, 0.3F};

struct RoomAt {
    std::optional<std::size_t> room;         ///< None outdoors.
    std::shared_ptr<const GroupShape> shape; ///< Whose floor is below, indoors or out.
    std::optional<glm::vec4> floor_light;
};

/// Boxes overlap and rooms are not convex, so the highest floor below the point decides. The box of
/// a room that is not there to ask is trusted.
RoomAt locate(const Layout& layout, Streamer& streamer, glm::vec3 point, bool wait);

class BuildingVisibility final : public asset::VisibleSet {
public:
    BuildingVisibility(const Layout& layout, Streamer& streamer, const asset::CullQuery& query);

    bool sees(const core::Bounds& box) const override;
    std::optional<RoomLight> light_at(glm::vec3 point) const override;

    std::optional<std::size_t> room() const { return eye_.room; }
    const Traversal& traversal() const { return traversal_; }
    /// In the building's own units.
    std::optional<Fog> fog() const;

private:
    const Layout& layout_;
    Streamer& streamer_;
    asset::CullQuery query_;
    RoomAt eye_;
    Traversal traversal_;
};

} // namespace diorama::wow
