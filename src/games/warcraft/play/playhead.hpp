// From an instance's clock to a place on the model's timeline, and back from keys to the clock.
#pragma once

#include "diorama/geometry.hpp"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>

namespace diorama::warcraft {

constexpr Time from_ms(std::int64_t milliseconds) {
    return std::chrono::milliseconds{milliseconds};
}

/// A sequence's stretch of the timeline, both ends included.
struct Interval {
    Time start{};
    Time end{};

    Time length() const { return end - start; }
};

/// All that sampling a track depends on.
struct Moment {
    int sequence = -1; ///< Negative in the rest pose, where no track plays.
    Time timeline{};
    Time clock{}; ///< Never resets; global sequences run on it.
};

class Playhead {
public:
    /// The rest pose.
    Playhead() = default;
    Playhead(std::size_t sequence, Interval interval, bool loop, Time now, Time offset);

    std::optional<std::size_t> sequence() const;
    Moment moment(Time clock) const;

    /// Whether a sequence that plays once is past its end. It holds its pose and emits nothing.
    bool finished(Time clock) const;

    /// Whether the sequence starts over in (from, to].
    bool wraps(Time from, Time to) const;

    /// Gets the time on the clock and the key's index.
    using Crossed = std::function<void(Time, std::size_t)>;

    /// Finds each crossing in [from, to] of sorted keys, key by key. With a `global` duration they
    /// run on the clock itself; otherwise only those in the sequence's interval count.
    void crossings(std::span<const Time> keys, std::optional<Time> global, Time from, Time to,
                   const Crossed& crossed) const;

private:
    int sequence_ = -1;
    Interval interval_;
    bool loop_ = false;
    Time began_{};  ///< When it was asked for.
    Time origin_{}; ///< When its first pass would have begun, had it no offset.
};

} // namespace diorama::warcraft
