// A camera that a person steers. Z is up.
#pragma once

#include "core/math.hpp"
#include "diorama/stage.hpp"

namespace diorama::preview {

class Navigator {
public:
    enum class Mode { orbit, fly, walk };

    Mode mode = Mode::orbit;
    glm::vec3 eye{1, 0, 0};
    glm::vec3 target{0};
    float fov_degrees = 45;
    float yard = 1; ///< In the stage's units. It sets the size and pace of a person.

    void take(const Camera& camera);

    /// To the right and down, in degrees. It circles the target, or else turns its head.
    void turn(glm::vec2 degrees);
    /// To the right and down, in heights of the picture: what is at the target follows the pointer.
    void pan(glm::vec2 by);
    /// Towards the target, in clicks of a wheel.
    void zoom(float steps);
    /// Sees all of a ball, from where it looks now.
    void frame(glm::vec3 center, float radius);

    /// `effort` is forward, to the right and up, at about 1 for the usual pace. A walker ignores
    /// the last, falls, and is stopped by walls.
    void travel(glm::vec3 effort, float seconds, const Stage& stage);

private:
    void shift(glm::vec3 by);
    void walk(glm::vec3 stride, float seconds, const Stage& stage);

    float fall_speed_ = 0;
};

} // namespace diorama::preview
