#include "games/warcraft/map/chunk_mesh.hpp"

#include "frame/meshes.hpp"
#include "games/warcraft/map/generated_ground.hpp"
#include "games/warcraft/map/noise.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

using core::plain;
using core::to_glm;
using w3x::tile_corners;
using w3x::tile_size;
using Kind = ChunkMesh::Kind;

constexpr int cliff_cuts = 6;      ///< Of a tile's side.
constexpr float rock_repeat = 256; ///< In units.

class Builder {
public:
    Builder(const TileArea& area, const LandSources& sources)
        : area_{area}, sources_{sources}, relief_{sources.relief}, terrain_{sources.map.terrain} {
        const glm::vec2 middle = terrain_.place_of(glm::vec2{area.low + area.high} / 2.0F);
        origin_ = {middle, relief_.standing_height(middle)};
        TileArea{area.low, area.high + 1}.for_each(
            [&](glm::ivec2 corner) { add_ground_vertex(corner, {0, 0}, true); });
        area.for_each([&](glm::ivec2 tile) { add_tile(tile); });
    }

    ChunkMesh finish() {
        ChunkMesh chunk{mesh_, origin_};
        std::ranges::stable_sort(lists_, {}, &List::kind);
        for (const auto& [kind, texture, indices] : lists_) {
            chunk.surfaces.push_back(
                {kind,
                 texture,
                 {mesh_.get(), static_cast<std::uint32_t>(mesh_->indices.size()),
                  static_cast<std::uint32_t>(indices.size())}});
            mesh_->indices.insert(mesh_->indices.end(), indices.begin(), indices.end());
        }
        frame::measure(*mesh_);
        return chunk;
    }

private:
    struct List {
        Kind kind;
        const Texture* texture;
        std::vector<std::uint32_t> indices;
    };

    std::uint32_t next_index() const { return static_cast<std::uint32_t>(mesh_->vertices.size()); }

    std::vector<std::uint32_t>& list_of(Kind kind, const Texture* texture) {
        const auto found = std::ranges::find_if(
            lists_, [&](const List& one) { return one.kind == kind && one.texture == texture; });
        return (found != lists_.end() ? *found : lists_.emplace_back(List{kind, texture, {}}))
            .indices;
    }

    /// Of a grid of vertices. As in the game, it is split from the north-west to the south-east.
    void add_quad(Kind kind, const Texture* texture, std::uint32_t first, std::uint32_t columns) {
        std::vector<std::uint32_t>& indices = list_of(kind, texture);
        indices.insert(indices.end(), {first, first + 1, first + columns, first + columns,
                                       first + 1, first + columns + 1});
    }

    Vertex& add_vertex(glm::vec3 position) {
        return mesh_->vertices.emplace_back(Vertex{plain(position - origin_)});
    }

    glm::vec3 point_at(glm::ivec2 tile, glm::vec2 within, bool is_dressed) const {
        return {terrain_.place_of(glm::vec2{tile} + within),
                relief_.hill_height(tile, within) + relief_.step_height(tile, within, is_dressed)};
    }

    Vertex& add_ground_vertex(glm::ivec2 tile, glm::vec2 within, bool is_dressed,
                              glm::vec2 step_slope = {0, 0}) {
        Vertex& vertex = add_vertex(point_at(tile, within, is_dressed));
        vertex.normal =
            plain(glm::normalize(glm::vec3{-relief_.hill_slope(tile, within) - step_slope, 1}));
        const glm::vec2 across = (glm::vec2{tile - area_.low} + within) / glm::vec2{area_.size()};
        vertex.uv[0] = {across.x, 1 - across.y};
        return vertex;
    }

    void add_tile(glm::ivec2 tile) {
        const bool is_shown = sources_.map.playable.contains(tile);
        const Kind ground = is_shown ? Kind::ground : Kind::margin;
        const CliffType& type = sources_.tileset.cliff_of(relief_.cliff_corner(tile));
        if (const auto piece = sources_.cliffs.find(terrain_.index_of(tile));
            piece != sources_.cliffs.end()) {
            add_model(tile, piece->second, is_shown ? Kind::model : Kind::margin);
        } else if (relief_.is_stepped(tile)) {
            add_steps(tile, type, ground);
        } else {
            const glm::ivec2 within = tile - area_.low;
            add_quad(ground, nullptr, within.y * (area_.size().x + 1) + within.x,
                     area_.size().x + 1);
        }
        if (is_shown) {
            add_sides(tile, type);
            add_water(tile);
        }
    }

    /// The model is turned by a right angle, and follows the hills.
    void add_model(glm::ivec2 tile, const CliffPiece& piece, Kind kind) {
        if (!piece.mesh) {
            return;
        }
        for (const std::uint32_t index : piece.mesh->indices) {
            list_of(kind, piece.texture.get()).push_back(next_index() + index);
        }
        const float foot =
            w3x::level_height * static_cast<float>(piece.level - w3x::Corner::level_at_zero);
        for (const Vertex& own : piece.mesh->vertices) {
            const glm::vec2 at =
                glm::vec2{tile} + glm::vec2{own.position.y, -own.position.x} / tile_size;
            const float hill = relief_.hill_height(glm::ivec2{glm::floor(at)}, glm::fract(at));
            Vertex& vertex = add_vertex({terrain_.place_of(at), own.position.z + foot + hill});
            vertex.normal = {own.normal.y, -own.normal.x, own.normal.z};
            vertex.uv = own.uv;
            vertex.color = to_bytes({glm::vec3{sources_.painter.brightness(tile)}, 1});
        }
    }

    /// Our own cliff or ramp.
    void add_steps(glm::ivec2 tile, const CliffType& type, Kind ground) {
        const auto height = [&](glm::vec2 within) {
            const glm::vec2 whole = glm::floor(within);
            return relief_.step_height(tile + glm::ivec2{whole}, within - whole, type.is_masonry());
        };
        const auto slope_at = [&](glm::vec2 within, float reach) {
            const auto rise = [&](glm::vec2 axis) {
                return height(within + axis * reach) - height(within - axis * reach);
            };
            return glm::vec2{rise({1, 0}), rise({0, 1})} / (2 * reach * tile_size);
        };
        // The rock's texture runs along the axis that its face runs along.
        const glm::vec2 fall = glm::abs(slope_at({0.5F, 0.5F}, 0.5F));
        const std::uint32_t first = next_index();
        TileArea{{0, 0}, glm::ivec2{cliff_cuts + 1}}.for_each([&](glm::ivec2 cut) {
            const glm::vec2 within = glm::vec2{cut} / float{cliff_cuts};
            const glm::vec2 slope = slope_at(within, 0.5F / cliff_cuts);
            Vertex& vertex = add_ground_vertex(tile, within, type.is_masonry(), slope);
            const glm::vec3 place = to_glm(vertex.position) + origin_;
            vertex.uv[1] =
                plain(glm::vec2{fall.x > fall.y ? place.y : place.x, -place.z} / rock_repeat);
            vertex.color = to_bytes({type.color * sources_.painter.brightness(tile),
                                     glm::smoothstep(0.6F, 1.2F, glm::length(slope))});
        });
        TileArea{{0, 0}, glm::ivec2{cliff_cuts}}.for_each([&](glm::ivec2 cut) {
            constexpr std::uint32_t columns = cliff_cuts + 1;
            const std::uint32_t corner = first + cut.y * columns + cut.x;
            add_quad(ground, nullptr, corner, columns);
            const auto is_bare = [&](glm::ivec2 step) {
                return mesh_->vertices[corner + step.y * columns + step.x].color[3] > 0;
            };
            if (ground == Kind::ground && std::ranges::any_of(tile_corners, is_bare)) {
                add_quad(Kind::rock, type.is_masonry() ? masonry_texture() : rock_texture(), corner,
                         columns);
            }
        });
    }

    /// Where the playable area ends.
    void add_sides(glm::ivec2 tile, const CliffType& type) {
        constexpr std::array<glm::ivec2, 4> outward{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
        for (const glm::ivec2 out : outward) {
            if (sources_.map.playable.contains(tile + out)) {
                continue;
            }
            const glm::vec2 along{-out.y, out.x};
            const int cuts = relief_.is_stepped(tile) ? cliff_cuts : 1;
            const std::uint32_t first = next_index();
            TileArea{{0, 0}, {cuts + 1, 2}}.for_each([&](glm::ivec2 cut) {
                const float share = static_cast<float>(cut.x) / static_cast<float>(cuts) - 0.5F;
                glm::vec3 place =
                    point_at(tile, 0.5F + 0.5F * glm::vec2{out} + along * share, type.is_masonry());
                place.z = cut.y == 0 ? sources_.base : place.z;
                Vertex& vertex = add_vertex(place);
                vertex.normal = plain(glm::vec3{out, 0});
                vertex.uv[0] = plain(glm::vec2{glm::dot(glm::vec2{place}, along), -place.z} /
                                     (2 * rock_repeat));
                vertex.color =
                    to_bytes({sources_.tileset.cliffs[0].color * (cut.y == 0 ? 0.35F : 0.7F), 1});
            });
            for (int cut = 0; cut < cuts; ++cut) {
                add_quad(Kind::side, rock_texture(), first + cut, cuts + 1);
            }
        }
    }

    void add_water(glm::ivec2 tile) {
        const Water& water = sources_.water;
        const auto depth = [&](glm::ivec2 step) {
            return water.surface(terrain_.at(tile + step)) - terrain_.at(tile + step).z();
        };
        if (!water.exists() ||
            std::ranges::none_of(
                tile_corners,
                [&](glm::ivec2 step) { return terrain_.at(tile + step).has_water; }) ||
            std::ranges::all_of(tile_corners, [&](glm::ivec2 step) { return depth(step) <= 0; })) {
            return;
        }
        add_quad(Kind::water, nullptr, next_index(), 2);
        for (const glm::ivec2 step : tile_corners) {
            Vertex& vertex = add_vertex(
                {terrain_.place_of(tile + step), water.surface(terrain_.at(tile + step))});
            vertex.uv[0] = plain(glm::vec2{tile + step});
            vertex.color =
                to_bytes(water.color_at(depth(step)) *
                         glm::vec4{glm::vec3{sources_.painter.brightness(tile + step)}, 1});
        }
    }

    TileArea area_;
    const LandSources& sources_;
    const Relief& relief_;
    const w3x::Terrain& terrain_;
    glm::vec3 origin_{0};
    std::shared_ptr<Mesh> mesh_ = std::make_shared<Mesh>();
    std::vector<List> lists_;
};

} // namespace

LandSources::LandSources(const Map& of, asset::Loader& loader)
    : map{of}, tileset{load_tileset(of.terrain, loader)}, water{of, loader},
      cliffs{load_cliffs(relief, tileset, loader)}, base{collision::endless} {
    TileArea{map.playable.low, map.playable.high + 1}.for_each([this](glm::ivec2 corner) {
        base = std::min(base, map.terrain.at(corner).z() - tile_size);
    });
}

std::vector<collision::Triangle> ChunkMesh::solid_triangles() const {
    std::vector<collision::Triangle> triangles;
    for (const auto& [kind, texture, part] : surfaces) {
        const bool is_solid = kind == Kind::ground || kind == Kind::model || kind == Kind::margin;
        for (std::uint32_t i = part.first; is_solid && i < part.first + part.count; i += 3) {
            const auto corner = [&](std::uint32_t k) {
                return to_glm(mesh->vertices[mesh->indices[i + k]].position) + origin;
            };
            triangles.push_back({corner(0), corner(1), corner(2)});
        }
    }
    return triangles;
}

ChunkMesh build_chunk(const TileArea& area, const LandSources& sources) {
    return Builder{area, sources}.finish();
}

} // namespace diorama::warcraft
