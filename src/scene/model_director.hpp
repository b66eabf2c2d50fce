// The Director of a lone model.
#pragma once

#include "asset/director.hpp"
#include "asset/instance.hpp"

namespace diorama::scene {

/// It plays copies of the asset in a grid, each at its own phase. The stage must outlive it.
Result<std::unique_ptr<asset::Director>>
direct_model(Stage& stage, std::shared_ptr<const asset::Asset> asset, const Request& request);

} // namespace diorama::scene
