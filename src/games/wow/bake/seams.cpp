#include "games/wow/bake/seams.hpp"

#include "games/wow/bake/atlas.hpp"

namespace diorama::wow::bake {
namespace {

struct Edge {
    std::uint64_t ends; ///< A hash that is the same either way round.
    std::uint32_t face;
    std::uint8_t index;
    bool reversed;
};

std::uint64_t hash_of(glm::vec3 point, float texel_size) {
    const auto [x, y, z] = weld_key(point, texel_size);
    return core::Random{static_cast<std::uint64_t>(x)}.keyed(y).keyed(z).next();
}

std::vector<Edge> sorted_edges(const Job& job) {
    std::vector<Edge> edges;
    for (std::uint32_t i = 0; i < job.scene.wall_count; ++i) {
        const Face& face = job.scene.faces[i];
        for (std::uint8_t k = 0; k < 3 && face.area > 0; ++k) {
            const std::uint64_t from = hash_of(face.corners[k], job.texel_size);
            const std::uint64_t to = hash_of(face.corners[(k + 1) % 3], job.texel_size);
            edges.push_back({from + to, i, k, from > to});
        }
    }
    std::ranges::stable_sort(edges, {}, &Edge::ends);
    return edges;
}

bool is_smooth(const Scene& scene, const Joint& joint) {
    const Face& a = scene.faces[joint.faces[0]];
    const Face& b = scene.faces[joint.faces[1]];
    const auto [i, k] = joint.edges;
    return glm::dot(a.normal, b.normal) > 0.3F &&
           glm::dot(a.normals[i], b.normals[(k + 1) % 3]) > 0.98F &&
           glm::dot(a.normals[(i + 1) % 3], b.normals[k]) > 0.98F;
}

bool is_open(const Job& job, const Joint& joint, Rays& rays) {
    const Face& a = job.scene.faces[joint.faces[0]];
    const Face& b = job.scene.faces[joint.faces[1]];
    const glm::vec3 from = a.corners[joint.edges[0]];
    const glm::vec3 to = a.corners[(joint.edges[0] + 1) % 3];
    const glm::vec3 up = glm::normalize(a.normal + b.normal);
    const glm::vec3 across = core::unit_or(glm::cross(to - from, up), up);
    const float step = std::max(0.05F * job.texel_size, rounding_margin(from));
    const glm::vec3 start = (from + to) / 2.0F - across * step;
    return !rays.blocked(start + 2 * step * up, across, 2 * step) &&
           !(job.scene.material_of(a).two_sided &&
             rays.blocked(start - 2 * step * up, across, 2 * step));
}

glm::vec3 along_edge(int edge, float part) {
    glm::vec3 barycentrics{0};
    barycentrics[edge] = 1 - part;
    barycentrics[(edge + 1) % 3] = part;
    return barycentrics;
}

/// The least change that makes two points equal: a step of Kaczmarz's method.
void equalize(const Atlas::Taps& a, const Atlas::Taps& b, std::vector<glm::vec3>& light) {
    const glm::vec3 first = a.read(light);
    const glm::vec3 second = b.read(light);
    const float low = std::min(strength(first), strength(second));
    if (std::max(strength(first), strength(second)) > 4 * low + 0.002F) {
        return; // Something parts them that the joint's one ray missed.
    }
    const glm::vec3 step =
        (second - first) / (glm::dot(a.weights, a.weights) + glm::dot(b.weights, b.weights));
    for (int i = 0; i < 4; ++i) {
        light[a.texels[i]] = glm::max(light[a.texels[i]] + step * a.weights[i], 0.0F);
        light[b.texels[i]] = glm::max(light[b.texels[i]] - step * b.weights[i], 0.0F);
    }
}

} // namespace

std::array<std::int64_t, 3> weld_key(glm::vec3 point, float texel_size) {
    const glm::dvec3 cell = glm::dvec3{point} * (256.0 / texel_size) + 0.137;
    return {std::llround(cell.x), std::llround(cell.y), std::llround(cell.z)};
}

std::vector<Joint> find_joints(Job& job) {
    constexpr std::size_t most_at_an_edge = 8;
    const std::vector<Edge> edges = sorted_edges(job);
    std::vector<Joint> smooth;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const std::size_t end = std::min(i + most_at_an_edge, edges.size());
        for (std::size_t k = i + 1; k < end && edges[k].ends == edges[i].ends; ++k) {
            const Joint joint{{edges[i].face, edges[k].face}, {edges[i].index, edges[k].index}};
            if (edges[i].reversed != edges[k].reversed && is_smooth(job.scene, joint)) {
                smooth.push_back(joint);
            }
        }
    }
    // In the order of the faces, which keeps the rays together.
    std::ranges::stable_sort(smooth, {}, [](const Joint& joint) { return joint.faces[0]; });
    job.for_each(smooth.size(), 0.01F, [&](std::size_t i, Rays& rays) {
        smooth[i].faces[0] = is_open(job, smooth[i], rays) ? smooth[i].faces[0] : nothing;
    });
    std::erase_if(smooth, [](const Joint& joint) { return joint.faces[0] == nothing; });
    return smooth;
}

void stitch(const Job& job, const Atlas& atlas, std::span<const Joint> joints,
            std::vector<glm::vec3>& light) {
    constexpr int sweeps = 4;
    std::vector<std::array<Atlas::Taps, 2>> pairs;
    for (const auto& [faces, edges] : joints) {
        const Atlas::Place& a = atlas.place(faces[0]);
        const Atlas::Place& b = atlas.place(faces[1]);
        if (a.first == b.first) {
            continue;
        }
        const Face& face = job.scene.faces[faces[0]];
        const float length =
            glm::distance(face.corners[edges[0]], face.corners[(edges[0] + 1) % 3]);
        const int steps = static_cast<int>(std::min(2 * length / job.texel_size, 4096.0F)) + 1;
        for (int side = 0; side < (a.back > 0 && b.back > 0 ? 2 : 1); ++side) {
            for (int step = 0; step <= steps; ++step) {
                const float part = static_cast<float>(step) / static_cast<float>(steps);
                pairs.push_back({a.taps(along_edge(edges[0], part), side == 1),
                                 b.taps(along_edge(edges[1], 1 - part), side == 1)});
            }
        }
    }
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        for (const auto& [a, b] : pairs) {
            equalize(a, b, light);
        }
    }
}

} // namespace diorama::wow::bake
