// A neutral model's clips, laid end to end as the sequences of a Warcraft model.
#pragma once

#include "games/warcraft/format/records.hpp"
#include "model/model.hpp"

#include <functional>

namespace diorama::warcraft {

/// A value in one clip.
struct Signal {
    std::vector<const model::Channel*> channels; ///< That it depends on. Any may be null.
    std::function<glm::vec4(float seconds)> at;
};

class Timeline {
public:
    /// `carried` are the sequences of the model that the clips were exported from. They give order,
    /// flags and exact lengths to the clips that still have their names.
    Timeline(const model::Model& source, std::span<const mdx::Sequence> carried, float scale,
             std::set<std::string>& losses);

    std::vector<mdx::Sequence> sequences() const;
    std::size_t clip_of(std::size_t sequence) const { return slots_[sequence].clip; }

    /// Moves all keys from the times of the carried sequences to those of these.
    void retime(mdx::Model& records, std::set<std::string>& losses) const;

    /// It has an opening key in each sequence, but for those where the value stays within `slack`
    /// of `keyless`. T is float, glm::vec3, or glm::vec4 for a rotation.
    template <class T>
    mdx::MaybeTrack<T> track(const std::function<Signal(std::size_t clip)>& signal_in,
                             std::optional<T> keyless = {}, float slack = 1e-5F) const;

private:
    struct Slot {
        std::size_t clip = 0;
        mdx::Sequence sequence;
        std::optional<mdx::Sequence> old;
    };
    /// A key's index, and its new time.
    using Moves = std::vector<std::pair<std::size_t, std::int32_t>>;

    Moves moves_of(std::span<const std::int32_t> times) const;
    void hold_in_new_slots(Moves& moves) const;

    std::vector<Slot> slots_;
};

/// Where a sequence may start after these, with a gap as editors leave one.
std::uint32_t next_start_ms(std::span<const mdx::Sequence> sequences);

/// The channels of a model's clips, by what they move.
class ChannelIndex {
public:
    explicit ChannelIndex(const model::Model& source);

    /// Null when the clip leaves it at rest.
    const model::Channel* find(std::size_t clip, std::size_t owner,
                               model::Channel::Target target) const;
    bool moves(std::size_t owner, model::Channel::Target target) const;
    /// `rest` where there is no channel.
    Signal signal(std::size_t clip, std::size_t owner, model::Channel::Target target,
                  glm::vec4 rest) const;

private:
    std::map<std::pair<std::size_t, model::Channel::Target>,
             std::map<std::size_t, const model::Channel*>>
        channels_;
};

/// The same signal, with each value passed through a function.
Signal mapped(Signal signal, std::function<glm::vec4(glm::vec4)> change);

} // namespace diorama::warcraft
