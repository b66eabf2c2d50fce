// A map's terrain as something to draw and to stand on. It is made in chunks, as they are first
// needed.
#pragma once

#include "asset/collider.hpp"
#include "collision/triangle_set.hpp"
#include "frame/view_builder.hpp"
#include "games/warcraft/map/chunk_mesh.hpp"

#include <deque>

namespace diorama::warcraft {

constexpr int chunk_side = 16; ///< In tiles.

/// Its const functions are safe to call side by side.
class Land final : public asset::Collider {
public:
    Land(std::unique_ptr<const LandSources> sources, std::span<const Stamp> stamps);

    const LandSources& sources() const { return *sources_; }
    void draw(const glm::mat4& transform, Time time, frame::ViewBuilder& view) const;

    void collect(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const override;
    std::optional<collision::Hit> cast(const collision::Ray& ray) const override;
    std::optional<float> water_height(glm::vec3 point) const override;

private:
    struct Chunk {
        TileArea area;
        core::Bounds box;
        std::vector<Stamp> stamps;
        mutable std::optional<ChunkMesh> mesh;
        mutable std::unique_ptr<const collision::TriangleSet> solid;
        /// By their pixels to a tile.
        mutable std::map<int, std::weak_ptr<const Texture>> pictures;
    };

    const ChunkMesh& mesh_of(const Chunk& chunk) const;
    const collision::TriangleSet& solid_of(const Chunk& chunk) const;
    std::shared_ptr<const Texture> picture_of(const Chunk& chunk, int side) const;

    std::unique_ptr<const LandSources> sources_;
    std::vector<Chunk> chunks_;
    mutable std::mutex mutex_;
    mutable std::deque<std::shared_ptr<const Texture>>
        kept_; ///< The pictures that were painted last.
    mutable std::size_t kept_bytes_ = 0;
};

/// How many pixels of a view one unit spans, at the nearest point of a box.
float pixels_per_unit(const core::Bounds& box, frame::ViewBuilder& view);

} // namespace diorama::warcraft
