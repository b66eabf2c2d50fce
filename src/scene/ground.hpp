// The ground and water that a host sets, as surfaces for decals and as something to draw.
#pragma once

#include "asset/collider.hpp"
#include "collision/triangle_set.hpp"
#include "diorama/ground.hpp"
#include "diorama/material.hpp"
#include "diorama/result.hpp"
#include "frame/view_builder.hpp"

namespace diorama::scene {

class GroundSurface final : public asset::Collider {
public:
    /// On an error the ground stays as it was.
    Result<> set_ground(const Ground& ground);
    void set_water(std::optional<float> height) { water_ = height; }

    bool is_solid() const { return solid_; }

    void collect(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const override;
    std::optional<collision::Hit> cast(const collision::Ray& ray) const override;
    std::optional<float> water_height(glm::vec3 /*point*/) const override { return water_; }

    void draw(frame::ViewBuilder& view) const;

private:
    std::optional<float> plane_ = 0.0F;
    std::optional<float> water_;
    bool drawn_ = false;
    bool solid_ = false;
    std::shared_ptr<const Mesh> mesh_;
    std::unique_ptr<const collision::TriangleSet> triangles_;
};

} // namespace diorama::scene
