// Generated houses, and what the builder makes of them.
#pragma once

#include "diorama/renderer.hpp"
#include "games/wow/build/build.hpp"
#include "support/dungeon_visit.hpp"

#include <algorithm>
#include <set>

namespace diorama::test {

using wow::build::Building;
using wow::build::Project;
using Boxes = std::vector<core::Bounds>;

inline bool holds(const Boxes& boxes, glm::vec3 point) {
    for (const core::Bounds& box : boxes) {
        if (point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y &&
            point.y <= box.high.y && point.z >= box.low.z && point.z <= box.high.z) {
            return true;
        }
    }
    return false;
}

inline void add_quad(model::Surface& surface, const std::array<glm::vec3, 4>& corners) {
    for (const int corner : {0, 1, 2, 0, 2, 3}) {
        surface.indices.push_back(static_cast<std::uint32_t>(surface.vertices.size()));
        surface.vertices.push_back({corners[corner], glm::vec3{0}});
    }
}

inline model::Mesh sheet(std::string name, const std::array<glm::vec3, 4>& corners,
                         std::size_t material = 0) {
    model::Surface surface{material};
    add_quad(surface, corners);
    return {std::move(name), {surface}};
}

struct HouseOptions {
    float thickness = 0.4F; ///< With none, a wall is one sheet that faces one way.
    float degrees = 0;
    int storeys = 1;
    float scale = 1;
    bool scrambled = false; ///< Each quad faces either way.
};

/// 12 by 8 yards. Each storey is 3.5 high, and has a west room, a smaller east room with a window,
/// and a door between them. The west room has the front door and the stairs.
struct House {
    explicit House(const HouseOptions& chosen = {}) : options{chosen} {
        const float half = options.thickness / 2;
        const float top = 3.5F * static_cast<float>(options.storeys);
        const auto wall = [&](glm::vec3 low, glm::vec3 high) {
            solids.push_back({low - half, high + half});
        };
        for (const float x : {0.0F, 7.0F, 12.0F}) {
            wall({x, 0, 0}, {x, 8, top});
        }
        wall({0, 0, 0}, {12, 0, top});
        wall({0, 8, 0}, {12, 8, top});
        wall({0, 0, top}, {12, 8, top});
        holes.push_back({{2, -1, half + 1e-4F}, {3.4F, 1, 2.6F}});
        for (int storey = 0; storey < options.storeys; ++storey) {
            const float z = 3.5F * static_cast<float>(storey);
            wall({0, 0, z}, {12, 8, z});
            holes.push_back({{6, 3, z + half + 1e-4F}, {8, 4.3F, z + 2.6F}});
            holes.push_back({{11, 3, z + 1.2F}, {13, 5, z + 2.6F}});
        }
        if (options.storeys > 1) {
            holes.push_back({{2, 5.5F, 2.9F}, {5, 7, 4.1F}});
            for (int step = 0; step < 4; ++step) {
                const auto rise = static_cast<float>(step);
                solids.push_back({{1 + rise, 5.5F, 0}, {2 + rise, 7, 0.7F + 0.6F * rise}});
            }
        }
    }

    bool is_solid(glm::vec3 point) const { return holds(solids, point) && !holds(holes, point); }
    glm::vec3 placed(glm::vec3 point) const {
        return turned(point, options.degrees) * options.scale;
    }

    /// A point in the east or the west room.
    glm::vec3 in_room(bool is_east, int storey = 0) const {
        return placed({is_east ? 9.5F : 4, 2, 3.5F * static_cast<float>(storey) + 1.7F});
    }

    /// One object of unwelded quads, with a material for each axis.
    model::Model model() const {
        std::array<std::vector<float>, 3> lines;
        for (int axis = 0; axis < 3; ++axis) {
            std::set<float> all;
            for (const Boxes* boxes : {&solids, &holes}) {
                for (const core::Bounds& box : *boxes) {
                    all.insert({box.low[axis], box.high[axis]});
                }
            }
            std::ranges::unique_copy(all, std::back_inserter(lines[axis]),
                                     [](float a, float b) { return std::abs(a - b) < 1e-3F; });
        }
        model::Model made{.meshes = {{"House"}}, .up = model::Up::z};
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec4 color{0.3F, 0.3F, 0.3F, 1};
            color[axis] = 0.8F;
            made.materials.push_back({.name = {"xyz"[axis]}, .color = color});
            made.meshes[0].surfaces.push_back(faces_across(axis, lines));
        }
        return made;
    }

    HouseOptions options;
    Boxes solids;
    Boxes holes;

private:
    model::Surface faces_across(int axis, const std::array<std::vector<float>, 3>& lines) const {
        const int u = (axis + 1) % 3;
        const int v = (axis + 2) % 3;
        model::Surface surface{static_cast<std::size_t>(axis)};
        Dice dice{7};
        for (const float level : lines[axis]) {
            const auto at = [&](float a, float b, float off = 0) {
                glm::vec3 point{0};
                point[axis] = level + off;
                point[u] = a;
                point[v] = b;
                return point;
            };
            for (std::size_t i = 1; i < lines[u].size(); ++i) {
                for (std::size_t j = 1; j < lines[v].size(); ++j) {
                    const std::array a{lines[u][i - 1], lines[u][i]};
                    const std::array b{lines[v][j - 1], lines[v][j]};
                    const auto solid = [&](float off) {
                        return is_solid(at((a[0] + a[1]) / 2, (b[0] + b[1]) / 2, off));
                    };
                    const bool ahead = solid(0.005F);
                    if (ahead == solid(-0.005F) && (ahead || !solid(0))) {
                        continue;
                    }
                    std::array corners{placed(at(a[0], b[0])), placed(at(a[1], b[0])),
                                       placed(at(a[1], b[1])), placed(at(a[0], b[1]))};
                    if (options.scrambled ? dice.below(2) == 0 : ahead) {
                        std::ranges::reverse(corners);
                    }
                    add_quad(surface, corners);
                }
            }
        }
        return surface;
    }
};

struct Made {
    explicit Made(const model::Model& model, const Project& project = {},
                  const std::vector<Image>& pictures = {}, int threads = 0) {
        core::Warnings found;
        building = must(wow::build::build({model, pictures, true, "house", "house.glb"}, project,
                                          core::Workers{threads}, found));
        warnings = found.take();
    }

    FileMap files() const {
        FileMap all{{std::string{Dungeon::path}, std::string{core::as_text(write(building.root))}}};
        for (std::size_t i = 0; i < building.groups.size(); ++i) {
            all[wow::wmo::group_path(Dungeon::path, i)] = core::as_text(write(building.groups[i]));
        }
        for (const auto& [path, bytes] : building.textures) {
            all[path] = core::as_text(bytes);
        }
        return all;
    }

    std::vector<std::string> names() const {
        std::vector<std::string> all;
        all.reserve(building.root.groups.size());
        for (const wow::wmo::GroupInfo& group : building.root.groups) {
            all.emplace_back(wow::wmo::name_at(building.root.group_names, group.name));
        }
        return all;
    }

    std::size_t portals() const { return building.root.portals.size(); }

    core::Bounds portal_box(std::size_t portal) const {
        const wow::wmo::Portal& record = building.root.portals.at(portal);
        core::Bounds box;
        for (std::size_t i = 0; i < record.corner_count; ++i) {
            box.add(building.root.portal_corners[record.first_corner + i]);
        }
        return box;
    }

    /// The triangles that have these flags.
    std::size_t count_faces(int flags) const {
        std::size_t count = 0;
        for (const wow::wmo::Group& group : building.groups) {
            count += std::ranges::count(group.faces, flags, &wow::wmo::Face::flags);
        }
        return count;
    }

    Building building;
    std::vector<Diagnostic> warnings;
};

/// Compares pictures with and without culling from places in and around the house, and gives the
/// share of its groups that portals kept.
inline double expect_culling_changes_nothing(const House& house, const Made& made,
                                             int cameras = 24) {
    Visit visit{files_of(made.files())};
    Renderer renderer = must(Renderer::create({.samples = 1}));
    Dice dice{static_cast<std::uint32_t>(house.options.degrees) + 1};
    const float top = 3.5F * static_cast<float>(house.options.storeys);
    std::size_t kept = 0;
    for (int i = 0; i < cameras;) {
        const bool outside = i % 4 == 0;
        const glm::vec3 place = outside ? dice.in({{-4, -4, 0.3F}, {16, 12, top + 3}})
                                        : dice.in({{0, 0, 0}, {12, 8, top}});
        if (std::ranges::any_of(house.solids, [&](const core::Bounds& box) {
                return holds({{box.low - 0.25F, box.high + 0.25F}}, place);
            })) {
            continue;
        }
        const glm::vec3 way = glm::normalize(dice.in({{2, 1, 0}, {11, 7, top}}) - place);
        const glm::vec3 eye = house.placed(place);
        kept += visit.from(looking(eye, house.placed(way))).visible_groups.size();
        const Image culled = must(renderer.render(visit.frame));
        visit.view(looking(eye, house.placed(way), Culling::none));
        const Image whole = must(renderer.render(visit.frame));
        int changed = 0;
        for (int at = 0; at < 64 * 64; ++at) {
            changed += pixel(culled, at % 64, at / 64) != pixel(whole, at % 64, at / 64) ? 1 : 0;
        }
        // Without culling, a sheet that ends on the back of another can fight with it for a pixel.
        EXPECT_LE(changed, house.options.thickness == 0 ? 1 : 0) << "camera " << i;
        ++i;
    }
    EXPECT_THAT(visit.warnings(), testing::IsEmpty());
    return static_cast<double>(kept) / static_cast<double>(cameras * made.building.groups.size());
}

} // namespace diorama::test
