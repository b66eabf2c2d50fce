#include "games/wow/bake/vertex_colors.hpp"

#include <unordered_map>

namespace diorama::wow::bake {
namespace {

/// About what the game's own sun and sky give. Lamps outdoors are stored as what they add to it.
constexpr float usual_daylight = 0.6F;

/// A weighted sum.
struct Sum {
    glm::vec3 light{0};
    glm::vec3 artificial{0};
    float weight = 0;

    void add(const Sum& other, float share) {
        light += other.light * share;
        artificial += other.artificial * share;
        weight += other.weight * share;
    }
};

/// Of a two-sided wall of a room, it is the side away from the sky that counts.
Sum sum_at(const Atlas::Taps& taps, const Solution& solution, bool indoors) {
    Sum sum;
    for (int i = 0; i < 4; ++i) {
        const std::uint32_t texel = taps.texels[i];
        const float inward = indoors ? squared(squared(1 - solution.sky[texel])) + 1e-4F : 1;
        sum.add({solution.light[texel], solution.artificial[texel], 1},
                taps.weights[i] * inward * (solution.buried[texel] != 0 ? 1e-4F : 1));
    }
    return sum;
}

/// For each corner, the light over the face, weighted steeply towards that corner.
std::array<Sum, 3> sums_of(const Job& job, const Face& face, const Atlas::Place& place,
                           const Solution& solution) {
    const int steps = static_cast<int>(
        core::clamp_finite(2 * std::sqrt(face.area) / job.texel_size, 4.0F, 24.0F));
    const auto whole = static_cast<float>(steps);
    std::array<Sum, 3> sums;
    for (int a = 0; a < steps; ++a) {
        for (int b = 0; a + b < steps; ++b) {
            const glm::vec3 barycentrics = (glm::vec3{a, b, steps - 1 - a - b} + 1.0F / 3) / whole;
            for (int side = 0; side < (place.back > 0 ? 2 : 1); ++side) {
                const Sum here = sum_at(place.taps(barycentrics, side == 1), solution,
                                        !job.scene.is_daylit(face.group));
                for (int i = 0; i < 3; ++i) {
                    sums[i].add(here, squared(squared(barycentrics[i])) * squared(barycentrics[i]) /
                                          (whole * (whole + 1)));
                }
            }
        }
    }
    return sums;
}

/// The same for the vertices that only a material or a group parts, so that they get one colour.
std::uint64_t key_of(const Job& job, const Face& face, std::size_t corner) {
    core::Random hash{job.scene.is_daylit(face.group) ? 1U : 0U};
    for (const auto& key :
         {weld_key(face.corners[corner], job.texel_size), weld_key(face.normals[corner], 32)}) {
        hash = hash.keyed(key[0]).keyed(key[1]).keyed(key[2]);
    }
    return hash.next();
}

wmo::Bgra stored(glm::vec3 level, std::uint8_t alpha) {
    return {to_byte(level.b), to_byte(level.g), to_byte(level.r), alpha};
}

/// `daylight` is the share of the game's own sun that the vertex gets, from 0 to 255.
glm::vec3 level_of(const Sum& sum, std::uint8_t daylight, const BakeLighting& settings) {
    if (sum.weight <= 0) {
        return glm::vec3{0};
    }
    const glm::vec3 whole = to_display(sum.light / sum.weight);
    const glm::vec3 added = to_display(sum.artificial / sum.weight + usual_daylight) -
                            to_display(glm::vec3{usual_daylight});
    return glm::mix(whole, settings.daylight ? added : whole, static_cast<float>(daylight) / 255) /
           2.0F;
}

void set_colors(wmo::Group& group, std::vector<wmo::Bgra> colors) {
    const bool had = (group.header.flags & wmo::group_flag::has_light_colors) != 0;
    group.header.flags |= wmo::group_flag::has_light_colors;
    if (had && !group.color_sets.empty()) {
        group.color_sets[0] = std::move(colors);
        return;
    }
    group.color_sets.insert(group.color_sets.begin(), std::move(colors));
    wmo::settle(group);
}

/// A doodad's origin is often on a floor, in a wall or above a ceiling, so places around it are
/// tried, further and further out, until two are in the open.
glm::vec3 light_around(glm::vec3 origin, const Transport& transport, Rays& rays) {
    constexpr std::array<glm::vec3, 6> ways{
        {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}}};
    const glm::vec3 start = origin + glm::vec3{0, 0, 0.05F};
    glm::vec3 sum{0};
    float count = 0;
    for (const float reach : {0.5F, 1.5F, 4.0F}) {
        for (const glm::vec3& way : ways) {
            const Hit hit = count < 2 ? rays.cast(start, way, reach) : Hit{};
            // It may leave a wall, but not pass into one.
            if (count < 2 && (!hit || hit.unseen)) {
                const std::optional<glm::vec3> light = transport.probe(start + way * reach, rays);
                sum += light.value_or(glm::vec3{0});
                count += light ? 1 : 0;
            }
        }
    }
    return sum / std::max(count, 1.0F);
}

/// The middle of each doodad whose model is loaded, and the origin of the others.
std::vector<glm::vec3> doodad_places(const Scene& scene) {
    std::vector<glm::vec3> places;
    std::ranges::transform(scene.layout.root.doodads, std::back_inserter(places),
                           &wmo::Doodad::position);
    for (const Room& room : scene.rooms) {
        for (const Furnishing& one : room.furniture()) {
            places[one.index] = box_of(one).center();
        }
    }
    return places;
}

} // namespace

std::vector<std::optional<wmo::Group>> colored_groups(const Job& job, const Atlas& atlas,
                                                      const Solution& solution) {
    const Scene& scene = job.scene;
    const std::span<const Face> walls = scene.walls();
    std::vector<std::array<Sum, 3>> corners(walls.size());
    job.workers.for_each(walls.size(), 64, [&](std::size_t i) {
        if (walls[i].area > 0) {
            corners[i] = sums_of(job, walls[i], atlas.place(i), solution);
        }
    });
    std::unordered_map<std::uint64_t, Sum> welded;
    std::vector<const Sum*> sum_of(3 * walls.size());
    for (std::size_t i = 0; i < sum_of.size(); ++i) {
        Sum& sum = welded[key_of(job, walls[i / 3], i % 3)];
        sum.add(corners[i / 3][i % 3], std::sqrt(walls[i / 3].area));
        sum_of[i] = &sum;
    }

    std::vector<std::optional<wmo::Group>> groups(scene.rooms.size());
    for (std::size_t index = 0; index < groups.size(); ++index) {
        const Room& room = scene.rooms[index];
        groups[index] = room.shape ? std::optional{room.shape->records()} : std::nullopt;
        if (room.face_count == 0) {
            continue;
        }
        std::vector<Sum> sums(groups[index]->positions.size());
        for (std::size_t i = 3 * room.first_face; i < 3 * (room.first_face + room.face_count);
             ++i) {
            sums[walls[i / 3].vertices[i % 3]].add(*sum_of[i], 1);
        }
        std::vector<wmo::Bgra> colors;
        for (std::size_t i = 0; i < sums.size(); ++i) {
            // The fade towards an outer door is kept, in the alpha of the transition batches.
            const std::uint8_t fade = scene.is_daylit(index) ? 0 : room.shape->light()[i][3];
            const std::uint8_t daylight = room.look->mesh->vertices[i].light[3];
            // What only collides gets no light of its own, yet things may stand on it.
            colors.push_back(stored(sums[i].weight > 0 || daylight > 0
                                        ? level_of(sums[i], daylight, job.settings)
                                        : glm::vec3{0.25F},
                                    fade));
        }
        set_colors(*groups[index], std::move(colors));
        groups[index]->ambient.assign(groups[index]->ambient.size(), {0, 0, 0, 255});
    }
    return groups;
}

std::optional<glm::vec3> level_at(const Job& job, const Atlas& atlas, const Solution& solution,
                                  std::size_t wall, glm::vec3 barycentrics) {
    const Face& face = job.scene.faces[wall];
    const Atlas::Place& place = atlas.place(wall);
    Sum sum;
    bool is_buried = true;
    for (int side = 0; side < (place.back > 0 ? 2 : 1); ++side) {
        sum.add(
            sum_at(place.taps(barycentrics, side == 1), solution, !job.scene.is_daylit(face.group)),
            1);
        is_buried = is_buried && solution.buried[place.nearest(barycentrics, side == 1)] != 0;
    }
    const Mesh& mesh = *job.scene.rooms[face.group].look->mesh;
    const glm::vec3 level = level_of(sum, mesh.vertices[face.vertices[0]].light[3], job.settings);
    return is_buried ? std::nullopt : std::optional{glm::min(level, 1.0F)};
}

wmo::Root colored_root(Job& job, const Transport& transport) {
    using Header = wmo::Header;
    wmo::Root root = job.scene.layout.root;
    root.header.flags |=
        Header::no_door_fade | Header::ambient_not_baked | Header::colors_are_final;
    root.header.ambient = {0, 0, 0, 255};
    for (wmo::AmbientVolume& volume : root.ambients) {
        volume.colors.fill(root.header.ambient);
    }
    std::ranges::fill(root.doodad_brightness, 1.0F);
    const std::vector<glm::vec3> places = doodad_places(job.scene);
    job.for_each(root.doodads.size(), 0.99F, [&](std::size_t i, Rays& rays) {
        wmo::Doodad& doodad = root.doodads[i];
        if (glm::length(places[i]) < 1e7F) {
            rays.pass_through_doodads();
            // Black would mean that it was never baked. A smaller alpha names a light.
            const glm::vec3 level = to_display(light_around(places[i], transport, rays));
            const bool names_light = doodad.color.a < root.lights.size() &&
                                     glm::vec3{doodad.color.color()} != glm::vec3{0};
            doodad.color =
                stored(glm::max(level / std::max({level.r, level.g, level.b, 1.0F}), 1.0F / 255),
                       names_light ? doodad.color.a : 255);
        }
    });
    return root;
}

} // namespace diorama::wow::bake
