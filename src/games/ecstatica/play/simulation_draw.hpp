// A simulation as items of a view.
#pragma once

#include "asset/instance.hpp"
#include "games/ecstatica/play/appearance.hpp"
#include "games/ecstatica/play/simulation.hpp"

namespace diorama::ecstatica {

/// From the file's axes (X to the right, Y down, Z ahead) to the stage's (X ahead, Z up).
constexpr glm::mat4 to_stage{{0, -1, 0, 0}, {0, 0, -1, 0}, {1, 0, 0, 0}, {0, 0, 0, 1}};

/// A part's axes and middle, in the file's space.
glm::mat4 frame_of(const Part& part);

/// `to_world` takes the file's space to the world.
void draw(const Simulation& simulation, const Appearance& appearance, const glm::mat4& to_world,
          frame::ViewBuilder& view);

} // namespace diorama::ecstatica
