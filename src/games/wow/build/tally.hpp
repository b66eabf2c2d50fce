// Votes for rooms or regions.
#pragma once

#include <algorithm>
#include <map>

namespace diorama::wow::build {

template <class Number>
class Tally {
public:
    void add(Number number, double weight = 1) { votes_[number] += weight; }

    /// The lowest, among equals.
    Number winner_or(Number none) const {
        const auto best =
            std::ranges::max_element(votes_, {}, [](const auto& one) { return one.second; });
        return best == votes_.end() ? none : best->first;
    }

private:
    std::map<Number, double> votes_;
};

} // namespace diorama::wow::build
