// A Model as an asset.
#pragma once

#include "asset/loader.hpp"
#include "asset/static_asset.hpp"

namespace diorama::importing {

/// What is drawn in place of one of the model's own materials, if anything.
using MaterialOverride =
    std::function<std::optional<asset::SurfaceMaterial>(const model::Material& material)>;

/// `file` is where the model came from. Only the textures that are drawn are decoded. A model
/// that has been flattened stands still. `offset` moves it, along the stage's axes.
std::shared_ptr<const asset::Asset> asset_of(model::Model model, const vfs::Location& file,
                                             asset::Loader& loader,
                                             const MaterialOverride& override_of = {},
                                             glm::vec3 offset = glm::vec3{0});

} // namespace diorama::importing
