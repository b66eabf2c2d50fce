// Finds the texels whose light may be averaged to hide noise. It works in space and not in charts,
// so small charts are smoothed too, and both sides of a seam come out alike.
#pragma once

#include "games/wow/bake/texels.hpp"

namespace diorama::wow::bake {

struct Neighbour {
    std::uint32_t texel;
    float weight;   ///< One at the texel itself, falling to nothing at the end of its view.
    float nearness; ///< The same, but nearly nothing one texel away.
};

class Filter {
public:
    /// The texels must outlive it.
    Filter(const std::vector<Texel>& texels, const std::vector<std::uint8_t>& buried,
           float texel_size);

    /// Calls `visit` for each used texel, with itself and those in its plane that no wall parts
    /// from it. A buried texel is no other's neighbour, and its own are the nearest in the open.
    void for_each(Job& job, float done,
                  const std::function<void(std::size_t, std::span<const Neighbour>)>& visit) const;

private:
    struct Entry {
        std::uint64_t cell;
        std::uint32_t texel;
    };
    struct Candidate {
        glm::vec3 position;
        glm::vec3 normal;
        glm::vec3 facing;
        std::uint32_t texel;
    };

    void collect(std::uint64_t cell, std::vector<Candidate>& candidates) const;
    void choose(std::uint32_t index, std::span<const Candidate> candidates,
                std::vector<Neighbour>& neighbours) const;

    const std::vector<Texel>& texels_;
    const std::vector<std::uint8_t>& buried_;
    float texel_size_;
    std::vector<Entry> entries_;      ///< By cell. A cell is as wide as a texel's view.
    std::vector<std::size_t> starts_; ///< Of each cell's entries, and then their end.
};

} // namespace diorama::wow::bake
