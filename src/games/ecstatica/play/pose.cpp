// Solving a thing: ordinary joints, two-part limbs and parts that stretch to a point.
#include "games/ecstatica/play/thing.hpp"

#include <algorithm>

namespace diorama::ecstatica {
namespace {

/// A part that stretches to a point may have to wait for the point's own part.
constexpr int most_passes = 5;

struct Aim {
    Matrix axes; ///< With +Z along the way.
    int distance;
};

Aim aim_at(const Matrix& frame, Vector way) {
    way = frame.transposed() * wrapped(way);
    const int y = angle_of(way.x, way.z);
    way = about_y(-y) * way;
    const int x = angle_of(-way.y, way.z);
    return {frame * about_y(y) * about_x(x), (about_x(-x) * way).z};
}

/// The twist that an end part asks of its limb.
int twist_from(const Matrix& aimed, const Part& end) {
    const Vector along = aimed.transposed() * (end.matrix.column(2) - end.matrix.column(1));
    return angle_of(along.x, -along.y);
}

/// How far the two halves of a limb turn from the straight line.
std::array<int, 2> bends_of(int upper, int lower, int distance) {
    if (distance == 0 || upper == 0 || lower == 0) {
        return {distance == 0 ? quarter_turn : 0, distance == 0 ? quarter_turn : 0};
    }
    const std::int64_t shift =
        ((std::int64_t{upper} * upper - std::int64_t{lower} * lower) / distance) >> 1;
    return {quarter_turn - arcsine(((distance >> 1) + shift) * one / upper),
            quarter_turn - arcsine(((distance >> 1) - shift) * one / lower)};
}

void solve_limb(const Thing& thing, const Matrix& frame, Part& top, Part& middle, Part& end) {
    if (!end.has(Part::pinned)) {
        const Space space = thing.frame_of(end);
        end.joint = wrapped(space.origin + space.axes * end.now[target]);
        end.matrix = turned(space.axes, end.now[angles]);
    }
    const Aim aim = aim_at(frame, end.joint - top.joint);
    const int upper = top.rest[centre].z + middle.rest[offset].z;
    const int lower = middle.rest[centre].z + end.rest[offset].z;
    const bool stretches = aim.distance >= upper + lower;
    const std::int64_t stretch =
        stretches && upper + lower != 0 ? aim.distance * (one / 2) / (upper + lower) : one / 2;
    for (const auto& [part, property] : {std::pair{&top, half_axes},
                                         {&top, centre},
                                         {&middle, offset},
                                         {&middle, half_axes},
                                         {&middle, centre},
                                         {&end, offset}}) {
        part->now[property].z = wrapped(part->rest[property].z * stretch >> 13);
    }

    const auto [first, second] =
        stretches ? std::array{0, 0} : bends_of(upper, lower, aim.distance);
    const int twist =
        top.now[angles].z + (top.has(Part::twists_with_end) ? twist_from(aim.axes, end) : 0);
    top.matrix = aim.axes * about_z(twist) * about_x(first);
    middle.now[angles] = {wrapped(-(first + second)), 0, 0};
}

void stretch_to(Vector place, const Matrix& frame, Part& part) {
    const Aim aim = aim_at(frame, place - part.joint);
    for (Part::Values* values : {&part.now, &part.rest}) {
        (*values)[half_axes].z = aim.distance / 2;
        (*values)[centre] = {0, 0, aim.distance / 2};
    }
    part.matrix = aim.axes * about_z(angle_of(aim.axes.rows[0].y, aim.axes.rows[1].y));
}

bool ends_limb(const Thing& thing, int index) {
    const int middle = thing.parts[index].parent;
    const int top = middle < 0 ? -1 : thing.parts[middle].parent;
    return top >= 0 && thing.parts[top].has(Part::limb) &&
           thing.limb_below(thing.parts[top]) == std::array{middle, index};
}

/// With `patient`, it leaves a part whose point is not solved yet.
void solve_part(Thing& thing, int index, bool patient) {
    Part& part = thing.parts[index];
    const Part* parent = part.parent < 0 ? nullptr : &thing.parts[part.parent];
    const Point* point = thing.point(part.aim);
    const bool can_aim = point != nullptr && thing.parts[point->part].solved;
    if (part.solved || part.id < 0 || (parent && !parent->solved) ||
        (patient && point && !can_aim)) {
        return;
    }
    if (!ends_limb(thing, index)) {
        const Matrix inherited = thing.parent_matrix(part);
        const Matrix& frame = part.has(Part::loose) ? part.frozen : inherited;
        part.joint = wrapped(
            (parent ? parent->joint : thing.space.origin) +
            inherited * wrapped((parent ? parent->now[centre] : Vector{0}) + part.now[offset]));
        if (const auto members = part.has(Part::limb) ? thing.limb_below(part) : std::nullopt) {
            solve_limb(thing, frame, part, thing.parts[(*members)[0]], thing.parts[(*members)[1]]);
        } else if (can_aim) {
            stretch_to(*thing.place_of(part.aim), frame, part);
        } else {
            part.matrix = turned(frame, part.now[angles]);
        }
    }
    part.middle = wrapped(part.joint + part.matrix * part.now[centre]);
    part.solved = true;
}

} // namespace

void Thing::solve() {
    if (holder != nullptr) {
        const Part& hand = holder->parts[holding_part];
        const Grip& held = in_left_hand ? left_grip : grip;
        space.axes = turned(hand.matrix, held.angles);
        space.origin = wrapped(hand.middle + space.axes * held.offset);
    }
    for (Part& part : parts) {
        part.solved = false;
    }
    const auto waits = [](const Part& part) { return !part.solved && part.id >= 0; };
    for (int pass = 0; pass <= most_passes && std::ranges::any_of(parts, waits); ++pass) {
        for (int index = 0; index < std::ssize(parts); ++index) {
            solve_part(*this, index, pass < most_passes);
        }
    }
}

void Thing::make_limb(Part& top) {
    const std::optional<std::array<int, 2>> members = limb_below(top);
    if (!members || top.has(Part::limb)) {
        return;
    }
    solve();
    Part& end = parts[(*members)[1]];
    end.flags &= ~(Part::absolute | Part::from_base);
    end.now[target] = space.axes.transposed() * wrapped(end.joint - space.origin);
    end.now[angles] = euler_angles(space.axes.transposed() * end.matrix);

    const Matrix aimed =
        aim_at(top.has(Part::loose) ? top.frozen : parent_matrix(top), end.joint - top.joint).axes;
    const Vector along = aimed.transposed() * top.matrix.column(2);
    top.now[angles].z = wrapped(angle_of(along.x, -along.y) -
                                (top.has(Part::twists_with_end) ? twist_from(aimed, end) : 0));
    top.flags |= Part::limb;
}

void Thing::unmake_limb(Part& top) {
    if (const auto members = top.has(Part::limb) ? limb_below(top) : std::nullopt) {
        solve();
        for (Part* part : {&top, &parts[(*members)[0]], &parts[(*members)[1]]}) {
            part->now[angles] = euler_angles(parent_matrix(*part).transposed() * part->matrix);
        }
    }
    top.flags &= ~Part::limb;
}

} // namespace diorama::ecstatica
