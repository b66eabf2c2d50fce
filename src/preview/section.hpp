// A world from straight above, with all over a height cut away.
#pragma once

#include "asset/instance.hpp"
#include "diorama/request.hpp"

namespace diorama::preview {

/// North is up. The frame keeps the asset alive.
Frame section_frame(const std::shared_ptr<const asset::Asset>& asset, float height,
                    const PictureRequest& picture);

} // namespace diorama::preview
