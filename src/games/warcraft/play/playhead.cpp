#include "games/warcraft/play/playhead.hpp"

#include <algorithm>

namespace diorama::warcraft {

Playhead::Playhead(std::size_t sequence, Interval interval, bool loop, Time now, Time offset)
    : sequence_{static_cast<int>(sequence)}, interval_{interval}, loop_{loop}, began_{now},
      origin_{now - (loop && interval.length() > Time{} ? offset % interval.length() : offset)} {}

std::optional<std::size_t> Playhead::sequence() const {
    return sequence_ < 0 ? std::nullopt : std::optional<std::size_t>{sequence_};
}

Moment Playhead::moment(Time clock) const {
    const Time elapsed = std::max(clock - origin_, Time{});
    const Time length = interval_.length();
    const Time into = loop_ && length > Time{} ? elapsed % length : std::min(elapsed, length);
    return {sequence_, interval_.start + into, clock};
}

bool Playhead::finished(Time clock) const {
    return sequence_ >= 0 && !loop_ && clock - origin_ >= interval_.length();
}

bool Playhead::wraps(Time from, Time to) const {
    const Time length = interval_.length();
    return loop_ && length > Time{} && (from - origin_) / length != (to - origin_) / length;
}

void Playhead::crossings(std::span<const Time> keys, std::optional<Time> global, Time from, Time to,
                         const Crossed& crossed) const {
    if (sequence_ < 0) {
        return;
    }
    const Interval window = global ? Interval{Time{}, *global} : interval_;
    const Time period = global || loop_ ? window.length() : Time{};
    const Time origin = global ? Time{} : origin_;
    from = global ? from : std::max(from, began_);

    for (auto key = std::ranges::lower_bound(keys, window.start);
         key != keys.end() && *key <= window.end; ++key) {
        const auto index = static_cast<std::size_t>(key - keys.begin());
        Time time = origin + (*key - window.start);
        if (period == Time{}) {
            if (time >= from && time <= to) {
                crossed(time, index);
            }
            continue;
        }
        if (time < from) {
            time += (from - time + period - Time{1}) / period * period;
        }
        for (; time <= to; time += period) {
            crossed(time, index);
        }
    }
}

} // namespace diorama::warcraft
