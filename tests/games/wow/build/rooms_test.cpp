#include "games/wow/build/joiner.hpp"
#include "house.hpp"

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

void expect_right_rooms(const HouseOptions& options) {
    SCOPED_TRACE(testing::Message{} << options.thickness << " thick, at " << options.degrees);
    const House house{options};
    const Made made{house.model()};
    const auto storeys = static_cast<std::size_t>(options.storeys);
    EXPECT_THAT(codes(made.warnings), IsEmpty());
    ASSERT_EQ(made.building.groups.size(), 1 + 2 * storeys);
    ASSERT_EQ(made.portals(), 3 * storeys);

    // Each hole holds one portal.
    for (const core::Bounds& hole : house.holes) {
        std::size_t within = 0;
        for (std::size_t i = 0; i < made.portals(); ++i) {
            within += holds({hole},
                            turned(made.portal_box(i).center() / options.scale, -options.degrees));
        }
        EXPECT_EQ(within, 1U);
    }
    Visit visit{files_of(made.files())};
    std::set<std::size_t> rooms;
    for (int i = 0; i < 2 * options.storeys; ++i) {
        rooms.insert(visit.from(looking(house.in_room(i % 2 == 1, i / 2), east)).group.value_or(0));
    }
    EXPECT_EQ(rooms.size(), 2 * storeys);
    EXPECT_FALSE(rooms.contains(0));
    EXPECT_LT(expect_culling_changes_nothing(house, made), 0.95);
}

class HouseWalls : public testing::TestWithParam<float> {};

TEST_P(HouseWalls, GiveTheRightRoomsAtAnyAngle) {
    Dice dice{static_cast<std::uint32_t>(GetParam() * 100)};
    expect_right_rooms({GetParam(), 0, 1});
    expect_right_rooms({GetParam(), 0, 2});
    for (int i = 0; i < 3; ++i) {
        expect_right_rooms({GetParam(), dice.between(0, 360), 2});
    }
}

INSTANTIATE_TEST_SUITE_P(FromSheetsToMasonry, HouseWalls, testing::Values(0.0F, 0.05F, 0.4F, 1.0F));

TEST(FindingRooms, TakesTrianglesThatFaceEitherWay) {
    expect_right_rooms({.thickness = 0, .degrees = 71, .storeys = 2, .scrambled = true});
    expect_right_rooms({.thickness = 0.4F, .degrees = 200, .storeys = 2, .scrambled = true});
}

TEST(FindingRooms, IsNotMisledByASliverBetweenTwoPlanesThatAlmostAgree) {
    expect_right_rooms({0.05F, 187.02558898925781F, 2});
}

TEST(FindingRooms, TakesAnyScale) {
    expect_right_rooms({.degrees = 33, .scale = 0.1F});
    expect_right_rooms({.degrees = 33, .scale = 40});
}

TEST(FindingRooms, PutsNoPortalBetweenPillars) {
    House house;
    for (const float y : {2.0F, 5.6F}) {
        house.solids.push_back({{4.5F, y, 0}, {4.9F, y + 0.4F, 3.5F}});
    }
    house.solids.push_back({{4.5F, 0, 3}, {4.9F, 8, 3.5F}});
    const Made made{house.model()};
    EXPECT_EQ(made.building.groups.size(), 3U);
    EXPECT_EQ(made.portals(), 3U);
}

TEST(FindingRooms, IsNotMisledByTheFacetsOfABall) {
    model::Model model = House{}.model();
    model::Surface ball;
    const auto at = [](int ring, int step) {
        const float down = core::pi * static_cast<float>(ring) / 12;
        const float round = core::pi * static_cast<float>(step % 24) / 12;
        return glm::vec3{1.6F, 6, 1} + 0.4F * glm::vec3{std::sin(down) * std::cos(round),
                                                        std::sin(down) * std::sin(round),
                                                        std::cos(down)};
    };
    for (int i = 0; i < 12 * 24; ++i) {
        add_quad(ball,
                 {at(i / 24, i), at(i / 24 + 1, i), at(i / 24 + 1, i + 1), at(i / 24, i + 1)});
    }
    model.meshes.push_back({"Ball", {ball}});
    const Made made{model};
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1", "Room 2"));
    EXPECT_EQ(made.portals(), 3U);
}

TEST(FindingRooms, GivesAnArchOneQuadAndGlassAPortal) {
    House house;
    house.holes.push_back({{2.2F, -1, 2.5F}, {3.2F, 1, 2.8F}});
    house.holes.push_back({{2.5F, -1, 2.7F}, {2.9F, 1, 2.95F}});
    model::Model model = house.model();
    model.materials.push_back(
        {.color = {1, 1, 1, 0.3F}, .alpha = model::Alpha::blend, .two_sided = true});
    model.meshes.push_back(
        sheet("Pane", {{{12, 3, 1.2F}, {12, 5, 1.2F}, {12, 5, 2.6F}, {12, 3, 2.6F}}}, 3));
    const Made made{model};
    ASSERT_EQ(made.portals(), 3U);
    EXPECT_EQ(made.building.root.portal_corners.size(), 12U);
    EXPECT_NEAR(made.portal_box(0).high.z, 2.95, 0.01);
    expect_culling_changes_nothing(house, made);
}

TEST(FindingRooms, CutsAFloorThatRunsUnderEveryWall) {
    House house{{.thickness = 0, .degrees = 20}};
    house.solids.pop_back();
    model::Model model = house.model();
    model.meshes.push_back(
        sheet("Ground", {{{-30, -30, 0}, {30, -30, 0}, {30, 30, 0}, {-30, 30, 0}}}));
    const Made made{model};
    ASSERT_EQ(made.building.groups.size(), 3U);
    EXPECT_LT(
        made.building.root.groups[2].bounds.high.x - made.building.root.groups[2].bounds.low.x, 8);
    expect_culling_changes_nothing(house, made);
}

/// With a slit round the north-east corner, where no one plane can close it.
House slit_house(float slit) {
    House house;
    house.holes.push_back({{11, 7, 2}, {13, 9, 2 + slit}});
    return house;
}

void expect_two_rooms(const model::Model& model, std::size_t portals, const Project& project = {}) {
    const Made made{model, project};
    EXPECT_THAT(codes(made.warnings), IsEmpty());
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1", "Room 2"));
    EXPECT_EQ(made.portals(), portals);
}

TEST(FindingRooms, TakesCracksAsClosed) {
    expect_two_rooms(slit_house(0.1F).model(), 3);
    House floating{{.degrees = 25}};
    floating.holes.push_back({{-1, -1, 3.25F}, {13, 9, 3.28F}});
    expect_two_rooms(floating.model(), 3);
}

TEST(FindingRooms, GivesASlitOrAGrilleAPortalAndHidesNothing) {
    House house{{.thickness = 0.1F, .degrees = 15}};
    house.holes.push_back({{4, 7, 1}, {4.3F, 9, 2.5F}});
    for (int bar = 0; bar < 8; ++bar) {
        const float x = 8.5F + 0.2F * static_cast<float>(bar);
        house.holes.push_back({{x, 7, 1.2F}, {x + 0.14F, 9, 2.4F}});
    }
    expect_two_rooms(house.model(), 5);
    expect_culling_changes_nothing(house, Made{house.model()}, 60);
}

TEST(FindingRooms, ReportsALeakWhereItIsAndHidesNothing) {
    House house{{.thickness = 0.1F}};
    house.holes.push_back({{9, 7, 1}, {9.22F, 9, 3}});
    Project project{.find_portals = false,
                    .portals = {{"", {{2.7F, 0, 1.5F}}}, {"", {{7, 3.6F, 1.5F}}}}};
    house.holes.erase(house.holes.begin() + 2); // The window.
    const Made made{house.model(), project};
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1"));
    ASSERT_THAT(codes(made.warnings), ElementsAre("leak"));
    EXPECT_THAT(made.warnings[0].message, testing::ContainsRegex("outdoors at 9\\.\\w*,8\\.0"));
    expect_culling_changes_nothing(house, made);

    project.seal_gaps = 0.25F;
    expect_two_rooms(house.model(), 2, project);
}

model::Mesh box_of(const core::Bounds& box, bool faces_in, int open_side = -1) {
    model::Surface surface;
    for (int side = 0; side < 6; ++side) {
        const int axis = side / 2;
        const int base = (side % 2) << axis;
        const int u = 1 << (axis + 1) % 3;
        const int v = 1 << (axis + 2) % 3;
        std::array corners{collision::corner_of(box, base), collision::corner_of(box, base + u),
                           collision::corner_of(box, base + u + v),
                           collision::corner_of(box, base + v)};
        if (faces_in == (side % 2 == 1)) {
            std::ranges::reverse(corners);
        }
        if (side != open_side) {
            add_quad(surface, corners);
        }
    }
    return {"Box", {surface}};
}

TEST(FindingRooms, MakesNoRoomOfTheInsideOfAThing) {
    model::Model model = House{}.model();
    model.meshes.push_back(box_of({{-8, 0, 0}, {-2, 6, 5}}, false));
    model.meshes.push_back(box_of({{0.3F, 5, 0.2F}, {3, 7.7F, 2.6F}}, false));
    expect_two_rooms(model, 3);
}

TEST(FindingRooms, ClosesTheMouthOfACave) {
    // A rough tube that narrows a little, with no flat face and no wall across it.
    const auto at = [](int ring, int step) {
        Dice dice{static_cast<std::uint32_t>(ring * 16 + step % 16 + 1)};
        const float turn = core::pi * static_cast<float>(step % 16) / 8;
        const float radius =
            ring == 24 ? 0 : dice.between(1.9F, 2.1F) - 0.01F * static_cast<float>(ring);
        return turned(
            {static_cast<float>(ring), radius * std::cos(turn), 2 + radius * std::sin(turn)}, 30);
    };
    model::Surface tube;
    for (int i = 0; i < 24 * 16; ++i) {
        add_quad(tube,
                 {at(i / 16, i), at(i / 16 + 1, i), at(i / 16 + 1, i + 1), at(i / 16, i + 1)});
    }
    model::Model model = House{}.model();
    model.meshes = {{"Cave", {tube}},
                    sheet("Path", {{{-9, -9, 0}, {9, -9, 0}, {9, 9, 0}, {-9, 9, 0}}})};
    const Made made{model};
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1"));
    ASSERT_EQ(made.portals(), 1U);
    EXPECT_LT(turned(made.portal_box(0).center(), -30).x, 9);
    EXPECT_NEAR(made.portal_box(0).size().z, 4, 1);
}

TEST(FindingRooms, KeepsTheLesserOfTwoOpeningsInOnePassage) {
    using namespace wow::build;
    House house;
    house.solids = {{{-9, -5, -1}, {9, 5, 4}}};
    house.holes = {{{-8, -4, 0}, {-0.5F, 4, 3}},
                   {{0.5F, -4, 0}, {8, 4, 3}},
                   {{-0.5F, -0.4F, 0}, {0.5F, 0.4F, 2}}};
    std::vector<collision::Triangle> triangles;
    const model::Model model = house.model();
    for (const model::Mesh& mesh : model.meshes) {
        for (const model::Surface& surface : mesh.surfaces) {
            for (std::size_t i = 0; i < surface.indices.size(); ++i) {
                triangles.resize(triangles.size() + (i % 3 == 0 ? 1 : 0));
                triangles.back()[i % 3] = surface.vertices[surface.indices[i]].position;
            }
        }
    }
    const auto across = [](double x, double half) {
        return wow::build::Opening{{{x, -half, 0}, {x, half, 0}, {x, half, 2}, {x, -half, 2}},
                                   wow::build::Plane::through({x, 0, 0}, {1, 0, 0}),
                                   {x, 0, 1}};
    };
    const std::vector openings{across(-0.5, 0.6), across(0.5, 0.4)};
    const Walls walls{triangles, 0};
    core::Warnings warnings;
    std::vector<Layout::Mark> marks;
    const Report report{"", warnings, marks};
    Joiner joiner{Space{walls, Field{walls, core::Workers{1}}, openings}, openings, report};
    joiner.find_air({{-4, 0, 1.5}, {4, 0, 1.5}});
    const Rooms rooms = std::move(joiner).finish();
    ASSERT_EQ(rooms.portals.size(), 1U);
    EXPECT_EQ(rooms.portals[0].outline[0].x, 0.5);
}

TEST(FindingRooms, KeepsARoomWithNoFloorInSight) {
    House house;
    house.solids.pop_back();
    const Made made{house.model()};
    ASSERT_THAT(made.names(), ElementsAre("Outdoors", "Room 1", "Room 2"));
    expect_culling_changes_nothing(house, made);
}

TEST(FindingRooms, SaysWhyItFoundNone) {
    const auto cause = [](model::Model model, const std::vector<model::Mesh>& meshes) {
        model.meshes = meshes.empty() ? model.meshes : meshes;
        const Made made{model};
        EXPECT_THAT(codes(made.warnings), ElementsAre("no-rooms"));
        return made.warnings.at(0).message;
    };
    model::Model model = House{}.model();
    using testing::HasSubstr;
    EXPECT_THAT(cause(model, {box_of({{0, 0, 0}, {6, 6, 4}}, false)}), HasSubstr("face away"));
    EXPECT_THAT(cause(model, {box_of({{0, 0, 0}, {1.2F, 6, 4}}, true)}), HasSubstr("too small"));
    EXPECT_THAT(cause(model, {box_of({{0, 0, 0}, {6, 6, 4}}, true, 5)}),
                HasSubstr("no space with a roof"));
    for (model::Material& material : model.materials) {
        material.alpha = model::Alpha::blend;
    }
    EXPECT_THAT(cause(model, {}), HasSubstr("opaque"));
}

TEST(FindingRooms, AddsAQuarterToTheTrianglesAtMost) {
    // Thin rods stick through the wall between the rooms.
    model::Model model = House{}.model();
    for (int i = 0; i < 600; ++i) {
        const int row = i / 20;
        const glm::vec3 low{6.2F, 4.6F + 0.15F * static_cast<float>(i % 20),
                            0.4F + 0.09F * static_cast<float>(row)};
        for (const bool faces_north : {false, true}) {
            std::array corners{low, low + glm::vec3{1.6F, 0, 0}, low + glm::vec3{1.6F, 0, 0.02F},
                               low + glm::vec3{0, 0, 0.02F}};
            std::ranges::reverse(corners.begin(), faces_north ? corners.end() : corners.begin());
            model.meshes.push_back(sheet("Rod", corners));
        }
    }
    std::size_t before = 0;
    for (const model::Mesh& mesh : model.meshes) {
        for (const model::Surface& surface : mesh.surfaces) {
            before += surface.indices.size() / 3;
        }
    }
    const Made made{model};
    std::size_t after = 0;
    for (const wow::wmo::Group& group : made.building.groups) {
        after += group.faces.size();
    }
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1", "Room 2", "Shared"));
    EXPECT_LE(after, before + before / 4);
}

TEST(FindingRooms, LeavesARoomWithAnOpenSideAsOneIndoorGroup) {
    House box{{.thickness = 0}};
    box.holes.clear();
    box.solids = {{{0, 0, 0}, {4, 4, 0}},
                  {{0, 0, 0}, {0, 4, 4}},
                  {{4, 0, 0}, {4, 4, 4}},
                  {{0, 4, 0}, {4, 4, 4}}};
    model::Model model = box.model();
    EXPECT_THAT(Made{model}.names(), ElementsAre("Outdoors"));
    model.meshes.push_back(sheet("Ceiling", {{{0, 0, 4}, {0, 4, 4}, {4, 4, 4}, {4, 0, 4}}}));
    const Made made{model};
    EXPECT_THAT(made.names(), ElementsAre("Room 1"));
    EXPECT_THAT(Visit{files_of(made.files())}.seen({2, -8, 2}, north), ElementsAre(0));
}

} // namespace
} // namespace diorama::test
