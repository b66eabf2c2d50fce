// Models of another game, standing in a building.
#include "diorama/renderer.hpp"
#include "support/dungeon_visit.hpp"

namespace diorama::test {
namespace {

/// With a lit white square, a yard across, that faces west.
Visit with_figure(const Dungeon& dungeon, glm::vec3 place) {
    FileMap files = dungeon.files();
    files["figure.mdl"] =
        model(materials({"Layer { FilterMode None, static TextureID 0, }"}) + quad(0));
    Visit visit{files_of(files)};
    must(visit.stage.add("figure.mdl", {.transform = placement(core::plain(place), 180, 0.05F)}));
    return visit;
}

bool shows_figure(Visit& visit, const FrameOptions& options) {
    return std::ranges::any_of(visit.view(options).items(Pass::solid),
                               [](const Item& item) { return item.source.kind == "layer"; });
}

TEST(InstanceInARoom, IsCulledUnlessItShowsThroughTheDoors) {
    const Dungeon dungeon{row_of_rooms(3)};
    Visit in_line = with_figure(dungeon, in_row(2));
    EXPECT_TRUE(shows_figure(in_line, looking(in_row(0), east)));
    Visit aside = with_figure(dungeon, {11, 0.6F, 2});
    EXPECT_FALSE(shows_figure(aside, looking(in_row(0), east)));
    EXPECT_TRUE(shows_figure(aside, looking(in_row(0), east, Culling::frustum)));
    EXPECT_TRUE(shows_figure(aside, looking(in_row(2), -north)));
}

TEST(InstanceInARoom, IsHiddenFromOutdoorsAndOneOutdoorsFromTheRoom) {
    const Dungeon dungeon{maze({.rooms = 1, .shell = true})};
    Visit indoors = with_figure(dungeon, {4, 4, 2});
    EXPECT_TRUE(shows_figure(indoors, looking({-9, 4, 2}, east)));
    EXPECT_FALSE(shows_figure(indoors, looking({19, 4, 2}, -east)));
    Visit behind = with_figure(dungeon, {19, 4, 2});
    EXPECT_FALSE(shows_figure(behind, looking({4, 4, 2}, east)));
    Visit before = with_figure(dungeon, {-9, 4, 2});
    EXPECT_TRUE(shows_figure(before, looking({4, 4, 2}, -east)));
}

TEST(InstanceInARoom, IsLitByTheFloorBeneathIt) {
    Dungeon dungeon{row_of_rooms(2)};
    std::ranges::fill(dungeon.groups[0].color_sets[0], wow::wmo::Bgra{.r = 100});
    std::ranges::fill(dungeon.groups[1].color_sets[0], wow::wmo::Bgra{.b = 100});
    Renderer renderer = must(Renderer::create());
    const auto color_in = [&](std::size_t room) {
        Visit visit = with_figure(dungeon, in_row(room));
        EXPECT_TRUE(shows_figure(visit, looking({1, 3, 2}, east)));
        return pixel(must(renderer.render(visit.frame)), 32, 32);
    };
    using testing::Gt;
    EXPECT_THAT(color_in(0), testing::ElementsAre(Gt(80), 0, 0, 255));
    EXPECT_THAT(color_in(1), testing::ElementsAre(0, 0, Gt(80), 255));
}

TEST(Furniture, StopsBeingSolidAtTheLimitOfTriangles) {
    Dungeon dungeon{maze({.rooms = 1})};
    const glm::vec3 middle = middle_of(0, {.rooms = 1});
    dungeon.add_doodad_set("table", {.position = middle}, {0}, true);
    const auto floor_under = [&](std::size_t triangles) {
        Stage stage{files_of(dungeon.files(), {.triangles = triangles})};
        must(stage.add(Dungeon::path, {.doodad_set = "table"}));
        return stage.floor_height({middle.x, middle.y, middle.z + 0.1F}).value_or(NAN);
    };
    EXPECT_NEAR(floor_under(2), middle.z, 0.01F);
    EXPECT_LT(floor_under(1), middle.z - 0.5F);
}

} // namespace
} // namespace diorama::test
