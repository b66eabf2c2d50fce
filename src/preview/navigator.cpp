#include "preview/navigator.hpp"

#include "frame/view_builder.hpp"

#include <algorithm>

namespace diorama::preview {
namespace {

using core::plain;
using core::to_glm;

// In yards and seconds.
constexpr float eye_height = 1.8F;
constexpr float walking_pace = 4;
constexpr float flying_pace = 8;
constexpr float gravity = 20;
constexpr float gaze = 2; ///< How far away the target of a person is.

constexpr float steepest = 89 * core::radians_per_degree;

frame::Viewpoint axes_of(glm::vec3 eye, glm::vec3 target) {
    return frame::viewpoint_of({.eye = plain(eye), .target = plain(target)});
}

} // namespace

void Navigator::take(const Camera& camera) {
    eye = to_glm(camera.eye);
    target = to_glm(camera.target);
    fov_degrees = camera.fov_degrees;
}

void Navigator::shift(glm::vec3 by) {
    eye += by;
    target += by;
}

void Navigator::turn(glm::vec2 degrees) {
    const glm::vec3 back = axes_of(eye, target).back;
    const glm::vec2 radians = degrees * core::radians_per_degree;
    const float heading = std::atan2(back.y, back.x) - radians.x;
    const float pitch = core::clamp_finite(
        std::asin(core::clamp_finite(back.z, -1.0F, 1.0F)) + radians.y, -steepest, steepest);
    const glm::vec3 arm = glm::distance(eye, target) *
                          glm::vec3{std::cos(pitch) * std::cos(heading),
                                    std::cos(pitch) * std::sin(heading), std::sin(pitch)};
    if (mode == Mode::orbit) {
        eye = target + arm;
    } else {
        target = eye - arm;
    }
}

void Navigator::pan(glm::vec2 by) {
    const frame::Viewpoint axes = axes_of(eye, target);
    const float height =
        2 * glm::distance(eye, target) * std::tan(fov_degrees * core::radians_per_degree / 2);
    shift((axes.up * by.y - axes.right * by.x) * (mode == Mode::walk ? 0 : height));
}

void Navigator::zoom(float steps) {
    const glm::vec3 back = axes_of(eye, target).back;
    if (mode == Mode::orbit) {
        eye =
            target + back * core::clamp_finite(glm::distance(eye, target) * std::pow(0.85F, steps),
                                               1e-3F * yard, 1e6F * yard);
    } else if (mode == Mode::fly) {
        shift(-back * steps * yard);
    }
}

void Navigator::frame(glm::vec3 center, float radius) {
    const float distance = 1.1F * radius / std::sin(fov_degrees * core::radians_per_degree / 2);
    eye = center + axes_of(eye, target).back * distance;
    target = center;
}

void Navigator::travel(glm::vec3 effort, float seconds, const Stage& stage) {
    if (mode == Mode::orbit) {
        return;
    }
    const frame::Viewpoint axes = axes_of(eye, target);
    // The near clip follows the distance to the target, and must not reach into a wall.
    if (glm::distance(eye, target) > 1.01F * gaze * yard) {
        target = eye - axes.back * gaze * yard;
    }
    if (mode == Mode::fly) {
        shift((axes.right * effort.y - axes.back * effort.x + glm::vec3{0, 0, effort.z}) *
              flying_pace * yard * seconds);
        return;
    }
    const glm::vec3 ahead = glm::cross({0, 0, 1}, axes.right);
    walk((ahead * effort.x + axes.right * effort.y) * walking_pace * yard * seconds, seconds,
         stage);
}

void Navigator::walk(glm::vec3 stride, float seconds, const Stage& stage) {
    const Capsule person{Capsule{}.radius * yard, Capsule{}.height * yard,
                         Capsule{}.step_height * yard};
    glm::vec3 feet = eye - glm::vec3{0, 0, eye_height * yard};
    // One who starts out too low stands up; with no floor below, nobody falls for ever.
    const std::optional<float> floor = stage.floor_height(plain(eye));
    feet.z = std::max(feet.z, floor.value_or(feet.z));
    fall_speed_ = floor ? fall_speed_ + gravity * yard * seconds : 0;
    const Walked walked = stage.move_capsule(
        person, plain(feet), plain(stride - glm::vec3{0, 0, fall_speed_ * seconds}));
    fall_speed_ = walked.on_floor ? 0 : fall_speed_;
    const glm::vec3 moved = to_glm(walked.feet) + glm::vec3{0, 0, eye_height * yard} - eye;
    if (glm::length(moved) > 1e-4F * yard) {
        shift(moved);
    }
}

} // namespace diorama::preview
