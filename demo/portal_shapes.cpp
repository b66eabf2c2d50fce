// The meshes of the portal. It faces +X, as the game's models do.
#include "demo/noise.hpp"
#include "demo/parts.hpp"

namespace diorama::demo {
namespace {

constexpr float floor_height = 24;
constexpr glm::vec3 ring_center{-20, 0, 110};
constexpr float ring_radius = 90; ///< To the middle of its stones.
constexpr int ring_stones = 13;
constexpr float stone_angle = full_turn / ring_stones;
constexpr float quarter_turn = full_turn / 4;
constexpr std::array<glm::vec3, 2> brazier_places{
    {{48, -112, floor_height}, {48, 112, floor_height}}};
constexpr std::array<glm::vec3, 2> banner_places{{{-62, -166, 0}, {-62, 166, 0}}};

Mesh at_both(const std::array<glm::vec3, 2>& places, const Mesh& mesh) {
    return mesh.placed(places[0]) += mesh.placed(places[1]);
}

/// Stands a flat mesh up in the ring, `ahead` of its middle.
Mesh in_ring(const Mesh& flat, float ahead = 0) {
    return flat.tipped(quarter_turn).placed(ring_center + glm::vec3{ahead, 0, 0});
}

/// A ring of flagstones.
Mesh course(float inner, float outer, int count, float top) {
    const float radius = (inner + outer) / 2;
    Mesh mesh;
    for (int i = 0; i < count; ++i) {
        core::Random random = core::Random(count).keyed(i);
        const glm::vec3 half{(outer - inner) / 2, core::pi * radius / count, 8};
        const float height = top - half.z - 1.4F * random.unit();
        mesh += block(half, random).warped([&](glm::vec3 p) {
            const float angle = (i + 0.3F * count) * full_turn / count + p.y / radius;
            return glm::vec3{heading(angle) * (radius + p.x), height + p.z};
        });
    }
    return mesh;
}

/// Stones are counted from the keystone, and take turns to stand out.
glm::vec3 stone_size(int index) {
    const float extra = index == 0 ? 7 : 3.5F * (std::min(index, ring_stones - index) % 2 == 0);
    return {17 + extra * 0.6F, ring_radius * stone_angle / 2, 17 + extra * 1.2F};
}

/// Bends a mesh to the place of a stone: Y runs along the ring, and Z out from it.
Mesh as_stone(const Mesh& mesh, int index) {
    const float radius = ring_radius - 17 + stone_size(index).z;
    return mesh.warped([&](glm::vec3 p) {
        const glm::vec2 out = heading(index * stone_angle + p.y / ring_radius) * (radius + p.z);
        return ring_center + glm::vec3{p.x, out.y, out.x};
    });
}

/// The stones are three geosets, since the classic game cannot draw a larger one.
Mesh paving() {
    Mesh mesh = course(2, 34, 5, floor_height);
    mesh += course(34, 70, 9, floor_height);
    return mesh += course(70, 106, 14, floor_height);
}

Mesh steps() {
    return course(106, 140, 19, floor_height + 1) += course(134, 168, 23, floor_height / 2);
}

Mesh stonework() {
    Mesh mesh;
    core::Random random{3};
    for (int i = 0; i < ring_stones; ++i) {
        // A block has no underside, so it lies with its top toward the front and is backed by a
        // twin.
        const glm::vec3 size = stone_size(i);
        const Mesh half = block({size.z, size.y, size.x * 0.6F}, random.keyed(i))
                              .tipped(quarter_turn)
                              .placed({size.x * 0.4F, 0, 0});
        mesh += as_stone(half.placed({}, core::pi) += half, i);
    }
    for (const float side : {-1.0F, 1.0F}) {
        mesh += block({27, 24, 13}, random.keyed(random.next())).placed({-20, side * 96, 35});
        mesh += block({22, 15, 11}, random.keyed(random.next())).placed({-20, side * 100, 57});
    }
    mesh += block({15, 44, 7}, random.keyed(20)).placed({10, 0, 27});
    mesh += at_both(brazier_places, block({16, 16, 6}, random.keyed(21)).placed({0, 0, 5}));
    mesh += at_both(brazier_places, block({11, 11, 13}, random.keyed(22)).placed({0, 0, 21}));
    for (int i = 0; i < 12; ++i) {
        const float size = 0.3F + 0.6F * random.unit() * random.unit();
        const float angle = i * 2.4F;
        mesh += block({17, 13, 11}, random.keyed(30 + i))
                    .scaled(glm::vec3{size})
                    .tipped(0.4F)
                    .placed({heading(angle) * (176 + 10 * random.unit()), 3 * size}, angle * 3)
                    .warped([](glm::vec3 p) { return glm::vec3{p.x, p.y, std::max(p.z, 0.0F)}; });
    }
    return mesh;
}

Mesh runes() {
    Mesh mesh;
    for (int i = 0; i < ring_stones; ++i) {
        const glm::vec2 cell{i % 4, i / 4};
        const Mesh front = sheet(1, 1, [&](glm::vec2 share) {
            const glm::vec2 across = (share - 0.5F) * (i == 0 ? 40.0F : 33.0F);
            return Point{{stone_size(i).x + 1.5F, across},
                         (cell + glm::vec2{share.x, 1 - share.y}) / 4.0F};
        });
        mesh += as_stone(front.placed({}, core::pi) += front, i);
    }
    return mesh;
}

/// U runs around and V runs inward, in a spiral: a texture that scrolls is drawn down the middle.
Mesh whirlpool() {
    const Mesh front = sheet(40, 14, [](glm::vec2 share) {
        const float radius = std::pow(0.06F, share.y);
        return Point{{heading(share.x * full_turn + 3.2F * share.y) * radius * 75.0F, 0},
                     {2 * share.x, share.y}};
    });
    return in_ring(front, 1) += in_ring(front.tipped(core::pi), -1);
}

Mesh metalwork() {
    Mesh bowl = lathe({{10, 33},
                       {9, 36},
                       {5, 38},
                       {5, 41},
                       {12, 43},
                       {18, 48},
                       {20, 54},
                       {22, 55},
                       {22, 57},
                       {19, 57},
                       {17, 52}},
                      16);
    const Mesh horn = lathe({{1.2F, -9}, {2.6F, -2}, {2, 4}, {0, 13}}, 5).tipped(0.35F);
    for (int i = 0; i < 6; ++i) {
        bowl += horn.placed({21, 0, 55}).placed({}, i * full_turn / 6);
    }
    Mesh pole = lathe(
        {{5, 0}, {2.2F, 20}, {2, 90}, {2, 178}, {3.6F, 180}, {1.5F, 183}, {4.6F, 189}, {0, 207}},
        6);
    pole += lathe({{0, -29}, {2.8F, -25}, {1.4F, -22}, {1.4F, 22}, {2.8F, 25}, {0, 29}}, 6)
                .tipped(quarter_turn)
                .placed({3, 0, 172}, quarter_turn);
    return at_both(brazier_places, bowl) += at_both(banner_places, pole);
}

Mesh banner() {
    return sheet(10, 8, [](glm::vec2 share) {
        const float drop = 1 - share.y;
        const float length = 80 + 18 * std::abs(2 * share.x - 1);
        const float fold = std::sin(share.x * 13 + drop * 2.5F) * (0.5F + 2.4F * drop);
        return Point{{6 + fold, (share.x - 0.5F) * 40, 173 - drop * length}, {share.x, drop}};
    });
}

Mesh leaf(float length, float width) {
    return sheet(1, 3, [=](glm::vec2 share) {
        const float half = width * std::sin((0.12F + 0.88F * share.y) * core::pi);
        return Point{
            {0.3F * length * share.y * share.y, half * (2 * share.x - 1), length * share.y},
            {share.x, 1 - share.y}};
    });
}

/// Grass around the steps, and ivy that climbs the ring.
Mesh plants() {
    core::Random random{8};
    Mesh mesh;
    for (int tuft = 0; tuft < 34; ++tuft) {
        const glm::vec2 root = heading(tuft * 2.4F) * (170 + 26 * random.unit() * random.unit());
        for (int blade = 0; blade < 6; ++blade) {
            const Mesh grass = leaf(9 + 15 * random.unit(), 1.1F);
            mesh += grass.tipped(0.5F * random.unit())
                        .placed({1.5F, 0, 0})
                        .placed({root, 0}, tuft + blade * 2.4F);
        }
    }
    for (int i = 0; i < 170; ++i) {
        const float climbed = random.unit();
        const float angle = i % 3 == 0 ? 1.8F - 0.7F * climbed : -2.0F + 1.6F * climbed;
        const float around = 0.3F + 0.75F * std::sin(angle * 9) + 0.4F * random.signed_unit();
        const glm::vec2 section = glm::clamp(heading(around + 0.5F) * 30.0F, -20.0F, 20.0F);
        const glm::vec2 out = heading(angle) * (ring_radius + 4 + section.y);
        const Mesh ivy = leaf(8, 2.8F).tipped(1 + 1.4F * random.unit());
        mesh +=
            ivy.placed(ring_center + glm::vec3{section.x, out.y, out.x}, 2 * random.signed_unit());
    }
    return mesh;
}

Mesh shadows() {
    Mesh mesh = at_both(brazier_places, disc(34).placed({0, 0, 2}));
    return mesh += disc(56).scaled({1, 2.6F, 1}).placed({ring_center.x, 0, floor_height + 2.1F});
}

} // namespace

Named<Mesh> portal_shapes() {
    return {
        {"stonework", stonework()},
        {"paving", paving()},
        {"steps", steps()},
        {"turf", disc(250, 10)},
        {"metalwork", metalwork()},
        {"coals", at_both(brazier_places, ball({18, 18, 6}).placed({0, 0, 53}))},
        {"banners", at_both(banner_places, banner())},
        {"plants", plants()},
        {"shadows", shadows()},
        {"runes", runes()},
        {"floor_sigil", disc(104).placed({0, 0, floor_height + 1.6F})},
        {"gate", in_ring(disc(78))},
        {"whirlpool", whirlpool()},
        {"aura", in_ring(disc(205), -22)},
        {"halo", in_ring(disc(150), 25)},
    };
}

} // namespace diorama::demo
