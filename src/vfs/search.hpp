// The rules by which a path finds its file in a stack of layers. docs/files.md describes them.
#pragma once

#include "vfs/file_system.hpp"

namespace diorama::vfs {

/// `layers` are topmost first.
std::optional<Location> search(std::span<const std::shared_ptr<const Layer>> layers,
                               const Dependency& dependency, bool prefer_hd);

/// The extensions that may stand in for the one of a path that a user typed: a model's two.
std::span<const std::string_view> typed_alternatives(std::string_view path);

} // namespace diorama::vfs
