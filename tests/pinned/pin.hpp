// Holding a text or a picture against the one that is pinned in a file. See README.md.
#pragma once

#include "diorama/image.hpp"

#include <filesystem>
#include <string>
#include <string_view>

namespace diorama::test {

/// Empty when the texts agree: word for word, except that a number with a decimal point may differ
/// by one in its last place. Otherwise the first lines that differ, each under its heading.
std::string differences(std::string_view pinned, std::string_view now);

/// Empty when the pictures differ by no more than drivers do.
std::string differences(const Image& pinned, const Image& now, double most_mean_difference = 1);

Image read_png(const std::filesystem::path& file);
/// Empty when there is no such file.
std::string read_bytes(const std::filesystem::path& file);

/// These fail the test when the file differs. With DIORAMA_REPIN set, they write it instead.
void expect_pinned(const std::filesystem::path& file, std::string_view text);
void expect_pinned(const std::filesystem::path& file, const Image& picture,
                   double most_mean_difference = 1);

} // namespace diorama::test
