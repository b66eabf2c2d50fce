// The textures of solid things, and of the marks that they leave.
#include "demo/atlas.hpp"
#include "demo/noise.hpp"
#include "demo/parts.hpp"

namespace diorama::demo {
namespace {

using glm::mix;
using glm::vec2;
using glm::vec3;
using glm::vec4;

/// One face of a block: pitted, cracked, pale where its edges are worn, and mossy in the joints.
vec4 stone(vec2 at, int cell) {
    core::Random random(cell);
    const vec2 place = at + 7.3F * cell;
    const float lumps = noise(place * 1.6F, 5);
    const float relief = lumps - noise((place + vec2{0.02F, 0.045F}) * 1.6F, 5);
    const float patches = noise(place * 0.9F + 40.0F, 4);
    const float edge = std::max(std::abs(at.x), std::abs(at.y)) + 0.14F * lumps;
    const float crack = bell(patches - 0.12F, 0.016F) * ramp(-0.05F, 0.2F, lumps);

    vec3 color = mix(vec3{0.66F, 0.68F, 0.72F}, vec3{0.8F, 0.75F, 0.66F}, random.unit());
    color *= 0.82F + 0.18F * random.unit() + 0.26F * lumps - 0.6F * relief;
    color *= 1 + 0.22F * bell(edge - 0.84F, 0.07F) - 0.5F * ramp(0.88F, 1.04F, edge) - 0.5F * crack;
    const float moss = ramp(0.42F, 0.62F, 0.42F * edge * edge - patches + 0.3F * lumps);
    return {mix(color, vec3{0.34F, 0.44F, 0.2F} * (1 + lumps), 0.8F * moss), 1};
}

vec3 grass_over_earth(float clumps) {
    return mix(vec3{0.26F, 0.24F, 0.16F}, vec3{0.25F, 0.42F, 0.17F}, ramp(-0.3F, 0.2F, clumps));
}

vec4 grass(vec2 at) {
    return {grass_over_earth(noise(at * 4.0F, 5, {8, 8}) + 0.12F), 1};
}

/// Sixteen upright boards.
vec4 planks(vec2 at) {
    const float across = (at.x + 1) * 8;
    const float grain = noise(at * vec2{48, 2}, 3, {96, 4});
    const float joint = ramp(0.42F, 0.5F, std::abs(glm::fract(across) - 0.5F));
    const float tone = 0.8F + 0.3F * core::Random(static_cast<int>(across)).unit();
    return {vec3{0.52F, 0.35F, 0.2F} * (tone + 0.4F * grain) * (1 - 0.7F * joint), 1};
}

/// Black under the dais, so that the joints between flagstones are.
vec4 turf(vec2 at) {
    const float clumps = noise(at * 9.0F, 4);
    const vec3 color = grass_over_earth(clumps);
    const float radius = glm::length(at);
    return {color * ramp(0.6F, 0.76F, radius), ramp(0.97F, 0.72F, radius + 0.08F * clumps)};
}

/// A sphere map: the sky above, a dark horizon and one highlight.
vec4 metal(vec2 at) {
    const float shine = bell(glm::distance(at, {-0.35F, -0.45F}), 0.33F);
    const float rim = ramp(0.7F, 1, glm::length(at));
    return {vec3{0.42F - 0.2F * at.y + 0.6F * shine + 0.16F * rim}, 1};
}

vec4 coals(vec2 at) {
    const float heat = bell(noise(at * vec2{6, 4}, 2, {12, 8}), 0.14F);
    return {mix(vec3{0.25F, 0.04F, 0.01F}, vec3{1, 0.6F, 0.15F}, heat), 1};
}

vec4 leaf(vec2 at) {
    return {mix(vec3{0.5F, 0.72F, 0.26F}, vec3{0.12F, 0.28F, 0.1F}, (at.y + 1) / 2), 1};
}

/// Gold thread, and the shade of the folds; the team's colour shows through the rest.
vec4 banner(vec2 at) {
    const vec2 badge = (at - vec2{0, -0.2F}) * vec2{1, 2.2F};
    const float out = std::abs(badge.x) + 0.62F * std::abs(badge.y);
    const float diamond = bell(out - 0.52F, 0.06F) + ramp(0.3F, 0.24F, out);
    const float gold =
        std::min(1.0F, bell(std::abs(at.x) - 0.84F, 0.06F) + bell(at.y - 0.9F, 0.03F) + diamond);
    const float shade = 0.4F + 0.2F * std::cos((at.x + 1) * 6.5F + (at.y + 1) * 1.25F);
    return {vec3{1, 0.8F, 0.36F} * gold, mix(shade, 1.0F, gold)};
}

/// White spots, over the team's colour.
vec4 spots(vec2 at) {
    float spot = 0;
    for (int i = 0; i < 13; ++i) {
        const vec2 middle = heading(i * 2.4F) * 0.225F * std::sqrt(i + 0.1F);
        const float radius = 0.1F + 0.02F * (i % 3);
        spot += ramp(radius + 0.015F, radius - 0.015F, glm::distance(at, middle));
    }
    return {mix(vec3{0.6F, 0.45F, 0.35F}, vec3{1, 0.96F, 0.86F}, spot), 0.22F + 0.78F * spot};
}

/// Cream, with a blush on either side of the seam, where the face is.
vec4 skin(vec2 at) {
    const float blush =
        bell(glm::distance(vec2{std::abs(at.x), at.y * 0.8F}, {0.78F, -0.15F}), 0.09F);
    const vec3 cream = vec3{1, 0.92F, 0.76F} * (1 - 0.4F * ramp(-0.5F, -1, at.y));
    return {mix(cream, vec3{1, 0.5F, 0.45F}, 0.8F * blush), 1};
}

/// A left foot and a right foot, toes up; the lower half of the atlas repeats them.
vec4 footprint(vec2 at, int cell) {
    const vec2 place{cell % 2 == 0 ? at.x : -at.x, at.y};
    const auto outside = [&](vec2 middle, vec2 radii) {
        return glm::length((place - middle) / radii);
    };
    const float edge =
        std::min(outside({0.04F, -0.28F}, {0.42F, 0.52F}), outside({-0.03F, 0.55F}, {0.3F, 0.26F}));
    const float pressed = ramp(1.08F, 0.9F, edge);
    const float tread = 0.8F + 0.12F * std::sin(place.y * 24);
    return {mix(vec3{0.8F, 0.75F, 0.62F}, vec3{0.2F, 0.15F, 0.09F}, pressed),
            mix(0.4F * ramp(1.35F, 1.1F, edge), tread, pressed)};
}

vec4 scorch(vec2 at) {
    const float radius = glm::length(at);
    const float rays = noise(at / radius * 5.0F + 20.0F, 3);
    const float grit = noise(at * 7.0F, 4);
    const float burnt = ramp(0.95F, 0.25F, radius * (1 + 0.55F * rays) + 0.14F * grit);
    const float crack = bell(grit, 0.035F) * ramp(0.45F, 0.1F, radius);
    const vec3 soot = mix(vec3{0.2F, 0.13F, 0.07F}, vec3{0.05F + 0.05F * grit}, burnt);
    return {mix(soot, vec3{1, 0.36F, 0.05F}, crack), burnt * ramp(1, 0.85F, radius)};
}

} // namespace

Named<Image> surface_textures() {
    return {
        {"Stone", paint_atlas(512, 4, stone)},          {"Turf", frame::paint(256, 256, turf)},
        {"Metal", frame::paint(64, 64, metal)},         {"Coals", frame::paint(64, 64, coals)},
        {"Leaf", frame::paint(16, 16, leaf)},           {"Banner", frame::paint(64, 128, banner)},
        {"Spots", frame::paint(128, 128, spots)},       {"Skin", frame::paint(128, 64, skin)},
        {"Footprints", paint_atlas(128, 2, footprint)}, {"Scorch", frame::paint(256, 256, scorch)},
        {"Grass", frame::paint(256, 256, grass)},       {"Planks", frame::paint(256, 256, planks)},
    };
}

} // namespace diorama::demo
