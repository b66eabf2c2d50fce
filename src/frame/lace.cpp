#include "frame/lace.hpp"

#include "frame/textures.hpp"

namespace diorama::frame {
namespace {

/// Rows of slanting leaves, which repeat across the edges.
glm::vec4 leaves(glm::vec2 at) {
    constexpr float rows = 12;
    glm::vec2 grid = (at + 1.0F) * (rows / 2);
    const bool is_odd_row = static_cast<int>(grid.y) % 2 == 1;
    grid.x += is_odd_row ? 0.5F : 0;
    const glm::vec2 cell = glm::fract(grid) * 2.0F - 1.0F;
    const float slant = is_odd_row ? cell.x : -cell.x;
    const float along = (cell.y + slant) / 2;
    const float across = (cell.y - slant) / 2;
    const float inside = 0.45F * (1 - along * along) - std::abs(across);
    return {glm::vec3{0.66F}, 0.5F + 3 * inside};
}

} // namespace

void stand_in_with_lace(Material& material) {
    static const std::shared_ptr<const Texture> lace = [] {
        std::shared_ptr<Texture> made = make_texture("stand-in", paint(192, 192, leaves));
        made->stand_in = true;
        return made;
    }();
    material.base.texture = lace.get();
    material.base.repeat_u = material.base.repeat_v = true;
    // Below its mean alpha, so that it is whole from afar, and not gone.
    material.alpha_cutoff = 0.45F;
}

} // namespace diorama::frame
