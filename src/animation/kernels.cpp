// Highway compiles this file once for each instruction set, and picks at run time. The tests hold
// it to each game's plain way of posing.
#include "animation/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "animation/kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace diorama::animation::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// A lane for each node.
constexpr hn::CappedTag<float, block_size> wide;
/// A lane for each component.
constexpr hn::CappedTag<float, 4> narrow;
using Floats = hn::Vec<decltype(wide)>;

/// As many lanes of some rows as one vector holds.
template <class R>
struct Lanes {
    HWY_INLINE Floats operator[](std::size_t row) const {
        return hn::Load(wide, &rows[row][first]);
    }
    HWY_INLINE void set(std::size_t row, Floats value) const {
        hn::Store(value, wide, &rows[row][first]);
    }

    R* rows;
    std::size_t first;
};
using Source = Lanes<const Row>;
using Target = Lanes<Row>;

/// Taylor's series of the cosine from `Power` 0, and of the sine over its angle from 1. They are as
/// exact as a float is up to a right angle, which no arc exceeds. The terms are summed in pairs, so
/// that few steps wait for one another.
template <int Power>
HWY_INLINE Floats taylor(Floats squared) {
    static constexpr std::array terms = [] {
        std::array<float, 7> all{1};
        for (int i = 1; i < std::ssize(all); ++i) {
            all[i] = all[i - 1] / static_cast<float>(-(Power + 2 * i) * (Power + 2 * i - 1));
        }
        return all;
    }();
    const auto pair = [&](std::size_t i) HWY_ATTR {
        return hn::MulAdd(hn::Set(wide, terms[i + 1]), squared, hn::Set(wide, terms[i]));
    };
    const Floats fourth = squared * squared;
    return hn::MulAdd(hn::MulAdd(hn::Set(wide, terms[6]), fourth, pair(4)), fourth * fourth,
                      hn::MulAdd(pair(2), fourth, pair(0)));
}

/// The four rows of `from` are followed by the four at right angles to them.
HWY_INLINE void along_arc(Source from, Floats angle, const auto& put) {
    const Floats cosine = taylor<0>(angle * angle);
    const Floats sine = taylor<1>(angle * angle) * angle;
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
        put(i, hn::MulAdd(from[i], cosine, from[4 + i] * sine));
    }
}

HWY_INLINE void slerp(Source from, Source to, Floats share, const auto& put) {
    const Floats one = hn::Set(wide, 1);
    const Floats dot = from[0] * to[0] + from[1] * to[1] + from[2] * to[2] + from[3] * to[3];
    const auto straight = hn::Le(one - hn::Abs(dot), hn::Set(wide, straight_cosine_gap));
    const Floats cosine = hn::IfThenZeroElse(straight, hn::Abs(dot));
    const Floats angle = share * hn::Acos(wide, cosine);
    // A spline runs backwards before its first key, and then goes further than an arc.
    const bool is_short = hn::AllTrue(wide, hn::Le(hn::Abs(share), one));
    const Floats sine = is_short ? taylor<1>(angle * angle) * angle : hn::Sin(wide, angle);
    const Floats along = is_short ? taylor<0>(angle * angle) : hn::Cos(wide, angle);
    const Floats towards =
        hn::IfThenElse(straight, share, sine / hn::Sqrt((one - cosine) * (one + cosine)));
    const Floats of_from = hn::IfThenElse(straight, one - share, along - cosine * towards);
    const Floats of_to = hn::IfThenElse(hn::Lt(dot, hn::Zero(wide)), hn::Neg(towards), towards);
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < 4; ++i) {
        put(i, hn::MulAdd(from[i], of_from, to[i] * of_to));
    }
}

template <std::size_t Components, std::size_t Terms>
HWY_INLINE void along_polynomial(Source terms, Floats u, const auto& put) {
    HWY_UNROLL(4)
    for (std::size_t i = 0; i < Components; ++i) {
        Floats sum = terms[(Terms - 1) * Components + i];
        HWY_UNROLL(3)
        for (std::size_t term = Terms - 1; term > 0; --term) {
            sum = hn::MulAdd(sum, u, terms[(term - 1) * Components + i]);
        }
        put(i, sum);
    }
}

HWY_INLINE void sample_strip(const PackedClip& clip, const PackedClip::Strip& strip,
                             std::int32_t time_us, Placings& placings) {
    const PackedClip::Bucket bucket = clip.buckets[strip.bucket_of(time_us)];
    const PackedClip::Frame* frame =
        &clip.frames[bucket.frame + (time_us >= bucket.end_us ? 1 : 0)];
    if (HWY_UNLIKELY(time_us >= frame->end_us)) {
        frame = std::ranges::upper_bound(frame, &clip.frames[strip.last_frame], time_us, {},
                                         &PackedClip::Frame::end_us);
    }
    const Row* rows =
        &clip.rows[strip.first_row + (frame - &clip.frames[strip.first_frame]) * strip.rows_each];
    const Floats since = hn::Set(wide, static_cast<float>(std::int64_t{time_us} - frame->start_us));

    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
        const Floats u = hn::MulAdd(since, Source{rows, lane}[1], Source{rows, lane}[0]);
        const Source terms{rows + 2, lane};
        const Target out{&placings.rows[Placings::first_of(strip.part)], lane};
        const auto is_own = hn::Gt(Source{&strip.lanes, lane}[0], hn::Zero(wide));
        const auto put = [&](std::size_t i, Floats value)
                             HWY_ATTR { out.set(i, hn::IfThenElse(is_own, value, out[i])); };
        if (strip.shape == Shape::arc) {
            along_arc(terms, u, put);
        } else if (strip.shape == Shape::spline) {
            std::array<Row, 8> arcs; // NOLINT(*-member-init): all that is read is written.
            for (const std::size_t i : {0, 1}) {
                along_arc({rows + 2 + 8 * i, lane}, u * terms[16 + i],
                          [&](std::size_t k, Floats value)
                              HWY_ATTR { Target{&arcs[4 * i], lane}.set(k, value); });
            }
            slerp({arcs.data(), lane}, {&arcs[4], lane}, (u + u) * (hn::Set(wide, 1) - u), put);
        } else if (strip.part == Part::rotation) {
            (strip.is_straight ? along_polynomial<4, 2>(terms, u, put)
                               : along_polynomial<4, 4>(terms, u, put));
        } else {
            (strip.is_straight ? along_polynomial<3, 2>(terms, u, put)
                               : along_polynomial<3, 4>(terms, u, put));
        }
    }
}

constexpr std::size_t translation = Placings::first_of(Part::translation);
constexpr std::size_t scale = Placings::first_of(Part::scale);
constexpr std::size_t rotation = Placings::first_of(Part::rotation);

void fade_block(const Sampling& sampling, std::size_t block, Placings& placings) {
    const std::span nodes = std::span{sampling.clip.nodes}.subspan(block * block_size);
    Placings old;
    for (std::size_t lane = 0; lane < std::min(nodes.size(), block_size); ++lane) {
        old.set(lane, sampling.faded_from[nodes[lane]]);
    }
    const Floats share = hn::Set(wide, sampling.fade);
    for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
        const Source before{old.rows.data(), lane};
        const Target now{placings.rows.data(), lane};
        for (std::size_t i = 0; i < rotation; ++i) {
            now.set(i, hn::MulAdd(now[i] - before[i], share, before[i]));
        }
        slerp({&old.rows[rotation], lane}, {&placings.rows[rotation], lane}, share,
              [&](std::size_t i, Floats value) HWY_ATTR { now.set(rotation + i, value); });
    }
}

/// One of no length is no turn at all.
HWY_INLINE void normalize(Target q) {
    const Floats length = hn::Sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
    const auto is_sound = hn::Gt(length, hn::Set(wide, 1e-6F));
    const Floats factor = hn::Set(wide, 1) / length;
    for (std::size_t i = 0; i < 4; ++i) {
        q.set(i, hn::IfThenElse(is_sound, q[i] * factor, hn::Set(wide, i == 3 ? 1 : 0)));
    }
}

/// By the formula for unit quaternions, even where one is not: real models rely on it.
HWY_INLINE void compose(const Pivots& pivots, std::size_t lane, Locals& locals) {
    const Source own{locals.placings.rows.data(), lane};
    const Source pivot{pivots.data(), lane};
    const Floats one = hn::Set(wide, 1);
    const Floats x = own[rotation];
    const Floats y = own[rotation + 1];
    const Floats z = own[rotation + 2];
    const Floats w = own[rotation + 3];
    const Floats x2 = x + x;
    const Floats y2 = y + y;
    const Floats z2 = z + z;
    Floats origin_x = pivot[0] + own[translation];
    Floats origin_y = pivot[1] + own[translation + 1];
    Floats origin_z = pivot[2] + own[translation + 2];
    const auto put = [&](std::size_t column, Floats a, Floats b, Floats c) HWY_ATTR {
        const Target out{locals.matrices[column].data(), lane};
        out.set(0, a);
        out.set(1, b);
        out.set(2, c);
    };
    const auto put_axis = [&](std::size_t axis, Floats a, Floats b, Floats c) HWY_ATTR {
        const Floats size = own[scale + axis];
        const Floats reach = pivot[axis];
        put(axis, a * size, b * size, c * size);
        origin_x = hn::NegMulAdd(a * size, reach, origin_x);
        origin_y = hn::NegMulAdd(b * size, reach, origin_y);
        origin_z = hn::NegMulAdd(c * size, reach, origin_z);
    };
    put_axis(0, one - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2);
    put_axis(1, x * y2 - w * z2, one - (x * x2 + z * z2), y * z2 + w * x2);
    put_axis(2, x * z2 + w * y2, y * z2 - w * x2, one - (x * x2 + y * y2));
    put(3, origin_x, origin_y, origin_z);
}

// Each step is a loop of its own, so that the processor has several blocks in hand at once.
HWY_FLATTEN void sample(const Sampling& sampling, std::size_t first, std::size_t end,
                        Locals* locals) {
    const PackedClip& clip = sampling.clip;
    for (std::size_t block = first; block < end; ++block) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
            const Source still{clip.still[block].rows.data(), lane};
            const Target out{locals[block].placings.rows.data(), lane};
            HWY_UNROLL(10)
            for (std::size_t i = 0; i < rotation + 4; ++i) {
                out.set(i, still[i]);
            }
        }
    }
    const auto time_us = static_cast<std::int32_t>((sampling.timeline - clip.origin).count());
    const std::uint32_t first_strip = clip.first_strips[first];
    for (const PackedClip::Strip& strip :
         std::span{clip.strips}.subspan(first_strip, clip.first_strips[end] - first_strip)) {
        sample_strip(clip, strip,
                     strip.period_us > 0
                         ? static_cast<std::int32_t>(sampling.clock.count() % strip.period_us)
                         : time_us,
                     locals[strip.block].placings);
    }
    for (std::size_t block = first; block < end && clip.normalizes; ++block) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
            normalize({&locals[block].placings.rows[rotation], lane});
        }
    }
    for (std::size_t block = first; block < end && !sampling.faded_from.empty(); ++block) {
        fade_block(sampling, block, locals[block].placings);
    }
    for (std::size_t block = first; block < end; ++block) {
        for (std::size_t lane = 0; lane < block_size; lane += hn::Lanes(wide)) {
            compose(clip.pivots[block], lane, locals[block]);
        }
    }
}

void chain(const Sampling& sampling, const Locals* locals, std::span<const Link> links,
           std::span<glm::mat4> matrices) {
    static constexpr glm::mat4 identity{1};
    const std::uint32_t* slots = sampling.clip.slots.data();
    const std::size_t moving_count = sampling.moving_count();
    for (const auto [node, above] : links) {
        const glm::mat4& parent = above == no_parent ? identity : matrices[above];
        const std::size_t slot = slots[node];
        if (slot >= moving_count) {
            matrices[node] = parent;
            continue;
        }
        const auto& local = locals[slot / block_size].matrices;
        const std::size_t lane = slot % block_size;
        for (std::size_t i = 0; i < 4; i += hn::Lanes(narrow)) {
            const auto x = hn::LoadU(narrow, &parent[0].x + i);
            const auto y = hn::LoadU(narrow, &parent[1].x + i);
            const auto z = hn::LoadU(narrow, &parent[2].x + i);
            const auto origin = hn::LoadU(narrow, &parent[3].x + i);
            HWY_UNROLL(4)
            for (int column = 0; column < 4; ++column) {
                const auto of = [&](int row)
                                    HWY_ATTR { return hn::Set(narrow, local[column][row][lane]); };
                const auto start = column == 3 ? hn::MulAdd(x, of(0), origin) : x * of(0);
                hn::StoreU(hn::MulAdd(z, of(2), hn::MulAdd(y, of(1), start)), narrow,
                           &matrices[node][column].x + i);
            }
        }
    }
}

} // namespace diorama::animation::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace diorama::animation {

HWY_EXPORT(sample);
HWY_EXPORT(chain);

void sample_blocks(const Sampling& sampling, std::size_t first, std::size_t end, Locals* locals) {
    HWY_DYNAMIC_DISPATCH(sample)(sampling, first, end, locals);
}

void chain_nodes(const Sampling& sampling, const Locals* locals, std::span<const Link> links,
                 std::span<glm::mat4> matrices) {
    HWY_DYNAMIC_DISPATCH(chain)(sampling, locals, links, matrices);
}

} // namespace diorama::animation
#endif
