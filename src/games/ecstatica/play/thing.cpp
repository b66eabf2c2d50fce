#include "games/ecstatica/play/thing.hpp"

#include <algorithm>

namespace diorama::ecstatica {
namespace {

/// Far more than any actor of the games has; it bounds the work of a tick.
constexpr std::size_t most_parts = 1024;

template <class Items>
auto* with_id(Items& items, int id) {
    const auto found =
        std::ranges::find_if(items, [id](const auto& item) { return item.id == id; });
    return id < 0 || found == items.end() ? nullptr : &*found;
}

Vector ratio(Vector value, Vector half_axes, bool bounded) {
    Vector result;
    for (int i = 0; i < 3; ++i) {
        const int exact = half_axes[i] == 0 ? 0 : value[i] * one / half_axes[i];
        result[i] = bounded && std::abs(exact) >= 2 * one ? 0 : wrapped(exact);
    }
    return result;
}

void rescale(Vector& value, Vector half_axes, Vector ratios) {
    for (int i = 0; i < 3; ++i) {
        value[i] = ratios[i] == 0 ? value[i] : wrapped(half_axes[i] * ratios[i] >> 14);
    }
}

} // namespace

Part* Thing::part(int id) {
    return with_id(parts, id);
}

Point* Thing::point(int id) {
    return with_id(points, id);
}

Face* Thing::face(int id) {
    return with_id(faces, id);
}

std::optional<Vector> Thing::place_of(int point_id) const {
    const Point* found = with_id(points, point_id);
    if (found == nullptr || parts[found->part].id < 0) {
        return std::nullopt;
    }
    return wrapped(parts[found->part].middle + parts[found->part].matrix * found->offset);
}

void Thing::add_part(int id, const Part* parent) {
    if (id < 0 || part(id) != nullptr || !has_room(parts.size(), most_parts)) {
        return;
    }
    const int above = parent ? static_cast<int>(parent - parts.data()) : -1;
    if (above >= 0) {
        parts[above].children.push_back(static_cast<int>(parts.size()));
    }
    parts.push_back({id, above});
}

void Thing::cut(Part& part) {
    if (part.parent < 0) {
        return;
    }
    const auto index = static_cast<int>(&part - parts.data());
    for (Part& top : parts) {
        const std::optional<std::array<int, 2>> members = limb_below(top);
        if (members && std::ranges::count(*members, index) > 0) {
            top.flags &= ~Part::limb;
        }
    }
    std::erase(parts[part.parent].children, index);
    part.id = -1;
    for (Part& below : parts) {
        below.id = below.parent >= 0 && parts[below.parent].id < 0 ? -1 : below.id;
    }
}

std::vector<int> Thing::draw_order() const {
    std::vector<int> order;
    for (int i = 0; i < std::ssize(parts); ++i) {
        if (parts[i].id >= 0) {
            order.insert(parts[i].parent < 0 ? order.begin()
                                             : std::ranges::find(order, parts[i].parent) + 1,
                         i);
        }
    }
    return order;
}

std::optional<std::array<int, 2>> Thing::limb_below(const Part& top) const {
    if (top.children.empty() || parts[top.children[0]].children.empty()) {
        return std::nullopt;
    }
    return std::array{top.children[0], parts[top.children[0]].children[0]};
}

void Thing::set(Part& part, Property property, Vector value) {
    part.now[property] = value;
    if (property == offset && part.parent >= 0) {
        part.offset_ratio = ratio(value, parts[part.parent].now[half_axes], true);
    } else if (property == centre) {
        part.centre_ratio = ratio(value, part.now[half_axes], false);
    } else if (property == half_axes) {
        rescale(part.now[centre], value,
                part.has(Part::fixed_centre) ? Vector{0} : part.centre_ratio);
        for (const int child : part.children) {
            rescale(parts[child].now[offset], value,
                    parts[child].has(Part::fixed_offset) ? Vector{0} : parts[child].offset_ratio);
        }
    }
}

void Thing::set_angles(Vector value) {
    turned_by = wrapped(value);
    space.axes = turned({}, turned_by);
}

Space Thing::frame_of(const Part& part) const {
    if (!part.has(Part::absolute)) {
        return space;
    }
    return part.has(Part::from_base) ? base : Space{};
}

void Thing::change_frame(Part& part, int frame_flags) const {
    constexpr int both = Part::absolute | Part::from_base;
    const int old_flags = part.has(Part::absolute) ? part.flags & both : 0;
    const Space from = frame_of(part);
    part.flags = (part.flags & ~both) | frame_flags;
    if (old_flags != frame_flags) {
        const Space to = frame_of(part);
        const Matrix back = to.axes.transposed();
        part.now[target] = back * wrapped(from.origin + from.axes * part.now[target] - to.origin);
        part.now[angles] = euler_angles(back * turned(from.axes, part.now[angles]));
    }
}

void Thing::rebase() {
    for (Part& part : parts) {
        change_frame(part, 0);
        part.stale |= part.touched;
        part.touched = 0;
        part.flags &= ~Part::pinned;
    }
    base = space;
    travel = turn = Vector{0};
}

void Thing::relax(int share) {
    for (Part& part : parts) {
        // Half-axes first, since they rescale the centre.
        for (const Property property : {half_axes, centre, offset, angles, target, colour}) {
            if ((part.stale & ~part.touched & (1U << property)) != 0 &&
                (property != colour || share == one)) {
                set(part, property,
                    blended(part.now[property], part.rest[property], share, property == angles));
            }
        }
        part.stale = share == one ? 0 : part.stale;
    }
}

void Thing::reset_to_rest() {
    for (Part& part : parts) {
        for (const Property property : {half_axes, centre, offset, angles, target, colour}) {
            set(part, property, part.rest[property]);
        }
        part.touched = part.stale = 0;
    }
    set_angles(Vector{0});
}

} // namespace diorama::ecstatica
