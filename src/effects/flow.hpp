// When a steady emitter gives birth, and where it is then, whatever the frame rate. Its rate and
// its place are sampled on a fixed 60 Hz grid, and births fall between the grid's points.
#pragma once

#include "core/math.hpp"

#include <algorithm>
#include <cstdint>

namespace diorama::effects {

struct Birth {
    Time time;
    std::uint64_t serial;
    bool after_pause; ///< The first since the rate was zero.
    Time step_start;
    Time step_end;
};

class Flow {
public:
    /// An eager flow gives birth as soon as it starts, not when a whole particle is owed.
    explicit Flow(bool eager = false) : eager_{eager} {}

    /// Lays a new grid from `now`, up to which it has run. The part of a birth that is owed stays.
    void restart(Time now) {
        if (sampled_) {
            const double gained = rate_ * static_cast<double>((now - grid(step_)).count());
            owed_ = core::clamp_finite(owed_ + gained - (next_ - 1), 0.0, 1.0);
        }
        origin_ = now;
        step_ = 0;
        sampled_ = false;
    }

    bool flowing() const { return rate_ > 0; }

    /// Calls `give_birth(Birth)` for each new birth up to and including `until`. `rate_at(Time)`
    /// is in births a second, and is confined to `most`.
    template <class RateAt, class GiveBirth>
    void run(Time until, float most, const RateAt& rate_at, const GiveBirth& give_birth) {
        for (; grid(step_) <= until; ++step_, sampled_ = false) {
            const Time start = grid(step_);
            const Time end = grid(step_ + 1);
            if (!sampled_) {
                begin_step(core::clamp_finite(rate_at(start), 0.0F, most));
            }
            const double total = owed_ + rate_ * static_cast<double>((end - start).count());
            for (; rate_ > 0 && next_ <= total; ++next_) {
                const Time wait{static_cast<Time::rep>((next_ - owed_) / rate_)};
                if (start + wait > until) {
                    return;
                }
                give_birth(Birth{start + wait, serial_++, paused_, start, end});
                paused_ = false;
            }
            if (end > until) {
                return;
            }
            owed_ = total - (next_ - 1);
        }
    }

private:
    Time grid(std::int64_t step) const { return origin_ + Time{step * 1'000'000 / 60}; }

    void begin_step(float births_a_second) {
        if (rate_ == 0 && births_a_second > 0) {
            paused_ = true;
            owed_ = eager_ ? 1 : owed_;
        }
        rate_ = births_a_second * 1e-6;
        next_ = 1;
        sampled_ = true;
    }

    Time origin_{};
    std::int64_t step_ = 0;
    std::uint64_t serial_ = 0;
    double rate_ = 0; ///< Births a microsecond, in this step.
    double owed_ = 0; ///< The part of a birth that had built up when this step began.
    int next_ = 1;    ///< The next birth in this step, counted from one.
    bool sampled_ = false;
    bool paused_ = true;
    bool eager_;
};

/// An emitter's transform at a birth, from its transforms at the two grid points around it.
class Path {
public:
    void forget() { start_ = end_ = Time::min(); }

    template <class Sample>
    glm::mat4 at(const Birth& birth, const Sample& sample) {
        if (birth.step_start != start_) {
            from_ = birth.step_start == end_ ? to_ : sample(birth.step_start);
            to_ = sample(birth.step_end);
            start_ = birth.step_start;
            end_ = birth.step_end;
        }
        const float share = core::to_seconds(birth.time - start_) / core::to_seconds(end_ - start_);
        return from_ + (to_ - from_) * share;
    }

private:
    Time start_ = Time::min();
    Time end_ = Time::min();
    glm::mat4 from_{1};
    glm::mat4 to_{1};
};

} // namespace diorama::effects
