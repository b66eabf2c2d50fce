#include "house.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using wow::build::Role;

constexpr glm::vec3 west_room{4, 2, 1.7F};
constexpr glm::vec3 east_room{9.5F, 2, 1.7F};

model::Mesh rug(std::string name) {
    return sheet(std::move(name), {{{1, 1, 0.5F}, {4, 1, 0.5F}, {4, 4, 0.5F}, {1, 4, 0.5F}}});
}

TEST(Edits, RenameAndMergeRoomsAndTurnThemOutdoors) {
    const model::Model model = House{}.model();
    EXPECT_THAT(Made(model, {.groups = {{"Kitchen", {east_room}}}}).names(),
                ElementsAre("Outdoors", "Room 1", "Kitchen"));
    const Made merged{model, {.groups = {{"Hall", {east_room, west_room}}}}};
    EXPECT_THAT(merged.names(), ElementsAre("Outdoors", "Hall"));
    EXPECT_EQ(merged.portals(), 2U);
    const Made porch{model, {.groups = {{"Porch", {west_room}, false}}}};
    EXPECT_EQ(porch.building.root.groups[1].flags, wow::wmo::group_flag::exterior);
    EXPECT_EQ(porch.portals(), 2U);
    expect_culling_changes_nothing(House{}, porch, 12);
}

TEST(Edits, RemoveAPortalOrSplitARoomWithOne) {
    const model::Model model = House{}.model();
    EXPECT_EQ(Made(model, {.removed_portals = {{7, 3.6F, 1.5F}}}).building.groups.size(), 2U);
    const Made split{model, {.portals = {{"", {{5, 1, 1}, {5, 7, 1}, {5, 1, 3}, {5, 7, 3}}}}}};
    EXPECT_EQ(split.building.groups.size(), 4U);
    expect_culling_changes_nothing(House{}, split, 12);
}

TEST(Edits, ARoughPortalSnapsToItsOpening) {
    for (const float thickness : {0.0F, 0.4F}) {
        model::Model model = House{{thickness}}.model();
        model.meshes.push_back(sheet(
            "Portal_door.001",
            {{{6.4F, 3.2F, 0.6F}, {6.7F, 4.6F, 0.6F}, {6.7F, 4.6F, 2.3F}, {6.4F, 3.2F, 2.3F}}}));
        const Made made{model, {.find_portals = false, .portals = {{"", {{12.3F, 4, 2}}}}}};
        EXPECT_THAT(codes(made.warnings), ElementsAre("leak")); // By the front door.
        ASSERT_EQ(made.portals(), 2U);
        const core::Bounds door = made.portal_box(1);
        EXPECT_LT(glm::distance(door.low, {7 - thickness / 2, 3, thickness / 2}), 0.01);
        EXPECT_LT(glm::distance(door.high, {7 - thickness / 2, 4.3F, 2.6F}), 0.01);
    }
}

TEST(Edits, APortalWithOneRoomIsReportedWithTheWayRound) {
    const Made made{House{}.model(),
                    {.find_portals = false, .portals = {{"Window", {{12, 4, 2}}}}}};
    EXPECT_EQ(made.portals(), 0U);
    ASSERT_THAT(codes(made.warnings), ElementsAre("portal-one-room"));
    EXPECT_THAT(made.warnings[0].message,
                HasSubstr("\"Window\" at 12,4,2 has one room on both sides, which meet at"));
}

TEST(Edits, NamesMakeCollisionDecorationGroupsAndDoodads) {
    model::Model model = House{}.model();
    model.meshes.push_back(rug("Collision_ramp.002"));
    model.meshes.push_back(rug("DETAIL"));
    model.meshes.push_back(sheet("indoor_Loft", {{{1, 5, 2}, {2, 5, 2}, {2, 6, 2}, {1, 6, 2}}}));
    model.nodes.push_back(
        {"doodad_Feast:World/Chair.m2.001", core::to_glm(placement({9, 2, 0.2F}, 90, 2))});
    const Made made{model};
    EXPECT_EQ(made.count_faces(0x08), 2U);
    EXPECT_EQ(made.count_faces(0x24), 2U);
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1", "Room 2", "Loft"));
    const wow::wmo::Root& root = made.building.root;
    ASSERT_EQ(root.doodad_sets.size(), 2U);
    EXPECT_EQ(root.doodad_sets[1].count, 1U);
    EXPECT_EQ(wow::wmo::name_at(root.doodad_names, root.doodads.at(0).name()), "World\\Chair.mdx");
    EXPECT_NEAR(root.doodads[0].rotation.z, std::sqrt(0.5), 1e-4);
    EXPECT_NEAR(root.doodads[0].scale, 2, 1e-4);
    EXPECT_THAT(made.building.groups[2].doodads, ElementsAre(0));
    expect_culling_changes_nothing(House{}, made, 12);
}

TEST(Edits, MovedTrianglesAreStillSeen) {
    const Project project{
        .groups = {
            {"East", {east_room}, {}, {{.material = "z", .within = {{{0, 0, 0.1F}, {4, 8, 1}}}}}}}};
    const Made made{House{}.model(), project};
    EXPECT_LT(made.building.root.groups[2].bounds.low.x, 1);
    expect_culling_changes_nothing(House{}, made);
}

TEST(Edits, SurviveReorderedTrianglesAndAreReportedWhenStale) {
    model::Model model = House{}.model();
    model.meshes.push_back(rug("Rug.001"));
    const Project project{
        .batches = {{"Mat",
                     wow::BatchClass::transition,
                     {{.object = "Rug", .at = {{2, 3, 0.5F}}}}}},
        .faces = {{Role::decoration, {{.object = "Rug", .at = {{3, 2, 0.5F}, {9, 9, 9}}}}}}};
    const Made made{model, project};
    EXPECT_EQ(made.count_faces(0x24), 1U);
    EXPECT_EQ(made.count_faces(0x21), 1U);
    EXPECT_EQ(made.building.groups[1].header.transition_batches, 1);
    EXPECT_EQ(made.building.groups[1].batches[0].highest_vertex, 2);
    ASSERT_THAT(codes(made.warnings), ElementsAre("edit-unmatched"));
    EXPECT_THAT(made.warnings[0].message, HasSubstr("\"Rug\" at 9,9,9"));

    std::ranges::reverse(model.meshes);
    for (model::Mesh& object : model.meshes) {
        for (model::Surface& surface : object.surfaces) {
            std::ranges::rotate(surface.indices, surface.indices.begin() + 3);
        }
    }
    EXPECT_TRUE(Made(model, project, {}, 1).files() == made.files());
}

TEST(Edits, ALightReplacesTheMeshsOfItsName) {
    model::Model model = House{}.model();
    model.lights = {{.name = "Lamp", .position = west_room},
                    {.name = "Candle", .position = west_room}};
    const Made made{model, {.lights = {{.name = "Lamp", .position = east_room, .range = 9}}}};
    ASSERT_EQ(made.building.light_sources.lights.size(), 2U);
    EXPECT_EQ(made.building.root.lights.at(1).attenuation_end, 9);
    EXPECT_THAT(made.building.groups[1].lights, ElementsAre(0));
    EXPECT_THAT(made.building.groups[2].lights, ElementsAre(1));
    EXPECT_NE(made.building.groups[2].header.flags & wow::wmo::group_flag::has_lights, 0U);
}

core::Bytes bytes_in(std::string_view text) {
    return {text.begin(), text.end()};
}

TEST(ProjectFile, VersionOneIsReadAndWrittenWhole) {
    const std::string text = R"({
  "format": "diorama-project",
  "version": 1,
  "mesh": "a.zip",
  "member": "ké\"ep.glb",
  "up": "z",
  "scale": 0.5,
  "game_path": "World\\Keep",
  "find_portals": false,
  "seal_gaps": 0.02,
  "groups": [
    {"name": "Hall", "rooms": [[1, 2, -3.5]], "indoor": false, "triangles": [{"object": "A", "material": "B", "within": [[0, 0, 0], [1, 1, 1]], "at": [[0.1, 0.2, 0.3]]}]}
  ],
  "portals": [
    {"name": "Gate", "corners": [[1, 2, 3]], "snap": false}
  ],
  "removed_portals": [
    [4, 5, 6]
  ],
  "batches": [
    {"name": "Step", "class": "transition", "triangles": [{"object": "C"}]}
  ],
  "faces": [
    {"role": "collision", "triangles": [{"material": "D"}]}
  ],
  "lights": [
    {"name": "Sky", "kind": "ambient", "color": [1, 0.5, 1], "intensity": 2}
  ],
  "doodad_sets": ["Feast", "Siege"],
  "doodads": [
    {"model": "Chair.m2", "set": "Feast", "position": [1, 2, 3], "degrees": [0, 0, -90], "scale": 2}
  ]
}
)";
    const Project project = must(wow::build::read_project(bytes_in(text), "p.json"));
    EXPECT_EQ(core::as_text(write_project(project)), text);
    EXPECT_FALSE(wow::build::is_untouched_starter(write_project(project)));
    core::Bytes starter = write_starter(project);
    EXPECT_TRUE(wow::build::is_untouched_starter(starter));
    *std::ranges::find(starter, 'H') = 'B';
    EXPECT_FALSE(wow::build::is_untouched_starter(starter));
}

TEST(ProjectFile, AFaultIsNamedWithItsPlace) {
    const auto fault = [](const std::string& rest) {
        return failure(
                   wow::build::read_project(
                       bytes_in(R"({"format": "diorama-project", "mesh": "m", "version": )" + rest),
                       "p.json"))
            .message;
    };
    EXPECT_THAT(fault("3}"), HasSubstr("newer"));
    EXPECT_THAT(fault("1,\n\n]"), HasSubstr("line 3"));
    EXPECT_EQ(fault(R"(1, "groups": [{}, {"triangles": [{"objet": "A"}]}]})"),
              "groups[1]: triangles[0]: \"objet\" means nothing here");
    EXPECT_THAT(fault(R"(1, "faces": [{"role": "soft"}]})"), HasSubstr("collision or ignored"));
}

} // namespace
} // namespace diorama::test
