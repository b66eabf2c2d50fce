// What is out of sight is not posed, and a frame's views share one pose.
#include "scene/stage_access.hpp"
#include "support/dungeon_visit.hpp"

#include <fmt/core.h>

namespace diorama::test {
namespace {

/// Three bones in a chain, with keys of any kind that may begin late, overshoot, or be too long.
std::string wild_chain(Dice& dice) {
    const auto numbers = [&](int count, float reach) {
        std::string text = "{ ";
        for (int i = 0; i < count; ++i) {
            text += fmt::format("{}{}", i > 0 ? ", " : "", dice.between(-reach, reach));
        }
        return text + " }";
    };
    const auto keys = [&](std::string_view name, int count, float reach) {
        const std::size_t kind = dice.below(4);
        std::string text = fmt::format(
            "{} 2 {{ {},", name, std::array{"DontInterp", "Linear", "Hermite", "Bezier"}[kind]);
        for (const std::size_t time : {dice.below(2) * dice.below(500), 500 + dice.below(500)}) {
            text += fmt::format(" {}: {},", time, numbers(count, reach));
            for (const char* tangent :
                 kind >= 2 ? std::vector{"InTan", "OutTan"} : std::vector<const char*>{}) {
                text += fmt::format(" {} {},", tangent, numbers(count, reach));
            }
        }
        return dice.below(3) == 0 ? "" : text + " }";
    };
    std::string blocks = quad(0, 5, 10, bound_to(dice.below(2) == 0 ? "2" : "0, 2"));
    for (int bone = 0; bone < 3; ++bone) {
        constexpr std::array flags{"",
                                   "",
                                   "Billboarded,",
                                   "BillboardedLockZ,",
                                   "DontInherit { Translation },",
                                   "DontInherit { Scaling },",
                                   "DontInherit { Rotation },",
                                   "CameraAnchored,"};
        blocks += fmt::format("Bone \"b\" {{ ObjectId {}, {} {}", bone,
                              bone > 0 ? fmt::format("Parent {},", bone - 1) : "",
                              flags[dice.below(flags.size())]);
        blocks += keys("Translation", 3, 50);
        blocks += keys("Rotation", 4, 0.6F);
        blocks += keys("Scaling", 3, 2) + " }";
    }
    return blocks +
           fmt::format("PivotPoints 3 {{ {0}, {0}, {1}, }}", numbers(3, 30), "{ 4, -20, 9 }");
}

TEST(Bounds, HoldEveryVertexOfAnyPoseFromAnySide) {
    Dice dice{3};
    for (int round = 0; round < 150; ++round) {
        const std::string blocks = wild_chain(dice);
        Playing playing{blocks};
        const asset::Instance& instance =
            *StageAccess{playing.stage}.scene().find(playing.id)->instance;
        for (Time time{}; time < 1s; time += 37ms) {
            const View& view = playing.at(time).view(
                looking(dice.in({glm::vec3{-99}, glm::vec3{99}}), dice.way(), Culling::none));
            const float reach = instance.bounds(time).value().high.x;
            for (const LooseVertex& corner : triangle(view, view.items(Pass::solid).at(0), 0)) {
                ASSERT_LE(glm::length(core::to_glm(corner.position)), reach) << blocks;
            }
        }
    }
}

TEST(Culling, ModelOutOfSightIsNotPosedButStillLightsAndEmits) {
    Playing playing{quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { ObjectId 0, }
        Light "l" { ObjectId 1, Omnidirectional, static Intensity 1, })" +
                        emitter("ObjectId 2, " + burst(3)),
                    {.instance = {.transform = placement({0, 500, 0})}}};
    FrameOptions options = front_view();
    options.list_skipped = true;
    const View& view = playing.at(100ms).view(options);
    EXPECT_THAT(view.bones, testing::IsEmpty());
    EXPECT_THAT(view.items(Pass::solid), testing::IsEmpty());
    EXPECT_EQ(view.skipped.at(0).reason, "it is out of sight");
    EXPECT_EQ(view.sprites.size(), 3U);
    EXPECT_TRUE(near(view.lights.at(1).position, Vec3{0, 500, 0}));

    options.culling = Culling::none;
    EXPECT_EQ(playing.view(options).items(Pass::solid).size(), 1U);
}

TEST(Culling, MeshThatItsBoneCarriesIntoSightIsDrawn) {
    Playing playing{quad(0, 0, 10, bound_to("0")) + R"(Bone "b" { ObjectId 0, )" + sliding() + "}",
                    {.instance = {.transform = placement({0, -100, 0})}}};
    EXPECT_EQ(pixel(playing.at(990ms).picture(), 32, 32), white);
}

std::vector<LooseVertex> all_corners(const View& view) {
    std::vector<LooseVertex> corners;
    for (const std::vector<Item>& items : view.passes) {
        for (const Item& item : items) {
            for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
                std::ranges::copy(triangle(view, item, i), std::back_inserter(corners));
            }
        }
    }
    return corners;
}

bool same_places(const View& one, const View& other, float tolerance) {
    return std::ranges::equal(
        all_corners(one), all_corners(other), [&](const LooseVertex& a, const LooseVertex& b) {
            return glm::distance(core::to_glm(a.position), core::to_glm(b.position)) <= tolerance;
        });
}

TEST(Views, EachIsWhatItsCameraAloneWouldSee) {
    Playing playing{
        quad(0, 0, 10, bound_to("2")) + quad(0, 3, 4, bound_to("0")) +
        R"(Bone "a" { ObjectId 0, )" + sliding() +
        R"(} Bone "b" { ObjectId 1, Parent 0, Billboarded, } Bone "c" { ObjectId 2, Parent 1, )" +
        quarter_turned() + "}"};
    playing.at(200ms);
    FrameOptions both = front_view();
    both.extra_views = {{top_view().camera, {0, 0, 64, 64}}};
    const Frame frame = frame_of(playing.stage, both);
    ASSERT_EQ(frame.views.size(), 2U);
    EXPECT_TRUE(same_places(frame.views[0], playing.view(front_view()), 0));
    EXPECT_TRUE(same_places(frame.views[1], playing.view(top_view()), 1e-4F));
    EXPECT_FALSE(same_places(frame.views[0], frame.views[1], 1));
}

TEST(Crowds, InABuildingAndAmongDoodadsAreTheSameOnAnyNumberOfThreads) {
    Dungeon dungeon{row_of_rooms(4, true)};
    dungeon.add_doodad_set("set", {}, {0});
    FileMap files = dungeon.files();
    const std::string doodad = std::ranges::find_if(files, [](const auto& file) {
                                   return file.first.ends_with(".m2");
                               })->first;
    files["unit.mdl"] = model(quad(0, 0, 0.3F, bound_to("0")) + R"(Bone "b" { ObjectId 0, })" +
                              emitter("ObjectId 1, " + burst(2)));
    for (const bool with_doodad : {false, true}) {
        std::vector<Stage> stages;
        std::vector<Frame> frames;
        for (const int threads : {1, 3}) {
            Stage& stage = stages.emplace_back(files_of(files), StageOptions{.threads = threads});
            must(stage.add(Dungeon::path));
            Dice dice{5};
            for (int i = 0; i < 300; ++i) {
                must(stage.add(with_doodad && i == 7 ? doodad : "unit.mdl",
                               {placement(core::plain(dice.in({{1, 1, 1}, {18, 5, 3}})))}));
            }
            stage.advance(50ms);
            frames.push_back(frame_of(stage, looking({0.5F, 3, 2}, east)));
        }
        const View& alone = frames[0].views[0];
        EXPECT_TRUE(same_places(alone, frames[1].views[0], 0));
        EXPECT_EQ(alone.bones.size(), frames[1].views[0].bones.size());
        // Each unit has two bones, and most units are behind walls.
        EXPECT_THAT(alone.bones.size(), testing::AllOf(testing::Gt(40U), testing::Lt(400U)));
    }
}

TEST(Rays, NameTheGroupAndTheMaterialThatIsDrawnThere) {
    Visit visit{row_of_rooms(3)};
    const RayHit hit = visit.stage.cast_ray(core::plain(in_row(2)), {0, 0, -1}).value();
    EXPECT_EQ(hit.group, 2U);
    const View& view = visit.view(looking(in_row(2), east, Culling::none));
    std::set<int> floors;
    for (const Item& item : view.items(Pass::solid)) {
        for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
            const auto [a, b, c] = triangle(view, item, i);
            if (collision::intersect({in_row(2)},
                                     {core::to_glm(a.position), core::to_glm(b.position),
                                      core::to_glm(c.position)})) {
                floors.insert(item.source.index);
            }
        }
    }
    EXPECT_THAT(floors, testing::ElementsAre(hit.material.value()));
}

TEST(Rays, FindABuildingWhereItWasLastMoved) {
    Visit visit{hall()};
    EXPECT_TRUE(visit.stage.floor_height({6, 6, 2}));
    visit.stage.move(visit.id, placement({1000, 0, 50}));
    EXPECT_FALSE(visit.stage.floor_height({6, 6, 2}));
    EXPECT_EQ(visit.stage.floor_height({1006, 6, 52}), 50);
}

} // namespace
} // namespace diorama::test
