// The sounds that an entity plays, by channel.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/sound.hpp"

#include <set>

namespace diorama::idtech {

class EntitySounds {
public:
    explicit EntitySounds(EntityState& owner) : owner_{owner} {}

    /// As Entity::play_sound and Entity::stop_sound.
    bool play(std::string_view sound, int channel);
    void stop(int channel);

    bool is_looping(int channel) const { return loops_.contains(channel); }
    void append_loops(std::vector<SoundCue>& cues) const;
    std::size_t channel_count() const { return channels_.size(); }

    void save(FieldWriter& out) const;
    /// Starts the saved loops again.
    void restore(const FieldReader& in);

private:
    /// A sound that goes on until it is stopped.
    struct Loop {
        std::string name;
        float draw = 0; ///< The random number that chose one of the sound's files.
        SoundCue cue;
    };

    /// False when the channel is new and the level has no room for it.
    bool take_channel(int channel);

    EntityState& owner_;
    std::map<int, Loop> loops_;
    std::set<int> channels_; ///< Those that it has used.
};

} // namespace diorama::idtech
