// An instance's own time, as a function of the stage's.
#pragma once

#include "diorama/geometry.hpp"

#include <cmath>

namespace diorama::scene {

/// Both directions are computed from the last change of speed, so no rounding builds up.
class Clock {
public:
    /// Reads zero at the stage time `start`.
    explicit Clock(Time start, double speed = 1) : stage_anchor_{start}, speed_{speed} {}

    double speed() const { return speed_; }

    void set_speed(Time stage_time, double speed) {
        local_anchor_ = local(stage_time);
        stage_anchor_ = stage_time;
        speed_ = speed;
    }

    Time local(Time stage_time) const {
        const Time since = stage_time - stage_anchor_;
        return local_anchor_ + (speed_ == 1 ? since : Time{std::llround(count(since) * speed_)});
    }

    /// The first stage time, from the last change of speed on, at which it reads `local_time`.
    /// A paused clock must have reached it.
    Time stage(Time local_time) const {
        if (local_time <= local_anchor_) {
            return stage_anchor_;
        }
        const double wait = std::ceil((count(local_time - local_anchor_) - 0.5) / speed_);
        return stage_anchor_ + Time{static_cast<Time::rep>(std::fmin(wait, far_future))};
    }

private:
    static constexpr double far_future = 1e15;
    static double count(Time time) { return static_cast<double>(time.count()); }

    Time stage_anchor_;
    Time local_anchor_{};
    double speed_;
};

} // namespace diorama::scene
