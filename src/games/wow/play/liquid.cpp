#include "games/wow/play/liquid.hpp"

#include "frame/meshes.hpp"
#include "frame/textures.hpp"

namespace diorama::wow {
namespace {

enum Kind : std::uint32_t { water, ocean, magma, slime, kind_count };

constexpr std::uint32_t by_tile = 15;
constexpr std::uint32_t last_basic_type = 20;

Kind kind_of(const wmo::GroupHeader& group, const wmo::Root& root, std::uint8_t tile) {
    const std::uint32_t value = group.liquid;
    std::uint32_t kind = water; // Of any type that only the game's tables know.
    if ((root.header.flags & wmo::Header::liquid_type_ids) != 0) {
        kind = value >= 1 && value <= last_basic_type ? (value - 1) % kind_count : kind;
    } else if (value < last_basic_type) {
        kind = (value == by_tile ? tile : value) % kind_count;
    }
    return kind == water && (group.flags & wmo::group_flag::water_is_ocean) != 0 ? ocean
                                                                                 : Kind{kind};
}

bool is_wet(std::uint8_t tile) {
    return (tile & wmo::Liquid::dry) != wmo::Liquid::dry;
}

/// A group that names a liquid but has no grid is full of it.
bool is_flooded(const GroupShape& shape, const wmo::Root& root) {
    const std::uint32_t value = shape.records().header.liquid;
    return shape.records().liquid.empty() &&
           (root.header.flags & wmo::Header::liquid_type_ids) != 0 && value != 0 &&
           value != by_tile;
}

Material material_of(Kind kind) {
    static const std::shared_ptr<const Texture> ripples = frame::make_texture(
        "ripples", frame::paint(64, 64, [](glm::vec2 at) {
            const glm::vec2 turn = at * core::pi;
            const float wave = std::sin(2 * turn.x + 1.5F * std::sin(turn.y)) *
                               std::sin(3 * turn.y + 1.5F * std::sin(2 * turn.x));
            return glm::vec4{glm::vec3{0.72F + 0.28F * std::pow(1 - std::abs(wave), 3.0F)}, 1};
        }));
    constexpr std::array<Color, kind_count> colors{{{0.25F, 0.52F, 0.66F, 0.6F},
                                                    {0.14F, 0.33F, 0.56F, 0.75F},
                                                    {1, 0.42F, 0.08F, 1},
                                                    {0.36F, 0.72F, 0.12F, 1}}};
    const bool thick = kind == magma || kind == slime;
    return {.base = {ripples.get(), true, true},
            .color = colors[kind],
            .blend = thick ? Blend::opaque : Blend::alpha,
            .depth_write = thick,
            .two_sided = true,
            .lit = false};
}

Vertex vertex_at(glm::vec3 position) {
    return {.position = core::plain(position),
            .uv = {core::plain(glm::vec2{position} / wmo::Liquid::tile_size)}};
}

std::shared_ptr<Mesh> grid_of(const wmo::Liquid& liquid) {
    auto mesh = std::make_shared<Mesh>();
    for (std::size_t i = 0; i < liquid.heights.size(); ++i) {
        const glm::vec2 cell{i % (liquid.columns + 1), i / (liquid.columns + 1)};
        mesh->vertices.push_back(vertex_at(
            {glm::vec2{liquid.corner} + cell * wmo::Liquid::tile_size, liquid.heights[i]}));
    }
    frame::measure(*mesh);
    return mesh;
}

} // namespace

std::vector<Pool> pools_of(const GroupShape& shape, const wmo::Root& root) {
    const wmo::GroupHeader& header = shape.records().header;
    std::array<std::shared_ptr<Mesh>, kind_count> meshes;
    if (is_flooded(shape, root)) {
        const std::shared_ptr<Mesh> lid = meshes[kind_of(header, root, 0)] =
            std::make_shared<Mesh>();
        for (int corner = 4; corner < 8; ++corner) {
            lid->vertices.push_back(
                vertex_at(collision::corner_of({header.bounds.low, header.bounds.high}, corner)));
        }
        frame::join_cell(*lid, 0, 2);
        frame::measure(*lid);
    }
    for (std::size_t i = 0; shape.liquid() && i < shape.liquid()->tiles.size(); ++i) {
        const wmo::Liquid& liquid = *shape.liquid();
        if (is_wet(liquid.tiles[i])) {
            std::shared_ptr<Mesh>& mesh = meshes[kind_of(header, root, liquid.tiles[i])];
            mesh = mesh ? mesh : grid_of(liquid);
            frame::join_cell(*mesh, static_cast<std::uint32_t>(i + i / liquid.columns),
                             static_cast<std::uint32_t>(liquid.columns + 1));
        }
    }

    std::vector<Pool> pools;
    for (const Kind kind : {magma, slime, ocean, water}) {
        if (meshes[kind]) {
            pools.push_back({meshes[kind], material_of(kind)});
        }
    }
    return pools;
}

std::optional<float> liquid_height(const GroupShape& shape, const wmo::Root& root,
                                   glm::vec2 place) {
    if (!shape.liquid()) {
        return is_flooded(shape, root) ? std::optional{shape.records().header.bounds.high.z}
                                       : std::nullopt;
    }
    const wmo::Liquid& liquid = *shape.liquid();
    const glm::vec2 cell = (place - glm::vec2{liquid.corner}) / wmo::Liquid::tile_size;
    const bool inside = cell.x >= 0 && cell.y >= 0 && cell.x < static_cast<float>(liquid.columns) &&
                        cell.y < static_cast<float>(liquid.rows);
    const std::size_t tile = inside ? static_cast<std::size_t>(cell.y) * liquid.columns +
                                          static_cast<std::size_t>(cell.x)
                                    : 0;
    if (!inside || !is_wet(liquid.tiles[tile])) {
        return std::nullopt;
    }
    const float* low = &liquid.heights[tile + tile / liquid.columns];
    const float* high = low + liquid.columns + 1;
    const glm::vec2 share = glm::fract(cell);
    return glm::mix(glm::mix(low[0], low[1], share.x), glm::mix(high[0], high[1], share.x),
                    share.y);
}

} // namespace diorama::wow
