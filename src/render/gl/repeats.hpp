// Finds the instances in a row whose items differ only in their copy, so that they can be
// instanced.
#pragma once

#include "diorama/frame.hpp"

namespace diorama::render {

/// The first `items` of a list are one instance's, and come `times` times over, for copies that
/// follow one another.
struct Repeat {
    std::size_t items = 1;
    std::uint32_t times = 1;
};

/// Only for solid items, where the order between instances does not show.
Repeat repeat_at(const View& view, std::span<const Item> items);

} // namespace diorama::render
