#include "image/fixtures.hpp"

#include "image/blp1.hpp"
#include "image/jpeg_reader.hpp"

#include <turbojpeg.h>

#include <random>

namespace diorama::image::fixtures {
namespace {

std::vector<int> alphas(const Image& image) {
    std::vector<int> values;
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) {
        values.push_back(image.pixels[i]);
    }
    return values;
}

/// Rows of three pixels, so that packed alpha has to run on across them.
Image paletted(std::uint32_t alpha_bits, const Bytes& alpha) {
    return decoded(blp1(1, alpha_bits, 3, 2, palette(), Bytes(6, 1) + alpha));
}

/// 8 x 8 pixels of one colour.
/// TurboJPEG marks the stream as YCCK, or as YCbCr when it has three components.
Bytes jpeg_stream(const Bytes& colour, TJPF format = TJPF_CMYK, int flags = 0) {
    const Image image = filled(8, 8, colour);
    tjhandle codec = tjInitCompress();
    unsigned char* data = nullptr;
    unsigned long size = 0;
    tjCompress2(codec, image.pixels.data(), 8, 0, 8, format, &data, &size, TJSAMP_444, 100, flags);
    Bytes stream(data, data + size);
    tjFree(data);
    tjDestroy(codec);
    return stream;
}

/// The inverse of pure red, which YCCK stores as 76, 85, 255, and a fourth component of 60.
Bytes four_components(int flags = 0) {
    return jpeg_stream({0, 255, 255, 60}, TJPF_CMYK, flags);
}

Bytes jpeg_blp(const Bytes& stream, std::uint32_t shared, std::uint32_t alpha_bits = 8,
               std::uint32_t side = 8) {
    const auto middle = stream.begin() + shared;
    return blp1(0, alpha_bits, side, side, words({shared}) + Bytes(stream.begin(), middle),
                Bytes(middle, stream.end()));
}

constexpr Rgba as_stored{255, 85, 76, 60};

TEST(Blp, PaletteStartsWithBlueAndHasNoAlpha) {
    EXPECT_EQ(pixel(paletted(0, {}), 2, 1), (Rgba{250, 120, 10, 255}));
}

TEST(Blp, PaletteAlphaIsPackedLowestBitsFirstAcrossRows) {
    EXPECT_EQ(alphas(paletted(1, {0b101001})), (std::vector{255, 0, 0, 255, 0, 255}));
    EXPECT_EQ(alphas(paletted(4, {0x10, 0x32, 0xF4})), (std::vector{0, 17, 34, 51, 68, 255}));
    EXPECT_EQ(alphas(paletted(8, {1, 2, 3, 4, 5, 6})), (std::vector{1, 2, 3, 4, 5, 6}));
}

TEST(Blp, InvalidAlphaDepthCountsAsNone) {
    EXPECT_EQ(alphas(paletted(7, {1, 2, 3, 4, 5, 6})), std::vector(6, 255));
}

TEST(Blp, JpegComponentsAreNotTransformedWhateverTheMarkersSay) {
    EXPECT_EQ(pixel(decoded(jpeg_blp(four_components(), 100)), 3), as_stored);
    EXPECT_EQ(pixel(decoded(jpeg_blp(jpeg_stream({255, 0, 0, 0}, TJPF_RGBX), 100)), 3),
              (Rgba{255, 85, 76, 255}));
}

TEST(Blp, JpegMayBeProgressiveAndShareNoHeader) {
    EXPECT_EQ(pixel(decoded(jpeg_blp(four_components(TJFLAG_PROGRESSIVE), 0)), 3), as_stored);
}

TEST(Blp, JpegWithEndlessScansIsRefused) {
    const Bytes stream = four_components(TJFLAG_PROGRESSIVE);
    const auto start = core::as_text(stream).find("\xFF\xDA");
    const auto end = core::as_text(stream).find("\xFF\xC4", start);
    Bytes scan(stream.data() + start, stream.data() + end);
    scan[15] = 0; // It holds every bit of its coefficients, so that repeating it is no fault.
    const auto with_scans = [&](int count) {
        Bytes repeated(stream.data(), stream.data() + start);
        for (int i = 0; i < count; ++i) {
            repeated.insert(repeated.end(), scan.begin(), scan.end());
        }
        return jpeg_blp(repeated, 0);
    };
    std::vector<Diagnostic> warnings;
    EXPECT_EQ(decoded(with_scans(500), {.warnings = &warnings}).width, 8);
    EXPECT_EQ(test::failure(decode(with_scans(501), "a.blp", {.warnings = &warnings})).code,
              "image-damaged");
}

TEST(Blp, JpegTablesMayBeAnImageOfTheirOwn) {
    Bytes stream = four_components();
    const auto frame = static_cast<std::uint32_t>(core::as_text(stream).find("\xFF\xC0"));
    stream.insert(stream.begin() + frame, {0xFF, 0xD9, 0xFF, 0xD8});
    EXPECT_EQ(pixel(decoded(jpeg_blp(stream, frame + 2)), 3), as_stored);
}

/// The same coefficients, in many scans.
Bytes progressive(core::ByteView stream) {
    tjhandle codec = tjInitTransform();
    tjtransform transform{.options = TJXOPT_PROGRESSIVE};
    unsigned char* data = nullptr;
    unsigned long size = 0;
    tjTransform(codec, stream.data(), stream.size(), 1, &data, &size, &transform, 0);
    Bytes result(data, data + size);
    tjFree(data);
    tjDestroy(codec);
    return result;
}

TEST(Blp, PlanarDecodingEqualsTurboJpegAtAnySize) {
    std::mt19937 random{1};
    for (const auto& [width, height] : {std::pair{1, 1}, {7, 9}, {32, 8}, {33, 17}, {100, 3}}) {
        Image noise{width, height, Bytes(pixel_count(width, height) * channels)};
        std::ranges::generate(noise.pixels, std::ref(random));
        // The first level's stream starts with the shared header, which lies just before it.
        const Bytes file = test::must(encode_blp1(noise, "noise"));
        const core::ByteView stream = core::ByteView{file}.subspan(160);
        Image plain = noise;
        tjhandle codec = tjInitDecompress();
        tjDecompress2(codec, stream.data(), stream.size(), plain.pixels.data(), width, 0, height,
                      TJPF_CMYK, 0);
        tjDestroy(codec);
        swap_red_and_blue(plain);
        Image fast = noise;
        ASSERT_EQ(read_jpeg(stream, JpegComponents::bgra, fast).failure, "");
        EXPECT_EQ(fast, plain) << width << " x " << height;
        fast = noise;
        ASSERT_EQ(read_jpeg(progressive(stream), JpegComponents::bgra, fast).failure, "");
        EXPECT_EQ(fast, plain) << width << " x " << height << ", progressive";
        EXPECT_NE(read_jpeg(stream.first(100), JpegComponents::bgra, fast).failure, "");
    }
}

TEST(Blp, JpegStreamDecidesTheSize) {
    EXPECT_EQ(decoded(jpeg_blp(four_components(), 0, 8, 4096)).width, 8);
}

TEST(Blp, OnlyIconsObeyAJpegThatClaimsNoAlpha) {
    const Bytes file = jpeg_blp(four_components(), 0, 0);
    EXPECT_EQ(pixel(decoded(file), 0)[3], 60);
    EXPECT_EQ(pixel(decoded(file, {.icon = true}), 0)[3], 255);
    EXPECT_EQ(pixel(decoded(jpeg_blp(four_components(), 0, 8), {.icon = true}), 0)[3], 60);
}

TEST(Blp, CutOffJpegIsAnError) {
    Bytes file = jpeg_blp(four_components(), 0);
    file.resize(file.size() - 4);
    EXPECT_EQ(test::failure(decode(file, "a.blp")).code, "image-damaged");
}

TEST(Blp, SecondVersionDecodesInEveryEncoding) {
    const Bytes explicit_alpha(8, 0x33);
    const Bytes ramp{90, 0, 0, 0, 0, 0, 0, 0};
    EXPECT_EQ(pixel(decoded(blp2(0, 8, 0, 8, four_components(), words({0}))), 0), as_stored);
    EXPECT_EQ(pixel(decoded(blp2(1, 8, 8, 1, {1, 99})), 0), (Rgba{250, 120, 10, 99}));
    EXPECT_EQ(pixel(decoded(blp2(2, 1, 0, 4, blue_to_red())), 3), (Rgba{0, 0, 0, 0}));
    EXPECT_EQ(pixel(decoded(blp2(2, 0, 0, 4, blue_to_red())), 3), (Rgba{0, 0, 0, 255}));
    EXPECT_EQ(pixel(decoded(blp2(2, 8, 1, 4, explicit_alpha + red_to_blue())), 0),
              (Rgba{255, 0, 0, 51}));
    EXPECT_EQ(pixel(decoded(blp2(2, 8, 7, 4, ramp + red_to_blue())), 0), (Rgba{255, 0, 0, 90}));
    EXPECT_EQ(pixel(decoded(blp2(3, 8, 0, 1, {1, 2, 3, 4})), 0), (Rgba{3, 2, 1, 4}));
}

TEST(Blp, HeaderSaysWhatIsStored) {
    const Header header = test::must(read_header(blp2(2, 8, 7, 4, Bytes(16)), "a.blp"));
    EXPECT_EQ(header.kind, Kind::blp2);
    EXPECT_EQ(header.format, "blp");
    EXPECT_EQ(header.encoding, "bc3");
    EXPECT_EQ(
        (std::array{header.version, header.width, header.height, header.levels, header.alpha_bits}),
        (std::array{2, 4, 1, 1, 8}));
}

TEST(Blp, SizeThatTheBytesCannotHoldNamesTheFileAndOffset) {
    const Diagnostic error = test::failure(decode(blp1(1, 0, 8000, 8000, palette(), {1}), "a.blp"));
    EXPECT_EQ(error.code, "image-damaged");
    EXPECT_EQ(error.file, "a.blp");
    EXPECT_EQ(error.offset, 1180U);
}

} // namespace
} // namespace diorama::image::fixtures
