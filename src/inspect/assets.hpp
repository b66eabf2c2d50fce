// Which of the files that a walk finds can be shown.
#pragma once

#include "inspect/walk.hpp"

namespace diorama::inspect {

/// A file that is named like a model counts even when it is broken, so that the user hears of it.
bool is_model(const FoundFile& file, const vfs::FileSystem& data);

} // namespace diorama::inspect
