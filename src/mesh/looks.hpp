// A Model as an asset.
#pragma once

#include "stage/loader.hpp"
#include "stage/static_asset.hpp"

namespace diorama::mesh {

/// What a material wears in place of its own look, if anything.
using Wardrobe = std::function<std::optional<stage::Look>(const model::Material& material)>;

/// `file` is where the model came from. Only the pictures that are worn are decoded.
std::shared_ptr<const stage::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             stage::Loader& loader, const Wardrobe& wardrobe = {});

/// The pixels of each of the model's pictures. One that is missing or broken warns, and has none.
std::vector<Image> pictures_of(const model::Model& model, const vfs::Location& file,
                               stage::Loader& loader);

} // namespace diorama::mesh
