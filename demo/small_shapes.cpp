// The meshes of the mine, its blast and the walker.
#include "demo/noise.hpp"
#include "demo/parts.hpp"

namespace diorama::demo {
namespace {

Mesh around(const Mesh& mesh, int count) {
    Mesh copies;
    for (int i = 0; i < count; ++i) {
        copies += mesh.placed({}, i * full_turn / count);
    }
    return copies;
}

Mesh pair_of(const Mesh& mesh, glm::vec3 left) {
    return mesh.placed(left) += mesh.placed({left.x, -left.y, left.z});
}

Mesh mine_brass() {
    const Mesh horn = lathe({{4.6F, 0}, {4.6F, 3}, {2.8F, 3.5F}, {2.4F, 8}, {0, 16}}, 8);
    Mesh mesh = around(horn.tipped(0.75F).placed({21, 0, 19}), 6);
    mesh += around(ball(glm::vec3{1.9F}).placed({34, 0, 5}), 14);
    return mesh += lathe({{10, 25}, {10, 29}, {9, 30}, {6, 30}}, 16);
}

Mesh mine_shell() {
    return lathe({{38, -4},
                  {38, 3.5F},
                  {37, 5},
                  {31, 5},
                  {30, 6},
                  {29.5F, 13},
                  {26, 18},
                  {20, 23},
                  {11, 26.5F},
                  {0, 27}},
                 28);
}

Mesh walker_skin() {
    Mesh mesh =
        lathe({{0, 9}, {10, 10}, {17, 15}, {20, 23}, {20, 31}, {18, 41}, {15, 51}, {13, 60}}, 20);
    return mesh += pair_of(ball({4.5F, 4.5F, 9}).tipped(-0.3F), {1, 21, 27});
}

/// Worn on the back of the head, so that the face shows from above.
Mesh walker_cap() {
    Mesh cap = lathe(
        {{0, 3}, {22, 0}, {31, -1}, {34, 2}, {33, 7}, {28, 15}, {20, 22}, {10, 26}, {0, 27}}, 24);
    for (Point& point : cap.points) {
        const glm::vec2 flat{point.position};
        const float spread = 1 - point.position.z / 70;
        point.uv = 0.5F + flat * spread / 68.0F;
    }
    return cap.tipped(-0.36F).placed({-3, 0, 54});
}

Mesh walker_face() {
    Mesh mesh = pair_of(ball({2.2F, 2.6F, 4}), {16.4F, 7, 40});
    return mesh += ball({1.5F, 3, 1.6F}).placed({19.3F, 0, 32});
}

Mesh boot() {
    return ball({10, 7, 6}).placed({3, 0, 4}) += ball({5.5F, 5.5F, 9}).placed({-2, 0, 8});
}

} // namespace

Named<Mesh> small_shapes() {
    return {
        {"mine_shell", mine_shell()},
        {"mine_brass", mine_brass()},
        {"mine_band", lathe({{30, 7}, {31, 8}, {30.6F, 12.5F}, {29, 14}}, 28)},
        {"mine_lamp", ball({6.5F, 6.5F, 7}).placed({0, 0, 30})},
        {"mine_shadow", disc(62).placed({0, 0, 1.5F})},
        {"shock_ring", disc(100).placed({0, 0, 14})},
        {"shard", lathe({{0, -6}, {5, -1}, {3, 3}, {0, 7}}, 3).scaled({1, 0.5F, 1})},
        {"walker_skin", walker_skin()},
        {"walker_cap", walker_cap()},
        {"walker_face", walker_face()},
        {"walker_glints", pair_of(ball(glm::vec3{0.9F}), {18, 7.2F, 42})},
        {"walker_shadow", disc(42).placed({0, 0, 2.5F})},
        {"boot", boot()},
    };
}

} // namespace diorama::demo
