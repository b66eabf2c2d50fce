// What one instance is playing: all that its pose, at any time near the present, depends on.
#pragma once

#include "games/warcraft/play/skeleton.hpp"

namespace diorama::warcraft {

class Animator {
public:
    explicit Animator(const Skeleton& skeleton) : skeleton_{skeleton} {}

    const Playhead& playhead() const { return playhead_; }
    Moment moment(Time time) const { return playhead_.moment(time); }

    /// Fades from the pose as it is now, even when that is itself part of a fade.
    void play(const Playhead& playhead, Time now, Time cross_fade) {
        if (cross_fade > Time{}) {
            faded_from_.resize(skeleton_.size());
            const Posing old = posing(now);
            for (std::size_t node = 0; node < skeleton_.size(); ++node) {
                faded_from_[node] = skeleton_.placing(node, old);
            }
        }
        playhead_ = playhead;
        fade_ = {now, now + cross_fade};
    }

    Posing posing(Time time, const frame::Viewpoint* viewpoint = nullptr) const {
        Posing posing{.moment = moment(time), .viewpoint = viewpoint};
        if (time < fade_.end && fade_.length() > Time{}) {
            posing.faded_from = faded_from_;
            posing.fade = core::to_seconds(time - fade_.start) / core::to_seconds(fade_.length());
        }
        return posing;
    }

    /// A node's frame in the world.
    glm::mat4 frame(std::size_t node, Time time, const asset::Placement& placement) const {
        return placement.at(time) * skeleton_.frame(node, posing(time));
    }

    /// Whether an emitter with this visibility works. In the rest pose only one with no track does.
    bool emits(const Curve<float>& visibility, Time time) const {
        const Moment now = moment(time);
        return now.sequence < 0 ? !visibility.animated()
                                : !playhead_.finished(time) && visibility.at(now) > 0;
    }

private:
    const Skeleton& skeleton_;
    Playhead playhead_;
    Interval fade_;
    std::vector<Placing> faded_from_;
};

} // namespace diorama::warcraft
