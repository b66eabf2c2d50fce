#include "media/media.hpp"

#include "image/image.hpp"
#include "image/rendering_mark.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"

#include <cmath>

namespace diorama::media {
namespace {

TEST(Media, ExtensionChoosesThePictureFormat) {
    const test::Scratch scratch;
    const Image picture{1, 1, {1, 2, 3, 4}};
    test::must(write_picture({scratch / "a.PNG"}, picture));
    test::must(write_picture({scratch / "a.jpeg"}, picture));
    EXPECT_EQ(test::must(image::decode(scratch.read("a.PNG"), "a")), picture);
    EXPECT_EQ(image::sniff(scratch.read("a.jpeg")), image::Kind::jpeg);
    EXPECT_EQ(test::must(image::decode(scratch.read("a.jpeg"), "a")).width, 1);
    EXPECT_TRUE(image::is_rendering(scratch.read("a.PNG")));
    EXPECT_TRUE(image::is_rendering(scratch.read("a.jpeg")));
    EXPECT_FALSE(image::is_rendering(image::encode_png(picture)));
    EXPECT_EQ(test::failure(write_picture({scratch / "a.bmp"}, picture)).blame, Blame::caller);
    EXPECT_EQ(medium_of("a.WebM"), Medium::webm);
}

TEST(Media, SoundIsSixteenBitAndDoesNotWrap) {
    const test::Scratch scratch;
    test::must(write_sound({scratch / "a.wav"}, {22050, {0.25F, 3, -3, NAN}}));
    const core::Bytes wav = scratch.read("a.wav");
    core::ByteReader reader{wav};
    reader.take(24);
    EXPECT_EQ(reader.read<std::uint32_t>(), 22050U);
    reader.take(16);
    EXPECT_THAT(reader.read_array<std::int16_t>(4), testing::ElementsAre(8192, 32767, -32767, 0));
}

} // namespace
} // namespace diorama::media
