// More vertices where the light changes fast, and stopping a bake.
#include "games/wow/format/facets.hpp"
#include "studio.hpp"
#include "support/scratch.hpp"

#include <atomic>

namespace diorama::test {
namespace {

Studio floor_under_a_lamp(std::size_t budget) {
    Studio studio;
    studio.add_floor();
    studio.add_lamp({1, 1, 1}, 0.8F);
    studio.settings.subdivide = budget;
    return studio;
}

TEST(Subdivision, BringsVertexLightNearTheLightmapsWithinItsBudget) {
    const auto error_of = [](const Lit& lit) {
        float worst = 0;
        for (const glm::vec3 at : {glm::vec3{1, 1, 0}, {2, 0.5F, 0}, {-1, 1.5F, 0}, {-3, -3, 0}}) {
            worst =
                std::max(worst, std::abs(lit.light_at(at, upward, false).r - lit.light_at(at).r));
        }
        return worst;
    };
    const Lit fine{floor_under_a_lamp(150)};
    EXPECT_GT(error_of(Lit{floor_under_a_lamp(0)}), 0.5F);
    EXPECT_LT(error_of(fine), 0.15F);
    EXPECT_EQ(fine.baked.groups[0]->faces.size(), 2 + fine.baked.tally.added_triangles);
    EXPECT_LE(fine.baked.tally.added_triangles, 150U);
    EXPECT_THAT(fine.shown().warnings(), IsEmpty()) << "the lightmap fits the new triangles";
}

TEST(Subdivision, OpensNoCrackAndMovesNoSurfaceOrTexture) {
    const Lit lit{floor_under_a_lamp(300)};
    std::map<std::array<float, 4>, int> uses;
    float area = 0;
    for (const wow::Facet& facet : wow::facets_of(*lit.baked.groups[0])) {
        const auto corners = facet.triangle();
        area += glm::cross(corners[1] - corners[0], corners[2] - corners[0]).z / 2;
        for (std::size_t i = 0; i < 3; ++i) {
            ++uses[{corners[i].x, corners[i].y, corners[(i + 1) % 3].x, corners[(i + 1) % 3].y}];
            EXPECT_EQ(facet.corners[i].uvs[0], (glm::vec2{corners[i]} + 4.0F) / 8.0F);
        }
    }
    EXPECT_GT(uses.size(), 100U);
    EXPECT_FLOAT_EQ(area, 64);
    for (const auto& [edge, count] : uses) {
        const auto [x0, y0, x1, y1] = edge;
        const bool is_rim = (x0 == x1 && std::abs(x0) == 4) || (y0 == y1 && std::abs(y0) == 4);
        EXPECT_TRUE(is_rim || uses.contains({x1, y1, x0, y0}));
    }
}

TEST(Subdivision, SpendsNothingOnEvenLight) {
    Studio studio = floor_under_a_lamp(500);
    studio.sources->lights = {{.kind = LightSource::Kind::ambient, .intensity = 0.5F}};
    EXPECT_EQ(Lit{studio}.baked.tally.added_triangles, 0U);
}

TEST(Bake, ThatIsStoppedWritesNothing) {
    const Scratch scratch;
    for (const auto& [path, bytes] : floor_under_a_lamp(0).house.files()) {
        scratch.write(path, bytes);
    }
    std::atomic<int> asked = 0;
    const Result<Baked> baked =
        bake_building({{scratch.name_of("house.wmo")}}, scratch / "out/lit.wmo", {},
                      {.wants_stop = [&] { return ++asked > 20; }});
    EXPECT_EQ(failure(baked).code, "stopped");
    EXPECT_TRUE(!std::filesystem::exists(scratch / "out") ||
                std::filesystem::is_empty(scratch / "out"));
}

} // namespace
} // namespace diorama::test
