// Crowds, which are built on several threads and drawn instanced.
#include "diorama/renderer.hpp"
#include "render/gl/repeats.hpp"
#include "support/playing.hpp"

#include <algorithm>
#include <bit>

namespace diorama::test {
namespace {

Stage crowd_of(int count, const std::string& blocks, int threads) {
    FileMap files = busy_files();
    files["model.mdl"] = model(blocks);
    Stage stage{files_of(files), {.threads = threads}};
    for (int i = 0; i < count; ++i) {
        const int row = i / 8;
        const Vec3 place{-static_cast<float>(i), static_cast<float>(i % 8 * 7 - 25),
                         static_cast<float>(row % 8 * 7 - 25)};
        must(stage.add("model.mdl",
                       {.transform = placement(place, 0, 0.2F), .play = {.offset = i * 37ms}}));
    }
    return stage;
}

/// All that is drawn, in order.
std::vector<float> numbers_of(const View& view) {
    std::vector<float> numbers;
    for (const std::vector<Item>& items : view.passes) {
        for (const Item& item : items) {
            numbers.push_back(static_cast<float>(item.source.instance));
            for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
                const auto all =
                    std::bit_cast<std::array<float, 3 * sizeof(LooseVertex) / sizeof(float)>>(
                        triangle(view, item, i));
                numbers.insert(numbers.end(), all.begin(), all.end());
            }
        }
    }
    return numbers;
}

TEST(Crowd, FrameAndEventsAreTheSameOnOneThreadAndOnAll) {
    Stage alone = crowd_of(150, busy_blocks(), 1);
    Stage shared = crowd_of(150, busy_blocks(), 0);
    Frame reused;
    for (const bool effects : {true, false, true}) {
        alone.advance(210ms);
        shared.advance(210ms);
        FrameOptions options = front_view();
        options.effects = effects;
        const Frame fresh = frame_of(alone, options);
        shared.build_frame(options, reused);
        EXPECT_TRUE(std::ranges::equal(alone.events(), shared.events()));
        EXPECT_EQ(reused.views[0].sprites.size(), fresh.views[0].sprites.size());
        EXPECT_EQ(reused.views[0].sprites.empty(), !effects);
        EXPECT_TRUE(reused.views[0].bones == fresh.views[0].bones);
        EXPECT_TRUE(numbers_of(reused.views[0]) == numbers_of(fresh.views[0]));
    }
}

TEST(Crowd, InstancedDrawsGiveThePixelsOfSingleOnes) {
    Stage stage = crowd_of(
        40, quad(0, 0, 10, bound_to("0")) + quad(0, 1, 4) + "Bone \"b\" {" + sliding() + "}", 1);
    stage.tint(InstanceId{11}, {1, 0, 0, 1});
    Frame frame = frame_of(stage);
    View& view = frame.views[0];
    const render::Repeat repeat = render::repeat_at(view, view.items(Pass::solid));
    EXPECT_EQ(repeat.items, 2);
    EXPECT_EQ(repeat.times, 29) << "from the farthest up to the tinted one";

    Renderer renderer = must(Renderer::create());
    const Image instanced = must(renderer.render(frame));
    std::swap(view.passes[static_cast<std::size_t>(Pass::solid)],
              view.passes[static_cast<std::size_t>(Pass::sky)]);
    EXPECT_TRUE(instanced == must(renderer.render(frame)));
}

} // namespace
} // namespace diorama::test
