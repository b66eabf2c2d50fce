// A neutral model as the records of a Warcraft III one.
#pragma once

#include "games/warcraft/exchange/companions.hpp"
#include "model/model.hpp"

namespace diorama::warcraft {

struct Imported {
    mdx::Model records;
    Pictures pictures;
    std::set<std::string> losses; ///< In words for the user.
};

/// With the edits of `options` made. `file` is the source's, and `stem` starts the names of new
/// textures.
Result<Imported> import_model(model::Model source, std::string_view stem,
                              const ConvertOptions& options, const vfs::File& file,
                              asset::Loader& loader);

} // namespace diorama::warcraft
