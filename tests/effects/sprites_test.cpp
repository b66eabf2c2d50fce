// The SIMD sprites, on every instruction set of this machine, against a plain reference.
#include "effects/particles.hpp"
#include "frame/view_builder.hpp"
#include "support/playing.hpp"

#include <hwy/targets.h>

namespace diorama::test {
namespace {

using effects::Particle;
using effects::ParticleLook;

void add_plainly(const ParticleLook& look, const Particle& particle, Time now,
                 const glm::mat4& space, const frame::Viewpoint& eye,
                 std::vector<Sprite>& sprites) {
    const float age = core::to_seconds(now - particle.birth);
    const float share = age / core::to_seconds(particle.life);
    const std::size_t phase = share < look.middle || look.middle >= 1 ? 0 : 1;
    const float progress =
        phase == 0 ? share / look.middle : (share - look.middle) / (1 - look.middle);
    const auto add = [&](glm::vec3 center, glm::vec3 right, glm::vec3 up, const auto& cells) {
        const effects::UvRect rect = look.atlas.rect(cells[phase].cell_at(progress));
        sprites.push_back(
            {core::plain(center), core::plain(right), core::plain(up), core::plain(rect.top_left),
             core::plain(rect.bottom_right),
             core::plain(glm::mix(look.colors[phase], look.colors[phase + 1], progress))});
    };
    const float half =
        glm::mix(look.half_sizes[phase], look.half_sizes[phase + 1], progress) * particle.scale;
    const float scale = core::scale_of(space).x;
    const glm::vec3 fall{0, 0, -particle.gravity * age};
    const float coasted = look.drag > 0 ? (1 - std::exp(-look.drag * age)) / look.drag : age;
    const glm::vec3 center = core::transform_point(
        space, particle.position + (particle.velocity + fall / 2.0F) * coasted);
    if (look.head) {
        const glm::vec3 behind = core::unit_or(particle.velocity * glm::vec3{-1, -1, 0}, {0, 1, 0});
        const glm::vec3 right =
            look.flat ? core::transform_vector(space, behind) : eye.right * scale;
        const glm::vec3 up =
            look.flat ? core::transform_vector(space, {-behind.y, behind.x, 0}) : eye.up * scale;
        const float cosine = std::cos(look.spin * age) * half;
        const float sine = std::sin(look.spin * age) * half;
        add(center, right * cosine + up * sine, up * cosine - right * sine, look.head_cells);
    }
    if (look.tail) {
        const glm::vec3 along =
            core::transform_vector(space, particle.velocity + fall) * (-look.tail_seconds / 2);
        add(center + along, along,
            core::unit_or(glm::cross(eye.back, along), eye.up) * half * scale, look.tail_cells);
    }
}

/// Each bit of `kind` switches something on.
ParticleLook look_of_kind(unsigned kind) {
    return {.middle = std::array{0.3F, 0.0F, 1.0F}[kind % 3],
            .colors = {glm::vec4{1, 0.5F, 0, 0}, {0, 1, 0.2F, 1}, {0.3F, 0, 1, 0.4F}},
            .half_sizes = {1, 5, 2},
            .atlas = {3, 5},
            .head_cells = {{{0, 6, 2}, {19, 7, 0}}},
            .tail_cells = {{{4, 4, 1}, {9, 2, 3}}},
            .head = (kind & 1) != 0,
            .tail = (kind & 2) != 0,
            .tail_seconds = 0.2F,
            .flat = (kind & 4) != 0,
            .drag = (kind & 8) != 0 ? 1.5F : 0,
            .spin = (kind & 16) != 0 ? -4.0F : 0};
}

TEST(Sprites, AreThoseOfThePlainReferenceOnEveryInstructionSet) {
    const glm::mat4 space = core::to_glm(placement({3, 4, 5}, 30, 2));
    const FrameOptions options;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        for (unsigned kind = 0; kind < 32; ++kind) {
            const ParticleLook look = look_of_kind(kind);
            View view;
            frame::ViewBuilder builder{view, options.camera, {}, options};
            core::Random random{kind};
            const auto point = [&] {
                return glm::vec3{random.signed_unit(), random.signed_unit(), random.signed_unit()} *
                       9.0F;
            };
            effects::Particles particles;
            std::vector<Sprite> expected;
            for (Time birth{}; birth < 1s; birth += 4999us) {
                const Particle one{birth,         Time{random.next() % 2'000'000},
                                   point(),       random.next() % 9 == 0 ? glm::vec3{0} : point(),
                                   random.unit(), 1 + random.unit()};
                particles.add(one);
                if (one.death() > 1s) {
                    add_plainly(look, one, 1s, space, builder.viewpoint(), expected);
                }
            }
            ASSERT_EQ(particles.draw(look, 1s, &space, builder).count, expected.size());
            using Numbers = std::array<float, sizeof(Sprite) / sizeof(float)>;
            for (std::size_t i = 0; i < expected.size(); ++i) {
                ASSERT_THAT(std::bit_cast<Numbers>(view.sprites[i]),
                            testing::Pointwise(testing::FloatNear(1e-3F),
                                               std::bit_cast<Numbers>(expected[i])))
                    << hwy::TargetName(target) << ", kind " << kind;
            }
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

} // namespace
} // namespace diorama::test
