// Small Warcraft III models as MDL text, and a stage that reads them from memory.
#pragma once

#include "diorama/stage.hpp"

#include <map>

namespace diorama::test {

/// A version 800 model with these blocks and, unless they have their own, two sequences: "Stand"
/// loops over 0 to 1000, and "Death" plays once over 2000 to 3000.
std::string mdl(std::string_view blocks);

/// A geoset: a square that faces +X at this depth, upright in its texture. `fields` go inside it;
/// see `bound_to`.
std::string quad(int material, float x = 0, float half_side = 10, std::string_view fields = {});

/// The fields that bind all four vertices of a quad to the nodes listed, such as "0, 1".
std::string bound_to(std::string_view nodes);

/// The Textures block: a bitmap per path, in order.
std::string textures(const std::vector<std::string>& paths);

/// The Materials block, from the inside of each material.
std::string materials(const std::vector<std::string>& insides);

/// An unshaded layer.
std::string layer(std::string_view filter, int texture, std::string_view fields = {});

using Rgba = std::array<int, 4>;

/// A PNG file of texels, row by row.
std::string png(int width, const std::vector<Rgba>& texels);

Rgba pixel(const Image& image, int x, int y);

using FileMap = std::map<std::string, std::string>;

/// Files whose one layer holds these, by path. "white.png" is always there.
Files files_of(const FileMap& contents, const Limits& limits = {});

/// 64 x 64 over black, from +X: at x = 0 a unit is a pixel, +Y is right and the origin is central.
FrameOptions front_view();

Frame frame_of(const Stage& stage, const FrameOptions& options = front_view());

} // namespace diorama::test
