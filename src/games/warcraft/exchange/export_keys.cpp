#include "games/warcraft/exchange/export_keys.hpp"

#include "model/clips.hpp"

#include <algorithm>

namespace diorama::warcraft {
namespace {

using Target = model::Channel::Target;

std::int64_t to_ms(Time time) {
    return time.count() / 1000;
}

/// How far a sampled curve may be from the true one. docs/converting.md states these.
float tolerance_of(Target target) {
    constexpr float units = 0.01F;
    constexpr float quarter_degree = core::radians_per_degree / 8; // As a chord of quaternions.
    constexpr float other = 0.002F;
    return target == Target::translation ? units
           : target == Target::rotation  ? quarter_degree
                                         : other;
}

class Sampler {
public:
    Sampler(model::Channel& channel, std::function<glm::vec4(std::int64_t)> value,
            KeyBudget& budget)
        : channel_{channel}, value_{std::move(value)}, budget_{budget} {}

    /// Adds a key, after those that it takes to get there.
    void reach(std::int64_t ms) {
        const glm::vec4 value = at(ms);
        if (!channel_.values.empty() && ms - last_ms_ > 1 && budget_.spent < KeyBudget::most &&
            !runs_straight(ms, value)) {
            budget_.has_sampled |= !channel_.stepped;
            reach(last_ms_ + (ms - last_ms_) / 2);
            reach(ms);
            return;
        }
        // A key that is like both its neighbours, or that a step holds anyway, says nothing.
        const std::size_t count = channel_.values.size();
        if (count >= 2 && model::alike(channel_.values[count - 2], channel_.values[count - 1]) &&
            (channel_.stepped || model::alike(channel_.values[count - 1], value))) {
            channel_.values.pop_back();
            channel_.seconds.pop_back();
        }
        const float seconds = static_cast<float>(ms) / 1000;
        if (channel_.seconds.empty() || seconds > channel_.seconds.back()) {
            channel_.seconds.push_back(seconds);
            channel_.values.push_back(value);
        }
        last_ms_ = ms;
        ++budget_.spent;
    }

private:
    glm::vec4 at(std::int64_t ms) const {
        glm::vec4 value = value_(ms);
        value = std::isfinite(glm::length(value)) ? value : glm::vec4{0};
        if (channel_.target != Target::rotation) {
            return value;
        }
        value = glm::length(value) > 1e-6F ? glm::normalize(value) : glm::vec4{0, 0, 0, 1};
        const bool is_opposite =
            !channel_.values.empty() && glm::dot(value, channel_.values.back()) < 0;
        return is_opposite ? -value : value;
    }

    bool runs_straight(std::int64_t end_ms, glm::vec4 end) const {
        const glm::vec4 start = channel_.values.back();
        const std::int64_t span = end_ms - last_ms_;
        return std::ranges::all_of(
            std::array{span / 4, span / 2, span * 3 / 4, span - 1}, [&](std::int64_t ms) {
                const float share = static_cast<float>(ms) / static_cast<float>(span);
                glm::vec4 line = channel_.stepped ? start : glm::mix(start, end, share);
                if (channel_.target == Target::rotation && !channel_.stepped) {
                    // Blender runs each of a quaternion's four numbers by itself.
                    line = budget_.is_editable ? glm::normalize(line) : slerp(start, end, share);
                }
                return glm::distance(line, at(last_ms_ + ms)) <=
                       tolerance_of(channel_.target) + 1e-5F * glm::length(line);
            });
    }

    model::Channel& channel_;
    std::function<glm::vec4(std::int64_t)> value_;
    KeyBudget& budget_;
    std::int64_t last_ms_ = 0;
};

} // namespace

void ChannelMaker::note(std::span<const Time> keys, std::optional<Time> period,
                        mdx::Interpolation interpolation) {
    if (keys.size() < 2) {
        return;
    }
    const bool steps = interpolation == mdx::Interpolation::step;
    all_step_ = all_step_ && steps;
    const auto add = [&](Time time, bool may_jump) {
        if (time <= interval_.length()) {
            (may_jump ? jumps_ms_ : times_ms_).push_back(to_ms(time));
        }
        ++budget_.spent;
    };
    for (Time pass{}; pass <= interval_.length() && budget_.spent < KeyBudget::most;
         pass += period.value_or(interval_.length() + Time{1})) {
        add(pass, true);
        // A track jumps as it reaches its first key, too.
        for (const Time& key : keys) {
            add(period ? pass + key : key - interval_.start, steps || &key == keys.data());
        }
    }
}

model::Channel ChannelMaker::make(Target target, const Value& value) {
    model::Channel channel{.target = target, .stepped = all_step_ || target == Target::visibility};
    const auto at = [&](std::int64_t ms) {
        return value({sequence_, interval_.start + from_ms(ms), from_ms(ms)});
    };
    std::vector<std::int64_t> times = times_ms_;
    times.insert(times.end(), {0, to_ms(interval_.length())});
    for (const std::int64_t jump : jumps_ms_) {
        times.push_back(jump);
        if (!channel.stepped && jump > 1 &&
            glm::distance(at(jump - 1) * 2.0F - at(jump - 2), at(jump)) >
                8 * tolerance_of(target)) {
            times.push_back(jump - 1);
        }
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());

    Sampler sampler{channel, at, budget_};
    for (const std::int64_t ms : times) {
        sampler.reach(ms);
    }
    if (rests_at(channel, channel.values[0])) {
        channel.seconds.resize(1);
        channel.values.resize(1);
    }
    return channel;
}

std::optional<model::Channel> ChannelMaker::spline(Target target, const Curve<glm::vec3>& curve,
                                                   glm::vec3 offset) const {
    const Keys<glm::vec3> keys = curve.keys_in(sequence_);
    // Blender drops tangents.
    if (budget_.is_editable || keys.interpolation <= mdx::Interpolation::linear || curve.global() ||
        keys.times.size() < 2 || keys.times.front() != interval_.start ||
        keys.times.back() != interval_.end) {
        return std::nullopt;
    }
    model::Channel channel{.target = target};
    for (const Time time : keys.times) {
        channel.seconds.push_back(core::to_seconds(time - interval_.start));
    }
    if (std::ranges::adjacent_find(channel.seconds) != channel.seconds.end()) {
        return std::nullopt;
    }
    const bool is_bezier = keys.interpolation != mdx::Interpolation::hermite;
    const std::vector<float>& seconds = channel.seconds;
    for (std::size_t i = 0; i < seconds.size(); ++i) {
        const glm::vec3 value = keys.values[i];
        const glm::vec3 in = is_bezier ? (value - keys.in_tangents[i]) * 3.0F : keys.in_tangents[i];
        const glm::vec3 out =
            is_bezier ? (keys.out_tangents[i] - value) * 3.0F : keys.out_tangents[i];
        channel.values.emplace_back(value + offset, 0);
        channel.slopes.emplace_back(i == 0 ? glm::vec3{0} : in / (seconds[i] - seconds[i - 1]), 0);
        channel.slopes.emplace_back(
            i + 1 == seconds.size() ? glm::vec3{0} : out / (seconds[i + 1] - seconds[i]), 0);
    }
    budget_.spent += seconds.size();
    return channel;
}

} // namespace diorama::warcraft
