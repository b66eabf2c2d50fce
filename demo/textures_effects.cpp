// The textures of fire, smoke and magic.
#include "demo/atlas.hpp"
#include "demo/noise.hpp"
#include "demo/parts.hpp"

namespace diorama::demo {
namespace {

using glm::mix;
using glm::vec2;
using glm::vec3;
using glm::vec4;

float turns_of(vec2 at) {
    return std::atan2(at.y, at.x) / full_turn;
}

vec4 glow(vec2 at) {
    return {vec3{1}, frame::soft_spot(at)};
}

vec4 spark(vec2 at) {
    const float radius = glm::length(at);
    const float rays = bell(at.x * at.y, 0.012F) * ramp(1, 0, radius);
    return {vec3{1}, bell(radius, 0.2F) + 0.3F * frame::soft_spot(at) + 0.6F * rays};
}

/// Sixteen moments of a tongue of flame, which licks upward and tears apart.
vec4 flame(vec2 at, int cell) {
    const float age = cell / 15.0F;
    const float height = (1 - at.y) / 2;
    const vec2 drift{at.x * 1.7F + 3, at.y * 1.1F + 1.9F * age};
    const float sway = noise(drift, 2) * (0.2F + 1.1F * height);
    const float width = 0.72F * (1 - 0.8F * height);
    const float body = 1 - glm::length(vec2{(at.x + sway) / width, (at.y - 0.15F) / 1.0F});
    const float heat =
        ramp(0, 0.95F, body + noise(drift * 1.8F + 9.0F, 3) * (0.3F + 0.5F * age) - 0.2F * age);
    const float margin = ramp(1, 0.8F, std::max(std::abs(at.x), std::abs(at.y)));
    return {1, 0.3F + 0.55F * heat, 0.04F + 0.36F * heat * heat, ramp(0, 0.4F, heat) * margin};
}

/// A billow, lit from above.
vec4 puff(vec2 at, int cell) {
    const auto thickness = [&](vec2 place) {
        return 0.72F - glm::dot(place, place) + 0.62F * noise(place * 1.9F + 11.0F * cell, 4);
    };
    const float here = thickness(at);
    const float lit = here - thickness(at - vec2{0.06F, 0.12F});
    return {vec3{0.62F + 0.3F * here + 0.8F * lit},
            ramp(0, 0.6F, here) * ramp(1, 0.85F, glm::length(at))};
}

vec4 ring(vec2 at) {
    const float radius = glm::length(at);
    const float streaks = 0.75F + noise(at / radius * 7.0F + radius, 3);
    return {vec3{1}, std::pow(ramp(0.45F, 0.95F, radius), 3.0F) * ramp(1, 0.92F, radius) * streaks};
}

/// Bright at the head, and thinning to threads.
vec4 trail(vec2 at) {
    const float left = (1 - at.x) / 2;
    const float width = 0.1F + 0.9F * left;
    const float core = bell(at.y, 0.2F * width);
    return {mix(vec3{0.6F}, vec3{1}, core), left * (core + 0.55F * bell(at.y, 0.55F * width))};
}

/// How far a place is from the strokes of a made-up letter: a stave, and twigs on a grid.
float rune_distance(vec2 at, int letter) {
    const auto stroke = [&](vec2 from, vec2 to) {
        const vec2 along = to - from;
        const float share = glm::dot(at - from, along) / glm::dot(along, along);
        return glm::distance(at, from + along * glm::clamp(share, 0.0F, 1.0F));
    };
    core::Random random(letter + 70);
    const float stave = letter % 3 == 0 ? 0 : -0.22F;
    if (letter % 3 == 0) {
        at.x = std::abs(at.x);
    }
    float nearest = stroke({stave, -0.56F}, {stave, 0.56F});
    const auto rung = [&] { return 0.28F * static_cast<float>(random.next() % 5) - 0.56F; };
    for (int twig = 0; twig < 2; ++twig) {
        const float from = rung();
        const vec2 tip{0.32F, from + (from > 0 ? -0.3F : 0.3F)};
        nearest = std::min(nearest, stroke({stave, from}, tip));
        if (twig == letter % 4) {
            nearest = std::min(nearest, stroke(tip, {stave, 2 * tip.y - from}));
        }
    }
    return nearest;
}

vec4 rune(vec2 at, int cell) {
    const float away = rune_distance(at, cell);
    const float line = ramp(0.085F, 0.03F, away);
    return {mix(vec3{0.05F, 0.55F, 1}, vec3{0.6F, 1, 1}, line), line + 0.55F * bell(away, 0.22F)};
}

/// A band of runes between circles.
vec4 sigil(vec2 at) {
    constexpr float letters = 28;
    const float radius = glm::length(at);
    const float along = (turns_of(at) + 0.5F) * letters;
    const vec2 in_letter{2 * glm::fract(along) - 1, (radius - 0.845F) / 0.105F};
    const float away = std::min({0.1F * rune_distance(in_letter, static_cast<int>(along)),
                                 std::abs(radius - 0.95F), std::abs(radius - 0.74F)});
    return {0.15F, 0.7F, 1, 0.8F * bell(away, 0.009F) + 0.3F * bell(away, 0.028F)};
}

/// What lies behind the portal's light: violet depths, and blue toward the rim.
vec4 depths(vec2 at) {
    const float radius = glm::length(at);
    return {mix(vec3{0.1F, 0.01F, 0.26F}, vec3{0.01F, 0.08F, 0.34F}, ramp(0.3F, 0.9F, radius)),
            ramp(1, 0.92F, radius)};
}

/// Threads of light that tile both ways.
vec4 currents(vec2 at) {
    const float threads = noise(at * vec2{3, 1.5F}, 3, {6, 3});
    const float clouds = ramp(-0.25F, 0.45F, noise(at * 2.0F + 7.0F, 4, {4, 4}));
    const float bright = bell(threads, 0.05F) * clouds;
    return {mix(vec3{0.3F, 0.16F, 1}, vec3{0.3F, 0.85F, 1}, bright),
            0.7F * bright + 0.4F * clouds * clouds};
}

/// Three arms, so that a third of a turn brings the same picture back.
vec4 vortex(vec2 at) {
    const float radius = glm::length(at);
    const float arm = 3 * turns_of(at) - 1.25F * std::log(radius + 0.04F);
    const float wisps = noise({arm * 5, radius * 3}, 4, {5, 256});
    const float crest = ramp(0.1F, 1.35F, std::sin(arm * full_turn) * 0.6F + 0.3F + 1.1F * wisps);
    const float rim = ramp(0.68F, 1, radius + 0.25F * wisps);
    const float light =
        0.6F * crest * (1.1F - 0.6F * radius) + 0.85F * rim * rim + 1.1F * bell(radius, 0.19F);
    return {mix(vec3{0.05F, 0.6F, 1}, vec3{0.75F, 1, 1}, ramp(0.3F, 1.1F, light)),
            light * ramp(1, 0.93F, radius)};
}

} // namespace

Named<Image> effect_textures() {
    return {
        {"Glow", frame::paint(64, 64, glow)},           {"Spark", frame::paint(64, 64, spark)},
        {"Flame", paint_atlas(256, 4, flame)},          {"Puff", paint_atlas(256, 2, puff)},
        {"Ring", frame::paint(128, 128, ring)},         {"Trail", frame::paint(64, 32, trail)},
        {"Runes", paint_atlas(256, 4, rune)},           {"Sigil", frame::paint(256, 256, sigil)},
        {"Depths", frame::paint(64, 64, depths)},       {"Vortex", frame::paint(256, 256, vortex)},
        {"Currents", frame::paint(256, 256, currents)},
    };
}

} // namespace diorama::demo
