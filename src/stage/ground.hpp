// The ground and water that a host sets, as surfaces for decals and as something to draw.
#pragma once

#include "diorama/ground.hpp"
#include "diorama/material.hpp"
#include "diorama/result.hpp"
#include "stage/surfaces.hpp"

namespace diorama::stage {

class ViewBuilder;

class Terrain final : public Surfaces {
public:
    /// On an error the ground stays as it was.
    Result<> set_ground(const Ground& ground);
    void set_water(std::optional<float> height) { water_ = height; }

    void collect(const core::Bounds& box, std::vector<Triangle>& triangles) const override;
    std::optional<float> water_height(glm::vec2 /*place*/) const override { return water_; }

    void draw(ViewBuilder& view) const;

private:
    void index_triangles();
    Triangle triangle(std::uint32_t index) const;
    glm::ivec2 cell_of(glm::vec2 place) const;

    std::optional<float> plane_ = 0.0F;
    std::optional<float> water_;
    bool drawn_ = false;
    std::shared_ptr<const Mesh> mesh_;

    // A square grid over the mesh as seen from above, with the triangles that touch each cell.
    core::Bounds bounds_;
    int cells_across_ = 0;
    std::vector<std::vector<std::uint32_t>> cells_;
};

} // namespace diorama::stage
