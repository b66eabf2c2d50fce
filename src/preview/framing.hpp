// Placing a camera so that what is visible fills the picture.
#pragma once

#include "frame/fit.hpp"
#include "preview/coverage.hpp"

namespace diorama::preview {

/// From the model towards the eye: in front, a little to the side and above.
glm::vec3 usual_direction();

/// The usual direction, unless the samples show much more of themselves to another, as a floor
/// marking or a painting on a wall does.
glm::vec3 best_direction(std::span<const CoverageSample> samples);

/// Takes out the glow on the ground under a figure, such as a hero's, which may then be cropped.
void drop_ground_glow(std::vector<CoverageSample>& samples);

/// The places that a picture should hold: all but stray sparks, faint fringes and parts that are
/// parked far away.
std::vector<glm::vec3> main_body(std::span<const CoverageSample> samples);

/// Points that enclose the body at every turn about the vertical line through `axis`.
std::vector<glm::vec3> spun(std::span<const glm::vec3> body, glm::vec2 axis);

/// The camera, carried about the vertical line through `axis`.
Camera turned(Camera camera, glm::vec2 axis, float degrees);

} // namespace diorama::preview
