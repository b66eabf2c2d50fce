#include "image/fixtures.hpp"
#include "image/rendering_mark.hpp"

#include <rapidcheck.h>

namespace diorama::image::fixtures {
namespace {

Image any_image() {
    Image image{*rc::gen::inRange(1, 12), *rc::gen::inRange(1, 12)};
    image.pixels = *rc::gen::container<Bytes>(image.width * image.height * 4,
                                              rc::gen::arbitrary<std::uint8_t>());
    return image;
}

TEST(Png, KeepsEveryPixel) {
    EXPECT_TRUE(rc::check([] {
        const Image image = any_image();
        RC_ASSERT(decoded(encode_png(image)) == image);
        RC_ASSERT(decoded(encode_rendering_png(image)) == image);
    }));
}

TEST(Png, HasAlphaOnlyWhenItIsNeeded) {
    Image image = filled(3, 2, {9, 8, 7, 255});
    EXPECT_EQ(test::must(read_header(encode_png(image), "a")).alpha_bits, 0);
    EXPECT_EQ(decoded(encode_png(image)), image);
    image.pixels.back() = 254;
    EXPECT_EQ(test::must(read_header(encode_png(image), "a")).alpha_bits, 8);
}

TEST(Png, ATextureThatRepeatsIsSmall) {
    Image image = filled(256, 256, {0, 0, 0, 255});
    for (std::size_t i = 0; i < image.pixels.size(); i += 4) {
        image.pixels[i] = static_cast<std::uint8_t>(i / 4 % 7 * 31);
    }
    EXPECT_LT(encode_png(image).size(), image.pixels.size() / 50);
}

TEST(Png, RunsOfEveryLengthAndVeryRareLevelsComeBack) {
    for (const int alpha : {255, 9}) {
        Image image{301, 300, std::vector<std::uint8_t>(std::size_t{4} * 301 * 300, alpha)};
        for (unsigned i = 0; i < 301 * 300; ++i) {
            // Each row starts with a longer run, and each level is half as common as the last.
            image.pixels[std::size_t{4} * i] = i % 301 < i / 301 ? 7 : std::countr_zero(i + 1);
        }
        const Bytes file = encode_rendering_png(image);
        EXPECT_EQ(decoded(file), image);
        EXPECT_LT(file.size(), image.pixels.size() / 6);
    }
}

TEST(Jpeg, FlattensTransparencyOverBlack) {
    const Rgba found = pixel(decoded(test::must(encode_jpeg(filled(9, 9, {200, 100, 0, 128})))), 4);
    EXPECT_NEAR(found[0], 100, 2);
    EXPECT_NEAR(found[1], 50, 2);
    EXPECT_NEAR(found[2], 0, 2);
    EXPECT_EQ(found[3], 255);
}

TEST(Decode, ObeysThePixelLimit) {
    const Bytes file = encode_png(filled(4, 4, {1, 2, 3, 4}));
    EXPECT_EQ(test::failure(decode(file, "a", {.max_pixels = 15})).code, "over-limit");
    EXPECT_EQ(decoded(file, {.max_pixels = 16}).width, 4);
}

TEST(Decode, DamageGivesAWholeImageOrAnErrorThatNamesTheFile) {
    const Image plain = filled(8, 8, {1, 2, 3, 4});
    const Bytes jpeg = test::must(encode_jpeg(plain));
    const std::vector<Bytes> files{
        encode_png(plain),
        jpeg,
        blp1(0, 8, 8, 8, words({0}), jpeg),
        blp1(1, 4, 2, 2, palette(), Bytes(6)),
        blp2(2, 8, 7, 4, Bytes(16)),
        dds(2, 1, words({0x41, 0, 16, 0xF00, 0xF0, 0xF, 0xF000}), Bytes(4)),
        tga(10, 3, 1, 24, 0, {0x82, 1, 2, 3})};
    const auto index = [](std::size_t count) {
        return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, count));
    };
    EXPECT_TRUE(rc::check([&] {
        for (Bytes file : files) {
            file[index(std::min<std::size_t>(file.size(), 200))] = index(256);
            file.resize(index(3) == 0 ? index(file.size()) : file.size());
            const auto image = decode(file, "damaged");
            RC_ASSERT((image ? std::ssize(image->pixels) == 4L * image->width * image->height
                             : image.error().file == "damaged"));
        }
    }));
}

TEST(Mipmaps, AverageEachChannelOverTheirBox) {
    const Image even{2, 2, {0, 10, 255, 1, 4, 10, 255, 2, 8, 30, 255, 3, 12, 30, 255, 4}};
    const Image odd{3, 1, {0, 0, 255, 3, 30, 0, 255, 3, 60, 3, 255, 6}};
    EXPECT_EQ(with_mipmaps(even).at(1).pixels, (Bytes{6, 20, 255, 3}));
    EXPECT_EQ(with_mipmaps(odd).at(1).pixels, (Bytes{30, 1, 255, 4}));
}

TEST(Mipmaps, HaveOpenGlSizes) {
    const Bytes colour{1, 2, 3, 4};
    EXPECT_EQ(with_mipmaps(filled(10, 4, colour)),
              (std::vector{filled(10, 4, colour), filled(5, 2, colour), filled(2, 1, colour),
                           filled(1, 1, colour)}));
}

} // namespace
} // namespace diorama::image::fixtures
