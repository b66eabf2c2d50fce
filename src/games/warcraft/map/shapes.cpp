#include "games/warcraft/map/shapes.hpp"

#include "frame/meshes.hpp"
#include "games/warcraft/map/noise.hpp"

namespace diorama::warcraft {
namespace {

using core::plain;
using core::to_glm;

const glm::vec3 bark = color_of(0x6B4A2E);
const glm::vec3 stone = color_of(0xA8A398);
const glm::vec3 gold = color_of(0xFFD040);
constexpr glm::vec3 white{1};

/// A circle of a solid of revolution.
struct Ring {
    float radius = 0;
    float height = 0;
    glm::vec3 color{1};
    float jag = 0; ///< The share by which every other corner is drawn in.
};

struct Solid {
    glm::vec3 foot{0};
    std::vector<Ring> rings; ///< From the bottom.
    int sides = 8;
    glm::vec2 lean{0}; ///< Sideways, for each unit of height.
    float rough = 0;   ///< How far its corners stray, as a share of the radius.
    bool is_faceted = false;
    bool is_dyed = false;
};

class Sculptor {
public:
    explicit Sculptor(bool fine) : fine_{fine} {}

    bool is_fine() const { return fine_; }
    float chance() { return random_.signed_unit(); }

    void add(const Solid& solid) {
        const int sides = fine_ || solid.sides <= 4 ? solid.sides : std::max(solid.sides / 2, 4);
        const float turn = solid.sides == 4 ? core::pi / 4 : core::pi * chance();
        std::vector<Vertex> grid;
        for (const Ring& ring : solid.rings) {
            for (int i = 0; i < sides; ++i) {
                const float angle =
                    turn + 2 * core::pi * static_cast<float>(i) / static_cast<float>(sides);
                const float jag = fine_ && i % 2 == 1 ? ring.jag : 0;
                const float radius = ring.radius * (1 - jag + solid.rough * chance());
                const float height =
                    ring.height + ring.radius * (0.3F * jag + 0.6F * solid.rough * chance());
                const glm::vec3 place =
                    solid.foot + glm::vec3{radius * glm::vec2{std::cos(angle), std::sin(angle)} +
                                               solid.lean * height,
                                           height};
                grid.push_back(
                    {.position = plain(place),
                     .normal = {0, 0, 0},
                     .uv = {plain(glm::vec2{place.x + 0.6F * place.z, place.y + 0.8F * place.z} /
                                  170.0F)},
                     .color = to_bytes({ring.color * (1 - 0.7F * jag), 1})});
            }
        }
        join(std::move(grid), static_cast<std::uint32_t>(sides), solid);
    }

    /// Darker below, as leaves shade each other.
    void add_ball(glm::vec3 middle, glm::vec2 size, glm::vec3 color, Solid solid) {
        solid.foot = middle;
        const int steps = fine_ ? 5 : 3;
        for (int i = 0; i <= steps; ++i) {
            const float share = static_cast<float>(i) / static_cast<float>(steps);
            solid.rings.push_back({size.x * std::sin(core::pi * share),
                                   -size.y * std::cos(core::pi * share),
                                   color * (0.4F + 0.6F * share)});
        }
        add(solid);
    }

    void add_trunk(float radius, float height, glm::vec2 lean = {0, 0},
                   glm::vec3 foot = {0, 0, -16}) {
        add({foot,
             {{1.5F * radius, 0, bark * 0.6F},
              {radius, 0.25F * height, bark},
              {0.45F * radius, height, bark}},
             6,
             lean});
    }

    void add_box(glm::vec3 foot, float half_side, float height, glm::vec3 color) {
        const float radius = half_side * std::numbers::sqrt2_v<float>;
        add({foot,
             {{radius, 0, color * 0.7F}, {radius, height, color}, {0, height, color}},
             4,
             {},
             0,
             true});
    }

    /// A leaf that arches outward from a point, with both its sides.
    void add_frond(glm::vec3 root, float angle, float length) {
        const glm::vec3 out{std::cos(angle), std::sin(angle), 0};
        const glm::vec3 aside{-out.y, out.x, 0};
        std::vector<Vertex> grid;
        for (const float share : {0.0F, 0.3F, 0.65F, 1.0F}) {
            const glm::vec3 spine =
                root + length * (out * share + glm::vec3{0, 0, share * (0.8F - 1.1F * share)});
            const float width = 0.17F * length * std::sin(core::pi * (0.08F + 0.9F * share));
            for (const glm::vec3 place :
                 {spine - aside * width - glm::vec3{0, 0, width / 2},
                  spine + aside * width - glm::vec3{0, 0, width / 2}, spine}) {
                grid.push_back({plain(place), {0, 0, 0}, {plain(glm::vec2{place} / 120.0F)}});
                grid.back().color = to_bytes({white * (0.6F + 0.4F * share), 1});
            }
        }
        join(std::move(grid), 3, {.is_dyed = true});
    }

    ShapeMesh finish() {
        const auto plain_count = static_cast<std::uint32_t>(mesh_->indices.size());
        mesh_->indices.insert(mesh_->indices.end(), dyed_.begin(), dyed_.end());
        frame::measure(*mesh_);
        return {mesh_,
                {mesh_.get(), 0, plain_count},
                {mesh_.get(), plain_count, static_cast<std::uint32_t>(dyed_.size())}};
    }

private:
    /// Rings of vertices, one after another.
    void join(std::vector<Vertex> grid, std::uint32_t sides, const Solid& solid) {
        std::vector<std::uint32_t> indices;
        for (std::uint32_t a = 0; a + sides < grid.size(); ++a) {
            const std::uint32_t b = a - a % sides + (a + 1) % sides;
            for (const auto& corners :
                 {std::array{a, b, b + sides}, std::array{a, b + sides, a + sides}}) {
                const auto at = [&](std::size_t k) { return to_glm(grid[corners[k]].position); };
                const glm::vec3 area = glm::cross(at(1) - at(0), at(2) - at(0));
                for (std::size_t k = 0; k < 3 && glm::length(area) > 0.01F; ++k) {
                    indices.push_back(corners[k]);
                    grid[corners[k]].normal = plain(to_glm(grid[corners[k]].normal) + area);
                }
            }
        }
        const auto first = static_cast<std::uint32_t>(mesh_->vertices.size());
        for (std::uint32_t i = 0; i < indices.size() && solid.is_faceted; ++i) {
            const auto at = [&](std::uint32_t k) {
                return to_glm(grid[indices[i - i % 3 + k]].position);
            };
            mesh_->vertices.emplace_back(grid[indices[i]]).normal =
                plain(glm::normalize(glm::cross(at(1) - at(0), at(2) - at(0))));
        }
        for (std::size_t i = 0; i < grid.size() && !solid.is_faceted; ++i) {
            // Leaves let the sky's light through, so they are lit as if they faced it more.
            const glm::vec3 normal = core::unit_or(to_glm(grid[i].normal), {0, 0, 1}) +
                                     glm::vec3{0, 0, solid.is_dyed ? 0.4F : 0};
            mesh_->vertices.emplace_back(grid[i]).normal = plain(glm::normalize(normal));
        }
        for (std::uint32_t i = 0; i < indices.size(); ++i) {
            (solid.is_dyed ? dyed_ : mesh_->indices)
                .push_back(first + (solid.is_faceted ? i : indices[i]));
        }
    }

    bool fine_;
    core::Random random_{7};
    std::shared_ptr<Mesh> mesh_ = std::make_shared<Mesh>();
    std::vector<std::uint32_t> dyed_;
};

glm::vec3 around(int index, int count, float radius, float height) {
    const float angle = 2 * core::pi * static_cast<float>(index) / static_cast<float>(count);
    return {radius * std::cos(angle), radius * std::sin(angle), height};
}

void carve_conifer(Sculptor& sculptor, bool has_snow) {
    const int tiers = sculptor.is_fine() ? 6 : 2;
    if (sculptor.is_fine()) {
        sculptor.add_trunk(12, 110);
    }
    for (int i = 0; i < tiers; ++i) {
        const float share = static_cast<float>(i) / static_cast<float>(tiers);
        const float radius = 92 * (1 - 0.88F * share);
        const float depth = sculptor.is_fine() ? 92 - 22 * share : 165;
        const glm::vec3 tip = white * (0.78F + 0.26F * share);
        Solid tier{{3 * sculptor.chance(), 3 * sculptor.chance(), 42 + 245 * share},
                   {{radius, 0, tip, 0.3F}, {0, depth, tip * (i + 1 == tiers ? 1 : 0.45F)}},
                   16,
                   {},
                   0.08F,
                   false,
                   true};
        if (sculptor.is_fine()) {
            tier.rings.insert(tier.rings.begin(), {{0, 18, white * 0.2F}});
            tier.rings.insert(tier.rings.end() - 1,
                              {{0.48F * radius, 0.42F * depth, tip * 0.66F, 0.1F}});
        } else {
            tier.sides = 10;
        }
        sculptor.add(tier);
        if (has_snow) {
            sculptor.add(
                {tier.foot,
                 {{0.74F * radius, 0.27F * depth, white, 0.18F}, {0, 1.04F * depth, white}},
                 12,
                 {},
                 0.06F});
        }
    }
}

/// `crown` is its half width and half height.
void carve_broad_tree(Sculptor& sculptor, glm::vec2 crown, float height) {
    const Solid leaves{.sides = 9, .rough = 0.13F, .is_dyed = true};
    sculptor.add_trunk(15, height);
    sculptor.add_ball({0, 0, height + 0.25F * crown.y}, crown * (sculptor.is_fine() ? 0.68F : 1),
                      white, leaves);
    for (int i = 0; i < 6 && sculptor.is_fine(); ++i) {
        sculptor.add_ball(
            around(i, 6, 0.56F * crown.x, height + crown.y * (0.25F * sculptor.chance() - 0.25F)),
            crown * (0.48F + 0.07F * sculptor.chance()), white * (0.88F + 0.1F * sculptor.chance()),
            leaves);
    }
}

void carve_bare_tree(Sculptor& sculptor) {
    sculptor.add_trunk(16, 270);
    for (int i = 0; i < 7; ++i) {
        const glm::vec3 foot{0, 0, 80 + 20 * i};
        const glm::vec3 way = around(3 * i, 7, 0.9F, 1) * (85.0F - 5.0F * static_cast<float>(i));
        sculptor.add_trunk(6, way.z, glm::vec2{way} / way.z, foot);
        sculptor.add_ball(foot + way, {34, 16}, white,
                          {.sides = 6, .rough = 0.25F, .is_dyed = true});
    }
}

void carve_palm(Sculptor& sculptor) {
    sculptor.add_trunk(11, 250, {0.14F, 0});
    for (int i = 0; i < 9; ++i) {
        sculptor.add_frond({35, 0, 228 + 8 * sculptor.chance()}, 0.7F * static_cast<float>(i),
                           115 + 15 * sculptor.chance());
    }
}

void carve_figure(Sculptor& sculptor, bool is_hero) {
    sculptor.add({{},
                  {{27, 0, white * 0.55F},
                   {20, 12, white * 0.8F},
                   {13, 48, white},
                   {22, 62, white},
                   {0, 72, white}},
                  10,
                  {},
                  0,
                  false,
                  true});
    sculptor.add_ball({0, 0, 82}, {13, 14}, color_of(0xFFE0BC), {});
    sculptor.add(
        {{22, -16, 0}, {{2.5F, 0, bark}, {2.5F, 96, bark}, {6, 100, stone}, {0, 122, white}}, 4});
    if (is_hero) {
        sculptor.add({{0, 0, 90}, {{11, 0, gold}, {19, 16, gold, 0.3F}, {0, 5, gold}}, 10});
    }
}

void carve_gold_mine(Sculptor& sculptor) {
    const Solid rock{.sides = 7, .rough = 0.14F, .is_faceted = true};
    sculptor.add_ball({-15, 0, 10}, {175, 150}, stone * 0.8F, rock);
    for (int i = 0; i < 7; ++i) {
        sculptor.add_ball(around(2 * i + 3, 18, 150, 10), {66, 70}, stone * 0.75F, rock);
        sculptor.add_ball(around(i, 7, 92, 122 + 10 * sculptor.chance()), {34, 36}, gold * 1.3F,
                          rock);
    }
    sculptor.add_box({135, 0, 0}, 50, 95, bark);
    sculptor.add_box({150, 0, 0}, 37, 78, bark * 0.1F);
}

void carve(Shape shape, Sculptor& sculptor) {
    const Solid rock{.sides = 7, .rough = 0.2F, .is_faceted = true, .is_dyed = true};
    switch (shape) {
    case Shape::conifer:
    case Shape::snowy_conifer:
        return carve_conifer(sculptor, shape == Shape::snowy_conifer);
    case Shape::broad_tree:
        return carve_broad_tree(sculptor, {96, 92}, 175);
    case Shape::canopy_tree:
        return carve_broad_tree(sculptor, {125, 58}, 235);
    case Shape::bare_tree:
        return carve_bare_tree(sculptor);
    case Shape::palm:
        return carve_palm(sculptor);
    case Shape::mushroom:
        sculptor.add({{0, 0, -16}, {{30, 0, stone * 0.6F}, {17, 70, stone}, {21, 200, stone}}});
        return sculptor.add({{0, 0, 165},
                             {{0, 14, white * 0.3F},
                              {92, 0, white * 0.6F},
                              {78, 34, white * 0.9F},
                              {42, 62, white},
                              {0, 70, white}},
                             12,
                             {},
                             0.04F,
                             false,
                             true});
    case Shape::bush:
        for (int i = 0; i < (sculptor.is_fine() ? 3 : 1); ++i) {
            sculptor.add_ball(around(i, 3, 17, 10), {27, 27 + 5 * sculptor.chance()}, white,
                              {.sides = 7, .rough = 0.2F, .is_dyed = true});
        }
        return;
    case Shape::rock:
        sculptor.add_ball({0, 0, 12}, {52, 56}, white, rock);
        return sculptor.add_ball({44, 26, 4}, {27, 26}, white, rock);
    case Shape::pillar:
        return sculptor.add({{},
                             {{46, 0, stone * 0.7F},
                              {46, 24, stone},
                              {30, 30, stone},
                              {27, 130, stone},
                              {42, 138, stone},
                              {42, 154, stone},
                              {0, 154, stone}},
                             8,
                             {},
                             0,
                             true});
    case Shape::crate:
        sculptor.add_box({}, 24, 46, bark * 1.6F);
        return sculptor.add_box({0, 0, 40}, 27, 8, bark * 1.3F);
    case Shape::figure:
    case Shape::hero:
        return carve_figure(sculptor, shape == Shape::hero);
    case Shape::house:
        sculptor.add_box({0, 0, -16}, 76, 116, color_of(0xE6D8B8));
        sculptor.add_box({58, 0, 0}, 21, 62, bark * 0.6F);
        return sculptor.add(
            {{0, 0, 96},
             {{0, 0, white * 0.4F}, {134, 0, white * 0.75F}, {52, 62, white}, {0, 112, white}},
             4,
             {},
             0,
             true,
             true});
    case Shape::gold_mine:
        return carve_gold_mine(sculptor);
    case Shape::gem:
        return sculptor.add({{0, 0, 6},
                             {{0, 0, gold}, {20, 24, gold}, {12, 36, gold}, {0, 36, gold}},
                             6,
                             {},
                             0,
                             true});
    case Shape::beacon:
        sculptor.add({{}, {{270, 0, white}, {270, 50, white}, {0, 50, white}}, 32});
        return sculptor.add(
            {{}, {{215, 50, white}, {205, 90, white}, {0, 150, white}}, 32, {}, 0, false, true});
    }
}

} // namespace

const ShapeMesh& mesh_of(Shape shape, bool fine) {
    static const std::vector<ShapeMesh> all = [] {
        std::vector<ShapeMesh> made;
        for (int i = 0; i < 2 * (static_cast<int>(Shape::beacon) + 1); ++i) {
            Sculptor sculptor{i % 2 == 1};
            carve(static_cast<Shape>(i / 2), sculptor);
            made.push_back(sculptor.finish());
        }
        return made;
    }();
    return all[2 * static_cast<std::size_t>(shape) + (fine ? 1 : 0)];
}

} // namespace diorama::warcraft
