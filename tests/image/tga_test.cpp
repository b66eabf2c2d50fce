#include "image/fixtures.hpp"

namespace diorama::image::fixtures {
namespace {

TEST(Tga, StartsAtTheCornerThatItNames) {
    const auto first_shown = [](std::uint8_t descriptor) {
        return pixel(decoded(tga(3, 2, 2, 8, descriptor, {1, 2, 3, 4})), 0)[0];
    };
    EXPECT_EQ(first_shown(0x00), 3);
    EXPECT_EQ(first_shown(0x10), 4);
    EXPECT_EQ(first_shown(0x20), 1);
    EXPECT_EQ(first_shown(0x30), 2);
}

TEST(Tga, RunsExpand) {
    const Image image = decoded(tga(10, 3, 1, 32, 8, {0x81, 1, 2, 3, 4, 0, 5, 6, 7, 8}));
    EXPECT_EQ(image.pixels, (Bytes{3, 2, 1, 4, 3, 2, 1, 4, 7, 6, 5, 8}));
}

TEST(Tga, UndeclaredAlphaCountsUnlessItHidesEverything) {
    EXPECT_EQ(pixel(decoded(tga(2, 1, 1, 32, 0, {1, 2, 3, 0})), 0)[3], 255);
    EXPECT_EQ(pixel(decoded(tga(2, 1, 1, 32, 0, {1, 2, 3, 9})), 0)[3], 9);
    EXPECT_EQ(pixel(decoded(tga(2, 1, 1, 32, 8, {1, 2, 3, 0})), 0)[3], 0);
}

TEST(Tga, CutOffFileIsAnError) {
    EXPECT_EQ(test::failure(decode(tga(2, 2, 1, 24, 0, Bytes(5)), "a")).code, "image-damaged");
    EXPECT_EQ(test::failure(decode(tga(10, 3, 1, 24, 0, {0x81, 1, 2, 3}), "a")).code,
              "image-damaged");
}

TEST(Tga, OtherFilesDoNotPassForIt) {
    EXPECT_EQ(sniff(text("\n\n\nVersion { FormatVersion 800, }")), std::nullopt);
    EXPECT_EQ(sniff(text("MDLXVERS") + words({4, 800, 0, 0})), std::nullopt);
    EXPECT_EQ(sniff(Bytes(64)), std::nullopt);
    EXPECT_EQ(sniff(tga(2, 1, 1, 24, 0, Bytes(3))), Kind::tga);
}

/// A palette of red and blue, whose first entry has this index.
Bytes with_palette(Bytes file, std::uint8_t first_entry) {
    const Bytes entries{0, 0, 255, 255, 0, 0};
    file[1] = 1;
    file[3] = first_entry;
    file[5] = 2;
    file[7] = 24;
    file.insert(file.begin() + 18, entries.begin(), entries.end());
    return file;
}

TEST(Tga, PaletteStartsAtTheIndexThatTheHeaderGives) {
    const Bytes red_and_blue{255, 0, 0, 255, 0, 0, 255, 255};
    EXPECT_EQ(decoded(with_palette(tga(1, 2, 1, 8, 0, {0, 1}), 0)).pixels, red_and_blue);
    EXPECT_EQ(decoded(with_palette(tga(1, 2, 1, 8, 0, {200, 201}), 200)).pixels, red_and_blue);
    EXPECT_EQ(decoded(with_palette(tga(9, 2, 1, 8, 0, {1, 4, 5}), 4)).pixels, red_and_blue);
}

TEST(Tga, PaletteOfATrueColourPictureIsPassedOver) {
    EXPECT_EQ(decoded(with_palette(tga(2, 1, 1, 24, 0, {1, 2, 3}), 4)).pixels,
              (Bytes{3, 2, 1, 255}));
}

} // namespace
} // namespace diorama::image::fixtures
