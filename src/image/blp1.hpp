// BLP files as Warcraft III wants them: writing one, and finding what it dislikes in one.
#pragma once

#include "image/image.hpp"

namespace diorama::image {

/// BLP1 with JPEG content and all its mipmaps. The quality runs from 1 to 100.
Result<core::Bytes> encode_blp1(const Image& image, std::string_view name, int quality = 90);

struct BlpFault {
    std::string code;
    std::string message;
};

/// For a BLP1 file whose header can be read.
std::vector<BlpFault> faults_of_blp1(core::ByteView bytes);

} // namespace diorama::image
