// The sounds that an entity plays, by channel.
#pragma once

#include "diorama/entity.hpp"
#include "diorama/sound.hpp"
#include "diorama/stock/travel.hpp"

#include <set>

namespace diorama::idtech {

class EntitySounds {
public:
    explicit EntitySounds(EntityState& owner) : owner_{owner} {}

    /// As Entity::play_sound and Entity::stop_sound.
    bool play(std::string_view sound, int channel);
    void stop(int channel);

    void fade(int channel, float decibels, Time length);
    Time left(int channel) const;
    /// Tells the mixer of what has moved or faded. False when nothing plays any more.
    bool update();
    bool is_looping(int channel) const;
    void append_loops(std::vector<SoundCue>& cues) const;
    std::size_t channel_count() const { return channels_.size(); }

    void save(FieldWriter& out) const;
    /// Starts the saved loops again.
    void restore(const FieldReader& in);

private:
    struct Playing {
        std::string name;
        float draw = 0; ///< The random number that chose one of the sound's files.
        SoundCue cue;   ///< With the place and volume that the mixer last heard of.
        Time length{};
        float own_volume = 1;
        stock::Travel fade; ///< In decibels, along X.
    };

    void begin(int channel, std::string name, float draw, const SoundCue& cue);
    /// False when the channel is new and the level has no room for it.
    bool take_channel(int channel);

    EntityState& owner_;
    std::map<int, Playing> playing_;
    int last_spare_ = 0;
    std::set<int> channels_; ///< Those that it has used.
};

} // namespace diorama::idtech
