// The TriangleIndex of a build without Embree.
#include "collision/box_tree.hpp"
#include "collision/triangle_set.hpp"
#include "core/sizes.hpp"

#include <algorithm>

namespace diorama::collision {
namespace {

class PlainIndex final : public TriangleIndex {
public:
    explicit PlainIndex(std::span<const Triangle> triangles) : triangles_{triangles} {
        for (std::size_t i = 0; i < triangles.size(); ++i) {
            tree_.set(i, bounds_of(triangles[i]));
        }
    }

    std::optional<Hit> cast(const Ray& whole) const override {
        std::vector<BoxTree::Key> crossed;
        tree_.find(whole, crossed);
        std::ranges::sort(crossed);
        Ray ray = whole;
        std::optional<Hit> nearest;
        for (const BoxTree::Key number : crossed) {
            if (std::optional<Hit> hit = intersect(ray, triangles_[core::to_size(number)])) {
                hit->triangle = static_cast<std::uint32_t>(number);
                keep_nearer(hit, ray, nearest);
            }
        }
        return nearest;
    }

    std::vector<std::uint32_t> near(const core::Bounds& box) const override {
        std::vector<BoxTree::Key> numbers;
        tree_.find(box, numbers);
        return {numbers.begin(), numbers.end()};
    }

private:
    std::span<const Triangle> triangles_;
    BoxTree tree_;
};

} // namespace

std::unique_ptr<const TriangleIndex> TriangleIndex::of(std::span<const Triangle> triangles) {
    return std::make_unique<PlainIndex>(triangles);
}

} // namespace diorama::collision
