#include "effects/decal.hpp"

#include "asset/collider.hpp"
#include "collision/clip.hpp"
#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama::effects {
namespace {

/// No floor is sought further than this above or below.
constexpr float endless = 1e6F;

/// A foot may sink this far into the floor that it stands on.
constexpr float sink_allowance = 16;

/// Twice the area as seen from above; positive when the triangle faces up.
float area_from_above(glm::vec2 a, glm::vec2 b, glm::vec2 c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The heights of all upward faces over and under a place, lowest first.
std::vector<float> floors_at(const asset::Collider& surfaces, glm::vec2 place) {
    std::vector<asset::Triangle> triangles;
    surfaces.collect({{place, -endless}, {place, endless}}, triangles);
    std::vector<float> floors;
    for (const auto& [a, b, c] : triangles) {
        const float area = area_from_above(a, b, c);
        const glm::vec3 barycentrics{area_from_above(place, b, c), area_from_above(a, place, c),
                                     area_from_above(a, b, place)};
        if (area > 0 &&
            std::min({barycentrics.x, barycentrics.y, barycentrics.z}) >= -1e-5F * area) {
            floors.push_back(a.z +
                             (barycentrics.y * (b.z - a.z) + barycentrics.z * (c.z - a.z)) / area);
        }
    }
    std::ranges::sort(floors);
    return floors;
}

std::optional<float> choose_floor(const std::vector<float>& floors, const DecalSpot& spot) {
    if (floors.empty()) {
        return std::nullopt;
    }
    const auto above =
        std::ranges::upper_bound(floors, spot.node[3].z + sink_allowance * spot.unit);
    return above == floors.begin() ? *above : *(above - 1);
}

/// The heights that a decal reaches: steep slopes around its floor, but no other storey.
glm::vec2 reach_of(const asset::Collider& surfaces, const DecalSpot& spot, float half_size) {
    const glm::vec3 point{spot.node[3]};
    const std::vector<float> floors = floors_at(surfaces, point);
    const float floor = choose_floor(floors, spot).value_or(point.z);
    const float slack = std::max(2 * half_size, 2 * sink_allowance * spot.unit);
    glm::vec2 reach{floor - slack, floor + slack};
    for (const float other : floors) {
        if (other < floor - spot.unit) {
            reach[0] = std::max(reach[0], (other + floor) / 2);
        } else if (other > floor + spot.unit) {
            reach[1] = std::min(reach[1], (other + floor) / 2);
        }
    }
    return reach;
}

struct Corner {
    glm::vec3 position;
    glm::vec2 uv; ///< From 0 to 1 across the decal.
};

void append_clipped(std::vector<Corner> polygon, std::vector<Corner>& triangles) {
    const auto cut = [](const Corner& from, const Corner& to, float here, float there) {
        const float share = here / (here - there);
        return Corner{from.position + (to.position - from.position) * share,
                      glm::mix(from.uv, to.uv, share)};
    };
    std::vector<Corner> half;
    for (const int axis : {0, 1}) {
        collision::clip(polygon, [axis](const Corner& at) { return at.uv[axis]; }, 0.0F, cut, half);
        collision::clip(
            half, [axis](const Corner& at) { return 1 - at.uv[axis]; }, 0.0F, cut, polygon);
    }
    for (std::size_t i = 2; i < polygon.size(); ++i) {
        triangles.insert(triangles.end(), {polygon[0], polygon[i - 1], polygon[i]});
    }
}

class Decal final : public asset::TransientEffect {
public:
    Decal(std::shared_ptr<const DecalLook> look, std::vector<Corner> corners, Pass pass)
        : look_{std::move(look)}, corners_{std::move(corners)}, life_{look_->life()}, pass_{pass} {}

    Time life() const override { return life_; }

    void draw(Time age, frame::ViewBuilder& view) const override {
        const Source& source = look_->source;
        if (corners_.empty()) {
            view.skip(source, "there is no ground under it");
            return;
        }
        const auto [phase, progress] = phase_at(age);
        const UvRect cell = look_->atlas.rect(phase->cells.cell_at(progress));
        const glm::vec4 color = glm::mix(phase->from, phase->to, progress);

        const TriangleRange range{static_cast<std::uint32_t>(view.vertices().size()),
                                  static_cast<std::uint32_t>(corners_.size())};
        for (const Corner& corner : corners_) {
            view.vertices().push_back(
                {core::plain(corner.position), core::plain(cell.at(corner.uv))});
        }
        // Alpha goes in as opacity, so that a decal that modulates fades out too.
        Material material = look_->material;
        material.color = core::plain(glm::vec4{glm::vec3{color}, 1});
        material.opacity = color.a;
        view.add(pass_, {range, material, source});
    }

private:
    std::pair<const DecalPhase*, float> phase_at(Time age) const {
        for (const DecalPhase& phase : look_->phases) {
            if (age < phase.duration) {
                return {&phase, core::to_seconds(age) / core::to_seconds(phase.duration)};
            }
            age -= phase.duration;
        }
        // With no life at all, the one frame shows it at its fullest: where the first phase ends.
        return {&look_->phases.front(), 1.0F};
    }

    std::shared_ptr<const DecalLook> look_;
    std::vector<Corner> corners_;
    Time life_;
    Pass pass_;
};

} // namespace

Time DecalLook::life() const {
    Time sum{};
    for (const DecalPhase& phase : phases) {
        sum += phase.duration;
    }
    return sum;
}

std::optional<float> floor_under(const asset::Collider& surfaces, const DecalSpot& spot) {
    return choose_floor(floors_at(surfaces, spot.node[3]), spot);
}

std::unique_ptr<const asset::TransientEffect> lay_decal(std::shared_ptr<const DecalLook> look,
                                                        const DecalSpot& spot,
                                                        const asset::Collider& surfaces,
                                                        std::optional<float> afloat) {
    const glm::mat4& node = spot.node;
    const glm::vec3 center{node[3]};
    const float half_size = look->half_size * spot.unit;
    const glm::vec2 ahead{core::unit_or({node[0].x, node[0].y, 0}, {1, 0, 0})};
    const glm::vec2 left{-ahead.y, ahead.x};
    const glm::vec2 spread = (glm::abs(ahead) + glm::abs(left)) * half_size;
    const glm::vec2 reach = afloat ? glm::vec2{*afloat} : reach_of(surfaces, spot, half_size);
    const core::Bounds box{{glm::vec2{center} - spread, reach[0]},
                           {glm::vec2{center} + spread, reach[1]}};

    std::vector<asset::Triangle> triangles;
    if (afloat) {
        collision::cover_with_level(box, *afloat, triangles);
    } else {
        surfaces.collect(box, triangles);
    }

    const auto corner_at = [&](glm::vec3 position) {
        const glm::vec2 offset = glm::vec2{position - center} / (2 * half_size);
        return Corner{position, 0.5F - glm::vec2{glm::dot(offset, left), glm::dot(offset, ahead)}};
    };
    std::vector<Corner> corners;
    for (const auto& [a, b, c] : triangles) {
        if (half_size > 0 && area_from_above(a, b, c) > 0 &&
            std::max({a.z, b.z, c.z}) >= reach[0] && std::min({a.z, b.z, c.z}) <= reach[1]) {
            append_clipped({corner_at(a), corner_at(b), corner_at(c)}, corners);
        }
    }
    // What floats is drawn after the water, which would otherwise cover it.
    return std::make_unique<Decal>(std::move(look), std::move(corners),
                                   afloat ? Pass::water : Pass::decal);
}

} // namespace diorama::effects
