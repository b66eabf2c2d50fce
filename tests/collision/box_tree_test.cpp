#include "collision/box_tree.hpp"

#include <gmock/gmock.h>

#include <map>
#include <random>

namespace diorama::collision {
namespace {

TEST(BoxTree, FindsWhatTestingEveryBoxFinds) {
    std::mt19937 random{1};
    const auto point = [&](unsigned reach) {
        return glm::vec3{random() % reach, random() % reach, random() % reach};
    };
    const auto any_box = [&] {
        const glm::vec3 low = point(300);
        return core::Bounds{low, low + point(60)};
    };
    BoxTree tree;
    std::map<BoxTree::Key, core::Bounds> boxes;
    for (int round = 0; round < 2000; ++round) {
        if (const BoxTree::Key key = random() % 200; random() % 4 == 0) {
            tree.erase(key);
            boxes.erase(key);
        } else {
            tree.set(key, boxes[key] = any_box());
        }
        const core::Bounds box = any_box();
        const Ray ray{point(300), point(3) - 1.0F};
        std::vector<BoxTree::Key> near_box;
        std::vector<BoxTree::Key> near_ray;
        tree.find(box, near_box);
        tree.find(ray, near_ray);
        std::optional<BoxTree::Key> lowest;
        for (const auto& [key, other] : boxes) {
            ASSERT_TRUE(!overlap(box, other) || std::ranges::count(near_box, key) == 1);
            ASSERT_TRUE(!entry(ray, other) || std::ranges::count(near_ray, key) == 1);
            lowest = !lowest && overlap(box, other) ? key : lowest;
        }
        ASSERT_EQ(tree.lowest(box, [&](BoxTree::Key key) { return overlap(box, boxes.at(key)); }),
                  lowest);
    }
}

TEST(BoxTree, LeavesOutWhatIsFarAndKeepsWhatIsNotFinite) {
    BoxTree tree;
    for (BoxTree::Key key = 0; key < 1000; ++key) {
        tree.set(key, {{10 * key, 0, 0}, {10 * key + 1, 1, 1}});
    }
    tree.set(7, {glm::vec3{NAN}, glm::vec3{1}});
    std::vector<BoxTree::Key> near;
    tree.find(core::Bounds{{500, 0, 0}, {511, 1, 1}}, near);
    EXPECT_THAT(near, testing::UnorderedElementsAre(7, 50, 51));
}

} // namespace
} // namespace diorama::collision
