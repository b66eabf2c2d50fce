// One clip's tracks, laid out so that eight nodes are sampled at once, with no gathering.
#pragma once

#include "animation/track.hpp"

#include <algorithm>
#include <optional>
#include <span>

namespace diorama::animation {

constexpr std::size_t block_size = 8;

constexpr std::size_t blocks_for(std::size_t nodes) {
    return (nodes + block_size - 1) / block_size;
}

/// One number for each node of a block.
struct alignas(32) Row : std::array<float, block_size> {};

/// The placings of a block's nodes.
struct Placings {
    static constexpr std::size_t first_of(Part part) { return 3 * static_cast<std::size_t>(part); }

    Placing at(std::size_t lane) const;
    void set(std::size_t lane, const Placing& placing);

    std::array<Row, 10> rows{};
};

using Pivots = std::array<Row, 3>;

constexpr std::uint32_t no_parent = ~0U;

struct Node {
    std::uint32_t parent = no_parent; ///< It comes before its children.
    glm::vec3 pivot{0};
    bool is_special = false; ///< Its game makes its matrix, as for a billboard.
};

/// Each node has a slot. Those of the nodes that the clip leaves at rest come last, and only a
/// cross-fade needs them.
struct PackedClip {
    /// The first frame that reaches into a stretch of time, and where that frame ends.
    struct Bucket {
        std::uint32_t frame = 0;
        std::int32_t end_us = 0;
    };

    /// A stretch of time in which no track of a strip passes a key.
    struct Frame {
        std::int32_t start_us = 0;
        std::int32_t end_us = 0;
    };

    /// The tracks of one block that have the same part, shape and period. Each of its frames has
    /// rows for u at its start and for the rate, and then for each component of each term.
    struct Strip {
        std::uint32_t bucket_of(std::int32_t time_us) const {
            const auto since = std::uint64_t(std::clamp(time_us, first_us, last_us) - first_us);
            return first_bucket + static_cast<std::uint32_t>(since * buckets_per_us >> 32U);
        }

        Row lanes{}; ///< One for each node that has a track here, and otherwise zero.
        std::uint32_t block = 0;
        Part part = Part::translation;
        Shape shape = Shape::cubic;
        bool is_straight = false; ///< Its cubics have only two terms.
        std::int32_t period_us = 0;
        std::uint32_t first_frame = 0;
        std::uint32_t last_frame = 0;
        std::uint32_t first_row = 0;
        std::uint32_t rows_each = 0;
        // From its first key to its last, it has equal buckets.
        std::int32_t first_us = 0;
        std::int32_t last_us = 0;
        std::uint32_t first_bucket = 0;
        std::uint32_t buckets_per_us = 0; ///< With 32 bits after the point.
    };

    /// `still` is each node as it is where no track moves it. None when it would take too much
    /// memory.
    static std::optional<PackedClip>
    make(std::span<const Node> nodes, std::span<const Placing> still, std::vector<Track> tracks);

    Time origin{};                    ///< Of the times of the tracks that have no period.
    bool normalizes = false;          ///< Rotations are brought to unit length.
    std::vector<std::uint32_t> slots; ///< By node.
    std::vector<std::uint32_t> nodes; ///< By slot.
    std::size_t moving_count = 0;
    std::vector<Placings> still;
    std::vector<Pivots> pivots;
    std::vector<Strip> strips;
    std::vector<std::uint32_t> first_strips; ///< By block, and then the number of all.
    std::vector<Bucket> buckets;
    std::vector<Frame> frames;
    std::vector<Row> rows;
};

} // namespace diorama::animation
