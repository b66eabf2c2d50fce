#include "figure.hpp"

#include "core/math.hpp"
#include "core/random.hpp"
#include "games/warcraft/format/write.hpp"
#include "image/image.hpp"

namespace diorama::bench {
namespace {

namespace mdx = warcraft::mdx;

constexpr int limbs = 4;
constexpr int bones_per_limb = 16;
constexpr int sides = 8;
constexpr int sequences = 8;
constexpr int keys_per_sequence = 11;
constexpr float bone_length = 8;

glm::vec3 joint(int limb, int step) {
    const float angle = core::pi / 2 * static_cast<float>(limb);
    return {25 * std::cos(angle), 25 * std::sin(angle), bone_length * static_cast<float>(step)};
}

mdx::Bone bone(int limb, int step) {
    const int id = limb * bones_per_limb + step;
    mdx::Bone made{{.object_id = id,
                    .parent_id = step == 0 ? mdx::no_id : id - 1,
                    .flags = mdx::Node::is_bone}};
    auto& turns =
        made.node.tracks.rotation.emplace(mdx::Track<glm::vec4>{mdx::Interpolation::linear});
    auto& moves =
        made.node.tracks.translation.emplace(mdx::Track<glm::vec3>{mdx::Interpolation::linear});
    core::Random random{static_cast<std::uint64_t>(id)};
    for (int key = 0; key < sequences * keys_per_sequence; ++key) {
        const glm::vec3 lean{random.signed_unit(), random.signed_unit(), random.signed_unit()};
        turns.times_ms.push_back(key / keys_per_sequence * 2000 + key % keys_per_sequence * 100);
        turns.values.push_back(glm::normalize(glm::vec4{lean * 0.08F, 1}));
        moves.values.push_back(lean);
    }
    moves.times_ms = turns.times_ms;
    return made;
}

/// A tube, with each ring on its own bone.
mdx::Geoset tube(int limb) {
    mdx::Geoset made{.face_types = {mdx::Primitive::triangles}, .uv_sets = {{}}};
    for (int ring = 0; ring <= bones_per_limb; ++ring) {
        for (int side = 0; side < sides; ++side) {
            const float angle = 2 * core::pi * static_cast<float>(side) / sides;
            made.normals.emplace_back(std::cos(angle), std::sin(angle), 0);
            made.positions.push_back(joint(limb, ring) + made.normals.back() * 12.0F);
            made.uv_sets[0].push_back(glm::vec2{side, ring} / glm::vec2{sides, bones_per_limb});
            made.vertex_groups.push_back(static_cast<std::uint8_t>(ring));

            const int here = ring * sides + side;
            const int next = ring * sides + (side + 1) % sides;
            for (const int index : {here, next, next + sides, here, next + sides, here + sides}) {
                if (ring < bones_per_limb) {
                    made.indices.push_back(static_cast<std::uint16_t>(index));
                }
            }
        }
        made.group_sizes.push_back(1);
        made.group_nodes.push_back(limb * bones_per_limb + std::min(ring, bones_per_limb - 1));
    }
    made.face_counts = {static_cast<std::uint32_t>(made.indices.size())};
    return made;
}

mdx::ParticleEmitter fountain(float rate) {
    return {.node = {.object_id = limbs * bones_per_limb, .parent_id = bones_per_limb - 1},
            .speed = {60},
            .latitude_degrees = {40},
            .gravity = {100},
            .life_s = 1,
            .rate = {rate},
            .filter = mdx::ParticleFilter::additive,
            .middle_time = 0.5F,
            .colors = {glm::vec3{1}, glm::vec3{1}, glm::vec3{1}},
            .alphas = {255, 128, 0},
            .sizes = {4, 6, 8},
            .texture = 0};
}

core::Bytes noise_png() {
    Image image{256, 256, std::vector<std::uint8_t>(std::size_t{4} * 256 * 256)};
    core::Random random;
    for (std::uint8_t& level : image.pixels) {
        level = static_cast<std::uint8_t>(random.next());
    }
    return image::encode_png(image);
}

} // namespace

core::Bytes figure_mdx(float particle_rate) {
    mdx::Model model;
    model.textures.push_back({.path = {"skin.png"}});
    model.materials.push_back({.layers = {{.textures = {{}}}}});
    for (std::uint32_t i = 0; i < sequences; ++i) {
        model.sequences.push_back(
            {.name = {"Walk"}, .start_ms = 2000 * i, .end_ms = 2000 * i + 1000});
    }
    for (int limb = 0; limb < limbs; ++limb) {
        model.geosets.push_back(tube(limb));
        for (int step = 0; step < bones_per_limb; ++step) {
            model.bones.push_back(bone(limb, step));
            model.pivots.push_back(joint(limb, step));
        }
    }
    if (particle_rate > 0) {
        model.particle_emitters.push_back(fountain(particle_rate));
        model.pivots.push_back(joint(0, bones_per_limb));
    }
    return mdx::write_mdx(model);
}

Files figure_files(float particle_rate) {
    Files files;
    files.mount("generated",
                [model = figure_mdx(particle_rate), skin = noise_png()](std::string_view path) {
                    return path == "figure.mdx" ? std::optional{model}
                           : path == "skin.png" ? std::optional{skin}
                                                : std::nullopt;
                });
    return files;
}

} // namespace diorama::bench
