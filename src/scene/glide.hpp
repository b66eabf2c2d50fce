// A short, even passage from one transform to another.
#pragma once

#include "core/math.hpp"

#include <algorithm>

namespace diorama::scene {

/// The matrices are mixed, so it suits small turns only.
struct Glide {
    glm::mat4 from{1};
    Time begins{};
    Time length{};

    glm::mat4 at(Time time, const glm::mat4& to) const {
        if (length <= Time{} || time >= begins + length) {
            return to;
        }
        const Time passed = std::max(time - begins, Time{});
        return from + (to - from) * (core::to_seconds(passed) / core::to_seconds(length));
    }
};

} // namespace diorama::scene
