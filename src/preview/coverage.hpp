// What can really be seen in a view, found without drawing it: points scattered over its triangles,
// each weighted by how much its texture, alpha and blend change the picture there.
#pragma once

#include "core/math.hpp"
#include "diorama/frame.hpp"

namespace diorama::preview {

struct CoverageSample {
    glm::vec3 position;
    glm::vec3 normal; ///< Zero for what always faces the camera.
    float weight;     ///< The area that it stands for, times `strength`.
    float strength;   ///< From barely there, near 0, to opaque or full bright at 1.
    bool two_sided;
    bool solid; ///< Part of a mesh in the solid pass.
    bool adds_light;
};

/// Appends about `budget` samples at most. The sky, and the stage's own ground and water, do not
/// count.
void sample_coverage(const View& view, std::size_t budget, std::vector<CoverageSample>& samples);

/// Why an item that is drawn leaves no mark on the picture; empty when it may leave one.
std::string_view why_unseen(const View& view, const Item& item);

} // namespace diorama::preview
