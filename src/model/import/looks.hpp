// A Model as an asset.
#pragma once

#include "asset/loader.hpp"
#include "asset/static_asset.hpp"

namespace diorama::importing {

/// What a material wears in place of its own look, if anything.
using Wardrobe =
    std::function<std::optional<asset::SurfaceMaterial>(const model::Material& material)>;

/// `file` is where the model came from. Only the pictures that are worn are decoded.
std::shared_ptr<const asset::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             asset::Loader& loader, const Wardrobe& wardrobe = {});

/// The pixels of each of the model's pictures. One that is missing or broken warns, and has none.
std::vector<Image> pictures_of(const model::Model& model, const vfs::Location& file,
                               asset::Loader& loader);

} // namespace diorama::importing
