// The SIMD pose of an M2's bones against that of each bone by itself.
#include "core/random.hpp"
#include "games/wow/play/doodad_bones.hpp"
#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// One timeline for both sequences, as the oldest models have it, with some keys twice.
template <class T>
wow::m2::Track<T> random_keys(core::Random& random, T middle, float spread) {
    wow::m2::Track<T> keys{random.next() % 4 == 0,
                           static_cast<std::int16_t>(random.next() % 5 == 0 ? 0 : -1)};
    for (std::uint64_t ms = random.next() % 300; ms < 2600; ms += 10 * (random.next() % 40)) {
        keys.times_ms.push_back(static_cast<std::uint32_t>(ms));
        keys.values.push_back(middle +
                              spread * T{glm::vec4{random.signed_unit(), random.signed_unit(),
                                                   random.signed_unit(), random.signed_unit()}});
    }
    const auto all = static_cast<std::uint32_t>(keys.values.size());
    keys.ranges = {{0, std::array{0U, 1U, all, all}[random.next() % 4]}};
    return keys;
}

TEST(M2Bones, ArePosedTogetherAsEachIsAlone) {
    core::Random random{7};
    wow::m2::Model model;
    model.global_loops_ms = {730};
    model.sequences = {{.length_ms = 1000, .alias = UINT16_MAX},
                       {.start_ms = 2000, .length_ms = 1000, .alias = UINT16_MAX}};
    for (std::uint32_t i = 0; i < 21; ++i) {
        model.bones.push_back({i % 6 == 5 ? i / 3 : 0,
                               static_cast<std::int16_t>(static_cast<int>(i / 2) - 1),
                               {.translation = random_keys(random, glm::vec3{0}, 3),
                                .rotation = random_keys(random, glm::vec4{0}, 1),
                                .scale = random_keys(random, glm::vec3{1}, 0.1F)},
                               {i % 5, 2, i % 3}});
    }
    const wow::Bones bones{model};
    for (Time time{}; time < 2500ms; time += 7250us) {
        for (const wow::Cue& cue : {wow::Cue{0}, wow::Cue{1, false}}) {
            const wow::Moment moment{model, cue, time};
            std::vector<Mat4> posed;
            bones.pose(moment, nullptr, posed);
            for (std::size_t i = 0; i < 4 * model.bones.size(); ++i) {
                const glm::vec3 alone = moment.matrix(i / 4)[static_cast<int>(i % 4)];
                ASSERT_TRUE(near(column(posed.at(i / 4), i % 4), core::plain(alone)))
                    << i << " at " << time.count();
                const glm::vec3 chained = bones.matrix(i / 4, moment)[static_cast<int>(i % 4)];
                ASSERT_TRUE(near(core::plain(chained), core::plain(alone)))
                    << i << " at " << time.count();
            }
        }
    }
}

} // namespace
} // namespace diorama::test
