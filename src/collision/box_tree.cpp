#include "collision/box_tree.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>

namespace diorama::collision {
namespace {

constexpr float farthest = 1e30F;

core::Bounds joined(const core::Bounds& a, const core::Bounds& b) {
    return {glm::min(a.low, b.low), glm::max(a.high, b.high)};
}

/// Stands in for the surface area, which is zero along a line and overflows sooner.
float girth(const core::Bounds& box) {
    const glm::vec3 size = box.size();
    return size.x + size.y + size.z;
}

bool holds(const core::Bounds& outer, const core::Bounds& inner) {
    return glm::all(glm::lessThanEqual(outer.low, inner.low)) &&
           glm::all(glm::lessThanEqual(inner.high, outer.high));
}

/// Finite, in order, and with room for the caller's rounding.
core::Bounds tamed(const core::Bounds& box) {
    const core::Bounds world{glm::vec3{-farthest}, glm::vec3{farthest}};
    const core::Bounds ordered = joined(box, {box.high, box.low});
    if (!core::is_finite(box.low) || !core::is_finite(box.high) || !holds(world, ordered)) {
        return world;
    }
    const glm::vec3 reach = glm::max(glm::abs(box.low), glm::abs(box.high));
    return grown(ordered, 1e-2F + 1e-5F * (reach.x + reach.y + reach.z));
}

} // namespace

int BoxTree::add_node(const Node& node) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<int>(nodes_.size()));
        nodes_.emplace_back();
    }
    const int index = unused_.back();
    unused_.pop_back();
    nodes_[index] = node;
    return index;
}

/// Goes down the side whose girth grows least, and to a leaf, so that heights change by one.
int BoxTree::best_sibling(const core::Bounds& box) const {
    const auto cost = [&](int child) {
        const float together = girth(joined(nodes_[child].box, box));
        return std::pair{together - girth(nodes_[child].box), together};
    };
    int node = root_;
    while (nodes_[node].height > 0) {
        node = std::ranges::min(nodes_[node].children, {}, cost);
    }
    return node;
}

void BoxTree::replace_child(int parent, int old_child, int new_child) {
    nodes_[new_child].parent = parent;
    (parent == none ? root_ : *std::ranges::find(nodes_[parent].children, old_child)) = new_child;
}

void BoxTree::refit(int node) {
    const Node& first = nodes_[nodes_[node].children[0]];
    const Node& second = nodes_[nodes_[node].children[1]];
    nodes_[node].box = joined(first.box, second.box);
    nodes_[node].key = std::min(first.key, second.key);
    nodes_[node].height = std::max(first.height, second.height) + 1;
}

/// Where one side is too high, its higher half changes places with the other side.
void BoxTree::rebalance_from(int node) {
    const auto height_of = [this](int child) { return nodes_[child].height; };
    for (; node != none; node = nodes_[node].parent) {
        const auto [low, high] = std::ranges::minmax(nodes_[node].children, {}, height_of);
        if (height_of(high) > height_of(low) + 1) {
            const auto rank = [&](int half) {
                return std::pair{height_of(half), girth(joined(nodes_[half].box, nodes_[low].box))};
            };
            const int raised = std::ranges::max(nodes_[high].children, {}, rank);
            replace_child(high, raised, low);
            replace_child(node, low, raised);
            refit(high);
        }
        refit(node);
    }
}

void BoxTree::set(Key key, const core::Bounds& box) {
    const core::Bounds needed = tamed(box);
    const glm::vec3 size = needed.size();
    const core::Bounds roomy = grown(needed, std::min({size.x, size.y, size.z}) / 4);
    if (const auto known = leaves_.find(key); known != leaves_.end()) {
        const core::Bounds& kept = nodes_[known->second].box;
        if (holds(kept, needed) && girth(kept) <= 2 * girth(roomy)) {
            return;
        }
        erase(key);
    }
    const int leaf = leaves_[key] = add_node({roomy, key});
    if (root_ == none) {
        root_ = leaf;
        return;
    }
    const int sibling = best_sibling(roomy);
    const int pair = add_node({.children = {sibling, leaf}});
    replace_child(nodes_[sibling].parent, sibling, pair);
    nodes_[sibling].parent = nodes_[leaf].parent = pair;
    rebalance_from(pair);
}

void BoxTree::erase(Key key) {
    const auto known = leaves_.extract(key);
    if (!known) {
        return;
    }
    const int leaf = unused_.emplace_back(known.mapped());
    const int pair = nodes_[leaf].parent;
    if (pair == none) {
        root_ = none;
        return;
    }
    const auto [first, second] = nodes_[pair].children;
    replace_child(nodes_[pair].parent, pair, first == leaf ? second : first);
    unused_.push_back(pair);
    rebalance_from(nodes_[pair].parent);
}

template <class Enters, class Visit>
void BoxTree::walk(int node, const Enters& enters, const Visit& visit) const {
    if (node == none || !enters(nodes_[node])) {
        return;
    }
    if (nodes_[node].height == 0) {
        visit(nodes_[node].key);
        return;
    }
    const auto [first, second] = nodes_[node].children;
    const bool in_order = nodes_[first].key == nodes_[node].key;
    walk(in_order ? first : second, enters, visit);
    walk(in_order ? second : first, enters, visit);
}

void BoxTree::find(const core::Bounds& box, std::vector<Key>& keys) const {
    walk(
        root_, [&](const Node& node) { return overlap(node.box, box); },
        [&](Key key) { keys.push_back(key); });
}

void BoxTree::find(const Ray& ray, std::vector<Key>& keys) const {
    walk(
        root_, [&](const Node& node) { return entry(ray, node.box).has_value(); },
        [&](Key key) { keys.push_back(key); });
}

std::optional<BoxTree::Key> BoxTree::lowest(const core::Bounds& box,
                                            const std::function<bool(Key)>& accept) const {
    std::optional<Key> best;
    walk(
        root_,
        [&](const Node& node) { return (!best || node.key < *best) && overlap(node.box, box); },
        [&](Key key) { best = accept(key) ? key : best; });
    return best;
}

} // namespace diorama::collision
