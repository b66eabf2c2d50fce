// The ways in which the renderer saves work change no picture.
#include "core/random.hpp"
#include "drawing.hpp"
#include "frame/drawn_bounds.hpp"
#include "frame/sprite_trimmer.hpp"
#include "frame/textures.hpp"
#include "support/playing.hpp"

namespace diorama::test {
namespace {

int largest_gap(const Image& one, const Image& other) {
    int largest = 0;
    for (std::size_t i = 0; i < one.pixels.size(); ++i) {
        largest = std::max(largest, std::abs(one.pixels[i] - other.pixels.at(i)));
    }
    return largest;
}

TEST(Shortcuts, ATrimmedSpriteLooksAsItsTwoWholeTrianglesDo) {
    const std::shared_ptr<const Texture> spot =
        frame::make_texture("spot", frame::paint(128, 128, [](glm::vec2 place) {
                                return glm::vec4{1, 0.5F, 1, frame::soft_spot(3.0F * place - 1.0F)};
                            }));
    Renderer renderer = must(Renderer::create({4}));
    const Stage stage{files_of({})};
    core::Random random{3};
    for (int trial = 0; trial < 12; ++trial) {
        Frame frame = frame_of(stage, {.camera = {{200, 0, 0}, {}},
                                       .width = 160,
                                       .height = 128,
                                       .background = {0.1F, 0.2F, 0.3F, 1}});
        View& view = frame.views[0];
        const float angle = 3 * random.signed_unit();
        view.sprites = {{{0, 20 * random.signed_unit(), 0},
                         {10 * random.signed_unit(), 60 * std::cos(angle), 60 * std::sin(angle)},
                         {0, -40 * std::sin(angle), 40 * std::cos(angle)},
                         {0.25F, 0},
                         {1, 1},
                         {1, 1, 1, 0.2F + 0.8F * random.unit()}}};
        Item& item = view.passes.back().emplace_back(
            Item{SpriteRange{0, 1},
                 {.base = {spot.get()},
                  .blend = trial % 2 == 0 ? Blend::alpha : Blend::additive,
                  .depth_write = false,
                  .two_sided = true,
                  .lit = false}});
        std::vector<Sprite> trimmed;
        frame::SpriteTrimmer{}.trim(view, trimmed);
        EXPECT_LT(trimmed.at(0).bottom_right.y - trimmed[0].top_left.y, 0.6F);

        const Image quick = must(renderer.render(frame));
        std::ranges::copy(triangles_of(view.sprites[0]), std::back_inserter(view.vertices));
        item.geometry = TriangleRange{0, 6};
        EXPECT_LE(largest_gap(quick, must(renderer.render(frame))), 2) << trial;
    }
}

TEST(Shortcuts, ABlendIsCutOffWithoutDiscardAsItIsWithIt) {
    Renderer renderer = must(Renderer::create({4}));
    Frame frame = frame_of(Stage{files_of({})}, {.camera = {{200, 0, 0}, {}},
                                                 .width = 64,
                                                 .height = 64,
                                                 .background = {0.1F, 0.2F, 0.3F, 1}});
    View& view = frame.views[0];
    view.vertices = {{{0, -70, -70}, {}, {1, 0, 0, 0}},
                     {{0, 70, -70}, {}, {1, 0, 0, 0}},
                     {{0, 0, 70}, {}, {0, 1, 0, 1}}};
    Material& material = view.passes.back().emplace_back(Item{TriangleRange{0, 3}}).material;
    for (const Blend blend : {Blend::alpha, Blend::additive, Blend::modulate_2x, Blend::opaque}) {
        material = {.blend = blend, .depth_write = false, .two_sided = true, .lit = false};
        const Image whole = must(renderer.render(frame));
        material.alpha_cutoff = 0.5F;
        const Image cut = must(renderer.render(frame));
        material.depth_write = true;
        EXPECT_EQ(largest_gap(cut, must(renderer.render(frame))), 0);
        EXPECT_GT(largest_gap(cut, whole), 50);
    }
}

TEST(Shortcuts, ResolvingOnlyTheDrawnAreaLosesNothing) {
    Renderer renderer = must(Renderer::create({4}));
    Playing playing{busy_blocks() + quad(0, 9, 5), {.files = busy_files()}};
    playing.at(300ms);
    int smaller = 0;
    for (const float distance : {3.0F, 60.0F, 150.0F, 900.0F}) {
        Frame frame =
            frame_of(playing.stage, {.camera = {{distance, 11, 23}, {0, 9, -distance / 8}},
                                     .width = 200,
                                     .height = 150,
                                     .background = {0.3F, 0.5F, 0.1F, 0.7F}});
        smaller += frame::drawn_area(frame.views[0]).width < frame.width ? 1 : 0;
        const Image quick = must(renderer.render(frame));
        frame.views.push_back({.viewport = {0, 0, 0, 0}}); // With two, the whole is resolved.
        EXPECT_EQ(largest_gap(quick, must(renderer.render(frame))), 0) << distance;
    }
    EXPECT_GE(smaller, 1);
}

} // namespace
} // namespace diorama::test
