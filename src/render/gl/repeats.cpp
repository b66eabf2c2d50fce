#include "render/gl/repeats.hpp"

#include "core/math.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::render {
namespace {

/// Null unless it is one part for one copy.
const MeshRange* single(const Item& item) {
    const auto* range = std::get_if<MeshRange>(&item.geometry);
    return range && range->part_count == 1 && range->copy_count == 1 ? range : nullptr;
}

bool is_mirrored(const MeshCopy& copy) {
    return glm::determinant(glm::mat3{core::to_glm(copy.transform)}) < 0;
}

} // namespace

Repeat repeat_at(const View& view, std::span<const Item> items) {
    const MeshRange* first = single(items[0]);
    if (first == nullptr) {
        return {};
    }
    const auto is_of_first = [first](const Item& item) {
        return single(item) && single(item)->first_copy == first->first_copy;
    };
    const std::span<const Item> own{items.begin(), std::ranges::find_if_not(items, is_of_first)};
    Repeat repeat{own.size()};
    const auto follows = [&](const Item& one, const Item& later) {
        const MeshRange* range = single(later);
        return range && range->first_copy == first->first_copy + repeat.times &&
               view.parts[range->first_part] == view.parts[single(one)->first_part] &&
               later.material == one.material;
    };
    while ((repeat.times + 1) * own.size() <= items.size() &&
           std::ranges::equal(own, items.subspan(repeat.times * own.size(), own.size()), follows) &&
           is_mirrored(view.copies[first->first_copy + repeat.times]) ==
               is_mirrored(view.copies[first->first_copy])) {
        ++repeat.times;
    }
    return repeat;
}

} // namespace diorama::render
