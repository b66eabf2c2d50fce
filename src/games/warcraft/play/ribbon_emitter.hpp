// RIBB: the emitter of a trailing strip.
#pragma once

#include "effects/ribbon.hpp"
#include "games/warcraft/play/emission.hpp"

namespace diorama::warcraft {

class RibbonEmitter {
public:
    /// An instance's part.
    struct State {
        effects::Flow flow{true};
        effects::Path path;
        effects::Ribbon ribbon;
    };

    RibbonEmitter(const mdx::RibbonEmitter& record, const Skeleton& skeleton,
                  const Materials& materials, const LoadContext& context);

    Time life() const { return life_; }
    mdx::FilterMode filter() const { return layer_ ? layer_->filter : mdx::FilterMode::blend; }
    int priority() const { return priority_; }
    std::size_t most_alive() const {
        return static_cast<std::size_t>(std::max(rate_, 0.0F) * core::to_seconds(life_)) + 2;
    }

    void emit(State& state, const Emitting& emitting) const;
    void draw(const State& state, const Showing& showing, const Source& source) const;

private:
    effects::RibbonEdge edge(const Moment& moment, const glm::mat4& frame) const;

    std::size_t node_;
    Time life_;
    float rate_;
    float gravity_;
    effects::Atlas atlas_;
    Curve<float> visibility_;
    Curve<float> above_;
    Curve<float> below_;
    Curve<float> alpha_;
    Curve<glm::vec3> color_;
    Curve<std::int32_t> cell_;
    const Layer* layer_ = nullptr; ///< Its material's first.
    int priority_ = 0;
};

} // namespace diorama::warcraft
