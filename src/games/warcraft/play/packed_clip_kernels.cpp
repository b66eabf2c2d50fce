// Playing a packed clip. Highway compiles this file once for each instruction set, and picks at run
// time. `Skeleton::pose_plainly` is the reference that the tests hold it to.
#include "games/warcraft/play/packed_clip.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "games/warcraft/play/packed_clip_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::warcraft::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane for each node.
constexpr hn::CappedTag<float, PackedClip::block> wide;
/// A lane for each component.
constexpr hn::CappedTag<float, 4> narrow;
using Floats = hn::Vec<decltype(wide)>;

/// Declares a variable for each component: `ax` to `aw`, for the name `a`.
#define DIORAMA_LOAD4(name, source)                                                                \
    Floats name##x, name##y, name##z, name##w;                                                     \
    hn::LoadInterleaved4(wide, &(source)->x, name##x, name##y, name##z, name##w)

struct Found {
    const Segment& segment;
    float u;
};

/// Where tracks are at one moment. It is passed by value, so that it stays in registers.
struct Cursor {
    HWY_INLINE Found find(const PackedClip::Track& track) const {
        const auto time =
            track.period_us > 0 ? static_cast<std::int32_t>(clock_us % track.period_us) : time_us;
        const PackedClip::Bucket bucket = buckets[track.bucket_of(time)];
        const Segment* segment = segments + bucket.segment + (time >= bucket.end_us ? 1 : 0);
        if (HWY_UNLIKELY(time >= segment->end_us)) {
            segment = std::ranges::upper_bound(segment, segments + track.last_segment, time, {},
                                               &Segment::end_us);
        }
        return {*segment, static_cast<float>(time - segment->start_us) * segment->rate};
    }

    const PackedClip::Bucket* buckets;
    const Segment* segments;
    std::int64_t clock_us;
    std::int32_t time_us;
};

/// `slerp` into `from`. The arrays have room for a whole number of blocks.
void slerp_all(glm::vec4* from, const glm::vec4* to, const float* shares, std::size_t count) {
    const Floats one = hn::Set(wide, 1);
    for (std::size_t i = 0; i < count; i += hn::Lanes(wide)) {
        const Floats share = hn::LoadU(wide, shares + i);
        DIORAMA_LOAD4(a, from + i);
        DIORAMA_LOAD4(b, to + i);
        const Floats dot = ax * bx + ay * by + az * bz + aw * bw;
        const Floats cosine = hn::Abs(dot);
        const auto straight = hn::Le(one - cosine, hn::Set(wide, straight_cosine_gap));
        const Floats angle = hn::Acos(wide, hn::IfThenZeroElse(straight, cosine));
        const Floats sine = hn::Sin(wide, angle);
        const Floats of_a =
            hn::IfThenElse(straight, one - share, hn::Sin(wide, (one - share) * angle) / sine);
        const Floats towards = hn::IfThenElse(straight, share, hn::Sin(wide, share * angle) / sine);
        const Floats of_b = hn::IfThenElse(hn::Lt(dot, hn::Zero(wide)), hn::Neg(towards), towards);
        hn::StoreInterleaved4(ax * of_a + bx * of_b, ay * of_a + by * of_b, az * of_a + bz * of_b,
                              aw * of_a + bw * of_b, wide, &from[i].x);
    }
}

/// A spline is an arc between two arcs: that of its keys, and that of its tangents.
void sample_splines(const PackedClip& clip, Cursor cursor, glm::vec4* slots) {
    using Block = std::array<glm::vec4, PackedClip::block>;
    for (std::size_t first = 0; first < clip.splines.size(); first += PackedClip::block) {
        const std::size_t count = std::min(PackedClip::block, clip.splines.size() - first);
        std::array<Block, 4> terms{};
        std::array<float, PackedClip::block> along{};
        std::array<float, PackedClip::block> across{};
        for (std::size_t i = 0; i < count; ++i) {
            const auto [segment, u] = cursor.find(clip.splines[first + i]);
            for (std::size_t term = 0; term < terms.size(); ++term) {
                terms[term][i] = segment.terms[term];
            }
            along[i] = u;
            across[i] = 2 * u * (1 - u);
        }
        slerp_all(terms[0].data(), terms[1].data(), along.data(), count);
        slerp_all(terms[2].data(), terms[3].data(), along.data(), count);
        slerp_all(terms[0].data(), terms[2].data(), across.data(), count);
        for (std::size_t i = 0; i < count; ++i) {
            slots[clip.splines[first + i].slot] = terms[0][i];
        }
    }
}

/// Taylor's series of the cosine from `Power` 0, and of the sine over its angle from 1. They are as
/// exact as a float is up to a right angle, which no arc exceeds.
template <int Power, int Factorial = 1>
HWY_INLINE Floats taylor(Floats squared) {
    const Floats term = hn::Set(wide, static_cast<float>(1.0 / Factorial));
    if constexpr (Power > 10) {
        return term;
    } else {
        constexpr int next = Factorial * (Power + 1) * (Power + 2);
        return hn::NegMulAdd(squared, taylor<Power + 2, next>(squared), term);
    }
}

/// Turns the first `width` numbers from angles into sines, and puts the cosines after them. As a
/// part of `compose`, its long chain of steps would hold up all the rest.
void resolve_angles(const PackedClip& clip, float* angles) {
    for (std::size_t i = 0; i < clip.node_count; i += hn::Lanes(wide)) {
        const Floats angle = hn::LoadU(wide, angles + i);
        hn::StoreU(taylor<1>(angle * angle) * angle, wide, angles + i);
        hn::StoreU(taylor<0>(angle * angle), wide, angles + clip.width + i);
    }
}

void compose(const PackedClip& clip, const glm::vec4* slots, const float* sines,
             LocalMatrices* locals) {
    const Floats one = hn::Set(wide, 1);
    const Floats two = hn::Set(wide, 2);
    for (std::size_t i = 0; i < clip.node_count; i += hn::Lanes(wide)) {
        const Floats sine = hn::LoadU(wide, sines + i);
        const Floats cosine = hn::LoadU(wide, sines + clip.width + i);
        DIORAMA_LOAD4(a, slots + PackedClip::rotation * clip.width + i);
        DIORAMA_LOAD4(b, slots + PackedClip::sideways * clip.width + i);
        const Floats qx = ax * cosine + bx * sine;
        const Floats qy = ay * cosine + by * sine;
        const Floats qz = az * cosine + bz * sine;
        const Floats qw = aw * cosine + bw * sine;
        DIORAMA_LOAD4(s, slots + PackedClip::scale * clip.width + i);
        const Floats xx = sx * (one - two * (qy * qy + qz * qz));
        const Floats xy = sx * two * (qx * qy + qz * qw);
        const Floats xz = sx * two * (qx * qz - qy * qw);
        const Floats yx = sy * two * (qx * qy - qz * qw);
        const Floats yy = sy * (one - two * (qx * qx + qz * qz));
        const Floats yz = sy * two * (qy * qz + qx * qw);
        const Floats zx = sz * two * (qx * qz + qy * qw);
        const Floats zy = sz * two * (qy * qz - qx * qw);
        const Floats zz = sz * (one - two * (qx * qx + qy * qy));
        const Floats px = hn::LoadU(wide, &clip.pivots[0][i]);
        const Floats py = hn::LoadU(wide, &clip.pivots[1][i]);
        const Floats pz = hn::LoadU(wide, &clip.pivots[2][i]);
        const auto store = [&](std::size_t column, Floats x, Floats y, Floats z) HWY_ATTR {
            auto& rows = locals[i / PackedClip::block][column];
            hn::StoreU(x, wide, &rows[0][i % PackedClip::block]);
            hn::StoreU(y, wide, &rows[1][i % PackedClip::block]);
            hn::StoreU(z, wide, &rows[2][i % PackedClip::block]);
        };
        store(0, xx, xy, xz);
        store(1, yx, yy, yz);
        store(2, zx, zy, zz);
        DIORAMA_LOAD4(t, slots + PackedClip::translation * clip.width + i);
        store(3, px + tx - (xx * px + yx * py + zx * pz), py + ty - (xy * px + yy * py + zy * pz),
              pz + tz - (xz * px + yz * py + zz * pz));
    }
}

void sample(const PackedClip& clip, const Moment& moment, glm::vec4* slots, float* angles,
            LocalMatrices* locals) {
    const Cursor cursor{clip.buckets.data(), clip.segments.data(), moment.clock.count(),
                        static_cast<std::int32_t>((moment.timeline - clip.origin).count())};
    for (const PackedClip::Track& track : clip.cubics) {
        const auto [segment, share] = cursor.find(track);
        const auto u = hn::Set(narrow, share);
        for (std::size_t i = 0; i < 4; i += hn::Lanes(narrow)) {
            auto sum = hn::LoadU(narrow, &segment.terms[3].x + i);
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[2].x + i));
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[1].x + i));
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[0].x + i));
            hn::StoreU(sum, narrow, &slots[track.slot].x + i);
        }
    }
    const std::size_t width = clip.width;
    for (const PackedClip::Track& track : clip.arcs) {
        const auto [segment, angle] = cursor.find(track);
        angles[track.slot - PackedClip::rotation * width] = angle;
        slots[track.slot] = segment.terms[0];
        slots[track.slot + width] = segment.terms[1];
    }
    sample_splines(clip, cursor, slots);
    resolve_angles(clip, angles);
    compose(clip, slots, angles, locals);
}

void chain(std::span<const LocalMatrices> locals, std::span<const std::uint32_t> parents,
           std::size_t first, std::size_t end, std::span<glm::mat4> matrices) {
    static constexpr glm::mat4 identity{1};
    for (std::size_t node = first; node < end; ++node) {
        const glm::mat4& parent = parents[node] < node ? matrices[parents[node]] : identity;
        for (std::size_t i = 0; i < 4; i += hn::Lanes(narrow)) {
            const auto x = hn::LoadU(narrow, &parent[0].x + i);
            const auto y = hn::LoadU(narrow, &parent[1].x + i);
            const auto z = hn::LoadU(narrow, &parent[2].x + i);
            const auto origin = hn::LoadU(narrow, &parent[3].x + i);
            HWY_UNROLL(4)
            for (int column = 0; column < 4; ++column) {
                const auto& rows = locals[node / PackedClip::block][column];
                const std::size_t lane = node % PackedClip::block;
                const auto turned = x * hn::Set(narrow, rows[0][lane]) +
                                    y * hn::Set(narrow, rows[1][lane]) +
                                    z * hn::Set(narrow, rows[2][lane]);
                hn::StoreU(column == 3 ? turned + origin : turned, narrow,
                           &matrices[node][column].x + i);
            }
        }
    }
}

} // namespace diorama::warcraft::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama::warcraft {

HWY_EXPORT(sample);
HWY_EXPORT(chain);

std::span<const LocalMatrices> sample_clip(const PackedClip& clip, const Moment& moment) {
    thread_local std::vector<glm::vec4> slots;
    thread_local std::vector<float> angles;
    thread_local std::vector<LocalMatrices> locals;
    thread_local std::uint64_t filled_for = 0;
    // Each track writes over its own slots alone, and an angle of zero stays so.
    if (filled_for != clip.serial) {
        filled_for = 0;
        slots = clip.still;
        angles.assign(2 * clip.width, 0);
        locals.resize(clip.width / PackedClip::block);
        filled_for = clip.serial;
    }
    HWY_DYNAMIC_DISPATCH(sample)(clip, moment, slots.data(), angles.data(), locals.data());
    return locals;
}

void chain_nodes(std::span<const LocalMatrices> locals, std::span<const std::uint32_t> parents,
                 std::size_t first, std::size_t end, std::span<glm::mat4> matrices) {
    HWY_DYNAMIC_DISPATCH(chain)(locals, parents, first, end, matrices);
}

} // namespace diorama::warcraft
#endif
