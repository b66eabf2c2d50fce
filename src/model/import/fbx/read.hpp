// Reading FBX in a child process.
#pragma once

#include "model/import/read.hpp"
#include "platform/confined.hpp"

namespace diorama::importing::fbx {

/// None when the library was built without Assimp.
std::optional<platform::HelperProgram> reader_program();

/// What the program's run on a file comes to, whatever it wrote and however it ended.
Result<MeshFile> mesh_from(const platform::ConfinedRun& run, const vfs::File& file,
                           const Limits& limits);

} // namespace diorama::importing::fbx
