// Doodads in buildings, and how a building finds its files.
#include "games/wow/play/look/house.hpp"

namespace diorama::test {
namespace {

/// The copies of each solid doodad item.
std::vector<std::uint32_t> copy_counts(Shown shown) {
    std::vector<std::uint32_t> counts;
    for (const Item& item : shown.view().items(Pass::solid)) {
        if (item.source.kind == "batch") {
            counts.push_back(std::get<MeshRange>(item.geometry).copy_count);
        }
    }
    return counts;
}

TEST(Furniture, TheFirstSetAlwaysShowsWithTheChosenOneAndCopiesShareAnItem) {
    House house;
    house.add_doodad({5, 0, 0});
    house.root.doodad_sets.push_back({{'I', 'n', 'n'}, 1});
    house.add_doodad({6, 0, 0});
    house.add_doodad({7, 0, 0});
    house.root.doodad_sets.push_back({{'B', 'a', 'r'}, 3, 900});
    house.add_doodad({8, 0, 0});
    EXPECT_THAT(copy_counts(Shown{house}), ElementsAre(1));
    EXPECT_THAT(copy_counts(Shown{house, {.doodad_set = "inn"}}), ElementsAre(3));
    EXPECT_THAT(copy_counts(Shown{house, {.doodad_set = "2"}}), ElementsAre(2));
    EXPECT_THAT(copy_counts(Shown{house, {.doodad_set = "none"}}), IsEmpty());
}

TEST(Furniture, ADoodadListedTwiceIsDrawnOnceAndNoneOfAnotherGroupIsLost) {
    House house;
    house.add_doodad({5, 0, 0});
    house.add_doodad({6, 0, 0});
    house.groups[0].doodads = {0, 0};
    house.add_room().doodads = {1, 0};
    EXPECT_THAT(copy_counts(Shown{house}), ElementsAre(2));
}

TEST(Furniture, IsScaledThenTurnedThenMovedWithItsBuilding) {
    House house;
    house.groups[0].batches.clear();
    house.add_doodad({}) = {0x02000000, {1, 2, 3}, {0, 0, 0.70710678F, 0.70710678F}, 0.5F};
    Shown shown{house, {.transform = placement({100, 0, 0})}};
    EXPECT_TRUE(near(shown.corner().position, {106, 2, -2}));
}

TEST(Furniture, IsLitByItsColorIndoorsOnly) {
    M2Builder lit;
    lit.material_flags = 0;
    House house;
    house.groups[0].batches.clear();
    house.add_doodad({10, 0, 5}, lit).color = {0, 0, 200, 255};
    Renderer renderer = plain_renderer();
    EXPECT_THAT(Shown{house}.middle(renderer), ElementsAre(testing::Gt(100), 0, 0, 255));
    for (const std::uint32_t flags : {0x8, 0x2040}) {
        house.groups[0].header.flags = flags;
        const Rgba sunlit = Shown{house}.middle(renderer);
        EXPECT_THAT(sunlit, ElementsAre(testing::Gt(100), sunlit[0], sunlit[0], 255));
    }
}

TEST(Furniture, ItsLightComesFromTheRoomsMiddleOrFromTheLampThatAlphaNames) {
    House house;
    house.root.lights = {{}, {.position = {10, 9, 5}}};
    house.add_doodad({10, 0, 5}).color = {99, 99, 99, 255};
    EXPECT_TRUE(near(Shown{house}.view().copies.back().light.towards, {0, 0, -1}));
    house.root.doodads[0].color.a = 1;
    EXPECT_TRUE(near(Shown{house}.view().copies.back().light.towards, {0, 1, 0}));
}

TEST(Furniture, OneThatSeveralGroupsListIsLitAlikeWhicheverOfThemIsDrawn) {
    House house;
    house.add_doodad({19, 0, 0}).color = {0, 0, 200, 255};
    house.groups[0].header.bounds.high.x = 19;
    wmo::Group& shell = house.add_room(0x8);
    shell.header.bounds = {{-99, -99, -99}, {99, 99, 99}};
    shell.doodads = {0};
    const auto light_from = [&](Vec3 target, const std::vector<std::size_t>& groups) {
        Shown shown{house};
        shown.options.culling = Culling::frustum;
        shown.options.camera = {.eye = {25, 0, 60}, .target = target, .fov_degrees = 1};
        const View& view = shown.view();
        EXPECT_EQ(view.buildings.at(0).visible_groups, groups);
        EXPECT_EQ(view.items(Pass::solid).back().source.kind, "batch");
        return view.copies.back().light;
    };
    house.root.doodads[0].rotation = {0, 0, 0.70710678F, 0.70710678F}; // It sticks out of the room.
    const RoomLight with_room = light_from({15, 0, 0}, {0, 1});
    const RoomLight without = light_from({25, 0, 0}, {1});
    EXPECT_EQ(without.daylight, 0);
    EXPECT_EQ(without.ambient, with_room.ambient);
    EXPECT_EQ(without.towards, with_room.towards);

    house.groups[0].doodads.clear();
    EXPECT_EQ(light_from({15, 0, 0}, {0, 1}).daylight, 1)
        << "standing in a room's box is not enough";
}

TEST(Furniture, WhatIsNotDrawnAsInTheGameIsNotedOnce) {
    M2Builder fountain;
    fountain.emitters = {{.shape = 3}, {.shape = 3}};
    House house;
    house.add_doodad({5, 0, 0}, fountain);
    house.root.materials[0].shader = 30;
    house.add_room();
    const std::vector<Diagnostic> notes = Shown{house}.warnings();
    ASSERT_THAT(codes(notes), ElementsAre("ignored", "ignored"));
    EXPECT_THAT(notes[0].message, HasSubstr("splines"));
    EXPECT_THAT(notes[1].message, HasSubstr("shader 30"));
}

TEST(Furniture, ATextureThatTheGamesDatabasesSupplyWarns) {
    FileMap files = M2Builder{}.files();
    std::string& model = files["model.m2"];
    core::ByteReader header{core::as_bytes(model)};
    header.take(0x54);
    model[header.read<std::uint32_t>()] = 11; // The first texture's type: a creature's skin.
    EXPECT_THAT(codes(Shown{files, "model.m2"}.warnings()), ElementsAre("database-texture"));
}

TEST(Furniture, EachCandleIsBurningFromTheStart) {
    M2Builder candle;
    candle.emitters = {{}};
    House house;
    house.add_doodad({5, -3, 0}, candle);
    house.add_doodad({9, 3, 0}, candle);
    Shown shown{house};
    const View& view = shown.view();
    ASSERT_EQ(view.sprites.size(), 20U);
    EXPECT_TRUE(near(view.sprites.front().center, {5, -3, 5}));
    EXPECT_TRUE(near(view.sprites.back().center, {9, 3, 5}));
}

TEST(Furniture, BlendedThingsAreDrawnFarToNear) {
    M2Builder glass;
    glass.blend = 2;
    House house;
    house.root.materials[0].blend = 2;
    house.add_doodad({9, 0, 0}, glass);
    house.add_doodad({-5, 0, 0}, glass);
    Shown shown{house};
    const View& view = shown.view();
    std::vector<float> depths;
    depths.reserve(3);
    for (const Item& item : view.items(Pass::blended)) {
        depths.push_back(triangle(view, item, 0)[0].position.x);
    }
    EXPECT_THAT(depths, ElementsAre(-5, 0, 9));
}

TEST(Furniture, AMissingModelIsNamedOnceAndTheRestIsDrawn) {
    House house;
    house.add_doodad({5, 0, 0});
    house.add_doodad({6, 0, 0});
    house.others.erase("chair.m2");
    Shown shown{house};
    const std::vector<Diagnostic> warnings = shown.warnings();
    ASSERT_THAT(codes(warnings), ElementsAre("doodad-missing"));
    EXPECT_THAT(to_string(warnings[0]), HasSubstr("CHAIR.m2"));
    EXPECT_EQ(shown.item().source.kind, "walls");
}

/// Its group is file 10, its green texture 20 and its doodad 30. The list, if any, names them.
FileMap by_ids(const std::string& group, const std::string& texture, const std::string& doodad) {
    House house;
    house.add_doodad({-5, 0, 0});
    house.root.texture_names.clear();
    house.root.doodad_names.clear();
    house.root.materials = {{0x1, 0, 0, 20}};
    house.root.group_ids = {10};
    house.root.doodad_ids = {30};
    FileMap files = house.files();
    files[group] = files.extract("house_000.wmo").mapped();
    files[texture] = png(1, {green});
    files.merge(M2Builder{}.files(doodad));
    return files;
}

void expect_whole(const FileMap& files) {
    Shown shown{files, "house.wmo"};
    EXPECT_THAT(codes(shown.warnings()), IsEmpty());
    EXPECT_EQ(shown.view().items(Pass::solid).size(), 2U);
    EXPECT_THAT(shown.item().material.base.texture->levels.at(0).pixels,
                ElementsAre(0, 255, 0, 255));
}

TEST(FileIds, AFileNamedByItsNumberComesFirst) {
    FileMap files = by_ids("10.wmo", "20.blp", "30");
    files["listfile.csv"] = "20;white.png\n";
    expect_whole(files);
}

TEST(FileIds, TheListFileNamesTheRest) {
    FileMap files = by_ids("rooms/hall.wmo", "art/moss.blp", "props/stool");
    files["listfile.csv"] = "10;rooms/hall.wmo\r\n20;Art/Moss.blp\r\n30;props/stool.m2\r\n";
    expect_whole(files);
}

TEST(FileIds, AGroupFallsBackOnItsRootsName) {
    FileMap files = by_ids("house_000.wmo", "20.blp", "30");
    expect_whole(files);
    files["listfile.csv"] = "10;elsewhere/hall.wmo\n";
    expect_whole(files);
}

TEST(FileIds, WithoutAListTheUserIsToldToPassOne) {
    Shown shown{by_ids("10.wmo", "moss.blp", "30"), "house.wmo"};
    EXPECT_THAT(codes(shown.warnings()),
                testing::UnorderedElementsAre("no-list-file", "texture-missing"));
}

} // namespace
} // namespace diorama::test
