// What the decoders share: the file being read, its errors, and the pixels they fill.
#pragma once

#include "image/image.hpp"

#include <array>

namespace diorama::image {

using Pixel = std::array<std::uint8_t, 4>;

constexpr std::size_t channels = 4;
constexpr std::size_t alpha_channel = 3;
constexpr std::uint8_t opaque = 255;
constexpr std::string_view damage_code = "image-part-unreadable";

struct Source {
    core::ByteView bytes;
    std::string_view name;
    DecodeOptions options;
    mutable std::vector<Diagnostic> warnings;

    /// These two are for a picture that is decoded even so. After the first, some of it is wrong.
    void note_damage(std::optional<std::uint64_t> offset, std::string_view cause) const;
    void note_oddity(std::optional<std::uint64_t> offset, std::string_view cause) const;

    Diagnostic damaged(std::optional<std::uint64_t> offset, std::string message) const;
    Diagnostic unsupported(std::uint64_t offset, std::string message) const;

    /// Refuses a size, stated at `offset`, that is empty or that no image has.
    Result<> check_sides(std::uint32_t width, std::uint32_t height, std::uint64_t offset) const;

    /// The `size` bytes of pixel data at `offset`, or an error when the file ends before them.
    Result<core::ByteView> pixel_data(std::size_t offset, std::size_t size) const;

    /// Transparent black pixels, unless they are more than the options allow.
    Result<Image> allocate(int width, int height) const;
};

std::size_t pixel_count(int width, int height);

/// Whether a mipmap is larger than one block. Sound files often leave out those that are not.
bool level_matters(int width, int height, int level);

/// The number of levels from this size down to 1 x 1.
int full_level_count(int width, int height);

/// The next mipmap, box filtered.
Image halve(const Image& from);

void swap_red_and_blue(Image& image);
void make_opaque(Image& image);
bool has_uniform_alpha(const Image& image, std::uint8_t alpha);

} // namespace diorama::image
