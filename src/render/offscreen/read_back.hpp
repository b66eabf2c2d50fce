// Brings what was drawn back from the driver.
#pragma once

#include "render/gl/framebuffer.hpp"

namespace diorama::render {

/// The pixels as they were drawn: premultiplied, with coverage in alpha.
Image read_back(const Framebuffer& framebuffer);
/// The same, for one whose texture is up to date.
Image read_resolved(const Framebuffer& framebuffer);

/// Makes alpha the largest of coverage, red, green and blue, and divides the colour by it.
void straighten_alpha(Image& image);

} // namespace diorama::render
