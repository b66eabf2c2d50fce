// `build` on a building that exists.
#include "collision/geometry.hpp"
#include "games/wow/play/paths.hpp"
#include "stored.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using wow::build::Role;

class Revising : public Stored {
protected:
    wow::LightSources lights() const {
        return must(wow::read_light_sources(scratch.read("out/new.wmo.lights"), "lights"));
    }

    /// The triangles of the first room that lie beyond its middle.
    static wow::build::Selection far_half() {
        return {.object = "Hall", .within = {{{in_row(0).x, -99, -99}, glm::vec3{99}}}};
    }
};

TEST_F(Revising, WithNoEditsEveryFileComesBackAndItsTexturesComeAlong) {
    built({});
    EXPECT_EQ(scratch.read("out/new.wmo"), scratch.read("dungeon.wmo"));
    EXPECT_TRUE(has_same_bytes(0) && has_same_bytes(1) && has_same_bytes(2));
    EXPECT_THAT(scratch.read("out/new.wmo.lights"), IsEmpty());
    EXPECT_THAT(warnings, IsEmpty());
    const std::string texture =
        wow::texture_name(before.root, before.root.materials[0].first_texture);
    EXPECT_FALSE(scratch.read("out/" + texture).empty());
}

TEST_F(Revising, AMovedDoodadChangesItsRoomsAndKeepsItsTurn) {
    const Records after = built({.doodads = {{.position = in_row(1), .name = "doodad 0"}}});
    EXPECT_EQ(after.root.doodads[0].position, in_row(1));
    EXPECT_EQ(after.root.doodads[0].rotation, before.root.doodads[0].rotation);
    EXPECT_EQ(after.root.doodads[0].color, before.root.doodads[1].color);
    EXPECT_THAT(after.groups[0].doodads, IsEmpty());
    EXPECT_EQ(after.groups[0].header.flags & wmo::group_flag::has_doodads, 0U);
    EXPECT_THAT(after.groups[1].doodads, ElementsAre(1, 0));
    EXPECT_EQ(after.groups[1].positions, before.groups[1].positions);
    EXPECT_TRUE(has_same_bytes(2));
}

TEST_F(Revising, DoodadsAreAddedToTheirSetsAndRemovedAndTheRestRenumbered) {
    const Records after = built({.doodads = {{"World/Table.m2", "", in_row(2)},
                                             {"World/Cup.m2", "Night", in_row(0)},
                                             {"World/Table.m2", "", in_row(2)}},
                                 .removed_doodads = {"doodad 0", "doodad 9"}});
    std::vector<std::pair<std::uint32_t, std::uint32_t>> ranges;
    ranges.reserve(after.root.doodad_sets.size());
    for (const wmo::DoodadSet& set : after.root.doodad_sets) {
        ranges.emplace_back(set.first, set.count);
    }
    EXPECT_THAT(ranges, ElementsAre(std::pair{0U, 3U}, std::pair{3U, 1U}, std::pair{4U, 1U}));
    EXPECT_EQ(wmo::name_at(after.root.doodad_names, after.root.doodads[2].name()),
              "World\\Table.mdx");
    EXPECT_THAT(after.groups[0].doodads, ElementsAre(4));
    EXPECT_THAT(after.groups[1].doodads, ElementsAre(0));
    EXPECT_THAT(after.groups[2].doodads, ElementsAre(3, 1, 2));
    EXPECT_EQ(after.root.header.counts[5], 5U);
    EXPECT_THAT(warnings, ElementsAre("edit-unmatched"));
}

TEST_F(Revising, LightsAreAddedAndRemovedAndTheBakeIsToldOfAll) {
    const Records after =
        built({.lights = {{.name = "light 0", .intensity = 0},
                          {.name = "Candle", .position = in_row(2) + 1.0F, .intensity = 7}}});
    ASSERT_EQ(after.root.lights.size(), 3U);
    EXPECT_EQ(after.root.lights[0].color, before.root.lights[1].color);
    EXPECT_THAT(after.groups[0].lights, IsEmpty());
    EXPECT_THAT(after.groups[2].lights, ElementsAre(1, 2));
    EXPECT_EQ(after.root.doodads[0].color.a, 255) << "it was lit from the light that is gone";
    EXPECT_EQ(after.root.doodads[2].color.a, 1);
    std::vector<std::string> names;
    std::ranges::transform(lights().lights, std::back_inserter(names), &wow::LightSource::name);
    EXPECT_THAT(names, ElementsAre("light 1", "light 2", "Candle", "ambient"));
}

TEST_F(Revising, GroupsThatShareANameAreRenamedAndMergedByNumber) {
    const Records after = built({.groups = {{.name = "Vault", .numbers = {2, 1}}}});
    ASSERT_EQ(after.groups.size(), 2U);
    EXPECT_EQ(after.name_of(1), "Vault");
    std::vector both = before.triangles_of(1);
    std::ranges::copy(before.triangles_of(2), std::back_inserter(both));
    std::ranges::sort(both);
    EXPECT_EQ(after.triangles_of(1), both);
    EXPECT_EQ(after.groups[1].liquid, before.groups[1].liquid);
    EXPECT_THAT(after.groups[1].doodads, ElementsAre(1, 2));
    EXPECT_EQ(after.root.portals.size(), 1U);
    EXPECT_EQ(after.root.portal_references.at(0).group_beyond, 1);
    EXPECT_EQ(after.root.portal_references.at(1).group_beyond, 0);
}

TEST_F(Revising, ANewGroupWithAPortalSplitsARoomAndTakesItsDoor) {
    const float x = in_row(0).x;
    const wmo::Box box = before.groups[0].header.bounds;
    const Records after = built({.groups = {{.name = "Far end", .triangles = {far_half()}}},
                                 .portals = {{.corners = {{x, box.low.y, box.low.z},
                                                          {x, box.high.y, box.low.z},
                                                          {x, box.high.y, box.high.z},
                                                          {x, box.low.y, box.high.z}},
                                              .snap = false}}});
    EXPECT_THAT(warnings, IsEmpty());
    const auto neighbours = [&](std::size_t group) {
        std::vector<int> all;
        const wmo::GroupHeader& header = after.groups.at(group).header;
        all.reserve(header.portal_reference_count);
        for (std::size_t i = 0; i < header.portal_reference_count; ++i) {
            all.push_back(
                after.root.portal_references.at(header.first_portal_reference + i).group_beyond);
        }
        std::ranges::sort(all);
        return all;
    };
    EXPECT_THAT(neighbours(0), ElementsAre(3));
    EXPECT_THAT(neighbours(3), ElementsAre(0, 1));
    EXPECT_EQ(after.groups[3].header.flags & wmo::group_flag::always_drawn, 0U);
    EXPECT_EQ(after.triangles_of(0).size() + after.triangles_of(3).size(),
              before.triangles_of(0).size());
}

TEST_F(Revising, TrianglesThatLeaveWithNoPortalStillShowInTheirRoom) {
    const Records after = built({.groups = {{.name = "Far end", .triangles = {far_half()}}}});
    EXPECT_NE(after.groups.at(3).header.flags & wmo::group_flag::always_drawn, 0U);
}

TEST_F(Revising, APortalWithOneGroupOnBothSidesIsRefusedAndAnotherIsRemoved) {
    const glm::vec3 at = in_row(0);
    const Records after = built(
        {.portals = {{.corners = {at, at + glm::vec3{0, 1, 0}, at + glm::vec3{0, 0, 1}},
                      .snap = false}},
         .removed_portals = {collision::bounds_of(wmo::corners_of(before.root, 0)).center()}});
    EXPECT_THAT(warnings, ElementsAre("portal-one-room"));
    ASSERT_EQ(after.root.portals.size(), 1U);
    EXPECT_TRUE(
        std::ranges::equal(wmo::corners_of(after.root, 0), wmo::corners_of(before.root, 1)));
}

TEST_F(Revising, RoomsWhosePortalIsRemovedBecomeOne) {
    const Records after = built(
        {.removed_portals = {collision::bounds_of(wmo::corners_of(before.root, 0)).center()}});
    ASSERT_EQ(after.groups.size(), 2U);
    EXPECT_EQ(after.triangles_of(0).size(),
              before.triangles_of(0).size() + before.triangles_of(1).size());
}

TEST_F(Revising, AFirstLightAddsToThePaintedLightInABake) {
    std::filesystem::create_directory(scratch / "plain");
    Dungeon{row_of_rooms(3)}.write_to(scratch / "plain");
    built({.mesh = "plain/dungeon.wmo",
           .lights = {{.name = "candle", .position = before.root.lights[0].position}}});
    must(bake_building({{scratch.name_of("out/new.wmo")}}, scratch / "lit/new.wmo",
                       {.light = {.quality = BakeQuality::draft}}));
    const wow::LightSources lit =
        must(wow::read_light_sources(scratch.read("lit/new.wmo.lights"), "lit"));
    for (const char* name : {"candle", "fill in group 0", "fill in group 2"}) {
        EXPECT_THAT(lit.lights, testing::Contains(testing::Field(&wow::LightSource::name, name)));
    }
    EXPECT_FALSE(lit.keeps_painted_light);
}

TEST_F(Revising, FacesChangeTheirRoleAndKeepTheirPaint) {
    const Records after = built({.faces = {{Role::decoration, {{.object = "Hall"}}}}});
    std::vector expected = before.triangles_of(0);
    for (std::vector<float>& triangle : expected) {
        triangle[triangle.size() - 2] = wmo::Face::render | wmo::Face::detail;
    }
    EXPECT_EQ(after.triangles_of(0), expected);
    EXPECT_TRUE(has_same_bytes(1));
}

TEST_F(Revising, AMaterialTakesAnotherTextureShaderAndFlags) {
    const std::string name = wow::material_name(before.root, 1);
    const Records after = built({.materials = {{name, {"Dungeons/Moss.blp"}, 4U, 5U}}});
    const wmo::Material& material = after.root.materials[1];
    EXPECT_EQ(wmo::name_at(after.root.texture_names, material.first_texture), "Dungeons\\Moss.blp");
    EXPECT_EQ(material.shader, 4U);
    EXPECT_EQ(material.flags, 5U);
    EXPECT_EQ(failure(try_to_build({.materials = {{name, {"id:123"}}}})).code,
              "wrong-kind-of-name");
}

TEST_F(Revising, WhatWouldLoseAGroupOrOverwriteTheSourceIsRefused) {
    EXPECT_FALSE(build_building({{scratch.name_of("dungeon.wmo")}}, scratch / "dungeon.wmo"));
    EXPECT_EQ(failure(try_to_build({.scale = 2.0F})).code, "not-for-a-building");
    std::filesystem::remove(scratch / "dungeon_001.wmo");
    EXPECT_EQ(failure(try_to_build({})).code, "missing-group");
}

} // namespace
} // namespace diorama::test
