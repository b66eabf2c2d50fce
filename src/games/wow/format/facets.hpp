// A group's triangles, each with all that its file says of it, so that they can be changed one by
// one.
#pragma once

#include "games/wow/format/wmo.hpp"

namespace diorama::wow {

/// In the order of a group's batches.
enum class BatchClass { transition, interior, exterior };

/// It has no padding, so equal ones have equal bytes.
struct Corner {
    glm::vec3 position{0};
    glm::vec3 normal{0, 0, 1};
    std::array<glm::vec2, 4> uvs{};
    wmo::Bgra light;
    wmo::Bgra layer_weight{0, 0, 0, 255};
    wmo::Bgra layer_shares{255, 0, 0, 0};
};

struct Facet {
    std::array<Corner, 3> corners;
    std::uint16_t flags = 0;             ///< Those of `wmo::Face`.
    std::optional<std::size_t> material; ///< None when it is not drawn.
    BatchClass batch_class = BatchClass::interior;
    std::size_t batch = 0; ///< Those that differ in it are drawn apart.

    std::array<glm::vec3, 3> triangle() const {
        return {corners[0].position, corners[1].position, corners[2].position};
    }
    glm::vec3 middle() const;
};

/// Which parts of its corners a group stores.
struct Channels {
    std::size_t uv_sets = 1;
    bool light = false;
    bool layer_weights = false;
    bool layer_shares = false;
};

Channels channels_of(const wmo::Group& group);

/// Those of each batch in order, with the batch's number; then those that no batch draws. Broken
/// ones are left out.
std::vector<Facet> facets_of(const wmo::Group& group);

} // namespace diorama::wow
