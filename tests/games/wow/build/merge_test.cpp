// Writing changes into a project file that a person has edited too.
#include "games/wow/build/project.hpp"
#include "support/check.hpp"

#include <fmt/core.h>

#include <random>

namespace diorama::wow::build {
namespace {

Project parsed(std::string_view text) {
    return test::must(read_project(core::as_bytes(text), "p.json"));
}

std::string project_with(std::string_view members) {
    return fmt::format(
        "{{\"format\": \"diorama-project\", \"version\": 1, \"mesh\": \"a\",\n{}}}\n", members);
}

std::string spelled(const Project& project) {
    return std::string{core::as_text(write_project(project))};
}

TEST(MergeProject, LeavesWhatDoesNotChangeAsItWasSpelled) {
    const std::string text = project_with(R"(  "doodads": [
    // The hall.
    {"model":"a.m2"}, // Old.
    {"model":"b.m2",  "scale": 2.0}, // Large.
    {"model":"c.m2"}
  ]
)");
    Project ours = parsed(text);
    ours.doodads.erase(ours.doodads.begin());
    ours.doodads[0].scale = 3;
    const auto merged = test::must(merge_project(core::as_bytes(text), "", parsed(text), ours));
    EXPECT_EQ(core::as_text(merged.bytes), project_with(R"(  "doodads": [
    // The hall.
    // Old.
    {"model":"b.m2",  "scale": 3}, // Large.
    {"model":"c.m2"}
  ]
)"));
}

TEST(MergeProject, TakesBothSidesChangesAndTheFileWinsAConflict) {
    const auto with = [](std::string_view doodads, std::string_view groups) {
        return project_with(fmt::format(R"("doodads": [{}], "groups": [{}])", doodads, groups));
    };
    const Project base = parsed(with(R"({"model": "a"}, {"model": "b"})", R"({"name": "Hall"})"));
    const Project ours = parsed(with(R"({"model": "a", "scale": 2}, {"model": "b"})",
                                     R"({"name": "Hall", "indoor": true}, {"name": "Ours"})"));
    const std::string theirs = with(R"({"model": "a", "position": [1, 2, 3]})",
                                    R"({"name": "Theirs"}, {"name": "Hall", "indoor": false})");
    const auto merged = test::must(merge_project(core::as_bytes(theirs), "", base, ours));
    EXPECT_EQ(spelled(merged.contents),
              spelled(parsed(with(
                  R"({"model": "a", "position": [1, 2, 3], "scale": 2})",
                  R"({"name": "Theirs"}, {"name": "Hall", "indoor": false}, {"name": "Ours"})"))));
    EXPECT_THAT(merged.conflicts, testing::ElementsAre("groups \"Hall\" indoor"));
}

Project random_project(std::minstd_rand& random) {
    const auto below = [&](unsigned limit) { return random() % limit; };
    const auto point = [&] { return glm::vec3{below(2), below(2), 0}; };
    Project project{.mesh = "a", .game_path = below(2) == 0 ? "" : "World"};
    for (auto left = below(4); left > 0; --left) {
        project.doodads.push_back({below(2) == 0 ? "a" : "b", "", point()});
    }
    for (auto left = below(4); left > 0; --left) {
        project.groups.push_back({std::string(below(3), 'g'),
                                  std::vector(below(3), point()),
                                  {},
                                  std::vector(below(2), Selection{.at = {point()}})});
    }
    return project;
}

TEST(MergeProject, AnyChangeReadsBackAndKeepsEveryCommentWhereverItIs) {
    std::minstd_rand random{1};
    for (int round = 0; round < 300; ++round) {
        const Project base = random_project(random);
        const Project ours = random_project(random);
        std::string text;
        int comments = 0;
        const auto remark_if = [&](bool may) {
            if (may && random() % 4 == 0) {
                text += fmt::format(fmt::runtime(random() % 2 == 0 ? "/*#{}.\"]*/" : "//#{}.}},\n"),
                                    comments++);
            }
        };
        for (const char c : spelled(base)) {
            const bool is_mark = std::string_view{"{}[],:"}.find(c) != std::string_view::npos;
            remark_if(is_mark);
            text += c;
            remark_if(is_mark);
        }
        const auto merged = test::must(merge_project(core::as_bytes(text), "", base, ours));
        const std::string_view result = core::as_text(merged.bytes);
        ASSERT_EQ(spelled(parsed(result)), spelled(ours)) << text << result;
        for (int i = 0; i < comments; ++i) {
            ASSERT_THAT(result, testing::HasSubstr(fmt::format("#{}.", i))) << text;
        }
    }
}

} // namespace
} // namespace diorama::wow::build
