// The SIMD pose, on every instruction set of this machine, against the plain one.
#include "games/warcraft/play/model.hpp"
#include "scene/stage_access.hpp"
#include "support/playing.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

namespace diorama::test {
namespace {

/// Keys at random times in and around both sequences, some of them twice.
std::string random_track(std::string_view name, core::Random& random) {
    constexpr std::array interpolations{"DontInterp", "Linear", "Hermite", "Bezier"};
    const std::size_t interpolation = random.next() % 4;
    const auto value = [&] {
        const glm::vec4 turn =
            glm::normalize(glm::vec4{random.signed_unit(), random.signed_unit(),
                                     random.signed_unit(), random.signed_unit()});
        const glm::vec3 other =
            name == "Scaling" ? 1.0F + glm::vec3{turn} / 8.0F : glm::vec3{turn} * 9.0F;
        return name == "Rotation"
                   ? fmt::format("{{ {}, {}, {}, {} }}", turn.x, turn.y, turn.z, turn.w)
                   : fmt::format("{{ {}, {}, {} }}", other.x, other.y, other.z);
    };
    std::string keys = fmt::format("{}, {}", interpolations[interpolation],
                                   random.next() % 5 == 0 ? "GlobalSeqId 0," : "");
    const std::uint64_t stride = std::array{3, 20, 70, 150}[random.next() % 4];
    for (std::uint64_t time = 10 * (random.next() % 3); time < 3200;
         time += 10 * (random.next() % stride)) {
        keys += fmt::format("{}: {},", time, value());
        keys += interpolation > 1 ? fmt::format("InTan {}, OutTan {},", value(), value()) : "";
    }
    return random.next() % 4 == 0 ? "" : track(name, keys);
}

std::string random_skeleton(std::size_t count, core::Random random) {
    std::string blocks = "GlobalSequences 1 { Duration 730, }";
    std::string pivots;
    for (std::size_t i = 0; i < count; ++i) {
        blocks += fmt::format("Bone \"b\" {{ ObjectId {}, {} {}", i,
                              i < 2 ? "" : fmt::format("Parent {},", random.next() % (i / 2)),
                              i % 7 == 3 ? "Billboarded," : "");
        for (const char* name : {"Translation", "Rotation", "Scaling"}) {
            blocks += random_track(name, random);
        }
        blocks += '}';
        pivots += fmt::format("{{ {}, 2, {} }},", i % 5, i % 9);
    }
    return blocks + fmt::format("PivotPoints {} {{ {} }}", count, pivots);
}

float largest_difference(const warcraft::Skeleton& skeleton, const warcraft::Posing& posing) {
    std::vector<glm::mat4> fast(skeleton.size());
    std::vector<glm::mat4> plain(skeleton.size());
    skeleton.pose(posing, fast);
    skeleton.pose_plainly(posing, plain);
    float largest = 0;
    for (std::size_t i = 0; i < 4 * fast.size(); ++i) {
        const glm::vec4 expected = plain[i / 4][static_cast<int>(i % 4)];
        const float off = glm::distance(fast[i / 4][static_cast<int>(i % 4)], expected) /
                          (1 + glm::length(expected));
        largest = off <= largest ? largest : off;
    }
    const std::size_t last = skeleton.size() - 1;
    const glm::vec4 place = skeleton.frame(last, plain)[3];
    const float off =
        glm::distance(skeleton.frame(last, posing)[3], place) / (1 + glm::length(place));
    largest = off <= largest ? largest : off;
    return largest;
}

TEST(PackedClip, PosesAsThePlainReferenceDoesOnEveryInstructionSet) {
    for (const std::size_t count : {1, 16, 37}) {
        Playing playing{random_skeleton(count, core::Random{count})};
        const auto& model = static_cast<const warcraft::Model&>(
            *StageAccess{playing.stage}.scene().find(playing.id)->asset);
        const frame::Viewpoint viewpoint{{90, 20, 40}};
        std::vector<warcraft::Placing> earlier;
        earlier.reserve(count);
        for (std::size_t node = 0; node < count; ++node) {
            earlier.push_back(model.skeleton.placing(node, {.moment = {1, 2345ms}}));
        }
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (Time time{}; time <= 1s; time += 2500us) {
                for (const int sequence : {0, 1}) {
                    const warcraft::Posing posing{
                        .moment = {sequence, time + sequence * 2s, 7 * time},
                        .faded_from = std::span{earlier}.first(time % 10ms == Time{} ? count : 0),
                        .fade = core::to_seconds(time),
                        .viewpoint = &viewpoint};
                    ASSERT_LT(largest_difference(model.skeleton, posing), 2e-3F)
                        << hwy::TargetName(target) << " at " << time.count();
                }
            }
            hwy::SetSupportedTargetsForTest(0);
        }
    }
}

TEST(PackedClip, SequenceTooLongForItStillPlays) {
    Playing playing{R"(Sequences 1 { Anim "Stand" { Interval { 0, 6000000 }, } } Bone "b" { )" +
                    track("Translation", "Linear, 0: { 0, 0, 0 }, 6000000: { 0, 0, 60 }") + "}"};
    EXPECT_TRUE(near(playing.at(5000s).node(0), {0, 0, 50}));
}

} // namespace
} // namespace diorama::test
