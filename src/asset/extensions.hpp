// The extensions under which a needed file may be found.
#pragma once

#include "diorama/dependency.hpp"
#include "vfs/conventions.hpp"

namespace diorama::asset {

/// In the order in which they are tried after the path's own.
std::span<const std::string_view> extensions_of(DependencyKind kind,
                                                const vfs::Conventions& conventions);

} // namespace diorama::asset
