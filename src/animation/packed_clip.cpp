#include "animation/packed_clip.hpp"

#include <numeric>
#include <tuple>

namespace diorama::animation {
namespace {

/// With two, a bucket of evenly spaced keys holds at most one.
constexpr std::uint64_t buckets_for_each_key = 2;
/// 128 MB. Tracks whose keys never fall together take some ten times the room of those keys.
constexpr std::size_t most_rows = std::size_t{1} << 22;

/// Of a track whose node has become its slot.
auto strip_key(const Track& track) {
    return std::tuple{track.node / block_size, track.part, track.shape, track.period};
}

/// Nodes that move in the same ways come together, so that their blocks need few strips.
void give_slots(std::span<const Node> nodes, std::span<const Placing> still,
                std::span<const Track> tracks, PackedClip& clip) {
    std::vector<unsigned> ways(nodes.size());
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        ways[i] = nodes[i].is_special || still[i] != Placing{} ? 1 : 0;
    }
    for (const Track& track : tracks) {
        const unsigned way = track.part == Part::rotation ? 2 : track.part == Part::scale ? 8 : 4;
        ways[track.node] |= way | (track.period > Time{} ? 16 : 0);
    }
    clip.nodes.resize(nodes.size());
    std::iota(clip.nodes.begin(), clip.nodes.end(), 0);
    std::ranges::stable_sort(clip.nodes, std::greater{},
                             [&](std::uint32_t node) { return ways[node]; });
    clip.slots.resize(nodes.size());
    for (std::uint32_t slot = 0; slot < nodes.size(); ++slot) {
        clip.slots[clip.nodes[slot]] = slot;
    }
    clip.moving_count = nodes.size() - std::ranges::count(ways, 0U);
}

/// For the frames from the strip's first on, which are its own.
void add_buckets(PackedClip::Strip& strip, PackedClip& clip) {
    strip.last_frame = static_cast<std::uint32_t>(clip.frames.size() - 1);
    strip.first_bucket = static_cast<std::uint32_t>(clip.buckets.size());
    strip.first_us = clip.frames[strip.first_frame].start_us;
    strip.last_us = clip.frames[strip.last_frame].start_us;
    const std::uint64_t count = buckets_for_each_key * (strip.last_frame - strip.first_frame);
    const std::uint64_t length_us = strip.last_us - strip.first_us + 1;
    strip.buckets_per_us =
        static_cast<std::uint32_t>(std::min<std::uint64_t>((count << 32U) / length_us, UINT32_MAX));
    for (std::uint32_t i = strip.first_frame; i <= strip.last_frame; ++i) {
        const std::int32_t end_us = clip.frames[i].end_us;
        clip.buckets.resize(strip.bucket_of(end_us - 1) + 1, {i, end_us});
    }
}

/// False when there is no room for it.
bool add_strip(std::span<const Track> tracks, PackedClip& clip) {
    const Track& first = tracks[0];
    PackedClip::Strip strip{.block = static_cast<std::uint32_t>(first.node / block_size),
                            .part = first.part,
                            .shape = first.shape,
                            .is_straight = first.shape == Shape::cubic,
                            .period_us = static_cast<std::int32_t>(first.period.count()),
                            .first_frame = static_cast<std::uint32_t>(clip.frames.size()),
                            .first_row = static_cast<std::uint32_t>(clip.rows.size())};
    std::vector<std::int32_t> ends;
    for (const Track& track : tracks) {
        strip.lanes[track.node % block_size] = 1;
        for (const Segment& segment : track.segments) {
            ends.push_back(segment.end_us);
            strip.is_straight = strip.is_straight && segment.terms[2] == glm::vec4{0} &&
                                segment.terms[3] == glm::vec4{0};
        }
    }
    std::ranges::sort(ends);
    ends.erase(std::ranges::unique(ends).begin(), ends.end());

    const std::uint32_t components = strip.part == Part::rotation ? 4 : 3;
    const std::uint32_t numbers = strip.shape == Shape::spline                     ? 4 * 4 + 2
                                  : strip.shape == Shape::arc || strip.is_straight ? 2 * components
                                                                                   : 4 * components;
    strip.rows_each = 2 + numbers;
    if (clip.rows.size() + ends.size() * strip.rows_each > most_rows) {
        return false;
    }
    clip.rows.resize(clip.rows.size() + ends.size() * strip.rows_each);
    for (std::size_t i = 0; i < ends.size(); ++i) {
        // The first has no start, and counts back from its end.
        clip.frames.push_back({i > 0 ? ends[i - 1] : ends.size() > 1 ? ends[0] : 0, ends[i]});
    }
    for (const Track& track : tracks) {
        const std::size_t lane = track.node % block_size;
        auto segment = track.segments.begin();
        Row* rows = &clip.rows[strip.first_row];
        for (const auto [start_us, end_us] : std::span{clip.frames}.subspan(strip.first_frame)) {
            while (segment->end_us < end_us) {
                ++segment;
            }
            const double since = static_cast<double>(start_us) - segment->start_us;
            rows[0][lane] = static_cast<float>(since * segment->rate);
            rows[1][lane] = segment->rate;
            for (std::uint32_t i = 0; i < numbers; ++i) {
                rows[2 + i][lane] =
                    segment->terms[i / components][static_cast<int>(i % components)];
            }
            rows += strip.rows_each;
        }
    }
    add_buckets(strip, clip);
    clip.strips.push_back(strip);
    return true;
}

} // namespace

Placing Placings::at(std::size_t lane) const {
    const auto vector = [&](Part part) {
        const Row* first = &rows[first_of(part)];
        return glm::vec3{first[0][lane], first[1][lane], first[2][lane]};
    };
    return {vector(Part::translation),
            {vector(Part::rotation), rows.back()[lane]},
            vector(Part::scale)};
}

void Placings::set(std::size_t lane, const Placing& placing) {
    for (int axis = 0; axis < 3; ++axis) {
        rows[first_of(Part::translation) + axis][lane] = placing.translation[axis];
        rows[first_of(Part::scale) + axis][lane] = placing.scale[axis];
        rows[first_of(Part::rotation) + axis][lane] = placing.rotation[axis];
    }
    rows.back()[lane] = placing.rotation.w;
}

std::optional<PackedClip> PackedClip::make(std::span<const Node> nodes,
                                           std::span<const Placing> still,
                                           std::vector<Track> tracks) {
    PackedClip clip;
    give_slots(nodes, still, tracks, clip);
    clip.still.resize(blocks_for(nodes.size()));
    clip.pivots.resize(clip.still.size());
    for (std::size_t slot = 0; slot < nodes.size(); ++slot) {
        const std::size_t node = clip.nodes[slot];
        clip.still[slot / block_size].set(slot % block_size, still[node]);
        for (int axis = 0; axis < 3; ++axis) {
            clip.pivots[slot / block_size][axis][slot % block_size] = nodes[node].pivot[axis];
        }
    }
    for (Track& track : tracks) {
        track.node = clip.slots[track.node];
    }
    clip.first_strips.resize(clip.still.size() + 1);
    std::ranges::sort(tracks, {}, strip_key);
    for (auto first = tracks.begin(); first != tracks.end();) {
        const auto end =
            std::ranges::upper_bound(first, tracks.end(), strip_key(*first), {}, strip_key);
        if (!add_strip(std::span{first, end}, clip)) {
            return std::nullopt;
        }
        ++clip.first_strips[first->node / block_size + 1];
        first = end;
    }
    std::partial_sum(clip.first_strips.begin(), clip.first_strips.end(), clip.first_strips.begin());
    return clip;
}

} // namespace diorama::animation
