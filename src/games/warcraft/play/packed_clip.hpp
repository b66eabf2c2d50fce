// One sequence's node tracks, laid out so that a whole skeleton is posed with SIMD.
#pragma once

#include "core/math.hpp"
#include "games/warcraft/play/curve.hpp"

namespace diorama::warcraft {

/// Between two keys, or between the last and the first. At the share u = (time - start) rate, a
/// translation or scale is a + b u + c u^2 + d u^3, and a rotation turns from a to b, with the
/// tangents c and d.
struct Segment {
    std::array<glm::vec4, 4> terms;
    std::int32_t start_us = 0;
    float rate = 0;
};

struct PackedClip {
    /// Nodes and keys come in blocks of this many, which the widest vectors hold.
    static constexpr std::size_t block = 16;

    /// With n keys it has n + 1 segments: the one that holds a time is found by counting keys.
    struct Track {
        std::uint32_t slot = 0;
        std::uint32_t first_key = 0;
        std::uint32_t key_blocks = 0;
        std::uint32_t first_segment = 0;
        std::int32_t period_us = 0; ///< Of its global sequence, if it has one.
    };

    /// Each is a run of `width` slots.
    enum Field : std::size_t { translation, scale, turn_from, turn_to, field_count };

    struct Node {
        const TransformCurves* curves;
        glm::vec3 pivot;
    };

    /// None when a track runs for longer than 32 bits can count.
    static std::optional<PackedClip> make(std::span<const Node> nodes, int sequence);

    std::size_t width = 0;
    Time origin{};                ///< Of the times of tracks that follow the sequence.
    std::vector<glm::vec4> still; ///< Every slot, as it is where no track moves it.
    std::array<std::vector<float>, 3> pivots;

    std::vector<Track> cubics;
    std::vector<Track> arcs;
    std::vector<Track> splines; ///< Rotations with tangents.
    std::vector<std::int32_t> keys_us;
    std::vector<Segment> segments;
};

/// Gives each node's matrix from its parent, in four runs of `width`: one for each column. It holds
/// until this thread's next call.
std::span<const glm::vec4> sample_clip(const PackedClip& clip, const Moment& moment);

/// Multiplies those of the nodes from `first` up to `end` into their parents' matrices. A parent
/// comes before its children, and a root's is out of range.
void chain_nodes(std::span<const glm::vec4> columns, std::span<const std::uint32_t> parents,
                 std::size_t first, std::size_t end, std::span<glm::mat4> matrices);

} // namespace diorama::warcraft
