// The SIMD pose of a rig against that of each channel by itself.
#include "asset/rig.hpp"
#include "core/random.hpp"
#include "model/clips.hpp"
#include "support/playing.hpp"

namespace diorama::test {
namespace {

using asset::Rig;
using Target = model::Channel::Target;

glm::vec4 random_value(core::Random& random, Target target) {
    const glm::vec4 any{random.signed_unit(), random.signed_unit(), random.signed_unit(),
                        random.signed_unit()};
    return target == Target::rotation ? glm::normalize(any)
           : target == Target::scale  ? 1.0F + 0.1F * any
                                      : 3.0F * any;
}

/// Stepped, linear or cubic, with some keys twice.
model::Channel random_channel(core::Random& random, std::size_t node, Target target) {
    const std::uint64_t kind = random.next() % 3;
    model::Channel channel{{node}, target, kind == 0};
    for (std::uint64_t ms = random.next() % 300; ms < 2000; ms += 50 * (random.next() % 9)) {
        channel.seconds.push_back(static_cast<float>(ms) / 1000);
        channel.values.push_back(random_value(random, target));
        for (int side = 0; kind == 1 && side < 2; ++side) {
            channel.slopes.push_back(random_value(random, Target::translation));
        }
    }
    return channel;
}

/// The first clip travels. The last is too long to be packed.
model::Model random_model() {
    core::Random random{11};
    model::Model model{.clips = {{.travel = glm::vec3{5, 1, 0}}, {}, {}}};
    for (std::size_t i = 0; i < 21; ++i) {
        model::Node& node = model.nodes.emplace_back();
        node.parent = i % 9 == 0 ? std::nullopt : std::optional{i / 2};
        node.pose = {random_value(random, Target::translation),
                     random_value(random, Target::rotation)};
        if (i % 7 == 3) {
            node.matrix = model::matrix_of(node.pose);
            (*node.matrix)[1][0] += 0.3F;
        }
        for (model::Clip& clip : model.clips) {
            for (const Target target : {Target::translation, Target::rotation, Target::scale}) {
                if (i == 0 || random.next() % 3 > 0) {
                    clip.channels.push_back(random_channel(random, i, target));
                }
            }
        }
    }
    model.clips[1].channels.back().nodes.push_back(1);
    model.clips[2].channels.back().seconds.back() = 5000;
    return model;
}

std::vector<model::Pose> poses_at(const model::Model& model, const Rig::Moment& moment) {
    std::vector<model::Pose> poses(model.nodes.size());
    std::ranges::transform(model.nodes, poses.begin(), &model::Node::pose);
    if (moment.clip) {
        model::apply(model.clips[*moment.clip],
                     static_cast<float>(core::to_milliseconds(moment.into) / 1000), poses);
    }
    if (moment.clip == 0) {
        poses[0].translation =
            moment.in_place ? glm::vec3{0} : poses[0].translation + glm::vec3{10, 2, 0};
    }
    return poses;
}

TEST(Rig, PosesAndFadesAsTheChannelsDo) {
    const model::Model model = random_model();
    const Rig rig{model};
    ASSERT_TRUE(rig.packs(0) && rig.packs(1) && !rig.packs(2));
    core::Random random{3};
    const auto any_moment = [&] {
        const std::size_t clip = random.next() % 4;
        return Rig::Moment{clip < 3 ? std::optional{clip} : std::nullopt,
                           std::chrono::milliseconds{random.next() % 2200}, 2,
                           random.next() % 2 == 0};
    };
    for (int turn = 0; turn < 1500; ++turn) {
        const Rig::Moment now = any_moment();
        const Rig::Moment before = any_moment();
        const float fade = std::array{0.0F, 0.3F, 1.0F, 1.0F}[turn % 4];
        std::vector<model::Pose> poses = poses_at(model, now);
        std::ranges::transform(
            poses_at(model, before), poses, poses.begin(),
            [&](const auto& from, const auto& to) { return model::mix(from, to, fade); });
        const std::vector<glm::mat4> expected = model::matrices_of(model.nodes, poses);
        const std::vector<glm::mat4> posed = rig.pose(now, before, fade);
        for (std::size_t i = 0; i < 4 * expected.size(); ++i) {
            const auto column_of = [&](const auto& matrices) {
                return core::plain(glm::vec3{matrices.at(i / 4)[static_cast<int>(i % 4)]});
            };
            ASSERT_TRUE(near(column_of(posed), column_of(expected))) << i << " in turn " << turn;
        }
    }
}

TEST(Rig, StepsAtTheMillisecondOfAKeyThatNoFloatHolds) {
    const model::Model model{
        .nodes = {{}},
        .clips = {
            {.channels = {
                 {{0}, Target::translation, true, {0, 100.3F}, {glm::vec4{0}, glm::vec4{7}}}}}}};
    const Rig rig{model};
    EXPECT_EQ(rig.pose({0, 100'299ms}, {}, 1)[0][3].x, 0);
    EXPECT_EQ(rig.pose({0, 100'300ms}, {}, 1)[0][3].x, 7);
    EXPECT_EQ(rig.pose({0, 10h}, {}, 1)[0][3].x, 7);
}

TEST(Rig, JumpsBetweenNeighbouringFloatsWithNothingInBetween) {
    const model::Channel jump{.nodes = {0},
                              .seconds = {0, 600, std::nextafter(600.0F, 601.0F)},
                              .values = {glm::vec4{0}, glm::vec4{0}, glm::vec4{10}}};
    const model::Model model{.nodes = {{}}, .clips = {{.channels = {jump}}}};
    const Rig rig{model};
    EXPECT_TRUE(rig.packs(0));
    EXPECT_EQ(rig.pose({0, 600s}, {}, 1)[0][3].x, 0);
    EXPECT_EQ(rig.pose({0, 600'001ms}, {}, 1)[0][3].x, 10);
}

TEST(Rig, KeysThatManyNodesShareAreNotCopiedForEach) {
    model::Channel slide;
    for (int key = 0; key < 1000; ++key) {
        slide.seconds.push_back(static_cast<float>(key));
        slide.values.emplace_back(key);
    }
    for (std::size_t node = 0; node < 100; ++node) {
        slide.nodes.push_back(node);
    }
    const model::Model model{.nodes = std::vector<model::Node>(100),
                             .clips = {{.channels = {slide}}}};
    const Rig rig{model};
    EXPECT_FALSE(rig.packs(0));
    EXPECT_EQ(rig.pose({0, 2500ms}, {}, 1)[99][3].x, 2.5F);
}

} // namespace
} // namespace diorama::test
