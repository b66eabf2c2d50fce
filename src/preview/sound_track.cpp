#include "preview/sound_track.hpp"

#include "core/try.hpp"
#include "diorama/mixer.hpp"

namespace diorama::preview {

Result<media::SoundTrack> record_sound(Preview& preview, const Shot& plan,
                                       std::vector<Diagnostic>& warnings) {
    const Request& request = preview.request();
    Result<Mixer> mixer = Mixer::create(request.input.limits);
    DIORAMA_TRY(mixer);
    media::SoundTrack track{Mixer::sample_rate};
    const auto take_cues = [&] {
        for (SoundCue cue : preview.stage().sounds()) {
            cue.time -= plan.start;
            mixer->play(cue);
        }
    };
    preview.start(plan.setup);
    preview.skip_to(plan.start);
    // What was looping already is heard too, from its beginning.
    for (SoundCue cue : preview.director().loops()) {
        cue.time = {};
        mixer->play(cue);
    }
    take_cues();
    for (std::size_t i = 1; i <= plan.frame_count(); ++i) {
        mixer->set_listener(
            listener_at(camera_now(preview, plan), !request.picture.eye && !plan.follows_director));
        preview.step_to(plan.frame_time(i));
        take_cues();
        mixer->mix_until(plan.frame_time(i) - plan.start, track.samples);
    }
    std::ranges::move(mixer->take_warnings(), std::back_inserter(warnings));
    return track;
}

} // namespace diorama::preview
