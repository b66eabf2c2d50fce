// Disjoint sets of small numbers.
#pragma once

#include <algorithm>
#include <numeric>
#include <vector>

namespace diorama::wow::build {

class Sets {
public:
    explicit Sets(std::size_t count) : parents_(count) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    /// Gives the new member, which is in a set of its own.
    std::size_t add() { return parents_.emplace_back(parents_.size()); }

    /// The lowest number in its set.
    std::size_t find(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    std::size_t join(std::size_t a, std::size_t b) {
        a = find(a);
        b = find(b);
        return parents_[std::max(a, b)] = std::min(a, b);
    }

private:
    std::vector<std::size_t> parents_;
};

} // namespace diorama::wow::build
