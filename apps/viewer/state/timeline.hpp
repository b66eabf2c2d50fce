// The viewer's clock: playing, pausing and seeking, with the sound that goes with it.
#pragma once

#include "diorama/mixer.hpp"
#include "preview/planning.hpp"

namespace diorama::viewer {

/// The present is always what `render --time` shows for `time()`.
class Timeline {
public:
    struct Mark {
        Time time{};
        std::string name;
    };

    struct Controls {
        bool playing = true;
        bool repeat = true; ///< A sequence that plays once.
        bool muted = false;
        float speed = 1;
    };

    /// All three must outlive it. It starts at the preview's opening.
    Timeline(preview::Preview& preview, const preview::Shot& plan, Controls& controls);

    Time time() const { return preview_.stage().time(); }

    /// The timeline is one pass of a loop; any other sequence with the effects that outlast it; or
    /// as much of a map as its scripts take or as was played.
    Time first() const { return preview_.director().opening(); }
    Time last() const { return last_; }
    Time position() const;
    /// The events on it. A map's are added as they happen.
    const std::vector<Mark>& marks() const { return marks_; }

    void seek(Time time);
    /// Plays from the start up to a time, whatever state the stage is in.
    void replay(Time time);
    /// Pauses, and moves by frames of the request's rate.
    void step(int frames);
    /// Plays for a stretch of real time, and appends as long a stretch of stereo samples; or none,
    /// while nothing has sounded yet.
    void advance(Time elapsed, const Listener& listener, std::vector<float>& samples);

    /// Runs a map's script statements now, and again whenever a seek replays this moment.
    Result<> execute(const std::string& statements);
    /// What the map's scripts have printed up to now.
    const std::string& printed() const { return printed_; }

private:
    bool loops() const;
    void play_to(Time time);
    void note_step();
    void sound(std::span<const SoundCue> cues, Time from);

    preview::Preview& preview_;
    const preview::Shot& plan_;
    Controls& controls_;
    bool open_ended_; ///< The file runs by itself, and has no sequence to end or to loop.
    Time last_{};
    std::vector<Mark> marks_;
    std::vector<std::pair<Time, std::string>> statements_;
    std::string printed_;

    std::optional<Mixer> mixer_;
    Time heard_{};         ///< The mixer's clock, which is real time.
    bool resuming_ = true; ///< Nothing has been played since a pause or a seek.
};

} // namespace diorama::viewer
