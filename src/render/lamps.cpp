#include "render/lamps.hpp"

#include "collision/geometry.hpp"
#include "frame/meshes.hpp"
#include "render/shaders.hpp"

#include <glm/matrix.hpp>

#include <algorithm>

namespace diorama::render {
namespace {

/// About how much of a lamp arrives at the nearest point of a box.
float strength_at(const Lamps::Packed& lamp, const core::Bounds& box) {
    const glm::vec4 nearest{glm::clamp(glm::vec3{lamp[3]}, box.low, box.high), 1};
    const glm::vec3 within{glm::dot(lamp[0], nearest), glm::dot(lamp[1], nearest),
                           glm::dot(lamp[2], nearest)};
    const float strength = (lamp[4].r + lamp[4].g + lamp[4].b) / (0.2F + glm::dot(within, within));
    return std::isnan(strength) ? 0 : strength;
}

} // namespace

void Lamps::load(const View& view) {
    all_.clear();
    for (const Lamp& lamp : view.lamps) {
        const glm::mat4 to_world = core::to_glm(lamp.transform);
        const glm::vec4 color{glm::clamp(core::to_glm(lamp.color), 0.0F, 1e3F),
                              static_cast<float>(lamp.kind)};
        if (!(color.r + color.g + color.b > 0)) {
            continue;
        }
        if (lamp.kind == Lamp::Kind::parallel) {
            const glm::vec4 none{0};
            const glm::vec4 towards{core::unit_or(to_world[0], {0, 0, 1}), 0};
            all_.push_back({{none, none, none, towards, color},
                            {glm::vec3{-collision::endless}, glm::vec3{collision::endless}}});
        } else if (std::isnormal(glm::determinant(to_world))) {
            const glm::mat4 rows = glm::transpose(glm::inverse(to_world));
            const core::Bounds shape{{lamp.kind == Lamp::Kind::projected ? 0 : -1, -1, -1},
                                     glm::vec3{1}};
            all_.push_back({{rows[0], rows[1], rows[2], to_world[3], color},
                            collision::transformed(shape, to_world)});
        }
    }
}

std::span<const Lamps::Packed> Lamps::reaching(const View& view, const Item& item) {
    ranks_.clear();
    chosen_.clear();
    if (!item.material.lit) {
        return {};
    }
    const core::Bounds box = frame::bounds_of(view, item);
    for (std::size_t i = 0; i < all_.size(); ++i) {
        if (collision::overlap(all_[i].bounds, box)) {
            ranks_.emplace_back(-strength_at(all_[i].packed, box), i);
        }
    }
    if (ranks_.size() > most_lamps) {
        std::ranges::sort(ranks_);
        ranks_.resize(most_lamps);
    }
    for (const auto& [rank, index] : ranks_) {
        chosen_.push_back(all_[index].packed);
    }
    return chosen_;
}

} // namespace diorama::render
