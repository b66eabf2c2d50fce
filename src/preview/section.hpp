// A world from straight above, with all over a height cut away.
#pragma once

#include "asset/document.hpp"
#include "asset/instance.hpp"
#include "diorama/request.hpp"

namespace diorama::preview {

/// North is up. The frame keeps the asset alive.
Frame section_frame(const std::shared_ptr<const asset::Asset>& asset, float height,
                    const PictureRequest& picture);

/// The area fills the picture one way, and is centred the other, with the north at the top.
Frame aerial_frame(const std::shared_ptr<const asset::Asset>& asset, const asset::AerialPlan& plan,
                   const PictureRequest& picture);

} // namespace diorama::preview
