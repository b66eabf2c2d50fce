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

/// With a slit round the north-east corner, where no plane can close it.
House leaky_house(float slit) {
    House house;
    house.holes.push_back({{11, 7, 2}, {13, 9, 2 + slit}});
    return house;
}

TEST(FindingRooms, ReportsALeakWhereItIsAndHidesNothing) {
    const House house = leaky_house(0.03F);
    const Made made{house.model()};
    EXPECT_THAT(made.names(), ElementsAre("Outdoors", "Room 1"));
    ASSERT_THAT(codes(made.warnings), ElementsAre("leak"));
    EXPECT_THAT(made.warnings[0].message,
                testing::ContainsRegex("outdoors at 11\\.\\w*,7\\.\\w*,2\\.0"));
    expect_culling_changes_nothing(house, made);

    EXPECT_EQ(Made(house.model(), {.seal_gaps = 0.05F}).building.groups.size(), 3U);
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
