#include "model/sample/shapes.hpp"

#include "asset/axes.hpp"
#include "core/extensions.hpp"
#include "core/gamma.hpp"
#include "core/text.hpp"
#include "core/units.hpp"

#include <glm/gtc/quaternion.hpp>

#include <algorithm>
#include <unordered_map>

namespace diorama::sampling {
namespace {

using core::to_glm;
using model::Model;

constexpr float least_scale = 1e-5F;

template <class Vector>
Vector finite(Vector value) {
    for (int i = 0; i < Vector::length(); ++i) {
        value[i] = std::abs(value[i]) < 1e18F ? value[i] : 0;
    }
    return value;
}

glm::vec2 base_uv(const Vertex& vertex, const Material& material) {
    const UvSource from = material.uv_from;
    // A sphere map is fixed as it looks from the front.
    const glm::vec2 uv =
        from == UvSource::sphere  ? glm::vec2{vertex.normal.y, -vertex.normal.z} / 2.0F + 0.5F
        : from == UvSource::above ? glm::vec2{vertex.position.x, vertex.position.y} * uv_above_scale
                                  : to_glm(vertex.uv[from == UvSource::second ? 1 : 0]);
    return to_glm(material.uv.u_axis) * uv.x + to_glm(material.uv.v_axis) * uv.y +
           to_glm(material.uv.offset);
}

/// Where daylight arrives, the importer's own light stands for it.
glm::vec4 baked_color(const Vertex& vertex) {
    const auto [red, green, blue, daylight] = vertex.light;
    const glm::vec3 light =
        (glm::vec3{red, green, blue} * 2.0F + static_cast<float>(daylight)) / 255.0F;
    return {core::to_linear(glm::min(light, 1.0F)), 1};
}

} // namespace

Influences influences_from(const std::map<std::size_t, float>& weights) {
    Influences influences;
    for (const auto& [node, weight] : weights) {
        influences.push_back({node, weight});
    }
    std::ranges::stable_sort(influences, std::greater{}, &model::Influence::weight);
    return influences;
}

model::Surface surface_of(const MeshPart& part, const Material& material,
                          const std::function<Influences(const Vertex&)>& influences_of) {
    model::Surface surface;
    std::vector<const Vertex*> used;
    std::unordered_map<std::uint32_t, std::uint32_t> places;
    for (const std::uint32_t index :
         std::span{part.mesh->indices}.subspan(part.first, part.count)) {
        const auto [place, is_new] = places.emplace(index, used.size());
        if (is_new) {
            used.push_back(&part.mesh->vertices[index]);
        }
        surface.indices.push_back(place->second);
    }
    const auto each = [&used](const auto& value_of) {
        std::vector<decltype(value_of(Vertex{}))> values;
        values.reserve(used.size());
        for (const Vertex* vertex : used) {
            values.push_back(value_of(*vertex));
        }
        return values;
    };
    const auto any = [&used](const auto& test) { return std::ranges::any_of(used, test); };

    surface.vertices = each([&](const Vertex& v) {
        return model::Vertex{finite(to_glm(v.position)), core::unit_or(to_glm(v.normal), {0, 0, 1}),
                             finite(base_uv(v, material))};
    });
    if (any([](const Vertex* v) { return v->uv[1] != v->uv[0] && v->uv[1] != Vec2{}; })) {
        surface.more_uv_sets.push_back(
            each([](const Vertex& v) { return finite(to_glm(v.uv[1])); }));
    }
    if (material.lightmap != nullptr) {
        surface.more_uv_sets.insert(surface.more_uv_sets.begin(), each([](const Vertex& v) {
                                        return finite(glm::vec2{to_glm(v.lightmap_uv)});
                                    }));
    }
    const bool weighted = any([](const Vertex* v) { return v->layer_weight != 1; });
    const bool baked = material.lightmap == nullptr && material.lit &&
                       any([](const Vertex* v) { return v->light != Vertex{}.light; });
    if (baked || weighted) {
        surface.color_sets = {
            each([baked](const Vertex& v) { return baked ? baked_color(v) : glm::vec4{1}; })};
    }
    if (weighted) {
        surface.color_sets.push_back(
            each([](const Vertex& v) { return glm::vec4{1, 1, 1, v.layer_weight}; }));
    }
    if (influences_of) {
        surface.influences = each(influences_of);
    }
    return surface;
}

model::Pose pose_of(const glm::mat4& matrix) {
    const glm::mat3 axes{finite(matrix[0]), finite(matrix[1]), finite(matrix[2])};
    // From the longest axis down, so that a collapsed one takes what direction is left.
    const glm::vec3 lengths = asset::axes::lengths(axes);
    std::array order{0, 1, 2};
    std::ranges::stable_sort(order, std::greater{}, [&](int axis) {
        return std::round(std::log2(lengths[axis] + least_scale));
    });
    const auto [a, b, c] = order;
    const float mirror = glm::determinant(axes) < 0 ? -1 : 1;
    glm::mat3 turn{1};
    turn[a] = core::unit_or(axes[a] * (a == 0 ? mirror : 1), turn[a]);
    const glm::vec3 spare = core::unit_or(glm::cross(turn[c], turn[a]),
                                          core::unit_or(glm::cross(turn[b], turn[a]), turn[b]));
    const glm::vec3 second = axes[b] * (b == 0 ? mirror : 1);
    turn[b] = core::unit_or(second - turn[a] * glm::dot(second, turn[a]), spare);
    turn[c] = glm::cross(turn[(c + 1) % 3], turn[(c + 2) % 3]);

    const glm::quat rotation = glm::normalize(glm::quat_cast(turn));
    model::Pose pose{finite(glm::vec3{matrix[3]}),
                     {rotation.x, rotation.y, rotation.z, rotation.w}};
    for (int axis = 0; axis < 3; ++axis) {
        const float scale = glm::dot(axes[axis], turn[axis]);
        pose.scale[axis] = std::abs(scale) > least_scale ? scale : least_scale;
    }
    return pose;
}

void title(Model& model, const ModelInfo& info) {
    model.name = core::to_utf8(core::stem_of(info.file));
    model.up = model::Up::z;
    model.metres_per_unit = info.map_units * core::metres_in_map_unit;
}

} // namespace diorama::sampling
