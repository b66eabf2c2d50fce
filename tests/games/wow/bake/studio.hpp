// A building made of quads, and what it looks like once it is baked.
#pragma once

#include "api/games.hpp"
#include "games/wow/bake/baker.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/look/house.hpp"
#include "support/dungeon_visit.hpp"

namespace diorama::test {

using wow::LightSource;

/// One room, with no ambient light and no daylight. Its materials are plain colours.
struct Studio {
    static constexpr std::uint8_t grey = 0;
    static constexpr int grey_level = 186; ///< It reflects half.

    Studio() {
        house.root.materials.clear();
        house.groups = {{.header = {.flags = wmo::group_flag::interior,
                                    .bounds = {glm::vec3{-20}, glm::vec3{20}}},
                         .uv_sets = {{}}}};
        add_material({{grey_level, grey_level, grey_level, 255}});
    }

    std::uint8_t add_material(const std::vector<Rgba>& texels, std::uint32_t flags = 0,
                              std::uint32_t blend = 0) {
        house.root.materials.push_back(
            {.flags = flags, .blend = blend, .first_texture = house.add_texture(texels)});
        return static_cast<std::uint8_t>(house.root.materials.size() - 1);
    }

    /// It faces cross(u, v), and has `cells` squares along each side. No batch draws an invisible
    /// one.
    void add_quad(glm::vec3 corner, glm::vec3 u, glm::vec3 v, std::uint8_t material = grey,
                  int cells = 1) {
        wmo::Group& group = house.groups[0];
        const auto first = static_cast<std::uint32_t>(group.indices.size());
        for (int y = 0; y <= cells; ++y) {
            for (int x = 0; x <= cells; ++x) {
                const glm::vec2 at = glm::vec2{x, y} / static_cast<float>(cells);
                const auto own = static_cast<int>(group.positions.size());
                group.positions.push_back(corner + u * at.x + v * at.y);
                group.normals.push_back(glm::normalize(glm::cross(u, v)));
                group.uv_sets[0].push_back(at);
                for (const int step : {0, 1, cells + 2, 0, cells + 2, cells + 1}) {
                    if (x < cells && y < cells) {
                        group.indices.push_back(static_cast<std::uint16_t>(own + step));
                    }
                }
            }
        }
        group.faces.resize(group.indices.size() / 3, {wmo::Face::render, material});
        if (material != wmo::Face::invisible) {
            group.batches.push_back(
                {.first_index = first,
                 .index_count = static_cast<std::uint16_t>(group.indices.size() - first),
                 .highest_vertex = static_cast<std::uint16_t>(group.positions.size() - 1),
                 .narrow_material = material});
        }
    }

    /// The materials are those of the sides at low and high X, then Y, then Z.
    void add_box(glm::vec3 low, glm::vec3 high, bool inward,
                 std::array<std::uint8_t, 6> sides = {}) {
        for (int side = 0; side < 6; ++side) {
            const auto edge = [&](int turn) {
                glm::vec3 way{0};
                way[(side / 2 + turn) % 3] = 1;
                return way * (high - low);
            };
            const bool upper = side % 2 == 1;
            add_quad(upper ? low + edge(0) : low, edge(upper == inward ? 2 : 1),
                     edge(upper == inward ? 1 : 2), sides.at(side));
        }
    }

    /// Eight yards square, around the origin.
    void add_floor(int cells = 1) { add_quad({-4, -4, 0}, {8, 0, 0}, {0, 8, 0}, grey, cells); }

    void add_lamp(glm::vec3 position, float intensity) {
        sources->lights.push_back({.position = position, .intensity = intensity});
    }

    House house;
    std::optional<wow::LightSources> sources = wow::LightSources{};
    BakeLighting settings{.texel_size = 0.125F, .daylight = false};
};

class Lit {
public:
    Lit(FileMap input, std::string path, const std::optional<wow::LightSources>& sources,
        const BakeLighting& settings, int threads = 0)
        : files{std::move(input)}, path_{std::move(path)} {
        const vfs::FileSystem system = files_of(files).system();
        asset::Loader loader{system, api::games(), {.threads = threads}};
        const vfs::File root = must(system.read(system.find(path_).value()));
        baked =
            must(wow::bake::bake(must(wow::read_layout(root, loader)), sources, settings, loader));
        warnings = codes(loader.warnings().take());
        files[path_] = core::as_text(wmo::write(baked.root));
        files[wow::lightmap_path(path_)] = core::as_text(wow::write_lightmaps(baked.lightmaps));
        for (std::size_t i = 0; i < baked.groups.size(); ++i) {
            if (baked.groups[i]) {
                files[wmo::group_path(path_, i)] = core::as_text(wmo::write(*baked.groups[i]));
            }
        }
    }
    explicit Lit(const Studio& studio)
        : Lit{studio.house.files(), "house.wmo", studio.sources, studio.settings} {}

    Shown shown() const { return {files, path_}; }

    /// The linear light that the renderer shows at a point of a grey surface, seen from `side`.
    glm::vec3 light_at(glm::vec3 point, glm::vec3 side = upward, bool lightmaps = true) const {
        static Renderer renderer = plain_renderer();
        Shown view = shown();
        view.options.lightmaps = lightmaps;
        view.options.camera = {.eye = core::plain(point + side * 0.2F),
                               .target = core::plain(point),
                               .fov_degrees = 2};
        const Rgba color = view.middle(renderer);
        const auto linear = [&](int i) {
            return std::pow(static_cast<float>(color[i]) / Studio::grey_level, 2.2F);
        };
        return {linear(0), linear(1), linear(2)};
    }

    FileMap files;
    wow::bake::LitBuilding baked;
    std::vector<std::string> warnings;

private:
    std::string path_;
};

} // namespace diorama::test
