// The keep, as an artist might export it: one undivided OBJ mesh, with no word of rooms or doors.
#include "demo/parts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::demo {
namespace {

/// The plan is in map units, so that it reads like the map that stands in it.
constexpr float inches_in_yard = 36;

struct Block {
    glm::ivec3 low;
    glm::ivec3 high;
    std::string_view material; ///< Empty carves it out.
};

/// Later blocks win.
std::vector<Block> plan() {
    std::vector<Block> blocks{
        {{-760, -400, -16}, {504, 400, 160}, "Stone"},
        {{-736, -376, 0}, {-24, 376, 160}}, // The yard.
        {{-736, -376, -8}, {-24, 376, 0}, "Grass"},
        {{-376, -56, -8}, {-24, 56, 0}, "Stone"},
        {{-24, -400, 160}, {504, 400, 216}, "Stone"},
        {{0, -160, 0}, {480, 160, 192}}, // The hall, and its gate.
        {{-24, -56, 0}, {0, 56, 136}},
        {{0, -56, -8}, {480, 56, 0}, "Carpet"},
        {{0, 184, 0}, {480, 376, 136}}, // The guard room.
        {{208, 160, 0}, {280, 184, 112}},
        {{208, 288, 0}, {280, 328, 32}, "Planks"},
        {{232, 288, 80}, {256, 304, 96}, "Crystal"},
        {{0, -376, 0}, {480, -184, 136}}, // The store.
        {{384, -184, 0}, {456, -160, 112}},
        {{120, -376, 0}, {208, -328, 64}, "Planks"},
        {{232, -304, 124}, {256, -288, 136}, "Lamp"},
        {{480, -56, 80}, {504, 56, 160}}, // A window.
    };
    for (const int x : {96, 360}) {
        blocks.push_back({{x, -160, 176}, {x + 24, 160, 192}, "Planks"});
        for (const int y : {-160, 136}) {
            blocks.push_back({{x, y, 0}, {x + 24, y + 24, 176}, "Stone"});
        }
        blocks.push_back({{x, -8, 160}, {x + 24, 8, 176}, "Lamp"});
    }
    for (const int y : {-400, -304, -184, -56, 136, 288, 376}) {
        const int width = y == -56 ? 112 : 24;
        blocks.push_back({{-760, y, 160}, {-736, y + width, 192}, "Stone"});
        blocks.push_back({{-24, y, 216}, {0, y + width, 248}, "Stone"});
    }
    for (const int y : {-136, 120}) {
        blocks.push_back({{-40, y, 96}, {-24, y + 16, 112}, "Lamp"});
    }
    return blocks;
}

/// The cells between all the planes that bound any block.
class Grid {
public:
    explicit Grid(std::vector<Block> blocks) : blocks_{std::move(blocks)} {
        for (int axis = 0; axis < 3; ++axis) {
            std::set<int> planes;
            for (const Block& block : blocks_) {
                planes.insert({block.low[axis], block.high[axis]});
            }
            planes_[axis].assign(planes.begin(), planes.end());
        }
    }

    glm::ivec3 size() const {
        return glm::ivec3(planes_[0].size(), planes_[1].size(), planes_[2].size()) - 1;
    }

    glm::ivec3 corner(glm::ivec3 cell) const {
        return {planes_[0][cell.x], planes_[1][cell.y], planes_[2][cell.z]};
    }

    std::string_view material(glm::ivec3 cell) const {
        const auto within = [](glm::ivec3 place, glm::ivec3 low, glm::ivec3 high) {
            return glm::clamp(place, low, high - 1) == place;
        };
        std::string_view found;
        for (const Block& block :
             within(cell, glm::ivec3{0}, size()) ? blocks_ : std::span<const Block>{}) {
            found = within(corner(cell), block.low, block.high) ? block.material : found;
        }
        return found;
    }

private:
    std::vector<Block> blocks_;
    std::array<std::vector<int>, 3> planes_;
};

/// The side of a cell that faces along an axis, or against it.
std::string face(const Grid& grid, glm::ivec3 cell, int axis, bool forward) {
    constexpr float inches_in_texture = 144;
    const int u = (axis + (forward ? 1 : 2)) % 3;
    const int v = 3 - axis - u;
    cell[axis] += forward ? 1 : 0;
    std::string text;
    for (const glm::ivec2 step : {glm::ivec2{0, 0}, {1, 0}, {1, 1}, {0, 1}}) {
        glm::ivec3 at = cell;
        at[u] += step.x;
        at[v] += step.y;
        const glm::vec3 place{grid.corner(at)};
        const glm::vec3 yards = place / inches_in_yard;
        text += fmt::format("v {:.4f} {:.4f} {:.4f}\nvt {:.4f} {:.4f}\n", yards.x, yards.y, yards.z,
                            place[axis == 0 ? 1 : 0] / inches_in_texture,
                            place[axis == 2 ? 1 : 2] / inches_in_texture);
    }
    return text + "f -4/-4 -3/-3 -2/-2 -1/-1\n";
}

} // namespace

std::string keep_mesh() {
    const Grid grid{plan()};
    const glm::ivec3 size = grid.size();
    std::map<std::string_view, std::string> faces;
    for (int index = 0; index < size.x * size.y * size.z; ++index) {
        const glm::ivec3 cell{index % size.x, index / size.x % size.y, index / size.x / size.y};
        const std::string_view material = grid.material(cell);
        for (int side = 0; side < 6 && !material.empty(); ++side) {
            glm::ivec3 next = cell;
            next[side / 2] += side % 2 == 0 ? 1 : -1;
            if (grid.material(next).empty()) {
                faces[material] += face(grid, cell, side / 2, side % 2 == 0);
            }
        }
    }
    std::string text = "# In yards, with Z up.\nmtllib keep.mtl\no Keep\n";
    for (const auto& [material, its_faces] : faces) {
        text += fmt::format("usemtl {}\n{}", material, its_faces);
    }
    return text;
}

} // namespace diorama::demo
