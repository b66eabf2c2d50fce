// The motion of one part of a node, in a form that no game's rules are left in.
#pragma once

#include "core/math.hpp"

#include <array>
#include <vector>

namespace diorama::animation {

/// Translation, rotation and scale at one moment.
struct Placing {
    glm::vec3 translation{0};
    glm::vec4 rotation{0, 0, 0, 1};
    glm::vec3 scale{1};

    bool operator==(const Placing&) const = default;
};

enum class Part { translation, scale, rotation };

/// What a segment's terms, a to e, make of its u.
enum class Shape {
    cubic,  ///< a + b u + c u^2 + d u^3.
    arc,    ///< a cos u + b sin u, for u up to a right angle.
    spline, ///< From the arc of a and b towards that of c and d. Their angles are e.x u and e.y u.
};

/// Between two rotations whose cosine is this near to one, an arc is taken as a line.
constexpr float straight_cosine_gap = 1e-6F;

/// No time of a track may be further from zero.
constexpr Time longest{std::int64_t{1} << 30};

/// It holds until `end_us`, from the end of the one before it. Its u is (time - start) rate.
struct Segment {
    std::int32_t start_us = 0;
    std::int32_t end_us = INT32_MAX;
    float rate = 0;
    std::array<glm::vec4, 5> terms{};
};

// These have no times yet, and their rate is the whole run of u.
Segment line(glm::vec4 from, glm::vec4 to);
Segment hermite(glm::vec4 from, glm::vec4 leaving, glm::vec4 arriving, glm::vec4 to);
/// The shorter one. Its ends need not be of unit length.
Segment arc(glm::vec4 from, glm::vec4 to);
Segment spline(glm::vec4 from, glm::vec4 leaving, glm::vec4 arriving, glm::vec4 to);

/// One that is run through in `length`, or that stays at its start when that is zero.
Segment timed(Segment segment, Time start, Time end, Time length);

struct Track {
    std::size_t node = 0;
    Part part = Part::translation;
    Shape shape = Shape::cubic;
    Time period{};                 ///< Above zero, it follows the clock, and not the clip's time.
    std::vector<Segment> segments; ///< In order. The last never ends.
};

} // namespace diorama::animation
