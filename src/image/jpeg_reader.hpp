// Running libjpeg over a stream, and hearing all that it has to say.
#pragma once

#include "image/source.hpp"

namespace diorama::image {

/// What a stream's components are. Four that are `colour` give C, M, Y and K.
enum class JpegComponents { colour, bgra };

/// The first complaint of each kind; empty when there is none.
struct JpegReport {
    std::string failure; ///< The pixels are of no use.
    std::string damage;  ///< Some of them are lost or wrong.
    std::string oddity;  ///< They are whole, though the stream breaks the format's rules.
};

/// Fills `image`, which has the stream's size.
JpegReport read_jpeg(core::ByteView stream, JpegComponents components, Image& image);

} // namespace diorama::image
