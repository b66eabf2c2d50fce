#include "model/model.hpp"

#include <glm/gtc/quaternion.hpp>

namespace diorama::model {

void Model::lose(std::string_view what, std::size_t count) {
    if (count > 0) {
        losses.insert(std::string{what} + " (" + std::to_string(count) + ')');
    }
}

std::size_t triangle_count(const Mesh& mesh) {
    std::size_t count = 0;
    for (const Surface& surface : mesh.surfaces) {
        count += surface.indices.size() / 3;
    }
    return count;
}

glm::mat4 matrix_of(const Pose& pose) {
    const glm::vec4& turn = pose.rotation;
    const glm::mat3 axes = glm::mat3_cast(glm::quat{turn.w, turn.x, turn.y, turn.z});
    return {glm::vec4{axes[0] * pose.scale.x, 0}, glm::vec4{axes[1] * pose.scale.y, 0},
            glm::vec4{axes[2] * pose.scale.z, 0}, glm::vec4{pose.translation, 1}};
}

glm::mat4 matrix_of(const Node& node) {
    return node.matrix ? *node.matrix : matrix_of(node.pose);
}

} // namespace diorama::model
