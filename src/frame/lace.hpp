// The stand-in for a missing texture whose alpha would have cut a shape out of a flat card.
#pragma once

#include "diorama/material.hpp"

namespace diorama::frame {

/// Whether its texture's alpha decides which parts are drawn.
inline bool cuts_out(const Material& material) {
    return material.blend == Blend::opaque && material.alpha_cutoff > 0;
}

/// Gives it grey leaves with gaps between them.
void stand_in_with_lace(Material& material);

} // namespace diorama::frame
