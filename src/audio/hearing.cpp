#include "audio/hearing.hpp"

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace diorama::audio {
namespace {

constexpr float farthest = 1e9F;
constexpr float loudest = 16;
constexpr float widest_pitch = 16;

/// NaN counts as 0.
float within(float value, float low, float high) {
    return std::clamp(std::isnan(value) ? 0 : value, low, high);
}

glm::vec3 to_point(Vec3 point) {
    return {within(point.x, -farthest, farthest), within(point.y, -farthest, farthest),
            within(point.z, -farthest, farthest)};
}

float gain_at_distance(const SoundCue& cue, float distance) {
    if (cue.cutoff_distance > 0 && distance > cue.cutoff_distance) {
        return 0;
    }
    const float nearest = within(cue.min_distance, 0, farthest);
    const float last = cue.max_distance > 0 ? std::min(distance, cue.max_distance) : distance;
    return nearest > 0 ? nearest / std::max(last, nearest) : 1;
}

/// The left and right gains of a sound at `offset` from the head. They are those of two cardioid
/// microphones that face sideways and a little forward, so what is behind is quieter. Angles in
/// front are widened: 60 degrees to one side is in that ear alone.
glm::vec2 pan(const Head& head, glm::vec3 offset) {
    constexpr float forward_lean = 0.0956623F;
    constexpr float widening = 1.5F;
    constexpr float side = std::numbers::pi_v<float> / 2;
    const float distance = glm::length(offset);
    const glm::vec2 level =
        distance > 1e-6F
            ? glm::vec2{glm::dot(offset, head.forward), glm::dot(offset, head.right)} / distance
            : glm::vec2{1, 0};
    float azimuth = std::atan2(level.y, level.x);
    if (std::abs(azimuth) < side) {
        azimuth = std::clamp(azimuth * widening, -side, side);
    }
    const float both = 0.5F + forward_lean * glm::length(level) * std::cos(azimuth);
    const float to_right = 0.5F * glm::length(level) * std::sin(azimuth);
    return {both - to_right, both + to_right};
}

} // namespace

Head::Head(const Listener& listener) : position{to_point(listener.position)} {
    const auto side_of = [](const Listener& facing) {
        return glm::cross(to_point(facing.forward), to_point(facing.up));
    };
    const Listener facing = glm::length(side_of(listener)) < 1e-12F ? Listener{} : listener;
    // In double, since the square of a tiny float is zero.
    forward = glm::normalize(glm::dvec3{to_point(facing.forward)});
    right = glm::normalize(glm::dvec3{side_of(facing)});
}

float volume_of(const SoundCue& cue) {
    return within(cue.volume, 0, loudest);
}

float pitch_of(const SoundCue& cue) {
    return cue.pitch > 0 ? within(cue.pitch, 1 / widest_pitch, widest_pitch) : 1;
}

glm::vec2 gains_of(const SoundCue& cue, const Head& head) {
    if (!cue.positional) {
        return volume_of(cue) * pan(head, {});
    }
    const glm::vec3 offset = to_point(cue.position) - head.position;
    return volume_of(cue) * gain_at_distance(cue, glm::length(offset)) * pan(head, offset);
}

} // namespace diorama::audio
