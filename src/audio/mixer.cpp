#include "diorama/mixer.hpp"

#include "audio/voices.hpp"
#include "core/limits.hpp"

#include <algorithm>
#include <cmath>
#include <map>

namespace diorama {
namespace {

/// A count of stereo frames since the clock's start.
using Tick = std::int64_t;

/// To the nearest frame, and without overflow at any time.
Tick tick_of(Time time) {
    constexpr Tick per_second = Time::period::den;
    const Tick count = std::max<Tick>(time.count(), 0);
    return count / per_second * Mixer::sample_rate +
           (count % per_second * Mixer::sample_rate + per_second / 2) / per_second;
}

/// Turns the mix down at once where it would pass full scale, and lets it back up slowly enough
/// to keep the shape of the waves. It adds no delay, and leaves a mix that fits as it is.
class Limiter {
public:
    void apply(std::span<float> stereo) {
        constexpr float release = 1 - 1 / (0.25F * Mixer::sample_rate);
        for (std::size_t i = 0; i < stereo.size(); i += 2) {
            peak_ = std::max({1.0F, peak_ * release, std::abs(stereo[i]), std::abs(stereo[i + 1])});
            stereo[i] /= peak_;
            stereo[i + 1] /= peak_;
        }
    }

private:
    float peak_ = 1;
};

} // namespace

class Mixer::State {
public:
    explicit State(const Limits& limits)
        : limits_{limits}, warnings_{limits.warnings}, cache_{limits} {}

    void set_listener(const Listener& listener) { voices_.set_listener(listener); }

    void play(const SoundCue& cue) {
        if (cue.sound || cue.channel != 0 || cue.changed_channel != 0) {
            waiting_.emplace(std::max(tick_of(cue.time), now_), cue);
        }
    }

    void mix_until(Tick end, std::vector<float>& stereo) {
        constexpr Tick longest_step = 4096;
        const std::size_t bytes = std::max<Tick>(end - now_, 0) * 2 * sizeof(float);
        if (bytes > limits_.file_bytes) {
            warnings_.add_once("step", core::as_warning(core::over_limit(
                                           {}, limits_, &Limits::file_bytes, bytes)));
            return;
        }
        while (now_ < end) {
            start_due_cues();
            const Tick next_cue = waiting_.empty() ? end : waiting_.begin()->first;
            const Tick step = std::min({end - now_, next_cue - now_, longest_step});
            stereo.resize(stereo.size() + 2 * step);
            const std::span<float> mixed = std::span{stereo}.last(2 * step);
            voices_.mix_into(mixed);
            limiter_.apply(mixed);
            now_ += step;
        }
    }

    std::vector<Diagnostic> take_warnings() { return warnings_.take(); }

private:
    void start_due_cues() {
        while (!waiting_.empty() && waiting_.begin()->first <= now_) {
            const SoundCue cue = std::move(waiting_.extract(waiting_.begin()).mapped());
            voices_.stop(cue.channel);
            voices_.change(cue);
            if (auto waveform = cue.sound ? cache_.get(cue.sound, warnings_) : nullptr) {
                voices_.start(cue, std::move(waveform));
            }
        }
    }

    Limits limits_;
    core::Warnings warnings_;
    audio::SoundCache cache_;
    audio::Voices voices_;
    Limiter limiter_;
    std::multimap<Tick, SoundCue> waiting_;
    Tick now_ = 0;
};

Result<Mixer> Mixer::create(const Limits& limits) {
    return Mixer{std::make_unique<State>(limits)};
}

Mixer::Mixer(std::unique_ptr<State> state) : state_{std::move(state)} {}
Mixer::Mixer(Mixer&& other) noexcept = default;
Mixer& Mixer::operator=(Mixer&& other) noexcept = default;
Mixer::~Mixer() = default;

void Mixer::set_listener(const Listener& listener) {
    state_->set_listener(listener);
}

void Mixer::play(const SoundCue& cue) {
    state_->play(cue);
}

void Mixer::mix_until(Time time, std::vector<float>& stereo) {
    state_->mix_until(tick_of(time), stereo);
}

std::vector<Diagnostic> Mixer::take_warnings() {
    return state_->take_warnings();
}

} // namespace diorama
