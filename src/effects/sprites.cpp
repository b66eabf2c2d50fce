// Highway compiles this file once for each instruction set, and picks at run time. The tests hold
// it to a plain reference.
#include "effects/sprites.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "effects/sprites.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::effects::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t most_lanes = 16;
constexpr hn::CappedTag<float, most_lanes> wide;
using Floats = hn::Vec<decltype(wide)>;
using Flags = hn::Mask<decltype(wide)>;

struct Points {
    Floats x;
    Floats y;
    Floats z;
};

HWY_INLINE Floats all(float number) {
    return hn::Set(wide, number);
}
HWY_INLINE Points all(glm::vec3 point) {
    return {all(point.x), all(point.y), all(point.z)};
}
HWY_INLINE Points load(const std::array<ParticleBatch::Numbers, 3>& points, std::size_t at) {
    return {hn::LoadU(wide, &points[0][at]), hn::LoadU(wide, &points[1][at]),
            hn::LoadU(wide, &points[2][at])};
}
HWY_INLINE Points plus(const Points& a, const Points& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
HWY_INLINE Points times(const Points& a, Floats factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}
HWY_INLINE Points turned(const glm::mat4& by, const Points& a) {
    return plus(plus(times(all(by[0]), a.x), times(all(by[1]), a.y)), times(all(by[2]), a.z));
}
HWY_INLINE Points unit_or(const Points& a, glm::vec3 fallback) {
    const Floats length = hn::Sqrt(a.x * a.x + a.y * a.y + a.z * a.z);
    const Flags sound = hn::And(hn::Gt(length, all(1e-12F)), hn::IsFinite(length));
    const Points unit = times(a, all(1) / length);
    return {hn::IfThenElse(sound, unit.x, all(fallback.x)),
            hn::IfThenElse(sound, unit.y, all(fallback.y)),
            hn::IfThenElse(sound, unit.z, all(fallback.z))};
}

/// Where particles are in their lives.
struct Phase {
    Flags second;
    Floats progress;
};

HWY_INLINE Floats either(const Phase& phase, float in_first, float in_second) {
    return hn::IfThenElse(phase.second, all(in_second), all(in_first));
}
HWY_INLINE Floats mixed(const Phase& phase, float start, float middle, float end) {
    return either(phase, start, middle) * (all(1) - phase.progress) +
           either(phase, middle, end) * phase.progress;
}

/// As `CellRun::cell_at`.
HWY_INLINE Floats cell_at(const Phase& phase, const std::array<CellRun, 2>& runs) {
    const auto span_of = [](const CellRun& run) {
        return static_cast<float>(std::int64_t{run.last} - run.first);
    };
    const Floats span = either(phase, span_of(runs[0]), span_of(runs[1]));
    const Floats turns = (all(0.99F) * hn::Clamp(phase.progress, all(0), all(1)) + all(0.005F)) *
                         hn::Max(either(phase, static_cast<float>(runs[0].repeats),
                                        static_cast<float>(runs[1].repeats)),
                                 all(1));
    const Floats steps =
        hn::Min(hn::Floor((turns - hn::Floor(turns)) * (hn::Abs(span) + all(1))), hn::Abs(span));
    return either(phase, static_cast<float>(runs[0].first), static_cast<float>(runs[1].first)) +
           hn::CopySign(steps, span);
}

/// Writes `count` sprites, `stride` apart.
HWY_INLINE void store(const ParticleLook& look, const Phase& phase,
                      const std::array<CellRun, 2>& cells, const Points& center,
                      const Points& right, const Points& up, Sprite* sprites, std::size_t stride,
                      std::size_t count) {
    const auto across = static_cast<float>(std::max(look.atlas.columns, 1U));
    const auto down = static_cast<float>(std::max(look.atlas.rows, 1U));
    const Floats cell = cell_at(phase, cells);
    const Floats row = hn::Floor((cell + all(0.5F)) * all(1 / across));
    const Floats left = (cell - row * all(across)) * all(1 / across);
    const Floats top =
        (row - hn::Floor((row + all(0.5F)) * all(1 / down)) * all(down)) * all(1 / down);
    const auto& [start, middle, end] = look.colors;

    // A sprite is four runs of four numbers, and its alpha.
    static_assert(sizeof(Sprite) == 17 * sizeof(float));
    std::array<std::array<float, 4 * most_lanes>, 4> runs;
    std::array<float, most_lanes> alphas;
    hn::StoreInterleaved4(center.x, center.y, center.z, right.x, wide, runs[0].data());
    hn::StoreInterleaved4(right.y, right.z, up.x, up.y, wide, runs[1].data());
    hn::StoreInterleaved4(up.z, left, top, left + all(1 / across), wide, runs[2].data());
    hn::StoreInterleaved4(top + all(1 / down), mixed(phase, start.r, middle.r, end.r),
                          mixed(phase, start.g, middle.g, end.g),
                          mixed(phase, start.b, middle.b, end.b), wide, runs[3].data());
    hn::StoreU(mixed(phase, start.a, middle.a, end.a), wide, alphas.data());
    for (std::size_t i = 0; i < count; ++i) {
        Sprite& sprite = sprites[i * stride];
        HWY_UNROLL(4)
        for (std::size_t run = 0; run < runs.size(); ++run) {
            std::memcpy(reinterpret_cast<std::byte*>(&sprite) + run * sizeof(glm::vec4),
                        &runs[run][4 * i], sizeof(glm::vec4));
        }
        sprite.color.a = alphas[i];
    }
}

/// The unit axes of heads.
HWY_INLINE void face(const Shaping& shaping, const Points& velocity, Floats age, Points& right,
                     Points& up) {
    right = all(shaping.eye.right * shaping.space_scale);
    up = all(shaping.eye.up * shaping.space_scale);
    if (shaping.look.flat) {
        const Points behind =
            unit_or({hn::Neg(velocity.x), hn::Neg(velocity.y), all(0)}, {0, 1, 0});
        right = turned(shaping.to_world, behind);
        up = turned(shaping.to_world, {hn::Neg(behind.y), behind.x, all(0)});
    }
    if (shaping.look.spin != 0) {
        const Floats cosine = hn::Cos(wide, age * all(shaping.look.spin));
        const Floats sine = hn::Sin(wide, age * all(shaping.look.spin));
        const Points spun = plus(times(right, cosine), times(up, sine));
        up = plus(times(up, cosine), times(right, hn::Neg(sine)));
        right = spun;
    }
}

void shape(const Shaping& shaping, const ParticleBatch& batch, Sprite* sprites) {
    const ParticleLook& look = shaping.look;
    const std::size_t stride = look.sprites_each();
    for (std::size_t i = 0; i < batch.count; i += hn::Lanes(wide)) {
        const std::size_t count = std::min(hn::Lanes(wide), batch.count - i);
        const Floats age = hn::LoadU(wide, &batch.age_s[i]);
        const Floats share = age / hn::LoadU(wide, &batch.life_s[i]);
        Phase phase{hn::Ge(share, all(look.middle < 1 ? look.middle : 2)), share};
        phase.progress =
            (share - either(phase, 0, look.middle)) / either(phase, look.middle, 1 - look.middle);
        const Floats half_size =
            mixed(phase, look.half_sizes[0], look.half_sizes[1], look.half_sizes[2]) *
            hn::LoadU(wide, &batch.scale[i]);
        const Floats fall = hn::LoadU(wide, &batch.gravity[i]) * age;
        const Floats coasted =
            look.drag > 1e-4F ? (all(1) - hn::Exp(wide, age * all(-look.drag))) / all(look.drag)
                              : age;
        const Points velocity = load(batch.velocity, i);
        const Points flown =
            times({velocity.x, velocity.y, velocity.z - fall * all(0.5F)}, coasted);
        const Points center = plus(turned(shaping.to_world, plus(load(batch.position, i), flown)),
                                   all(shaping.to_world[3]));
        if (look.head) {
            Points right;
            Points up;
            face(shaping, velocity, age, right, up);
            store(look, phase, look.head_cells, center, times(right, half_size),
                  times(up, half_size), sprites + i * stride, stride, count);
        }
        if (look.tail) {
            const Points half =
                times(turned(shaping.to_world, {velocity.x, velocity.y, velocity.z - fall}),
                      all(-look.tail_seconds / 2));
            const Points back = all(shaping.eye.back);
            const Points side =
                unit_or({back.y * half.z - back.z * half.y, back.z * half.x - back.x * half.z,
                         back.x * half.y - back.y * half.x},
                        shaping.eye.up);
            store(look, phase, look.tail_cells, plus(center, half), half,
                  times(side, half_size * all(shaping.space_scale)), sprites + (i + 1) * stride - 1,
                  stride, count);
        }
    }
}

} // namespace diorama::effects::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama::effects {

HWY_EXPORT(shape);

void shape_sprites(const Shaping& shaping, const ParticleBatch& batch, Sprite* sprites) {
    HWY_DYNAMIC_DISPATCH(shape)(shaping, batch, sprites);
}

} // namespace diorama::effects
#endif
