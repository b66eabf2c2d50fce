// Material features in any combination, and the lights that a host sets.
#include "diorama/renderer.hpp"
#include "frame/textures.hpp"
#include "support/playing.hpp"

namespace diorama::test {
namespace {

/// A grey square that faces the camera, lit from +Y and from the front.
class Features : public testing::Test {
protected:
    Features() {
        for (const Vec2 corner : {Vec2{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}) {
            square->vertices.push_back({.position = {0, 20 * corner.x, 20 * corner.y},
                                        .normal = {1, 0, 0},
                                        .tangent = {0, 1, 0, 1}});
        }
        square->indices = {0, 1, 2, 0, 2, 3};
        options.environment = {.sun = Sun{{1, 1, 0}, {0.5F, 0.5F, 0.5F}}, .ambient = Vec3{}};
    }

    Sampler flat(Rgba texel) {
        return {textures.emplace_back(frame::make_texture("", {1, 1, {texel.begin(), texel.end()}}))
                    .get()};
    }

    Rgba middle(const Material& material) {
        Frame frame = frame_of(Stage{Files{}}, options);
        View& view = frame.views[0];
        view.parts = {{square.get(), 0, 6}};
        view.copies.resize(1);
        view.passes[static_cast<std::size_t>(Pass::solid)] = {{MeshRange{}, material}};
        return pixel(must(renderer.render(frame)), 32, 32);
    }

    std::shared_ptr<Mesh> square = std::make_shared<Mesh>();
    std::vector<std::shared_ptr<Texture>> textures;
    FrameOptions options = front_view();
    Renderer renderer = must(Renderer::create({.samples = 1}));
};

TEST_F(Features, HostSetsTheSunAndTheAmbientLight) {
    EXPECT_TRUE(near(middle({}), Rgba{90, 90, 90, 255})); // Half of the cosine of 45 degrees.
    options.environment.ambient = Vec3{0, 0, 0.2F};
    EXPECT_TRUE(near(middle({}), Rgba{90, 90, 141, 255}));
}

TEST_F(Features, HostAddsALightWithOrWithoutAVolume) {
    options.environment.sun = Sun{.color = {}};
    const Light lamp{.position = {10'000, 0, 0}, .color = {1, 0, 0}, .falloff = 10'000};
    options.environment.lights = {lamp};
    EXPECT_TRUE(near(middle({}), Rgba{64, 0, 0, 255}));

    square->bounds = {{0, -20, -20}, {0, 20, 20}};
    options.environment.lights[0].volume = LightVolume{.transform = placement({}, 0, 100)};
    EXPECT_GT(middle({})[0], 200);
    options.environment.lights[0].volume = LightVolume{.transform = placement({0, 0, 120}, 0, 100)};
    EXPECT_EQ(middle({}), black);
}

TEST_F(Features, NormalMapTurnsAMatteSurface) {
    EXPECT_TRUE(near(middle({.normal_map = flat({218, 128, 0, 255})}), Rgba{127, 127, 127, 255}));
    EXPECT_TRUE(near(middle({.normal_map = flat({37, 128, 0, 255})}), black));
}

TEST_F(Features, EachHasItsEffectWhicheverOthersAreOn) {
    // A point light, since a lightmap stands for the sun.
    options.environment.lights = {
        {.position = {900, 900, 0}, .color = {0.3F, 0.3F, 0.3F}, .falloff = 1e6F}};
    const std::vector<std::function<void(Material&)>> brighteners{
        [&](Material& one) { one.normal_map = flat({218, 128, 0, 255}); },
        [&](Material& one) { one.emissive_map = flat({90, 90, 90, 255}); },
        [&](Material& one) {
            one.layers = {.combine = Combine::glow, .second = flat({20, 20, 20, 255})};
        },
        [&](Material& one) { one.lightmap = flat({80, 80, 80, 255}).texture; }};
    for (const bool is_physical : {false, true}) {
        std::array<int, 16> levels{};
        for (std::size_t set = 0; set < levels.size(); ++set) {
            Material material{.color = {0.4F, 0.4F, 0.4F, 1}};
            material.physical = is_physical ? std::optional{PhysicalMaps{}} : std::nullopt;
            for (std::size_t i = 0; i < brighteners.size(); ++i) {
                if ((set >> i & 1) != 0) {
                    brighteners[i](material);
                }
            }
            levels[set] = middle(material)[0];
            for (std::size_t bit = 1; bit <= set; bit *= 2) {
                EXPECT_TRUE((set & bit) == 0 || levels[set] > levels[set - bit])
                    << is_physical << ' ' << set << ' ' << bit;
            }
        }
    }
}

TEST_F(Features, OneItemDrawsMeshesThatHaveDifferentVertexStreams) {
    const auto lit = std::make_shared<Mesh>(*square);
    for (Vertex& vertex : lit->vertices) {
        vertex.position.y += 45;
        vertex.light = {0, 100, 0, 0};
    }
    Frame frame = frame_of(Stage{Files{}}, options);
    View& view = frame.views[0];
    view.parts = {{lit.get(), 0, 6}, {square.get(), 0, 6}};
    view.copies.resize(1);
    view.passes[static_cast<std::size_t>(Pass::solid)] = {{MeshRange{.part_count = 2}}};
    const Image image = must(renderer.render(frame));
    EXPECT_TRUE(near(pixel(image, 32, 32), Rgba{90, 90, 90, 255}));
    EXPECT_TRUE(near(pixel(image, 61, 32), Rgba{0, 200, 0, 255}));
}

} // namespace
} // namespace diorama::test
