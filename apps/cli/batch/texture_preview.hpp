// The preview of a texture or an icon.
#pragma once

#include "diorama/description.hpp"
#include "diorama/image.hpp"

namespace diorama::batch {

/// The extension of such previews, without its dot, in a batch of this format.
std::string texture_format(const std::string& format);

/// As the game shows it, made smaller where it does not fit the size. It is never made larger.
Image texture_preview(Image pixels, const Description& texture, const PictureRequest& size);

} // namespace diorama::batch
