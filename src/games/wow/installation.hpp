// Where World of Warcraft keeps its files: its archives, with their languages and patches.
#pragma once

#include "vfs/conventions.hpp"

namespace diorama::wow {

vfs::GameLayout file_layout();

} // namespace diorama::wow
