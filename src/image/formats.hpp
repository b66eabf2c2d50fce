// The readers of each format. Each may assume that `sniff` named its kind.
#pragma once

#include "image/source.hpp"

namespace diorama::image {

Result<Header> read_blp_header(const Source& source);
Result<Image> decode_blp(const Source& source);
/// The level that follows `larger`, if it is stored whole and at half that size.
std::optional<Image> decode_blp_mipmap(const Source& source, const Image& larger,
                                       std::size_t level);

Result<Header> read_dds_header(const Source& source);
Result<Image> decode_dds(const Source& source);

bool looks_like_tga(core::ByteView bytes);
Result<Header> read_tga_header(const Source& source);
Result<Image> decode_tga(const Source& source);

Result<Header> read_png_header(const Source& source);
Result<Image> decode_png(const Source& source);

Result<Header> read_jpeg_header(const Source& source);
Result<Image> decode_jpeg(const Source& source);

/// A JPEG stream whose components are plain B, G, R and perhaps A, whatever its markers claim.
/// `offset` is where it lies in the source, for errors.
Result<Image> decode_bgra_jpeg(const Source& source, core::ByteView stream, std::size_t offset);

} // namespace diorama::image
