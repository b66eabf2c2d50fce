// How a batch of an M2 model combines its textures.
#pragma once

#include "diorama/material.hpp"
#include "games/wow/format/m2.hpp"

namespace diorama::wow {

struct DoodadShader {
    std::size_t textures = 1;
    Combine combine = Combine::modulate;
    CombineAlpha alpha = CombineAlpha::first;
    std::array<UvSource, 3> uvs{UvSource::first, UvSource::first, UvSource::first};
    bool fades_at_edges = false;
    bool is_weighted = false; ///< Each texture has a weight of its own.
};

DoodadShader shader_of(const m2::Batch& batch, const m2::Model& model);

} // namespace diorama::wow
