#include "preview/timeline.hpp"

#include <algorithm>

namespace diorama::preview {
namespace {

using namespace std::chrono_literals;

constexpr Time rest_pose_length = 10s;
constexpr Time longest_marked = 10min;
constexpr std::size_t most_marks = 2000;
constexpr std::size_t most_printed = 1 << 16;

} // namespace

Timeline::Timeline(Preview& preview, const Shot& plan, Controls& controls)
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

Timeline::Sounds Timeline::advance(Time elapsed) {
    resuming_ = resuming_ || !controls_.playing || controls_.muted;
    Sounds sounds{.cut_off = resuming_};
    if (!controls_.playing) {
        return sounds;
    }
    if (is_over()) {
        controls_.playing = controls_.repeat;
        seek(controls_.repeat ? first() : last_);
        return sounds;
    }
    const Time from = time();
    const auto add = [&](std::span<const SoundCue> cues) {
        for (SoundCue cue : controls_.muted ? std::span<const SoundCue>{} : cues) {
            cue.time = std::chrono::duration_cast<Time>(std::max(cue.time - from, Time{}) /
                                                        controls_.speed);
            sounds.cues.push_back(std::move(cue));
        }
    };
    if (!controls_.muted && std::exchange(resuming_, false)) {
        // The keys at this very moment, and a map's loops.
        add(from == first() ? preview_.stage().sounds() : std::span<const SoundCue>{});
        add(preview_.director().loops());
    }
    const Time to = from + std::chrono::duration_cast<Time>(elapsed * double{controls_.speed});
    preview_.step_to(open_ended_ || loops() ? to : std::min(to, last_));
    note_step();
    add(preview_.stage().sounds());
    return sounds;
}

Result<> Timeline::execute(const std::string& statements) {
    Result<> ran = preview_.director().execute(statements);
    if (ran) {
        statements_.emplace_back(time(), statements);
        play_to(time());
    }
    return ran;
}

} // namespace diorama::preview
