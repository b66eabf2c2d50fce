#include "model/model.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace diorama::model {

void Model::lose(std::string_view what, std::size_t count) {
    if (count > 0) {
        losses.insert(std::string{what} + " (" + std::to_string(count) + ')');
    }
}

std::vector<glm::vec2> uvs_of(const Surface& surface, const TextureUse& use) {
    std::vector<glm::vec2> uvs(surface.vertices.size());
    if (use.uv_set > 0 && use.uv_set <= surface.more_uv_sets.size()) {
        uvs = surface.more_uv_sets[use.uv_set - 1];
    } else {
        std::ranges::transform(surface.vertices, uvs.begin(), &Vertex::uv);
    }
    if (const UvTransform& by = use.transform; by != UvTransform{}) {
        // V runs down.
        const glm::vec2 u_axis =
            glm::vec2{std::cos(by.radians), -std::sin(by.radians)} * by.scale.x;
        const glm::vec2 v_axis = glm::vec2{std::sin(by.radians), std::cos(by.radians)} * by.scale.y;
        for (glm::vec2& uv : uvs) {
            uv = u_axis * uv.x + v_axis * uv.y + by.offset;
        }
    }
    return uvs;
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
