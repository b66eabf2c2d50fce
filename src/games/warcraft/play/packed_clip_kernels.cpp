// Playing a packed clip. Highway compiles this file once for each instruction set, and picks at run
// time. `Skeleton::pose_plainly` is the reference that the tests hold it to.
#include "games/warcraft/play/packed_clip.hpp"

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
    float share;
};

HWY_INLINE Found find(const PackedClip& clip, const PackedClip::Track& track,
                      const Moment& moment) {
    const auto time =
        static_cast<std::int32_t>(track.period_us > 0 ? moment.clock.count() % track.period_us
                                                      : (moment.timeline - clip.origin).count());
    const std::int32_t* keys = &clip.keys_us[track.first_key];
    std::size_t passed = 0;
    for (std::size_t blocks = track.key_blocks; blocks > 1; blocks -= blocks / 2) {
        const std::size_t middle = passed + blocks / 2 * PackedClip::block;
        passed = keys[middle] <= time ? middle : passed;
    }
    const hn::RebindToSigned<decltype(wide)> whole;
    std::size_t ahead = 0;
    for (std::size_t i = 0; i < PackedClip::block; i += hn::Lanes(whole)) {
        ahead +=
            hn::CountTrue(whole, hn::Gt(hn::LoadU(whole, keys + passed + i), hn::Set(whole, time)));
    }
    const Segment& segment =
        clip.segments[track.first_segment + passed + PackedClip::block - ahead];
    return {segment, static_cast<float>(std::int64_t{time} - segment.start_us) * segment.rate};
}

/// `slerp` for a whole number of blocks, into `from`.
void slerp_all(glm::vec4* from, const glm::vec4* to, const float* shares, std::size_t count) {
    const Floats one = hn::Set(wide, 1);
    for (std::size_t i = 0; i < count; i += hn::Lanes(wide)) {
        const Floats share = hn::LoadU(wide, shares + i);
        if (hn::AllTrue(wide, hn::Eq(share, hn::Zero(wide)))) {
            continue;
        }
        DIORAMA_LOAD4(a, from + i);
        DIORAMA_LOAD4(b, to + i);
        const Floats dot = ax * bx + ay * by + az * bz + aw * bw;
        const Floats cosine = hn::Abs(dot);
        const auto straight = hn::Le(one - cosine, hn::Set(wide, 1e-6F));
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

/// A spline is an arc between two arcs. This leaves those two in the node's slots.
void sample_splines(const PackedClip& clip, const Moment& moment, glm::vec4* slots, float* shares) {
    constexpr std::size_t pairs = PackedClip::block / 2;
    for (std::size_t first = 0; first < clip.splines.size(); first += pairs) {
        const std::size_t count = std::min(pairs, clip.splines.size() - first);
        std::array<glm::vec4, PackedClip::block> from{};
        std::array<glm::vec4, PackedClip::block> to{};
        std::array<float, PackedClip::block> along{};
        for (std::size_t i = 0; i < count; ++i) {
            const auto [segment, share] = find(clip, clip.splines[first + i], moment);
            for (std::size_t arc = 0; arc < 2; ++arc) {
                from[2 * i + arc] = segment.terms[2 * arc];
                to[2 * i + arc] = segment.terms[2 * arc + 1];
                along[2 * i + arc] = share;
            }
        }
        slerp_all(from.data(), to.data(), along.data(), PackedClip::block);
        for (std::size_t i = 0; i < count; ++i) {
            const std::size_t slot = clip.splines[first + i].slot;
            slots[slot] = from[2 * i];
            slots[slot + clip.width] = from[2 * i + 1];
            shares[slot - PackedClip::turn_from * clip.width] =
                2 * along[2 * i] * (1 - along[2 * i]);
        }
    }
}

/// Overwrites the four fields with the four columns.
void compose(const PackedClip& clip, glm::vec4* slots) {
    const Floats zero = hn::Zero(wide);
    const Floats one = hn::Set(wide, 1);
    const Floats two = hn::Set(wide, 2);
    for (std::size_t i = 0; i < clip.width; i += hn::Lanes(wide)) {
        DIORAMA_LOAD4(t, slots + PackedClip::translation * clip.width + i);
        DIORAMA_LOAD4(s, slots + PackedClip::scale * clip.width + i);
        DIORAMA_LOAD4(q, slots + PackedClip::turn_from * clip.width + i);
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
        hn::StoreInterleaved4(xx, xy, xz, zero, wide, &slots[i].x);
        hn::StoreInterleaved4(yx, yy, yz, zero, wide, &slots[clip.width + i].x);
        hn::StoreInterleaved4(zx, zy, zz, zero, wide, &slots[2 * clip.width + i].x);
        hn::StoreInterleaved4(
            px + tx - (xx * px + yx * py + zx * pz), py + ty - (xy * px + yy * py + zy * pz),
            pz + tz - (xz * px + yz * py + zz * pz), one, wide, &slots[3 * clip.width + i].x);
    }
}

void sample(const PackedClip& clip, const Moment& moment, glm::vec4* slots, float* shares) {
    for (const PackedClip::Track& track : clip.cubics) {
        const auto [segment, share] = find(clip, track, moment);
        const auto u = hn::Set(narrow, share);
        for (std::size_t i = 0; i < 4; i += hn::Lanes(narrow)) {
            auto sum = hn::LoadU(narrow, &segment.terms[3].x + i);
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[2].x + i));
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[1].x + i));
            sum = hn::MulAdd(sum, u, hn::LoadU(narrow, &segment.terms[0].x + i));
            hn::StoreU(sum, narrow, &slots[track.slot].x + i);
        }
    }
    const std::size_t turns = PackedClip::turn_from * clip.width;
    for (const PackedClip::Track& track : clip.arcs) {
        const auto [segment, share] = find(clip, track, moment);
        slots[track.slot] = segment.terms[0];
        slots[track.slot + clip.width] = segment.terms[1];
        shares[track.slot - turns] = share;
    }
    sample_splines(clip, moment, slots, shares);
    slerp_all(slots + turns, slots + turns + clip.width, shares, clip.width);
    compose(clip, slots);
}

void chain(std::span<const glm::vec4> columns, std::span<const std::uint32_t> parents,
           std::size_t first, std::size_t end, std::span<glm::mat4> matrices) {
    static constexpr glm::mat4 identity{1};
    const std::size_t width = columns.size() / 4;
    for (std::size_t node = first; node < end; ++node) {
        const glm::mat4& parent = parents[node] < node ? matrices[parents[node]] : identity;
        for (std::size_t i = 0; i < 4; i += hn::Lanes(narrow)) {
            const auto x = hn::LoadU(narrow, &parent[0].x + i);
            const auto y = hn::LoadU(narrow, &parent[1].x + i);
            const auto z = hn::LoadU(narrow, &parent[2].x + i);
            const auto origin = hn::LoadU(narrow, &parent[3].x + i);
            HWY_UNROLL(4)
            for (int column = 0; column < 4; ++column) {
                const glm::vec4& own = columns[column * width + node];
                const auto turned = x * hn::Set(narrow, own.x) + y * hn::Set(narrow, own.y) +
                                    z * hn::Set(narrow, own.z);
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

std::span<const glm::vec4> sample_clip(const PackedClip& clip, const Moment& moment) {
    thread_local std::vector<glm::vec4> slots;
    thread_local std::vector<float> shares;
    slots = clip.still;
    shares.assign(clip.width, 0);
    HWY_DYNAMIC_DISPATCH(sample)(clip, moment, slots.data(), shares.data());
    return slots;
}

void chain_nodes(std::span<const glm::vec4> columns, std::span<const std::uint32_t> parents,
                 std::size_t first, std::size_t end, std::span<glm::mat4> matrices) {
    HWY_DYNAMIC_DISPATCH(chain)(columns, parents, first, end, matrices);
}

} // namespace diorama::warcraft
#endif
