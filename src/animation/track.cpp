#include "animation/track.hpp"

#include <algorithm>

namespace diorama::animation {

Segment line(glm::vec4 from, glm::vec4 to) {
    return {.rate = 1, .terms = {from, to - from}};
}

Segment hermite(glm::vec4 from, glm::vec4 leaving, glm::vec4 arriving, glm::vec4 to) {
    const glm::vec4 rise = to - from;
    return {.rate = 1,
            .terms = {from, leaving, 3.0F * rise - 2.0F * leaving - arriving,
                      leaving + arriving - 2.0F * rise}};
}

// A slerp, with the sine of a difference multiplied out.
Segment arc(glm::vec4 from, glm::vec4 to) {
    constexpr float straight_angle = 0x1p-12F;
    const float dot = glm::dot(from, to);
    const glm::vec4 end = dot < 0 ? -to : to;
    const float cosine = std::abs(dot);
    if (!(1 - cosine > straight_cosine_gap)) {
        return {.rate = straight_angle, .terms = {from, (end - from) / straight_angle}};
    }
    const float angle = std::acos(cosine);
    return {.rate = angle, .terms = {from, (end - from * cosine) / std::sin(angle)}};
}

Segment spline(glm::vec4 from, glm::vec4 leaving, glm::vec4 arriving, glm::vec4 to) {
    const Segment keys = arc(from, to);
    const Segment tangents = arc(leaving, arriving);
    return {.rate = 1,
            .terms = {keys.terms[0], keys.terms[1], tangents.terms[0], tangents.terms[1],
                      glm::vec4{keys.rate, tangents.rate, 0, 0}}};
}

Segment timed(Segment segment, Time start, Time end, Time length) {
    segment.start_us = static_cast<std::int32_t>(start.count());
    segment.end_us = static_cast<std::int32_t>(std::min<Time::rep>(end.count(), INT32_MAX));
    segment.rate = length > Time{} ? segment.rate / static_cast<float>(length.count()) : 0;
    return segment;
}

} // namespace diorama::animation
