#include "core/math.hpp"

namespace diorama {

Mat4 placement(Vec3 position, float turn_degrees, float scale) {
    const float c = scale * std::cos(turn_degrees * core::radians_per_degree);
    const float s = scale * std::sin(turn_degrees * core::radians_per_degree);
    return {{c, s, 0, 0, -s, c, 0, 0, 0, 0, scale, 0, position.x, position.y, position.z, 1}};
}

} // namespace diorama
