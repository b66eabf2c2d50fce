#include "games/warcraft/map/land.hpp"

#include "frame/textures.hpp"
#include "games/warcraft/play/part_kinds.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

using Kind = ChunkMesh::Kind;

constexpr std::size_t most_kept_bytes = std::size_t{128} << 20;
constexpr float finest_side = 64; ///< Pixels to a tile, as the classic art has them.

Material material_of(const ChunkMesh::Surface& surface) {
    const bool is_overlay = surface.kind == Kind::rock;
    return {.base = {surface.texture, true, true},
            .blend = is_overlay ? Blend::alpha : Blend::opaque,
            .uv_from = is_overlay ? UvSource::second : UvSource::first,
            .depth_write = !is_overlay,
            .vertex_colors = true};
}

} // namespace

float pixels_per_unit(const core::Bounds& box, frame::ViewBuilder& view) {
    const glm::vec3 eye = view.viewpoint().eye;
    const float distance = std::max(glm::distance(eye, glm::clamp(eye, box.low, box.high)), 1.0F);
    return static_cast<float>(view.options().height) /
           (2 * distance * std::tan(view.camera().fov_degrees * core::radians_per_degree / 2));
}

Land::Land(std::unique_ptr<const LandSources> sources, std::span<const Stamp> stamps)
    : sources_{std::move(sources)} {
    const w3x::Terrain& terrain = sources_->map.terrain;
    const glm::ivec2 count = (terrain.size - 2) / chunk_side + 1;
    TileArea{{0, 0}, count}.for_each([&](glm::ivec2 place) {
        const TileArea area{place * chunk_side,
                            glm::min((place + 1) * chunk_side, terrain.size - 1)};
        core::Bounds box;
        TileArea{area.low, area.high + 1}.for_each([&](glm::ivec2 corner) {
            const w3x::Corner& own = terrain.at(corner);
            for (const float z : {sources_->base, own.z(),
                                  own.has_water ? sources_->water.surface(own) : own.z()}) {
                box.add({terrain.place_of(corner), z});
            }
        });
        // The model of a ramp reaches into the next tile.
        chunks_.push_back({area, collision::grown(box, w3x::tile_size)});
    });
    const auto chunk_at = [&](glm::vec2 place) {
        return glm::ivec2{glm::clamp((place - terrain.origin) / (w3x::tile_size * chunk_side),
                                     glm::vec2{0}, glm::vec2{count - 1})};
    };
    for (const Stamp& stamp : stamps) {
        constexpr float blur = w3x::tile_size / w3x::cells_in_tile;
        TileArea{chunk_at(stamp.low - blur), chunk_at(stamp.high + blur) + 1}.for_each(
            [&](glm::ivec2 place) {
                chunks_[place.y * count.x + place.x].stamps.push_back(stamp);
            });
    }
}

const ChunkMesh& Land::mesh_of(const Chunk& chunk) const {
    const std::scoped_lock lock{mutex_};
    return chunk.mesh ? *chunk.mesh : chunk.mesh.emplace(build_chunk(chunk.area, *sources_));
}

const collision::TriangleSet& Land::solid_of(const Chunk& chunk) const {
    const ChunkMesh& mesh = mesh_of(chunk);
    const std::scoped_lock lock{mutex_};
    if (!chunk.solid) {
        chunk.solid = std::make_unique<collision::TriangleSet>(mesh.solid_triangles());
    }
    return *chunk.solid;
}

std::shared_ptr<const Texture> Land::picture_of(const Chunk& chunk, int side) const {
    const std::scoped_lock lock{mutex_};
    if (std::shared_ptr<const Texture> known = chunk.pictures[side].lock()) {
        return known;
    }
    kept_.push_back(
        frame::make_texture("ground", sources_->painter.paint(chunk.area, side, chunk.stamps)));
    chunk.pictures[side] = kept_.back();
    for (kept_bytes_ += kept_.back()->levels[0].pixels.size(); kept_bytes_ > most_kept_bytes;
         kept_.pop_front()) {
        kept_bytes_ -= kept_.front()->levels[0].pixels.size();
    }
    return kept_.back();
}

void Land::draw(const glm::mat4& transform, Time time, frame::ViewBuilder& view) const {
    const Material water = sources_->water.material_at(time);
    for (const Chunk& chunk : chunks_) {
        const core::Bounds box = collision::transformed(chunk.box, transform);
        if (!view.may_see(box)) {
            continue;
        }
        const ChunkMesh& mesh = mesh_of(chunk);
        glm::mat4 placed = transform;
        placed[3] = transform * glm::vec4{mesh.origin, 1};
        const std::uint32_t copy = view.add_copy(placed);
        for (const ChunkMesh::Surface& surface : mesh.surfaces) {
            Item item{view.add_part(surface.part, copy),
                      surface.kind == Kind::water ? water : material_of(surface),
                      {.kind = surface.kind == Kind::water ? water_part.name : terrain_part.name}};
            if (surface.kind == Kind::ground) {
                const float wanted =
                    pixels_per_unit(box, view) * w3x::tile_size * core::scale_of(transform).x;
                const std::shared_ptr<const Texture> picture =
                    picture_of(chunk, static_cast<int>(std::bit_ceil(static_cast<unsigned>(
                                          core::clamp_finite(1.2F * wanted, 4.0F, finest_side)))));
                item.material.base = {picture.get()};
                item.material.vertex_colors = false;
                view.view().holds.push_back(picture);
            }
            if (surface.kind != Kind::margin) {
                view.add(surface.kind == Kind::water ? Pass::water : Pass::solid, item);
            }
        }
    }
}

void Land::collect(const core::Bounds& box, std::vector<asset::Triangle>& triangles) const {
    for (const Chunk& chunk : chunks_) {
        if (collision::overlap(chunk.box, box)) {
            solid_of(chunk).collect(box, triangles);
        }
    }
}

std::optional<collision::Hit> Land::cast(const collision::Ray& ray) const {
    collision::Ray rest = ray;
    std::optional<collision::Hit> nearest;
    for (const Chunk& chunk : chunks_) {
        if (collision::entry(rest, chunk.box)) {
            collision::keep_nearer(solid_of(chunk).cast(rest), rest, nearest);
        }
    }
    return nearest;
}

std::optional<float> Land::water_height(glm::vec3 point) const {
    const w3x::Terrain& terrain = sources_->map.terrain;
    const glm::vec2 nearest = (glm::vec2{point} - terrain.origin) / w3x::tile_size + 0.5F;
    if (!sources_->water.exists() || !TileArea{{0, 0}, terrain.size}.contains(nearest)) {
        return std::nullopt;
    }
    const w3x::Corner& corner = terrain.at(nearest);
    const float surface = sources_->water.surface(corner);
    return corner.has_water && surface > corner.z() ? std::optional{surface} : std::nullopt;
}

} // namespace diorama::warcraft
