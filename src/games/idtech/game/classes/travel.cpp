#include "diorama/stock/travel.hpp"

#include "core/math.hpp"

#include <numbers>

namespace diorama::stock {

Vec3 Travel::at(Time now) const {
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

Vec3 Wave::at(Time now) const {
    const double time = std::max(core::to_milliseconds(now) / 1000 - began, 0.0);
    const double share = is_on() ? std::sin(2 * std::numbers::pi * time / period) : 0;
    return core::plain(core::to_glm(rest) + core::to_glm(reach) * static_cast<float>(share));
}

Wave wave(Vec3 rest, Vec3 speed, double began, double quarter) {
    return {rest,
            core::plain(core::to_glm(speed) * static_cast<float>(quarter / std::numbers::sqrt2)),
            began, 4 * quarter};
}

Travel travel(Vec3 from, Vec3 to, Time now, float seconds, float speeding, float slowing) {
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

} // namespace diorama::stock
