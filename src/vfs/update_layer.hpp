// A `wow-update` archive as a layer. Its members replace, patch or remove those of the archives
// below it.
#pragma once

#include "vfs/archive_layer.hpp"

namespace diorama::vfs {

/// `below` are the installation's other archives, from the lowest. The first updates serve every
/// language, and keep their files under `base/` and such folders as `enUS/`; those of `locale` and
/// `base` count.
Archive update_layer(Archive update, std::vector<Archive> below, std::string_view locale);

} // namespace diorama::vfs
