// Where Warcraft III keeps its files: the classic archives, and the overlays of Reforged.
#pragma once

#include "vfs/conventions.hpp"

namespace diorama::warcraft {

vfs::GameLayout file_layout();

} // namespace diorama::warcraft
