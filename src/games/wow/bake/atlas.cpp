// A chart grows from the largest face that is left, across joints, for as long as faces lean little
// from that one, and is projected along its normal.
#include "games/wow/bake/atlas.hpp"

#include <numeric>

namespace diorama::wow::bake {
namespace {

constexpr float most_lean = 0.75F; ///< As a cosine.
constexpr float longest_side = 1024;

using Faces = std::vector<std::uint32_t>;

/// A rectangle in a plane.
struct Frame {
    glm::vec3 u;
    glm::vec3 v;
    glm::vec2 low{endless};
    glm::vec2 size{0};

    glm::vec2 flat(glm::vec3 point) const { return {glm::dot(point, u), glm::dot(point, v)}; }
};

Frame frame_along(glm::vec3 u, glm::vec3 normal, const Faces& faces, const Scene& scene) {
    Frame frame{u, glm::cross(normal, u)};
    glm::vec2 high{-endless};
    for (const std::uint32_t face : faces) {
        for (const glm::vec3& corner : scene.faces[face].corners) {
            frame.low = glm::min(frame.low, frame.flat(corner));
            high = glm::max(high, frame.flat(corner));
        }
    }
    frame.size = glm::max(high - frame.low, 1e-9F);
    return frame;
}

/// The smallest that is aligned with an edge of the first few faces.
Frame tightest_frame(const Faces& faces, glm::vec3 normal, const Job& job) {
    const auto cost = [&](const Frame& frame) {
        return (frame.size.x + job.texel_size) * (frame.size.y + job.texel_size);
    };
    Frame best = frame_along(basis_around(normal)[0], normal, faces, job.scene);
    for (std::size_t i = 0; i < std::min<std::size_t>(faces.size(), 3) * 3; ++i) {
        const auto& corners = job.scene.faces[faces[i / 3]].corners;
        const glm::vec3 edge = corners[(i + 1) % 3] - corners[i % 3];
        const Frame frame =
            frame_along(core::unit_or(glm::cross(edge, normal), best.u), normal, faces, job.scene);
        best = cost(frame) < 0.99F * cost(best) ? frame : best;
    }
    return best;
}

/// Whether two layers fall on one texel, as those of a winding ramp do.
bool overlaps(const Chart& chart, std::span<const Atlas::Place> places, glm::vec3 normal,
              const Job& job) {
    std::vector<float> depths(std::size_t{chart.width} * chart.height, endless);
    bool found = false;
    for (const std::uint32_t index : chart.faces) {
        const Atlas::Place& place = places[index];
        const auto mark = [&](std::size_t texel, glm::vec3 barycentrics) {
            const float depth =
                glm::dot(blend(job.scene.faces[index].corners, barycentrics), normal);
            found = found || (depths[texel] != endless &&
                              std::abs(depths[texel] - depth) > 1.5F * job.texel_size);
            depths[texel] = depth;
        };
        const glm::vec3 middle{1.0F / 3};
        mark(place.nearest(middle, false) - place.first, middle);
        for_texels_around(place, 0, [&](std::size_t texel, glm::vec2 at) {
            const glm::vec3 barycentrics = shares_at(place.corners, at);
            if (barycentrics.x >= 0 && barycentrics.y >= 0 && barycentrics.z >= 0) {
                mark(texel, barycentrics);
            }
        });
    }
    return found;
}

std::vector<Faces> neighbours_of(const Scene& scene, std::span<const Joint> joints) {
    std::vector<Faces> neighbours(scene.wall_count);
    for (const Joint& joint : joints) {
        const auto [a, b] = joint.faces;
        if (scene.faces[a].group == scene.faces[b].group &&
            scene.material_of(scene.faces[a]).two_sided ==
                scene.material_of(scene.faces[b]).two_sided) {
            neighbours[a].push_back(b);
            neighbours[b].push_back(a);
        }
    }
    return neighbours;
}

} // namespace

glm::vec3 shares_at(const std::array<glm::vec2, 3>& corners, glm::vec2 point) {
    const auto cross = [](glm::vec2 a, glm::vec2 b) { return a.x * b.y - a.y * b.x; };
    const glm::vec2 u = corners[1] - corners[0];
    const glm::vec2 v = corners[2] - corners[0];
    const glm::vec2 offset = point - corners[0];
    const glm::vec2 barycentrics = glm::vec2{cross(offset, v), cross(u, offset)} / cross(u, v);
    return {1 - barycentrics.x - barycentrics.y, barycentrics};
}

Atlas::Taps Atlas::Place::taps(glm::vec3 barycentrics, bool behind) const {
    const glm::vec2 at = blend(corners, barycentrics);
    const glm::ivec2 cell = glm::clamp(glm::ivec2{at}, {0, 0}, {width - 2, height - 2});
    const glm::vec2 far = glm::clamp(at - glm::vec2{cell}, 0.0F, 1.0F);
    const glm::vec2 near = 1.0F - far;
    const std::uint32_t corner = first + (behind ? back : 0) + cell.y * width + cell.x;
    return {{corner, corner + 1, corner + width, corner + width + 1},
            {near.x * near.y, far.x * near.y, near.x * far.y, far.x * far.y}};
}

Atlas::Atlas(const Job& job, std::span<const Joint> joints) : places_(job.scene.wall_count) {
    const std::span<const Face> walls = job.scene.walls();
    const std::vector<Faces> neighbours = neighbours_of(job.scene, joints);
    Faces seeds(walls.size());
    std::iota(seeds.begin(), seeds.end(), 0);
    std::ranges::stable_sort(
        seeds, {}, [&](std::uint32_t i) { return std::pair{walls[i].group, -walls[i].area}; });

    std::vector<bool> taken(walls.size());
    for (const std::uint32_t seed : seeds) {
        if (taken[seed] || walls[seed].area == 0) {
            continue;
        }
        taken[seed] = true;
        Faces faces{seed};
        for (std::size_t i = 0; i < faces.size(); ++i) {
            for (const std::uint32_t next : neighbours[faces[i]]) {
                if (!taken[next] && glm::dot(walls[next].normal, walls[seed].normal) > most_lean) {
                    taken[next] = true;
                    faces.push_back(next);
                }
            }
        }
        add(std::move(faces), walls[seed].normal, job);
    }
}

/// A chart that is too long, mostly empty or folded over itself is halved.
void Atlas::add(Faces faces, glm::vec3 normal, const Job& job) {
    const Scene& scene = job.scene;
    const Frame frame = tightest_frame(faces, normal, job);
    const glm::vec2 wanted = glm::max(glm::ceil(frame.size / job.texel_size - 0.25F), 1.0F);
    const glm::vec2 steps = glm::min(wanted, longest_side);
    const bool two_sided = scene.material_of(scene.faces[faces[0]]).two_sided;
    Chart chart{std::move(faces), texel_count_, static_cast<std::uint32_t>(steps.x) + 1,
                static_cast<std::uint32_t>(steps.y) + 1, two_sided ? 2U : 1U};
    const std::uint32_t texels = chart.width * chart.height;
    float area = 0;
    for (const std::uint32_t index : chart.faces) {
        Place& place = places_[index];
        place = {.first = chart.first,
                 .back = two_sided ? texels : 0,
                 .width = static_cast<std::uint16_t>(chart.width),
                 .height = static_cast<std::uint16_t>(chart.height)};
        for (std::size_t i = 0; i < 3; ++i) {
            const glm::vec2 at = frame.flat(scene.faces[index].corners[i]) - frame.low;
            place.corners[i] = glm::clamp(at / frame.size, 0.0F, 1.0F) * steps;
        }
        area += scene.faces[index].area;
    }

    const bool wasteful =
        wanted != steps || (texels > 1024 && frame.size.x * frame.size.y > 4 * area);
    if (chart.faces.size() == 1 || !(wasteful || overlaps(chart, places_, normal, job))) {
        texel_count_ += texels * chart.sides;
        charts_.push_back(std::move(chart));
        return;
    }
    if (wasteful) {
        const glm::vec3 along = frame.size.x > frame.size.y ? frame.u : frame.v;
        std::ranges::stable_sort(chart.faces, {}, [&](std::uint32_t index) {
            return glm::dot(blend(scene.faces[index].corners, glm::vec3{1}), along);
        });
    }
    const auto middle = chart.faces.begin() + std::ssize(chart.faces) / 2;
    add({chart.faces.begin(), middle}, normal, job);
    add({middle, chart.faces.end()}, normal, job);
}

} // namespace diorama::wow::bake
