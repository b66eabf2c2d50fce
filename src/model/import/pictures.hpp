// The pictures that a model's materials name, decoded.
#pragma once

#include "asset/loader.hpp"
#include "model/model.hpp"

namespace diorama::importing {

/// By the index of the model's texture. Null for one that is missing, broken or not needed.
using Pictures = std::vector<std::shared_ptr<const Texture>>;

/// Decodes what the materials use, and warns of what cannot be had. `file` is where the model came
/// from. An opacity map becomes the alpha of a new base texture. A normal map that proves to hold
/// heights goes, with a note, as does a missing map other than the base and the emission.
Pictures load_pictures(model::Model& model, const vfs::Location& file, asset::Loader& loader);

/// The pixels of each of the model's textures, for a user of only colour and emission. The other
/// maps go. One that is missing or broken warns, and has no pixels.
std::vector<Image> pictures_of(model::Model& model, const vfs::Location& file,
                               asset::Loader& loader);

/// Leaves the model with only the textures that it uses, each as pixels or a PNG or JPEG file.
void embed_pictures(model::Model& model, const vfs::Location& file, asset::Loader& loader);

} // namespace diorama::importing
