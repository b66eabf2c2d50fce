// Whether a clean-up has left a model as it was.
#pragma once

#include "diorama/renderer.hpp"
#include "vfs/file_system.hpp"

namespace diorama::inspect {

class Confirmer {
public:
    /// Compares poses and pictures at several moments of every sequence. The error is the
    /// machine's.
    Result<bool> plays_alike(const vfs::File& before, const vfs::File& after,
                             const vfs::FileSystem& layers);

private:
    std::optional<Renderer> renderer_;
};

} // namespace diorama::inspect
