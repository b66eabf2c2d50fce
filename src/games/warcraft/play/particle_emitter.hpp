// PRE2: the emitter of sprites.
#pragma once

#include "effects/particles.hpp"
#include "games/warcraft/play/emission.hpp"

namespace diorama::warcraft {

class ParticleEmitter {
public:
    /// An instance's part.
    struct State {
        core::Random random;
        effects::Flow flow;
        effects::Path path;
        effects::Particles particles;
    };

    ParticleEmitter(const mdx::ParticleEmitter& record, const Skeleton& skeleton,
                    const Materials& materials, const LoadContext& context);
    /// At a node of the skeleton that need not be the record's own.
    ParticleEmitter(const mdx::ParticleEmitter& record, std::size_t node,
                    const Materials& materials, const LoadContext& context);

    Time life() const { return life_; }
    mdx::FilterMode filter() const { return filter_; }
    std::size_t sprites_each() const { return look_.sprites_each(); }
    int priority() const { return priority_; }
    /// `shortest_loop` is that of the model's sequences, with which bursts repeat.
    std::size_t most_alive(Time shortest_loop) const;

    void emit(State& state, const Emitting& emitting) const;
    void draw(const State& state, const Showing& showing, const Source& source) const;

private:
    /// The keys at which a squirting emitter bursts, in one sequence.
    struct Bursts {
        std::vector<Time> times;
        std::vector<std::size_t> counts;
    };

    Bursts bursts_in(int sequence, Interval interval) const;
    void flow(State& state, const Emitting& emitting) const;
    void squirt(State& state, const Emitting& emitting) const;
    effects::Particle particle(const Moment& moment, const glm::mat4& frame,
                               core::Random random) const;

    std::size_t node_;
    Time life_;
    std::size_t most_;
    float rate_scale_;
    mdx::FilterMode filter_;
    int priority_;
    bool line_;
    bool model_space_;
    bool squirts_;
    Curve<float> visibility_;
    Curve<float> rate_;
    Curve<float> speed_;
    Curve<float> variation_;
    Curve<float> latitude_degrees_;
    Curve<float> gravity_;
    Curve<float> length_;
    Curve<float> width_;
    std::vector<Bursts> bursts_; ///< By sequence.
    ModelTexture texture_;
    Material material_;
    effects::ParticleLook look_;
};

} // namespace diorama::warcraft
