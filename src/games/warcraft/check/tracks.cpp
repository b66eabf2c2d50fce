// Faults of tracks, and their repairs.
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/format/walk.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <numeric>

namespace diorama::warcraft {
namespace {

using Span = std::pair<std::int64_t, std::int64_t>;
/// The first of some keys, and the one after the last.
using KeyRange = std::pair<std::ptrdiff_t, std::ptrdiff_t>;

constexpr float next_to_nothing = 0.001F;

/// A track without its type, so that all that follows is compiled once.
struct Keys {
    template <class T>
    explicit Keys(const mdx::Track<T>& track)
        : interpolation{track.interpolation}, global_sequence{track.global_sequence},
          times{track.times_ms} {
        for (const T& value : track.values) {
            if constexpr (mdx::Is<T, glm::vec3>) {
                values.emplace_back(value, 0);
            } else {
                values.emplace_back(value);
            }
        }
    }

    bool alike(std::size_t a, std::size_t b, float tolerance) const {
        return glm::all(glm::lessThanEqual(glm::abs(values[a] - values[b]), glm::vec4{tolerance}));
    }

    bool on_lost_sequence(const mdx::Model& model) const {
        return global_sequence != mdx::no_id &&
               !indexes(global_sequence, model.global_sequences_ms);
    }

    /// The stretches of time in which it plays, each with its keys. The keys must be in order.
    std::vector<std::pair<Span, KeyRange>> windows(const mdx::Model& model) const {
        std::vector<std::pair<Span, KeyRange>> found;
        const auto add = [&](std::int64_t start, std::int64_t end) {
            const auto first = std::ranges::lower_bound(times, start);
            const auto last = std::max(first, std::ranges::upper_bound(times, end));
            found.push_back({{start, end}, {first - times.begin(), last - times.begin()}});
        };
        if (indexes(global_sequence, model.global_sequences_ms)) {
            add(0, model.global_sequences_ms[global_sequence]);
            return found;
        }
        for (const mdx::Sequence& sequence : model.sequences) {
            add(sequence.start_ms, sequence.end_ms);
        }
        return found;
    }

    /// A key at time zero, and a track's only key, are how editors state a default.
    std::vector<bool> outside(const mdx::Model& model) const {
        std::vector<bool> marks(times.size(), times.size() > 1 && !windows(model).empty());
        for (const auto& [span, keys] : windows(model)) {
            std::fill(marks.begin() + keys.first, marks.begin() + keys.second, false);
        }
        for (std::size_t i = 0; i < times.size(); ++i) {
            marks[i] = marks[i] && times[i] != 0;
        }
        return marks;
    }

    /// Those that are like both their neighbours, in every sequence that holds them.
    std::vector<bool> idle(const mdx::Model& model, float tolerance) const {
        std::vector<bool> marks(times.size());
        for (const auto& [span, keys] : windows(model)) {
            for (std::ptrdiff_t i = keys.first + 1; i + 1 < keys.second; ++i) {
                marks[i] = alike(i, i - 1, tolerance) && alike(i, i + 1, tolerance);
            }
        }
        for (const auto& [span, keys] : windows(model)) {
            if (keys.first < keys.second) {
                marks[keys.first] = marks[keys.second - 1] = false;
            }
        }
        return marks;
    }

    /// Those that the keys which stay around them can stand for. `is_close` compares a key's value
    /// with what two others give at a share of the way.
    std::vector<bool> needless(const mdx::Model& model, const auto& is_close) const {
        constexpr std::ptrdiff_t longest_run = 64;
        std::vector<bool> marks(times.size());
        std::vector<int> uses(times.size());
        for (const auto& [span, keys] : windows(model)) {
            std::for_each(uses.begin() + keys.first, uses.begin() + keys.second,
                          [](int& count) { ++count; });
        }
        for (const auto& [span, keys] : windows(model)) {
            for (std::ptrdiff_t kept = keys.first, next = kept + 2; next < keys.second; ++next) {
                bool fits =
                    next - kept <= longest_run && uses[next - 1] == 1 && times[next] > times[kept];
                for (std::ptrdiff_t i = kept + 1; fits && i < next; ++i) {
                    const double share = (static_cast<double>(times[i]) - times[kept]) /
                                         (static_cast<double>(times[next]) - times[kept]);
                    fits =
                        is_close(values[kept], values[next], static_cast<float>(share), values[i]);
                }
                marks[next - 1] = fits;
                kept = fits ? kept : next - 1;
            }
        }
        return marks;
    }

    /// Those that a later key of the same time hides.
    std::vector<bool> repeated() const {
        std::vector<bool> marks(times.size());
        for (std::size_t i = 0; i + 1 < times.size(); ++i) {
            marks[i] = times[i] == times[i + 1];
        }
        return marks;
    }

    mdx::Interpolation interpolation;
    std::int32_t global_sequence;
    std::vector<std::int32_t> times;
    std::vector<glm::vec4> values;
};

/// Such as "3 keys, from 250 on". Empty when none is marked.
std::string marked(const Keys& keys, const std::vector<bool>& marks) {
    const auto count = std::ranges::count(marks, true);
    if (count == 0) {
        return {};
    }
    const std::int32_t first = keys.times[std::ranges::find(marks, true) - marks.begin()];
    return count == 1 ? fmt::format("the key at {}", first)
                      : fmt::format("{} keys, from {} on", count, first);
}

/// Each key of a squirting emitter's rate is a burst, whatever its neighbours are.
bool holds_bursts(const mdx::Model& model, const void* track) {
    return std::ranges::any_of(model.particle_emitters,
                               [track](const mdx::ParticleEmitter& emitter) {
                                   return emitter.squirt != 0 && &emitter.rate.track == track;
                               });
}

void check_keys(const Keys& keys, bool bursts, const mdx::Model& model, const Subject& where,
                Findings& findings) {
    const auto add = [&](const char* code, const std::vector<bool>& marks, const char* what) {
        if (const std::string which = marked(keys, marks); !which.empty()) {
            findings.add(code, where, fmt::format("{}: {}", what, which));
        }
    };
    if (keys.times[0] < 0) {
        findings.add("key-negative", where, fmt::format("it has a key at {}", keys.times[0]));
    }
    if (keys.windows(model).empty()) {
        findings.add("track-without-sequences", where, "there is no sequence to play it in");
    }
    add("key-twice", keys.repeated(), "followed by another of the same time");
    add("key-outside", keys.outside(model), "in no sequence");
    if (!bursts) {
        add("key-idle", keys.idle(model, next_to_nothing), "like both neighbours");
    }
    for (const auto& [span, window] : keys.windows(model)) {
        if (keys.interpolation != mdx::Interpolation::step && window.first < window.second &&
            keys.times[window.first] != span.first &&
            !keys.alike(window.first, window.second - 1, next_to_nothing)) {
            findings.add("no-opening-key", where,
                         fmt::format("the sequence that starts at {} has its first key at {}",
                                     span.first, keys.times[window.first]));
            break;
        }
    }
}

template <class T>
void pick_keys(mdx::Track<T>& track, const std::vector<std::size_t>& order) {
    const auto pick = [&](auto& list) {
        const auto old = std::exchange(list, {});
        for (std::size_t i = 0; i < order.size() && !old.empty(); ++i) {
            list.push_back(old[order[i]]);
        }
    };
    pick(track.times_ms);
    pick(track.values);
    pick(track.in_tangents);
    pick(track.out_tangents);
}

std::vector<std::size_t> order_of(const std::vector<std::int32_t>& times) {
    std::vector<std::size_t> order(times.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](std::size_t i) { return times[i]; });
    return order;
}

template <class T>
void drop(mdx::Track<T>& track, const std::vector<bool>& marks, const char* code,
          const Subject& where, Findings& done) {
    if (const std::string which = marked(Keys{track}, marks); !which.empty()) {
        done.add(code, where, "removed " + which);
        std::vector<std::size_t> kept;
        for (std::size_t i = 0; i < marks.size(); ++i) {
            if (!marks[i]) {
                kept.push_back(i);
            }
        }
        pick_keys(track, kept);
    }
}

} // namespace

void check_tracks(const mdx::Model& model, Findings& findings) {
    mdx::for_each_track(
        model, [&](const Subject& record, std::string_view keyword, const auto& stored) {
            auto track = stored;
            const Subject where = mdx::detail_of(record, keyword);
            if (!std::ranges::is_sorted(track->times_ms)) {
                findings.add("keys-unsorted", where, "its keys are out of order");
                pick_keys(*track, order_of(track->times_ms));
            }
            const Keys keys{*track};
            if (keys.on_lost_sequence(model)) {
                findings.add("global-sequence-id", where,
                             fmt::format("it names global sequence {} of {}", keys.global_sequence,
                                         model.global_sequences_ms.size()));
            }
            if (keyword == "Visibility" && keys.interpolation != mdx::Interpolation::step) {
                findings.add("visibility-blends", where, "it is interpolated");
            }
            if (keys.times.empty()) {
                findings.add("track-empty", where, "it has no key");
            } else {
                check_keys(keys, holds_bursts(model, &stored), model, where, findings);
            }
        });
}

void mend_tracks(mdx::Model& model, Findings& done) {
    mdx::for_each_track(model, [&](const Subject& record, std::string_view keyword, auto& track) {
        const Subject where = mdx::detail_of(record, keyword);
        if (!std::ranges::is_sorted(track->times_ms)) {
            pick_keys(*track, order_of(track->times_ms));
            done.add("keys-unsorted", where, "sorted its keys");
        }
        drop(*track, Keys{*track}.repeated(), "key-twice", where, done);
        if (Keys{*track}.on_lost_sequence(model)) {
            track->global_sequence = mdx::no_id;
            done.add("global-sequence-id", where, "it now plays in the sequences");
        }
        if (keyword == "Visibility" && track->interpolation != mdx::Interpolation::step) {
            track->interpolation = mdx::Interpolation::step;
            track->in_tangents = track->out_tangents = {};
            done.add("visibility-blends", where, "it now steps from key to key");
        }
        if (track->times_ms.empty()) {
            track.reset();
            done.add("track-empty", where, "removed it, so that the fixed value holds");
        }
    });
}

void thin_tracks(mdx::Model& model, float error, Findings& done) {
    const auto thin = [&](auto& track, const Subject& where, const auto& is_close) {
        if (track && track->interpolation == mdx::Interpolation::linear &&
            std::ranges::is_sorted(track->times_ms)) {
            drop(*track, Keys{*track}.needless(model, is_close), "key-idle", where, done);
        }
    };
    const auto within = [](float distance) {
        return [distance](glm::vec4 from, glm::vec4 to, float share, glm::vec4 value) {
            return glm::distance(glm::mix(from, to, share), value) <= distance;
        };
    };
    const auto turns_alike = [&](glm::vec4 from, glm::vec4 to, float share, glm::vec4 value) {
        const auto turn = [](glm::vec4 v) {
            return glm::normalize(glm::dquat{v.w, v.x, v.y, v.z});
        };
        const double cosine =
            std::abs(glm::dot(glm::slerp(turn(from), turn(to), double{share}), turn(value)));
        return 2 * std::acos(std::min(cosine, 1.0)) <= error * core::radians_per_degree;
    };
    mdx::for_each_node(model, [&](const Subject& where, mdx::Node& node) {
        thin(node.tracks.translation, where, within(error));
        thin(node.tracks.rotation, where, turns_alike);
        thin(node.tracks.scale, where, within(error / 100));
    });
}

void clean_tracks(mdx::Model& model, Findings& done) {
    mdx::for_each_track(model, [&](const Subject& record, std::string_view keyword, auto& track) {
        const Subject where = mdx::detail_of(record, keyword);
        std::vector<bool> outside = Keys{*track}.outside(model);
        // A track with no key plays otherwise than one whose keys lie
        // elsewhere.
        if (!outside.empty() && std::ranges::count(outside, false) == 0) {
            outside.front() = false;
        }
        drop(*track, outside, "key-outside", where, done);
        if (!mdx::has_tangents(track->interpolation) && !holds_bursts(model, &track)) {
            drop(*track, Keys{*track}.idle(model, 0), "key-idle", where, done);
        }
    });
}

} // namespace diorama::warcraft
