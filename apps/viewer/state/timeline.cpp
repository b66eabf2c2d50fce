#include "viewer/state/timeline.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

using namespace std::chrono_literals;

constexpr Time rest_pose_length = 10s;
constexpr Time longest_marked = 10min;
constexpr std::size_t most_marks = 2000;
constexpr std::size_t most_printed = 1 << 16;

} // namespace

Timeline::Timeline(preview::Preview& preview, const preview::Shot& plan, Controls& controls)
    : preview_{preview}, plan_{plan}, controls_{controls},
      open_ended_{preview.director().pacing().has_value()} {
    const std::optional<std::size_t> sequence = plan.setup.sequence;
    const Time pass = sequence ? preview.model().sequences[*sequence].duration : Time{};
    last_ = first() + (!loops()        ? std::max({plan.duration, pass, Time{1ms}})
                       : pass > Time{} ? pass
                                       : rest_pose_length);
    preview.start(plan.setup);
    if (!open_ended_) {
        preview.step_to(std::min(last_, longest_marked));
        for (const Event& event : preview.stage().events()) {
            if (event.depth == 0 && event.instance == preview.lead() &&
                marks_.size() < most_marks) {
                marks_.push_back({event.time, event.node});
            }
        }
        preview.start(plan.setup);
    }
    play_to(first());
}

bool Timeline::loops() const {
    return !open_ended_ &&
           (!plan_.setup.sequence || preview_.model().sequences[*plan_.setup.sequence].loops);
}

Time Timeline::position() const {
    return loops() && time() > last_ ? time() % last_ : time();
}

void Timeline::note_step() {
    if (!open_ended_) {
        return;
    }
    for (const Print& print : preview_.director().prints()) {
        printed_ += print.text;
    }
    printed_.erase(0, printed_.size() - std::min(printed_.size(), most_printed));
    const Time marked = marks_.empty() ? Time::min() : marks_.back().time;
    for (const Event& event : preview_.stage().events()) {
        if (event.depth == 0 && event.time > marked && marks_.size() < most_marks) {
            marks_.push_back({event.time, event.node});
        }
    }
    last_ = std::max(last_, time());
}

void Timeline::play_to(Time time) {
    if (!open_ended_) {
        preview_.skip_to(time);
        return;
    }
    // In strides, since all the events of a step are kept.
    do {
        preview_.step_to(std::min(this->time() + 10s, time));
        note_step();
    } while (this->time() < time);
}

void Timeline::replay(Time time) {
    preview_.start(plan_.setup);
    printed_.clear();
    for (const auto& [when, text] : std::exchange(statements_, {})) {
        if (when <= time) {
            play_to(when);
            static_cast<void>(execute(text));
        }
    }
    play_to(time);
}

void Timeline::seek(Time time) {
    resuming_ = true;
    if (time < this->time()) {
        replay(std::max(time, first()));
    } else {
        play_to(time);
    }
}

void Timeline::step(int frames) {
    controls_.playing = false;
    const double frame_us = 1e6 / plan_.fps;
    const double frame = std::round(static_cast<double>(time().count()) / frame_us) + frames;
    seek(Time{std::llround(frame * frame_us)});
}

void Timeline::sound(std::span<const SoundCue> cues, Time from) {
    if (!mixer_ && !cues.empty()) {
        if (Result<Mixer> made = Mixer::create(preview_.request().input.limits)) {
            mixer_.emplace(*std::move(made));
            heard_ = {};
        }
    }
    for (SoundCue cue : mixer_ ? cues : std::span<const SoundCue>{}) {
        cue.time = heard_ + std::chrono::duration_cast<Time>(std::max(cue.time - from, Time{}) /
                                                             controls_.speed);
        mixer_->play(cue);
    }
}

void Timeline::advance(Time elapsed, const Listener& listener, std::vector<float>& samples) {
    if (!controls_.playing || controls_.muted || resuming_) {
        mixer_.reset();
        resuming_ = true;
    }
    if (!controls_.playing) {
        return;
    }
    const bool ends = !open_ended_ && !loops();
    if (ends && time() >= last_) {
        controls_.playing = controls_.repeat;
        seek(controls_.repeat ? first() : last_);
        return;
    }
    const Time from = time();
    if (!controls_.muted && std::exchange(resuming_, false)) {
        // The keys at this very moment, and a map's loops.
        sound(from == first() ? preview_.stage().sounds() : std::span<const SoundCue>{}, from);
        sound(preview_.director().loops(), from);
    }
    const Time to = from + std::chrono::duration_cast<Time>(elapsed * double{controls_.speed});
    preview_.step_to(ends ? std::min(to, last_) : to);
    note_step();
    if (!controls_.muted) {
        sound(preview_.stage().sounds(), from);
    }
    if (mixer_) {
        mixer_->set_listener(listener);
        mixer_->mix_until(heard_ += elapsed, samples);
    }
}

Result<> Timeline::execute(const std::string& statements) {
    Result<> ran = preview_.director().execute(statements);
    if (ran) {
        statements_.emplace_back(time(), statements);
        play_to(time());
    }
    return ran;
}

} // namespace diorama::viewer
