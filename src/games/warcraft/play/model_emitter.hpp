// PREM: the emitter of whole models, or of one image as sprites.
#pragma once

#include "effects/particles.hpp"
#include "games/warcraft/play/emission.hpp"
#include "vfs/file_system.hpp"

namespace diorama::warcraft {

class ModelEmitter {
public:
    /// An instance's part.
    struct State {
        core::Random random;
        effects::Flow flow;
        effects::Particles particles; ///< Only with an image.
    };

    ModelEmitter(const mdx::ModelEmitter& record, const Skeleton& skeleton,
                 const LoadContext& context);

    bool emits_images() const { return images_; }
    /// Of its sprites. Emitted models are children, and have lives of their own.
    Time life() const { return images_ ? longest_life_ : Time{}; }
    std::size_t most_alive() const { return most_alive_at(rate_, 1, life(), most_); }

    /// With a model: the births up to `until` fall due, each as a copy of `scheduled_event` with
    /// its own time and serial, and `launch` makes the child.
    void collect_events(State& state, const Animator& animator, Time until,
                        asset::ScheduledEvent scheduled_event,
                        std::vector<asset::ScheduledEvent>& scheduled) const;
    void launch(const State& state, const Animator& animator,
                const asset::ScheduledEvent& scheduled_event, const vfs::Location& from,
                asset::EventContext& context) const;

    /// With an image.
    void emit(State& state, const Emitting& emitting) const;
    void draw(const State& state, const Showing& showing, const Source& source) const;

private:
    float rate_at(const Animator& animator, Time time) const;
    effects::Particle particle(const Moment& moment, const glm::mat4& frame,
                               core::Random random) const;

    std::size_t node_;
    std::string path_;
    bool images_;
    Curve<float> visibility_;
    Curve<float> rate_;
    Curve<float> gravity_;
    Curve<float> longitude_;
    Curve<float> latitude_;
    Curve<float> life_s_;
    Curve<float> speed_;
    Time longest_life_;
    std::size_t most_;
    std::shared_ptr<const Texture> image_;
};

/// By the extension of its path, and failing that by its flags.
bool emits_images(const mdx::ModelEmitter& record);

} // namespace diorama::warcraft
