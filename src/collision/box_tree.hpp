// A broad phase: which of many moving boxes are near a box or a ray.
#pragma once

#include "collision/geometry.hpp"

#include <functional>
#include <unordered_map>
#include <vector>

namespace diorama::collision {

/// A dynamic tree of boxes, balanced by rotations (E. Catto, "Dynamic Bounding Volume Hierarchies",
/// GDC 2019). Each box is kept a little too large, so that a small move changes nothing. Answers
/// may therefore hold near misses, and the caller tests each for itself.
class BoxTree {
public:
    using Key = std::uint64_t;

    /// Adds a key, or moves it. A box that is not finite is near everything.
    void set(Key key, const core::Bounds& box);
    void erase(Key key);

    /// These two append, in no fixed order.
    void find(const core::Bounds& box, std::vector<Key>& keys) const;
    void find(const Ray& ray, std::vector<Key>& keys) const;

    /// The lowest key near the box that is accepted.
    std::optional<Key> lowest(const core::Bounds& box,
                              const std::function<bool(Key)>& accept) const;

private:
    static constexpr int none = -1;

    struct Node {
        core::Bounds box;
        Key key = 0; ///< The lowest of its leaves'.
        int parent = none;
        std::array<int, 2> children{none, none};
        int height = 0; ///< Zero for a leaf.
    };

    int add_node(const Node& node);
    int best_sibling(const core::Bounds& box) const;
    void replace_child(int parent, int old_child, int new_child);
    void refit(int node);
    void rebalance_from(int node);

    /// Calls `visit(key)` for the leaves under all nodes that `enters(node)`, low keys sooner.
    template <class Enters, class Visit>
    void walk(int node, const Enters& enters, const Visit& visit) const;

    std::vector<Node> nodes_;
    std::vector<int> unused_;
    std::unordered_map<Key, int> leaves_;
    int root_ = none;
};

} // namespace diorama::collision
