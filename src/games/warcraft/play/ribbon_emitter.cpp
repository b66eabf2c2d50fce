#include "games/warcraft/play/ribbon_emitter.hpp"

#include "core/text.hpp"
#include "frame/view_builder.hpp"
#include "games/warcraft/play/load_context.hpp"

#include <fmt/core.h>

namespace diorama::warcraft {
namespace {

using namespace std::chrono_literals;

constexpr Time shortest_life = 250ms;

/// No two edges of a strip are further apart, since a rate is a whole number of edges a second.
constexpr Time longest_gap = 1100ms;

} // namespace

RibbonEmitter::RibbonEmitter(const mdx::RibbonEmitter& record, const Skeleton& skeleton,
                             const Materials& materials, const LoadContext& context)
    : node_{skeleton.index_of(record.node)}, life_{std::max(life_of(record.life_s), shortest_life)},
      rate_{std::min(static_cast<float>(record.rate),
                     highest_rate(context.loader.limits().particles, life_))},
      gravity_{record.gravity}, atlas_{record.rows, record.columns},
      visibility_{visibility_curve(record.visibility, context)},
      above_{record.height_above, 0, context}, below_{record.height_below, 0, context},
      alpha_{record.alpha, 0, context}, color_{record.color, glm::vec3{0}, context},
      cell_{record.cell, 0, context} {
    const LayeredMaterial* material = materials.material(record.material);
    if (material != nullptr && !material->layers.empty()) {
        layer_ = &material->layers.front();
        priority_ = material->priority;
    } else {
        context.warn("bad-material-id",
                     fmt::format("ribbon \"{}\" has no material with a layer; it is not drawn",
                                 core::to_utf8(record.node.name.value)));
    }
}

effects::RibbonEdge RibbonEmitter::edge(const Moment& moment, const glm::mat4& frame) const {
    return {moment.clock, core::transform_point(frame, {0, above_.at(moment), 0}),
            core::transform_point(frame, {0, -below_.at(moment), 0})};
}

void RibbonEmitter::emit(State& state, const Emitting& emitting) const {
    const Animator& animator = emitting.animator;
    const auto rate_at = [&](Time time) { return animator.emits(visibility_, time) ? rate_ : 0; };
    state.flow.run(emitting.until, rate_, rate_at, [&](const effects::Birth& birth) {
        if (birth.time + life_ + longest_gap > emitting.until) {
            effects::RibbonEdge born =
                edge(animator.moment(birth.time), emitting.frame(node_, birth, state.path));
            born.starts_strip = birth.after_pause;
            state.ribbon.add(born);
        }
    });
    state.ribbon.expire(emitting.until, life_);
}

void RibbonEmitter::draw(const State& state, const Showing& showing, const Source& source) const {
    frame::ViewBuilder& view = showing.view;
    if (layer_ == nullptr) {
        view.skip(source, "it has no material with a layer");
        return;
    }
    const Moment& moment = showing.moment;
    Material material = showing.materials.at(*layer_, moment, showing.team, true);
    material.two_sided = true;
    material.color = core::plain(
        glm::clamp(glm::vec4{color_.at(moment), alpha_.at(moment) * material.color.a}, 0.0F, 1.0F));
    if (material.color.a <= least_alpha) {
        view.skip(source, "its alpha is zero");
        return;
    }

    const effects::Atlas atlas = material.base.texture->stand_in ? effects::Atlas{} : atlas_;
    const effects::RibbonLook look{life_, gravity_,
                                   atlas.rect(static_cast<std::uint32_t>(cell_.at(moment)))};
    const effects::RibbonEdge leading = edge(moment, showing.frame(node_));
    const bool leads = state.flow.flowing() && !showing.drawing.ended;
    const TriangleRange strip =
        state.ribbon.draw(look, moment.clock, leads ? &leading : nullptr, view);
    if (strip.count == 0) {
        view.skip(source, showing.why_idle(visibility_));
        return;
    }
    view.add(pass_of(layer_->filter), {strip, material, source});
}

} // namespace diorama::warcraft
