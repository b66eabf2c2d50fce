#include "command.hpp"

namespace diorama::test {
namespace {

TEST_F(Command, TracePrintsThePoseAtEveryFrame) {
    const std::vector<json> lines =
        run("trace m.mdl --show pose --sequence 0 --time 250 --duration 500 --fps 4").lines();
    ASSERT_EQ(lines.size(), 3U);
    EXPECT_EQ(lines[0]["time_ms"], 250);
    EXPECT_EQ(lines[0]["nodes"]["1"], json({1, 2, 28}));
    EXPECT_EQ(lines[2]["nodes"]["0"], json({0, 0, 75}));
    EXPECT_EQ(run("trace m.mdl --show pose --sequence none --time 250").lines().at(0)["nodes"]["1"],
              json({1, 2, 3}));
}

TEST_F(Command, TraceListsDrawsInOrderAndSaysWhyAPartIsInvisible) {
    const std::vector<json> death = run("trace m.mdl --show draws --sequence death").lines();
    ASSERT_EQ(death.size(), 2U);
    EXPECT_EQ(death[0]["pass"], "solid");
    EXPECT_EQ(death[0]["geoset"], 1);
    EXPECT_EQ(death[1]["pass"], "blended");
    EXPECT_EQ(death[1]["filter"], 3);
    EXPECT_EQ(death[1]["priority"], -2);

    const std::vector<json> stand = run("trace m.mdl --show draws --sequence stand").lines();
    EXPECT_FALSE(stand.at(0).contains("unseen"));
    EXPECT_EQ(stand.at(1)["type"], "skipped");
    EXPECT_EQ(stand.at(1)["geoset"], 0);
    EXPECT_THAT(stand.at(1)["reason"], HasSubstr("geoset animation"));
}

TEST_F(Command, TraceSaysWhyADrawnPartLeavesNoMark) {
    const auto unseen = [&](const std::string& camera) {
        return run("trace m.mdl --show draws " + camera).lines().at(0).value("unseen", "");
    };
    EXPECT_THAT(unseen("--eye -100,0,0 --target 0,0,0"), HasSubstr("faces away"));
    EXPECT_THAT(unseen("--eye=100,0,0 --target=200,0,0"), HasSubstr("outside"));
}

TEST_F(Command, TracePrintsEventsFromTheTimeItselfToTheEnd) {
    const auto times = [&](const std::string& span) {
        std::vector<int> found;
        for (const json& line :
             run("trace m.mdl --show events --sequence death --fps 7 " + span).lines()) {
            found.push_back(line["time_ms"]);
        }
        return found;
    };
    EXPECT_THAT(times("--duration 500"), testing::ElementsAre(0, 500));
    EXPECT_THAT(times("--time 500"), testing::ElementsAre(500));
    EXPECT_THAT(times("--time 0.001 --duration 499"), testing::IsEmpty());

    const json event = run("trace m.mdl --show events --sequence death").lines().at(0);
    EXPECT_EQ(event["family"], "SND");
    EXPECT_EQ(event["id"], "BOOM");
    EXPECT_EQ(event["position"], json({1, 2, 3}));
    EXPECT_EQ(event["resolved"], false);
}

TEST_F(Command, TraceEndsWithStats) {
    const std::vector<json> lines =
        run("trace m.mdl --show stats --copies 9 --duration 1000 --fps 10").lines();
    ASSERT_EQ(lines.size(), 1U);
    EXPECT_EQ(lines[0]["frames"], 11);
    EXPECT_EQ(lines[0]["peak"]["instances"], 9);
    EXPECT_EQ(lines[0]["peak"]["triangles"], 18);
}

} // namespace
} // namespace diorama::test
