// A viewer's clock: playing, pausing and seeking, with the sounds that go with it.
#pragma once

#include "preview/planning.hpp"

namespace diorama::preview {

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

    /// What begins to sound in a step.
    struct Sounds {
        bool cut_off = false;       ///< What was sounding stops first, as after a pause or a seek.
        std::vector<SoundCue> cues; ///< Their times are real time, from the start of the step.
    };

    /// All three must outlive it. It starts at the preview's opening.
    Timeline(Preview& preview, const Shot& plan, Controls& controls);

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
    /// Plays for a stretch of real time.
    Sounds advance(Time elapsed);
    /// Whether a sequence that plays once is at its end.
    bool is_over() const { return !open_ended_ && !loops() && time() >= last_; }

    /// Runs a map's script statements now, and again whenever a seek replays this moment.
    Result<> execute(const std::string& statements);
    /// What the map's scripts have printed up to now.
    const std::string& printed() const { return printed_; }

private:
    bool loops() const;
    void play_to(Time time);
    void note_step();

    Preview& preview_;
    const Shot& plan_;
    Controls& controls_;
    bool open_ended_; ///< The file runs by itself, and has no sequence to end or to loop.
    Time last_{};
    std::vector<Mark> marks_;
    std::vector<std::pair<Time, std::string>> statements_;
    std::string printed_;
    bool resuming_ = true; ///< Nothing has been played since a pause or a seek.
};

} // namespace diorama::preview
