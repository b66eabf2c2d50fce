// Pictures that decode although their files are not sound.
#include "image/blp1.hpp"
#include "image/fixtures.hpp"

#include <turbojpeg.h>

#include <random>

namespace diorama::image::fixtures {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

Image speckled() {
    Image image{32, 32, Bytes(32 * 32 * 4)};
    std::ranges::generate(image.pixels, std::mt19937{1});
    return image;
}

Bytes speckled_jpeg(int flags) {
    const Image image = speckled();
    tjhandle codec = tjInitCompress();
    unsigned char* data = nullptr;
    unsigned long size = 0;
    tjCompress2(codec, image.pixels.data(), 32, 0, 32, TJPF_RGBX, &data, &size, TJSAMP_420, 90,
                flags);
    Bytes file(data, data + size);
    tjFree(data);
    tjDestroy(codec);
    return file;
}

Bytes first_of(const Bytes& file, std::size_t count) {
    return {file.data(), file.data() + count};
}

std::vector<std::string> complaints(const Bytes& file) {
    std::vector<Diagnostic> warnings;
    decoded(file, {.warnings = &warnings});
    return test::codes(warnings);
}

TEST(Damage, SoundFilesRaiseNoAlarm) {
    for (const Bytes& file : {speckled_jpeg(0), speckled_jpeg(TJFLAG_PROGRESSIVE),
                              encode_png(speckled()), test::must(encode_blp1(speckled(), ""))}) {
        EXPECT_THAT(complaints(file), IsEmpty());
        EXPECT_THAT(complaints(file + Bytes(9)), IsEmpty());
    }
}

TEST(Damage, JpegThatIsCutAndThenEndedWarnsOrIsRefused) {
    const Bytes whole = speckled_jpeg(0);
    const Bytes cut = first_of(whole, whole.size() - 200) + Bytes{0xFF, 0xD9};
    EXPECT_THAT(complaints(cut), ElementsAre("image-part-unreadable"));
    EXPECT_THAT(complaints(blp1(0, 0, 32, 32, words({0}), cut)),
                ElementsAre("image-part-unreadable"));
    EXPECT_EQ(test::failure(decode(cut, "a.jpg")).code, "image-damaged");
}

TEST(Damage, ProgressiveJpegMayEndBetweenScans) {
    const Bytes whole = speckled_jpeg(TJFLAG_PROGRESSIVE);
    EXPECT_THAT(
        complaints(first_of(whole, core::as_text(whole).rfind("\xFF\xDA")) + Bytes{0xFF, 0xD9}),
        ElementsAre("image-part-unreadable"));
}

TEST(Damage, HarmlessWarningDoesNotHideALaterOne) {
    Bytes file = speckled_jpeg(0);
    file.insert(file.begin() + core::as_text(file).find("\xFF\xDB"), {1, 2, 3});
    EXPECT_THAT(complaints(file), ElementsAre("image-odd"));
    EXPECT_EQ(decoded(file), decoded(speckled_jpeg(0)));
    EXPECT_THAT(complaints(first_of(file, file.size() - 200) + Bytes{0xFF, 0xD9}),
                ElementsAre("image-part-unreadable"));
}

TEST(Damage, NoChangedByteOfAPngGoesUnseen) {
    const Bytes whole = encode_png(speckled());
    for (std::size_t at = 8; at < whole.size(); at += 7) {
        Bytes file = whole;
        file[at] ^= 0x10;
        const Result<Image> image = decode(file, "a.png");
        EXPECT_TRUE(!image || *image == speckled()) << at;
    }
}

TEST(Damage, MipmapsThatAreCutOffOrOverlapTheTopLevelAreNamed) {
    Bytes surface = dds(16, 4, four_cc("DXT1"), Bytes(32));
    surface[28] = 5; // Its count of levels.
    EXPECT_THAT(complaints(surface), ElementsAre("image-odd"));
    EXPECT_THAT(complaints(surface + Bytes(16)), IsEmpty());

    Bytes paletted = blp1(1, 0, 4, 4, palette(), Bytes(20, 1));
    const auto with_second_level_at = [&](std::uint8_t offset) {
        paletted[24] = 1; // It has mipmaps.
        std::ranges::copy(words({156U + 1024 + offset}), paletted.begin() + 32);
        std::ranges::copy(words({4}), paletted.begin() + 96);
        return paletted;
    };
    EXPECT_THAT(complaints(with_second_level_at(16)), IsEmpty());
    EXPECT_THAT(complaints(with_second_level_at(10)), ElementsAre("image-part-unreadable"));
}

} // namespace
} // namespace diorama::image::fixtures
