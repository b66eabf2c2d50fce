// A Model as an asset.
#pragma once

#include "asset/loader.hpp"
#include "asset/static_asset.hpp"

namespace diorama::importing {

/// What is drawn in place of one of the model's own materials, if anything.
using MaterialOverride =
    std::function<std::optional<asset::SurfaceMaterial>(const model::Material& material)>;

/// `file` is where the model came from. The model must be flattened. Only the textures that
/// are drawn are decoded.
std::shared_ptr<const asset::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             asset::Loader& loader,
                                             const MaterialOverride& override_of = {});

/// The pixels of each of the model's pictures. One that is missing or broken warns, and has none.
std::vector<Image> pictures_of(const model::Model& model, const vfs::Location& file,
                               asset::Loader& loader);

} // namespace diorama::importing
