#include "games/warcraft/exchange/timeline.hpp"

#include "games/warcraft/check/check.hpp"
#include "games/warcraft/exchange/properties.hpp"
#include "games/warcraft/format/walk.hpp"
#include "model/clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

/// Blender ends a clip on a whole frame, of which it has 24 a second.
constexpr std::int64_t rounding_ms = 50;
/// Ten minutes. It keeps the sequences of any model within the timeline's 31 bits.
constexpr std::int64_t longest_ms = 600'000;
constexpr std::int32_t spline_step_ms = 16;

std::int64_t length_of(const mdx::Sequence& sequence) {
    return std::max<std::int64_t>(std::int64_t{sequence.end_ms} - sequence.start_ms, 0);
}

/// For each key of the track, the moment of the clip that it takes its value from.
std::map<std::int32_t, float> moments_of(const Signal& signal, std::int32_t length_ms, bool steps) {
    std::map<std::int32_t, float> moments;
    const auto add_between = [&](std::int32_t ms) {
        moments.try_emplace(ms, static_cast<float>(ms) / 1000);
    };
    for (const model::Channel* channel : signal.channels) {
        for (std::size_t i = 0; channel != nullptr && i < channel->seconds.size(); ++i) {
            const auto ms = static_cast<std::int32_t>(
                std::lround(std::min(channel->seconds[i] * 1000, static_cast<float>(length_ms))));
            if (channel->stepped && !steps && ms > 0 && i > 0) {
                moments.try_emplace(ms - 1, std::nextafter(channel->seconds[i], 0.0F));
            }
            if (ms > 0) {
                moments[ms] = channel->seconds[i];
            }
        }
        const bool is_curved = channel != nullptr && !steps &&
                               (!channel->slopes.empty() || signal.channels.size() > 1);
        for (std::int32_t ms = 0; is_curved && ms < length_ms; ms += spline_step_ms) {
            add_between(ms);
        }
    }
    add_between(0);
    add_between(length_ms);
    return moments;
}

template <class T>
T narrowed(glm::vec4 value) {
    value = std::isfinite(glm::length(value)) ? value : glm::vec4{0, 0, 0, 1};
    if constexpr (std::is_same_v<T, float>) {
        return value.x;
    } else {
        return T{value};
    }
}

template <class T>
bool is_near(T a, T b, float slack) {
    return glm::distance(a, b) <= slack ||
           (std::is_same_v<T, glm::vec4> && glm::distance(a, -b) <= slack);
}

} // namespace

Timeline::Timeline(const model::Model& source, std::span<const mdx::Sequence> carried, float scale,
                   std::set<std::string>& losses) {
    std::map<std::string_view, std::size_t> unplaced;
    for (std::size_t clip = 0; clip < source.clips.size(); ++clip) {
        unplaced.emplace(source.clips[clip].name, clip);
    }
    std::vector<bool> is_placed(source.clips.size());
    const std::vector<std::string> names = clip_names(carried);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const auto found = unplaced.find(names[i]); found != unplaced.end()) {
            slots_.push_back({found->second, carried[i], carried[i]});
            is_placed[found->second] = true;
        } else {
            losses.insert(fmt::format(
                R"(the sequence "{}" with its keys in properties, since no clip has that name)",
                names[i]));
        }
    }
    for (std::size_t clip = 0; clip < source.clips.size(); ++clip) {
        if (const model::Clip& one = source.clips[clip]; !is_placed[clip]) {
            slots_.push_back({clip,
                              {.name = {one.name},
                               .move_speed = one.move_speed * scale,
                               .flags = one.loops ? 0 : mdx::Sequence::plays_once}});
        }
    }
    std::uint32_t start = next_start_ms({});
    for (auto& [clip, sequence, old] : slots_) {
        std::int64_t length = std::llround(core::to_milliseconds(duration_of(source.clips[clip])));
        length = old && std::abs(length_of(*old) - length) <= rounding_ms
                     ? length_of(*old)
                     : std::max<std::int64_t>(length, 1);
        if (length > longest_ms) {
            losses.emplace("what follows the first ten minutes of a clip");
        }
        sequence.start_ms = start;
        sequence.end_ms = start + static_cast<std::uint32_t>(std::min(length, longest_ms));
        start = next_start_ms({&sequence, 1});
    }
}

std::vector<mdx::Sequence> Timeline::sequences() const {
    std::vector<mdx::Sequence> all(slots_.size());
    std::ranges::transform(slots_, all.begin(), &Slot::sequence);
    return all;
}

Timeline::Moves Timeline::moves_of(std::span<const std::int32_t> times) const {
    std::vector<std::size_t> order(times.size());
    std::iota(order.begin(), order.end(), 0);
    const auto time_of = [&](std::size_t key) { return std::int64_t{times[key]}; };
    std::ranges::stable_sort(order, {}, time_of);
    Moves moves;
    for (const auto& [clip, sequence, old] : slots_) {
        for (auto key =
                 old ? std::ranges::lower_bound(order, std::int64_t{old->start_ms}, {}, time_of)
                     : order.end();
             key != order.end() && time_of(*key) <= old->start_ms + length_of(*old); ++key) {
            const std::int64_t since = (time_of(*key) - old->start_ms) * length_of(sequence) /
                                       std::max<std::int64_t>(length_of(*old), 1);
            moves.emplace_back(*key, sequence.start_ms + since);
        }
    }
    // A track with no key plays otherwise than one whose keys lie elsewhere.
    if (moves.empty() && !times.empty()) {
        moves.emplace_back(0, 0);
    }
    return moves;
}

/// Otherwise a clip that was added would show the gore of a corpse, and run every emitter.
void Timeline::hold_in_new_slots(Moves& moves) const {
    const auto stand = std::ranges::find_if(
        slots_, [](const Slot& slot) { return slot.old && first_word(*slot.old) == "stand"; });
    const mdx::Sequence* model = stand != slots_.end() ? &stand->sequence : nullptr;
    const auto key = std::ranges::find_if(moves, [&](const auto& move) {
        const std::int64_t time = move.second;
        return model != nullptr && time >= model->start_ms && time <= model->end_ms;
    });
    if (key == moves.end()) {
        return;
    }
    for (const std::size_t held = key->first; const Slot& slot : slots_) {
        if (!slot.old) {
            moves.emplace_back(held, slot.sequence.start_ms);
        }
    }
}

void Timeline::retime(mdx::Model& records, std::set<std::string>& losses) const {
    mdx::for_each_track(records, [&](const Subject&, std::string_view, auto& track) {
        Moves moves;
        const auto open = [&](std::int32_t start, std::int32_t last) {
            const auto first =
                std::ranges::lower_bound(moves, start, {}, &Moves::value_type::second);
            const auto end = std::ranges::upper_bound(moves, last, {}, &Moves::value_type::second);
            if (track->interpolation != mdx::Interpolation::step && first < end &&
                first->second != start &&
                track->values[first->first] != track->values[end[-1].first]) {
                moves.emplace(first, std::size_t{first->first}, start);
                losses.emplace(
                    "the start of each track that had no opening key, which now has one");
            }
        };
        if (track->global_sequence == mdx::no_id) {
            moves = moves_of(track->times_ms);
            for (const Slot& slot : slots_) {
                open(static_cast<std::int32_t>(slot.sequence.start_ms),
                     static_cast<std::int32_t>(slot.sequence.end_ms));
            }
            hold_in_new_slots(moves);
        } else {
            for (const std::int32_t time : track->times_ms) {
                moves.emplace_back(moves.size(), time);
            }
            std::ranges::stable_sort(moves, {}, &Moves::value_type::second);
            open(0, INT32_MAX);
        }
        for (auto* list : {&track->values, &track->in_tangents, &track->out_tangents}) {
            const auto old = std::exchange(*list, {});
            for (std::size_t i = 0; i < moves.size() && !old.empty(); ++i) {
                list->push_back(old[moves[i].first]);
            }
        }
        track->times_ms.resize(moves.size());
        std::ranges::transform(moves, track->times_ms.begin(), &Moves::value_type::second);
    });
    for (mdx::EventObject& event : records.events) {
        if (event.global_sequence == mdx::no_id) {
            const Moves moves = moves_of(event.times_ms);
            event.times_ms.resize(moves.size());
            std::ranges::transform(moves, event.times_ms.begin(), &Moves::value_type::second);
        }
    }
}

template <class T>
mdx::MaybeTrack<T> Timeline::track(const std::function<Signal(std::size_t)>& signal_in,
                                   std::optional<T> keyless, float slack) const {
    std::vector<Signal> signals;
    bool steps = true;
    for (const Slot& slot : slots_) {
        for (const model::Channel* channel : signals.emplace_back(signal_in(slot.clip)).channels) {
            steps =
                steps && (channel == nullptr || channel->stepped || channel->values.size() == 1);
        }
    }
    mdx::Track<T> track{steps ? mdx::Interpolation::step : mdx::Interpolation::linear};
    for (std::size_t i = 0; i < slots_.size(); ++i) {
        const mdx::Sequence& sequence = slots_[i].sequence;
        const std::size_t first = track.values.size();
        bool is_still = true;
        for (const auto& [ms, seconds] :
             moments_of(signals[i], static_cast<std::int32_t>(length_of(sequence)), steps)) {
            T value = narrowed<T>(signals[i].at(seconds));
            if constexpr (std::is_same_v<T, glm::vec4>) {
                const bool has_last = track.values.size() > first;
                value *=
                    glm::dot(value, has_last ? track.values.back() : T{0, 0, 0, 1}) < 0 ? -1 : 1;
            }
            if (!steps || ms == 0 || value != track.values.back()) {
                track.times_ms.push_back(static_cast<std::int32_t>(sequence.start_ms) + ms);
                track.values.push_back(value);
            }
            is_still = is_still && is_near(value, track.values[first], slack);
        }
        if (is_still) {
            const bool needs_none = keyless && is_near(track.values[first], *keyless, slack);
            track.values.resize(first + (needs_none ? 0 : 1));
            track.times_ms.resize(track.values.size());
        }
    }
    return track.values.empty() ? std::nullopt : std::optional{std::move(track)};
}

using SignalIn = std::function<Signal(std::size_t)>;
template mdx::MaybeTrack<float> Timeline::track(const SignalIn&, std::optional<float>, float) const;
template mdx::MaybeTrack<glm::vec3> Timeline::track(const SignalIn&, std::optional<glm::vec3>,
                                                    float) const;
template mdx::MaybeTrack<glm::vec4> Timeline::track(const SignalIn&, std::optional<glm::vec4>,
                                                    float) const;

std::uint32_t next_start_ms(std::span<const mdx::Sequence> sequences) {
    constexpr std::uint32_t gap_ms = 100;
    std::uint32_t end = 0;
    for (const mdx::Sequence& sequence : sequences) {
        end = std::max({end, sequence.start_ms, sequence.end_ms});
    }
    return (end + 2 * gap_ms - 1) / gap_ms * gap_ms;
}

ChannelIndex::ChannelIndex(const model::Model& source) {
    for (std::size_t clip = 0; clip < source.clips.size(); ++clip) {
        for (const auto* list : {&source.clips[clip].channels, &source.clips[clip].properties}) {
            for (const model::Channel& channel : *list) {
                for (const std::size_t owner : channel.nodes) {
                    channels_[{owner, channel.target}][clip] = &channel;
                }
            }
        }
    }
}

const model::Channel* ChannelIndex::find(std::size_t clip, std::size_t owner,
                                         model::Channel::Target target) const {
    const auto by_clip = channels_.find({owner, target});
    return by_clip != channels_.end() && by_clip->second.contains(clip) ? by_clip->second.at(clip)
                                                                        : nullptr;
}

bool ChannelIndex::moves(std::size_t owner, model::Channel::Target target) const {
    return channels_.contains({owner, target});
}

Signal ChannelIndex::signal(std::size_t clip, std::size_t owner, model::Channel::Target target,
                            glm::vec4 rest) const {
    const model::Channel* channel = find(clip, owner, target);
    return {{channel}, [=](float seconds) { return channel ? value_at(*channel, seconds) : rest; }};
}

Signal mapped(Signal signal, std::function<glm::vec4(glm::vec4)> change) {
    return {std::move(signal.channels), [at = std::move(signal.at), change = std::move(change)](
                                            float seconds) { return change(at(seconds)); }};
}

} // namespace diorama::warcraft
