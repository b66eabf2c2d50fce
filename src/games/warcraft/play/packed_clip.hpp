// One sequence's node tracks, laid out so that a whole skeleton is posed with SIMD.
#pragma once

#include "core/math.hpp"
#include "games/warcraft/play/curve.hpp"

namespace diorama::warcraft {

/// Between two keys, or between the last and the first. With u = (time - start) rate and the terms
/// a to d, a translation or scale is a + b u + c u^2 + d u^3, an arc is a cos u + b sin u, and a
/// spline turns from a to b with the tangents c and d.
struct Segment {
    std::int32_t start_us = 0;
    std::int32_t end_us = 0;
    float rate = 0;
    std::array<glm::vec4, 4> terms;
};

struct PackedClip {
    /// Nodes come in blocks of this many, which the widest vectors hold.
    static constexpr std::size_t block = 16;

    /// The first segment that reaches into a stretch of time, and where that segment ends.
    struct Bucket {
        std::uint32_t segment = 0;
        std::int32_t end_us = 0;
    };

    /// With n keys it has n + 1 segments. From its first key to its last, it has equal buckets.
    struct Track {
        std::uint32_t bucket_of(std::int32_t time_us) const {
            const auto since = std::uint64_t(std::clamp(time_us, first_us, last_us) - first_us);
            return first_bucket + static_cast<std::uint32_t>(since * buckets_per_us >> 32U);
        }

        std::uint32_t slot = 0;
        std::uint32_t first_bucket = 0;
        std::uint32_t last_segment = 0;
        std::uint32_t buckets_per_us = 0; ///< With 32 bits after the point.
        std::int32_t first_us = 0;
        std::int32_t last_us = 0;
        std::int32_t period_us = 0; ///< Of its global sequence, if it has one.
    };

    /// Each is a run of `width` slots. The last two are the terms of an arc.
    enum Field : std::size_t { translation, scale, rotation, sideways, field_count };

    struct Node {
        const TransformCurves* curves;
        glm::vec3 pivot;
    };

    /// None when a track runs for longer than 32 bits can count.
    static std::optional<PackedClip> make(std::span<const Node> nodes, int sequence);

    std::uint64_t serial = 0; ///< No other clip has had it.
    std::size_t node_count = 0;
    std::size_t width = 0;
    Time origin{};                ///< Of the times of tracks that follow the sequence.
    std::vector<glm::vec4> still; ///< Every slot, as it is where no track moves it.
    std::array<std::vector<float>, 3> pivots;

    std::vector<Track> cubics;
    std::vector<Track> arcs;
    std::vector<Track> splines; ///< Rotations with tangents.
    std::vector<Bucket> buckets;
    std::vector<Segment> segments;
};

/// A block of nodes' matrices from their parents, by column, row and node.
using LocalMatrices = std::array<std::array<std::array<float, PackedClip::block>, 3>, 4>;

/// What it gives holds until this thread's next call.
std::span<const LocalMatrices> sample_clip(const PackedClip& clip, const Moment& moment);

/// Multiplies those of the nodes from `first` up to `end` into their parents' matrices. A parent
/// comes before its children, and a root's is out of range.
void chain_nodes(std::span<const LocalMatrices> locals, std::span<const std::uint32_t> parents,
                 std::size_t first, std::size_t end, std::span<glm::mat4> matrices);

} // namespace diorama::warcraft
