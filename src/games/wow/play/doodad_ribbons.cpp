#include "games/wow/play/doodad_ribbons.hpp"

#include "asset/part_kind.hpp"
#include "collision/geometry.hpp"
#include "effects/ribbon.hpp"
#include "frame/textures.hpp"
#include "games/wow/play/materials.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

constexpr float shortest_life_s = 0.25F;
constexpr float longest_life_s = 60;
constexpr float most_edges_alive = 256;
constexpr std::size_t most_passes = 4;

/// The last multiple of `step` that is not after the time.
Time floored(Time time, Time step) {
    return time - (time % step + step) % step;
}

} // namespace

void Trail::follow(const asset::Placement& placement, Time until, Time span) {
    constexpr Time step{1'000'000 / 60};
    const Time oldest = floored(until - span, step);
    const Time start = places_.empty() ? Time{} : places_.back().first + step;
    for (Time time = std::max(start, oldest); time <= until; time += step) {
        places_.emplace_back(time, placement.at(time));
    }
    while (!places_.empty() && places_.front().first < oldest) {
        places_.pop_front();
    }
}

glm::mat4 Trail::at(Time time, Time now, const glm::mat4& present) const {
    const auto next =
        std::ranges::upper_bound(places_, time, {}, &std::pair<Time, glm::mat4>::first);
    const auto [end, to] = next == places_.end() ? std::pair{now, present} : *next;
    if (next == places_.begin() || time >= end) {
        return to;
    }
    const auto& [start, from] = *std::prev(next);
    return from + (to - from) * (core::to_seconds(time - start) / core::to_seconds(end - start));
}

DoodadRibbon::DoodadRibbon(const m2::Model& model, std::size_t index,
                           std::span<const std::shared_ptr<const Texture>> textures)
    : model_{model}, record_{model.ribbons[index]},
      life_{
          core::from_seconds(core::clamp_finite(record_.life_s, shortest_life_s, longest_life_s))},
      interval_{
          core::from_seconds(1 / core::clamp_finite(record_.edges_a_second, 1.0F,
                                                    most_edges_alive / core::to_seconds(life_)))} {
    for (std::size_t i = 0;
         i < std::min({record_.textures.size(), record_.materials.size(), most_passes}); ++i) {
        const m2::Material state = record_.materials[i] < model.materials.size()
                                       ? model.materials[record_.materials[i]]
                                       : m2::Material{};
        Item& pass = passes_.emplace_back(
            Item{{},
                 material_for(state),
                 source_for(asset::ribbon_part.name, building_blend(state.blend))});
        const Texture* texture =
            record_.textures[i] < textures.size() ? textures[record_.textures[i]].get() : nullptr;
        if (texture == nullptr && pass.material.blend == Blend::add_whole) {
            pass.material.blend = Blend::additive; // A stand-in's shape is in its alpha.
        }
        pass.material.base.texture = texture ? texture : frame::stand_in(pass.material.blend, true);
        pass.material.two_sided = true;
        pass.material.lit = false;
        pass.source.index = static_cast<int>(index);
        pass.source.layer = static_cast<int>(i);
    }
}

core::Bounds DoodadRibbon::reach() const {
    const float life = core::to_seconds(life_);
    return collision::grown({record_.position, record_.position},
                            std::max(largest(record_.height_above), largest(record_.height_below)) +
                                std::abs(record_.gravity) * life * life);
}

std::vector<Item> DoodadRibbon::draw(const Bones& bones, const Cue& cue, Time now,
                                     const glm::mat4& transform, const Trail* trail,
                                     frame::ViewBuilder& view) const {
    const auto edge_at = [&](Time birth) -> std::optional<effects::RibbonEdge> {
        const Moment moment{model_, cue, birth};
        if (moment.sample(record_.visible, 1.0F) == 0) {
            return std::nullopt;
        }
        const glm::mat4 frame = (trail ? trail->at(birth, now, transform) : transform) *
                                bones.matrix(record_.bone, moment);
        const auto point = [&](float height) {
            return core::transform_point(frame, record_.position + glm::vec3{0, height, 0});
        };
        return effects::RibbonEdge{birth, point(moment.sample(record_.height_above, 0.0F)),
                                   point(-moment.sample(record_.height_below, 0.0F))};
    };
    effects::Ribbon ribbon;
    bool is_broken = true;
    for (Time birth = floored(now - life_, interval_); birth <= now; birth += interval_) {
        std::optional<effects::RibbonEdge> edge = edge_at(birth);
        if (edge) {
            edge->starts_strip = is_broken;
            ribbon.add(*edge);
        }
        is_broken = !edge;
    }
    const Moment moment{model_, cue, now};
    const std::optional<effects::RibbonEdge> leading = is_broken ? std::nullopt : edge_at(now);
    const effects::RibbonLook look{
        life_, record_.gravity * core::scale_of(transform).x,
        effects::Atlas{record_.rows, record_.columns}.rect(
            static_cast<std::uint32_t>(moment.sample(record_.cell, 0.0F)))};
    const TriangleRange strip = ribbon.draw(look, now, leading ? &*leading : nullptr, view);

    std::vector<Item> items = strip.count > 0 ? passes_ : std::vector<Item>{};
    for (Item& item : items) {
        item.geometry = strip;
        item.material.color =
            core::plain(glm::vec4{moment.sample(record_.tint.color, glm::vec3{1}), 1});
        item.material.opacity =
            core::clamp_finite(moment.sample(record_.tint.alpha, 1.0F), 0.0F, 1.0F);
    }
    return items;
}

} // namespace diorama::wow
