#include "support/playing.hpp"

namespace diorama::test {
namespace {

using Order = std::vector<std::pair<int, int>>;

/// The geoset and layer of each item.
Order order_of(const std::vector<Item>& items) {
    Order order;
    order.reserve(items.size());
    for (const Item& item : items) {
        order.emplace_back(item.source.index, item.source.layer);
    }
    return order;
}

/// A geoset for each material.
std::string stacked(const std::vector<std::string>& insides) {
    std::string blocks = materials(insides);
    for (int i = 0; i < std::ssize(insides); ++i) {
        blocks += quad(i);
    }
    return blocks;
}

TEST(Composition, PortalBaseBlendsBeforeAdditiveTexturesAtTheSamePriority) {
    Playing portal{textures({"white.png", "glow.png", "ring.png"}) +
                       stacked({layer("Blend", 0), layer("AddAlpha", 1), layer("Additive", 2),
                                layer("Blend", 0)}) +
                       "GeosetAnim { GeosetId 3, static Color { 0.560784, 0.317647, 0.482353 }, }",
                   {.files = {{"glow.png", png(1, {{0, 200, 0, 128}})},
                              {"ring.png", png(1, {{60, 0, 0, 255}})}}}};
    EXPECT_EQ(order_of(portal.items(Pass::blended)), (Order{{0, 0}, {3, 0}, {2, 0}, {1, 0}}));
    EXPECT_TRUE(near(pixel(portal.picture(), 32, 32), {123 + 60, 81 + 100, 143, 255}));
}

TEST(Composition, PriorityComesBeforeFilterAndIsNeverSubtracted) {
    Playing playing{stacked({"PriorityPlane 2147483647, " + layer("Blend", 0),
                             "PriorityPlane -2147483648, " + layer("Modulate2x", 0),
                             "PriorityPlane 1, " + layer("Blend", 0), layer("Modulate", 0)})};
    EXPECT_EQ(order_of(playing.items(Pass::blended)), (Order{{1, 0}, {3, 0}, {2, 0}, {0, 0}}));
}

TEST(Composition, TiesKeepTheAuthoredOrder) {
    Playing playing{stacked(std::vector(20, layer("Blend", 0) + layer("Blend", 0)))};
    const Order order = order_of(playing.items(Pass::blended));
    EXPECT_EQ(order.size(), 40);
    EXPECT_TRUE(std::is_sorted(order.begin(), order.end()));
}

TEST(Composition, MixedMaterialsGiveAnEntryPerLayer) {
    Playing playing{stacked({layer("Transparent", 0) + layer("AddAlpha", 0) + layer("Blend", 0),
                             layer("Additive", 0), "PriorityPlane -5, " + layer("None", 0)})};
    EXPECT_EQ(order_of(playing.items(Pass::solid)), (Order{{0, 0}, {2, 0}}));
    EXPECT_EQ(order_of(playing.items(Pass::blended)), (Order{{0, 2}, {1, 0}, {0, 1}}));
}

TEST(Composition, EmittersSortAmongLayers) {
    Playing playing{stacked({layer("Blend", 0), "PriorityPlane 2, " + layer("Blend", 0)}) +
                    emitter(burst(1) + "PriorityPlane 1,")};
    EXPECT_EQ(order_of(playing.at(1ms).items(Pass::blended)), (Order{{0, 0}, {0, -1}, {1, 0}}));
}

TEST(Composition, FadedInstanceGoesWhollyIntoTheBlendedPass) {
    Playing playing{stacked({layer("Additive", 0, "static Alpha 0.2,"), layer("Transparent", 0)})};
    playing.stage.tint(playing.id, {1, 0, 0, 0.5F});
    EXPECT_THAT(playing.items(Pass::solid), testing::IsEmpty());
    EXPECT_EQ(order_of(playing.items(Pass::blended)), (Order{{1, 0}, {0, 0}}));
    EXPECT_TRUE(near(pixel(playing.picture(), 32, 32), {153, 0, 0, 255}));
}

TEST(Composition, InstancesSortFarToNear) {
    Playing playing{stacked({layer("Blend", 0)})};
    const InstanceId behind =
        must(playing.stage.add("model.mdl", {.transform = placement({-50, 0, 0})}));
    playing.stage.tint(behind, {1, 0, 0, 1});
    EXPECT_EQ(playing.items(Pass::blended).at(0).source.instance, behind);
    EXPECT_TRUE(near(pixel(playing.picture(), 32, 32), white));
    EXPECT_EQ(
        playing.view({.camera = {.eye = {-500, 0, 0}}}).items(Pass::blended).at(1).source.instance,
        behind);
}

} // namespace
} // namespace diorama::test
