// Fitting a camera to points.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::frame {

/// The nearest camera in a direction that sees every point, with a margin.
Camera fit_camera(std::span<const glm::vec3> points, glm::vec3 direction, float fov_degrees,
                  float aspect);

} // namespace diorama::frame
