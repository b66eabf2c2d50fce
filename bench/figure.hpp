// A generated model with the bulk of a typical unit, so that benchmarks need no game files.
#pragma once

#include "core/bytes.hpp"
#include "diorama/files.hpp"

namespace diorama::bench {

/// An MDX file: 64 bones with keys in 8 sequences, and 1,024 triangles in 4 geosets. With a
/// `particle_rate`, one emitter whose particles live for a second.
core::Bytes figure_mdx(float particle_rate = 0);

/// Holds it as "figure.mdx", with its 256 x 256 texture.
Files figure_files(float particle_rate = 0);

} // namespace diorama::bench
