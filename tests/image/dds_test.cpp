#include "image/fixtures.hpp"

namespace diorama::image::fixtures {
namespace {

TEST(Dds, Bc1HasFourColoursOrThreeAndAHole) {
    const Image image = decoded(dds(7, 3, four_cc("DXT1"), red_to_blue() + blue_to_red()));
    EXPECT_EQ(pixel(image, 2, 2), (Rgba{170, 0, 85, 255}));
    EXPECT_EQ(pixel(image, 3, 2), (Rgba{85, 0, 170, 255}));
    EXPECT_EQ(pixel(image, 6, 2), (Rgba{128, 0, 128, 255}));
    EXPECT_EQ(pixel(decoded(dds(4, 4, four_cc("DXT1"), blue_to_red())), 3), (Rgba{0, 0, 0, 0}));
}

TEST(Dds, Bc2AlwaysHasFourColours) {
    const Image image = decoded(dds(4, 4, four_cc("DXT3"), Bytes(8, 0xA5) + blue_to_red()));
    EXPECT_EQ(pixel(image, 3), (Rgba{170, 0, 85, 170}));
}

TEST(Dds, Bc3AlphaHasEightStepsOrSixAndTheExtremes) {
    const Bytes indices{0b10'111'010, 0b1, 0, 0, 0, 0}; // 2, 7, 6
    const Image image = decoded(
        dds(8, 4, four_cc("DXT5"),
            Bytes{70, 0} + indices + red_to_blue() + Bytes{50, 100} + indices + red_to_blue()));
    std::vector<int> found;
    for (const int x : {0, 1, 2, 4, 5, 6}) {
        found.push_back(pixel(image, x)[3]);
    }
    EXPECT_EQ(found, (std::vector{60, 10, 20, 60, 255, 0}));
}

TEST(Dds, Bc5RebuildsZ) {
    const Bytes block = Bytes{204} + Bytes(7) + Bytes{128} + Bytes(7); // X is 0.6, so Z is 0.8.
    EXPECT_EQ(pixel(decoded(dds(1, 1, four_cc("ATI2"), block)), 0), (Rgba{204, 128, 229, 255}));
}

TEST(Dds, Dx10HeaderNamesTheFormat) {
    const auto file = [](std::uint32_t format) {
        return dds(1, 1, four_cc("DX10"), words({format, 3, 0, 1, 0}) + red_to_blue());
    };
    EXPECT_EQ(pixel(decoded(file(71)), 0), (Rgba{255, 0, 0, 255}));
    EXPECT_EQ(pixel(decoded(file(28)), 0), (Rgba{0, 0xF8, 0x1F, 0}));
    EXPECT_EQ(test::failure(decode(file(95), "a.dds")).code, "image-unsupported");
}

TEST(Dds, MasksPlaceAndScaleTheChannels) {
    const Bytes argb4 = words({0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000});
    const Bytes bgr = words({0x40, 0, 24, 0xFF0000, 0xFF00, 0xFF});
    const Bytes luminance = words({0x20000, 0, 8, 0xFF});
    EXPECT_EQ(pixel(decoded(dds(1, 1, argb4, {0x21, 0x43})), 0), (Rgba{51, 34, 17, 68}));
    EXPECT_EQ(pixel(decoded(dds(2, 1, bgr, {0, 0, 0, 1, 2, 3})), 1), (Rgba{3, 2, 1, 255}));
    EXPECT_EQ(pixel(decoded(dds(1, 1, luminance, {9})), 0), (Rgba{9, 9, 9, 255}));
}

TEST(Dds, GreyAndAlphaAreFoundWhateverTheMasksSay) {
    const auto first = [](const std::vector<std::uint32_t>& format) {
        return pixel(decoded(dds(1, 1, words(format), {0x21, 0x43})), 0);
    };
    constexpr std::uint32_t outside = 0xFF000000;
    constexpr Rgba grey{0x21, 0x21, 0x21, 255};
    constexpr Rgba grey_and_alpha{0x21, 0x21, 0x21, 0x43};
    EXPECT_EQ(first({0x20000, 0, 8, outside, outside, outside}), grey);
    EXPECT_EQ(first({0x20000, 0, 8}), grey);
    EXPECT_EQ(first({0x20000, 0, 24, 0xFF0000, 0xFF00, 0xFF}), grey);
    EXPECT_EQ(first({0x20001, 0, 32, 0xFF0000, 0xFF00, 0xFF, outside}), grey_and_alpha);
    EXPECT_EQ(first({0x40, 0, 8, 0xFF}), grey);
    EXPECT_EQ(first({0x20001, 0, 16, 0xFF, 0xFF, 0xFF, outside}), grey_and_alpha);
    EXPECT_EQ(first({0x20001, 0, 16}), grey_and_alpha);
    EXPECT_EQ(first({0x20001, 0, 8, 0xFF, 0, 0, 0xFF00}), grey_and_alpha);
    EXPECT_EQ(first({0x20001, 0, 8, 0x0F, 0, 0, 0xF0}), (Rgba{17, 17, 17, 34}));
    EXPECT_EQ(first({0x20000, 0, 16, 0xFFFF}), (Rgba{0x43, 0x43, 0x43, 255}));
    EXPECT_EQ(first({0x2, 0, 8, 0, 0, 0, outside}), (Rgba{0, 0, 0, 0x21}));
    EXPECT_EQ(test::failure(decode(dds(1, 1, words({0x20, 0, 8}), Bytes(1025)), "a")).code,
              "image-unsupported");
}

TEST(Dds, RxgbKeepsRedInAlpha) {
    const Bytes block = Bytes{90} + Bytes(7) + blue_to_red();
    EXPECT_EQ(pixel(decoded(dds(4, 4, four_cc("RXGB"), block)), 0), (Rgba{90, 0, 255, 255}));
}

TEST(Dds, Bc4IsGreyAndSignedZeroIsInTheMiddle) {
    const Bytes block = Bytes{10} + Bytes(7);
    EXPECT_EQ(pixel(decoded(dds(1, 1, four_cc("ATI1"), block)), 0), (Rgba{10, 10, 10, 255}));
    EXPECT_EQ(pixel(decoded(dds(1, 1, four_cc("BC4S"), block)), 0), (Rgba{138, 138, 138, 255}));
}

/// The expected sums are those of Pillow's decoder, for the same blocks.
TEST(Dds, Bc7AgreesWithAnotherDecoderInEveryMode) {
    constexpr std::array<std::uint32_t, 8> expected{0xB6195B43, 0x7A3D7D96, 0xCFAF7194, 0x306EAF56,
                                                    0xC5E7C490, 0x661E81CA, 0x053427F6, 0x0056DFED};
    constexpr std::uint32_t blocks = 1024; // Enough to meet every partition.
    std::uint32_t state = 1;
    for (std::size_t mode = 0; mode < expected.size(); ++mode) {
        Bytes data;
        for (std::uint32_t i = 0; i < blocks * 16; ++i) {
            state = state * 1664525 + 1013904223;
            const std::uint32_t byte = state >> 24;
            data.push_back(static_cast<std::uint8_t>(i % 16 == 0 ? (byte | 1) << mode : byte));
        }
        const Image image =
            decoded(dds(4, 4 * blocks, four_cc("DX10"), words({98, 3, 0, 1, 0}) + data));
        std::uint32_t sum = 0;
        for (const std::uint8_t value : image.pixels) {
            sum = sum * 31 + value;
        }
        EXPECT_EQ(sum, expected[mode]) << "mode " << mode;
    }
}

} // namespace
} // namespace diorama::image::fixtures
