// A change of three numbers over time, which speeds up and slows down evenly.
#pragma once

#include "core/math.hpp"

#include <string>

namespace diorama::idtech {

struct Travel {
    Vec3 from;
    Vec3 to;
    Time began{};
    Time length{};
    Time speeding{}; ///< These two fit in `length`.
    Time slowing{};
    bool active = false;

    bool over(Time now) const { return now >= began + length; }

    Vec3 at(Time now) const {
        if (over(now)) {
            return to;
        }
        const float time = core::to_seconds(now - began);
        const float left = core::to_seconds(began + length - now);
        const float up = core::to_seconds(speeding);
        const float down = core::to_seconds(slowing);
        // In seconds at full speed.
        const float whole = core::to_seconds(length) - (up + down) / 2;
        const float done = time < up     ? time * time / (2 * up)
                           : left < down ? whole - left * left / (2 * down)
                                         : time - up / 2;
        return core::plain(glm::mix(core::to_glm(from), core::to_glm(to), done / whole));
    }

    static void fields(auto& self, const std::string& name, auto& field) {
        field(name + "_from", self.from);
        field(name + "_to", self.to);
        field(name + "_began", self.began);
        field(name + "_length", self.length);
        field(name + "_speeding", self.speeding);
        field(name + "_slowing", self.slowing);
        field(name + "_active", self.active);
    }
};

/// Speeding and slowing that take longer than the whole are shortened alike.
inline Travel travel(Vec3 from, Vec3 to, Time now, float seconds, float speeding, float slowing) {
    speeding = std::max(speeding, 0.0F);
    slowing = std::max(slowing, 0.0F);
    const float fit = speeding + slowing > seconds ? seconds / (speeding + slowing) : 1;
    return {from,
            to,
            now,
            core::from_seconds(seconds),
            core::from_seconds(speeding * fit),
            core::from_seconds(slowing * fit),
            true};
}

} // namespace diorama::idtech
