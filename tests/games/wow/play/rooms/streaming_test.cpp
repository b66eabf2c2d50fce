#include "diorama/renderer.hpp"
#include "support/dungeon_visit.hpp"
#include "table.hpp"

#include <latch>
#include <mutex>
#include <thread>

namespace diorama::test {
namespace {

/// Serves a dungeon, notes each group that is read, and holds those reads back until it is opened.
class Depot {
public:
    explicit Depot(const Carving& carving) : contents_{Dungeon{carving}.files()} {}

    Files files(const Limits& limits = {}) {
        Files files{limits};
        files.mount("depot", [this](std::string_view path) { return read(std::string{path}); });
        return files;
    }
    Depot& open() {
        gate_.count_down();
        return *this;
    }
    void add(const std::string& path, const core::Bytes& bytes) {
        contents_[path] = core::as_text(bytes);
    }
    /// In order. Finding a file and then reading it counts once.
    Groups reads() {
        const std::scoped_lock lock{mutex_};
        return reads_;
    }

private:
    std::optional<core::Bytes> read(const std::string& path) {
        const auto found = contents_.find(path);
        if (found == contents_.end()) {
            return std::nullopt;
        }
        if (path.starts_with("dungeon_")) {
            const std::size_t group = std::stoul(path.substr(path.find('_') + 1));
            if (const std::scoped_lock lock{mutex_}; reads_.empty() || reads_.back() != group) {
                reads_.push_back(group);
            }
            gate_.wait();
        }
        return core::Bytes{found->second.begin(), found->second.end()};
    }

    FileMap contents_;
    std::latch gate_{1};
    std::mutex mutex_;
    Groups reads_;
};

/// At a side wall, so that no other room shows.
FrameOptions facing_wall(std::size_t room) {
    return looking(in_row(room) + 2.0F * north, north);
}

FrameOptions without_waiting(FrameOptions options) {
    options.wait_for_rooms = false;
    return options;
}

/// It gives up in the end, so that a fault fails the test and does not hang it.
template <class Condition>
bool eventually(const Condition& holds) {
    for (int i = 0; i < 30'000 && !holds(); ++i) {
        std::this_thread::sleep_for(1ms);
    }
    return holds();
}

TEST(Streaming, AStillPictureReadsOnlyWhatItShows) {
    Depot depot{row_of_rooms(12)};
    Visit visit{depot.open().files()};
    EXPECT_EQ(depot.reads(), Groups{});
    EXPECT_EQ(visit.from(looking(in_row(9), east)).loaded_groups, (Groups{9, 10, 11}));
    EXPECT_EQ(depot.reads(), (Groups{9, 10, 11}));
}

TEST(Streaming, ARayReadsNothingBehindTheFirstWall) {
    Depot depot{row_of_rooms(12, true)};
    const Visit visit{depot.open().files()};
    EXPECT_TRUE(visit.stage.cast_ray({2, 3, 2}, {1, 0, 0}));
    EXPECT_THAT(depot.reads(), testing::IsSubsetOf({0, 1}));
}

TEST(Streaming, FramesGoOnWhileTheDiskIsStuckAndRoomsThenArriveNearestFirst) {
    Depot depot{row_of_rooms(12)};
    Visit visit{depot.files()};
    const FrameOptions options = without_waiting(looking(in_row(8), east));
    visit.view(options);
    EXPECT_TRUE(eventually([&] { return !depot.reads().empty(); }));
    const Whereabouts stuck = visit.from(options);
    EXPECT_EQ(stuck.group, 8U);
    EXPECT_EQ(stuck.loaded_groups, Groups{});
    EXPECT_THAT(visit.warnings(), testing::IsEmpty());

    depot.open();
    EXPECT_TRUE(eventually([&] { return depot.reads().size() >= 6; }));
    EXPECT_EQ(depot.reads(), (Groups{8, 9, 10, 11, 7, 6})); // What shows, then what is behind.
}

TEST(Streaming, TheSideFileLoadsAheadWhatMayComeIntoSight) {
    Depot depot{row_of_rooms(8)};
    depot.add("dungeon.wmo.vis", wow::write_visibility(table_of(Dungeon{row_of_rooms(8)})));
    Visit visit{depot.open().files()};
    visit.view(without_waiting(facing_wall(0)));
    EXPECT_TRUE(eventually([&] { return depot.reads().size() >= 8; }));
    EXPECT_EQ(depot.reads(), (Groups{0, 1, 2, 3, 4, 5, 6, 7}));
}

TEST(Streaming, ThePictureIsTheSameOnceTheRoomsHaveArrived) {
    const MazeOptions layout{.seed = 5};
    Visit patient{maze(layout)};
    Visit hasty{maze(layout)};
    Renderer renderer = must(Renderer::create());
    for (const std::size_t room : {0, 5, 11}) {
        const FrameOptions options = looking(middle_of(room, layout), {-1, -0.7F, 0});
        const Groups needed = patient.from(options).visible_groups;
        ASSERT_TRUE(eventually([&] {
            return std::ranges::includes(hasty.from(without_waiting(options)).loaded_groups,
                                         needed);
        }));
        hasty.view(without_waiting(options));
        EXPECT_TRUE(must(renderer.render(hasty.frame)) == must(renderer.render(patient.frame)));
    }
}

TEST(Streaming, TheBudgetDropsTheFarthestRoomsFirst) {
    Depot depot{row_of_rooms(12)};
    Visit visit{depot.open().files({.streaming_bytes = 800'000})};
    Groups loaded;
    for (std::size_t room = 0; room < 12; ++room) {
        loaded = visit.from(facing_wall(room)).loaded_groups;
    }
    ASSERT_THAT(loaded.size(), testing::AllOf(testing::Ge(2U), testing::Le(8U)));
    EXPECT_EQ(loaded.front(), 12 - loaded.size());
}

TEST(Streaming, WhatIsInSightStaysEvenOverTheBudget) {
    Depot depot{row_of_rooms(4)};
    Visit visit{depot.open().files({.streaming_bytes = 1})};
    EXPECT_EQ(visit.from(looking(in_row(0), east)).loaded_groups, (Groups{0, 1, 2, 3}));
    visit.view(looking(in_row(0), east));
    EXPECT_EQ(depot.reads(), (Groups{0, 1, 2, 3}));
}

TEST(Streaming, TheBudgetHoldsAgainWhenTheCameraLooksAway) {
    Depot depot{row_of_rooms(4)};
    Visit visit{depot.open().files({.streaming_bytes = 1})};
    visit.view(looking(in_row(0), east));
    visit.view(facing_wall(0));
    EXPECT_EQ(visit.from(facing_wall(0)).loaded_groups, Groups{0});
}

TEST(Streaming, FarRoomsGoOnlyAfterAWhileAndNearOnesStay) {
    Depot depot{row_of_rooms(12)};
    Visit visit{depot.open().files()};
    visit.view(looking(in_row(0), east));
    EXPECT_EQ(visit.from(facing_wall(11)).loaded_groups.size(), 12U);
    for (int i = 0; i < 100; ++i) {
        visit.view(facing_wall(10 + i % 2));
    }
    EXPECT_EQ(visit.from(facing_wall(11)).loaded_groups, (Groups{7, 8, 9, 10, 11}));
    EXPECT_EQ(depot.reads().size(), 12U);
}

TEST(Streaming, AMissingOrBrokenGroupWarnsOnceAndLeavesAHole) {
    FileMap files = Dungeon{row_of_rooms(4)}.files();
    files.erase("dungeon_001.wmo");
    files["dungeon_002.wmo"] = "not a group";
    Visit visit{files_of(files)};
    EXPECT_EQ(visit.from(looking(in_row(0), east)).loaded_groups, (Groups{0, 3}));
    EXPECT_THAT(visit.warnings(), testing::ElementsAre("group-missing", "group-unreadable"));
    EXPECT_EQ(visit.seen(in_row(1), east), (Groups{1, 2, 3}));
    EXPECT_EQ(visit.stage.floor_height(core::plain(in_row(1))), std::nullopt);
    EXPECT_THAT(visit.warnings(), testing::IsEmpty());
}

} // namespace
} // namespace diorama::test
