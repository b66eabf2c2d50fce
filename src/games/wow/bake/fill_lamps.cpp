#include "games/wow/bake/fill_lamps.hpp"

#include "games/wow/bake/tracer.hpp"
#include "games/wow/build/implied_lights.hpp"

#include <fmt/core.h>

namespace diorama::wow::bake {
namespace {

constexpr float lamp_spacing = 8;

/// To two decimals, for a file that people read.
glm::vec3 tidy(glm::vec3 value) {
    return glm::round(value * 100.0F) / 100.0F;
}

/// The vertex colours of a room around a point.
glm::vec3 painted_light(const Scene& scene, const Room& room, glm::vec3 point) {
    build::PaintedLight sum;
    for (const Face& face : scene.faces_of(room)) {
        for (std::size_t i = 0; i < 3; ++i) {
            if (glm::distance(face.corners[i], point) < lamp_spacing) {
                sum.add(room.shape->light()[face.vertices[i]], face.area);
            }
        }
    }
    return sum.mean();
}

struct Spot {
    glm::vec3 position;
    float clearance; ///< To the nearest wall.
    float space;     ///< To the walls, on average.
};

/// Above a point of a floor, if there is room to stand there.
std::optional<Spot> spot_above(glm::vec3 floor, Rays& rays) {
    constexpr int looks = 12;
    constexpr float far = 4.5F;
    const Hit ceiling = rays.cast(floor + glm::vec3{0, 0, 0.05F}, {0, 0, 1});
    if (ceiling.unseen || ceiling.distance < 1.8F) {
        return std::nullopt;
    }
    Spot spot{tidy(floor + glm::vec3{0, 0, std::min(0.6F * ceiling.distance, 3.0F)}), far, 0};
    for (int i = 0; i < looks; ++i) {
        const Hit hit =
            rays.cast(spot.position, {on_circle(static_cast<float>(i) / looks), 0}, far);
        spot.clearance = hit.unseen ? 0 : std::min(spot.clearance, hit.distance);
        spot.space += std::min(hit.distance, far) / looks;
    }
    return spot.clearance > 0.4F ? std::optional{spot} : std::nullopt;
}

/// The roomiest first.
std::vector<Spot> spots_in(std::span<const Face> faces, Rays& rays) {
    const auto floor_area = [](const Face& face) { return face.normal.z > 0.7F ? face.area : 0; };
    float area = 0;
    for (const Face& face : faces) {
        area += floor_area(face);
    }
    const float area_each = std::max(area / 2000, 0.5F);
    std::vector<Spot> spots;
    core::Random random;
    float owed = 0;
    for (const Face& face : faces) {
        owed += floor_area(face) / area_each;
        const int count = static_cast<int>(owed);
        owed -= static_cast<float>(count);
        for (int i = 0; i < count; ++i) {
            const glm::vec3 barycentrics = in_triangle({random.unit(), random.unit()});
            if (const std::optional<Spot> spot =
                    spot_above(blend(face.corners, barycentrics), rays)) {
                spots.push_back(*spot);
            }
        }
    }
    std::ranges::stable_sort(spots, std::greater{}, &Spot::clearance);
    return spots;
}

bool has_light(const Scene& scene, std::size_t group, const LightSources& sources) {
    float area = 0;
    float glowing = 0;
    for (const Face& face : scene.faces_of(scene.rooms[group])) {
        const std::size_t material = scene.surfaces[face.surface].material_id;
        area += face.area;
        glowing += std::ranges::count(sources.emissions, material, &Emission::material) > 0
                       ? face.area
                       : 0;
    }
    const core::Bounds& box = scene.layout.graph.cells()[group].bounds;
    return glowing > area / 4 || std::ranges::any_of(sources.lights, [&](const LightSource& one) {
               return one.is_lamp() && collision::overlap(box, {one.position, one.position});
           });
}

std::vector<LightSource> lamps_for(const Scene& scene, std::size_t group, Rays& rays) {
    constexpr float dimmest = 0.2F;
    const Room& room = scene.rooms[group];
    std::vector<LightSource> lamps;
    for (const Spot& spot : spots_in(scene.faces_of(room), rays)) {
        const auto lights_it = [&](const LightSource& lamp) {
            const glm::vec3 offset = lamp.position - spot.position;
            const float distance = glm::length(offset);
            return distance < lamp_spacing / 2 ||
                   (distance < lamp_spacing &&
                    !rays.blocked(spot.position, offset / distance, distance));
        };
        if (std::ranges::none_of(lamps, lights_it)) {
            glm::vec3 light = painted_light(scene, room, spot.position);
            light += 1e-3F; // Even black has a tint then.
            light *= std::max(dimmest / strength(light), 1.0F);
            const float reach = std::min(spot.space, 2 * spot.clearance);
            lamps.push_back(build::lamp_of(fmt::format("fill in group {}", group), spot.position,
                                           light * 1.5F * squared(reach), 2.5F * lamp_spacing));
        }
    }
    return lamps;
}

} // namespace

std::size_t add_fill_lamps(const Scene& scene, LightSources& sources) {
    const Tracer tracer{scene};
    Rays rays{tracer};
    LightSources given = sources;
    if (given.keeps_painted_light) {
        given.lights.clear();
    }
    std::size_t rooms = 0;
    for (std::size_t group = 0; group < scene.rooms.size(); ++group) {
        if (!scene.is_daylit(group) && !has_light(scene, group, given)) {
            const std::vector<LightSource> lamps = lamps_for(scene, group, rays);
            sources.lights.insert(sources.lights.end(), lamps.begin(), lamps.end());
            rooms += lamps.empty() ? 0 : 1;
        }
    }
    return rooms;
}

} // namespace diorama::wow::bake
