// The tolerances let rounding through, and nothing else.
#include "pinned/pin.hpp"

#include <gmock/gmock.h>

namespace diorama::test {
namespace {

using testing::HasSubstr;

TEST(PinnedText, OnlyTheLastDecimalMayDifferAndOnlyByOne) {
    for (const char* alike : {"at 3 1.00 0.00\n", "at 3 0.99 -0.01\n", "at 3 1.01 0.01\n"}) {
        EXPECT_EQ(differences("at 3 1.00 0.00\n", alike), "") << alike;
    }
    for (const char* other :
         {"at 3 1.02 0.00\n", "at 3 -1.00 0.00\n", "at 4 1.00 0.00\n", "on 3 1.00 0.00\n",
          "at 3 10.0 0.00\n", "at 3 nan 0.00\n", "at 3 1.00\n", "at 3 1.00 0.00\nmore\n", ""}) {
        EXPECT_NE(differences("at 3 1.00 0.00\n", other), "") << other;
    }
}

TEST(PinnedText, AFailureShowsBothLinesAndTheirHeading) {
    EXPECT_EQ(differences("# first\na 1\n# second\nb 2\n", "# first\na 1\n# second\nb 3\n"),
              "line 4 # second\n  was: b 2\n  now: b 3\n");
}

TEST(PinnedPicture, FaintNoiseAndAFewEdgesPassButATintOrAPatchDoesNot) {
    const Image grey{100, 100, std::vector<std::uint8_t>(40'000, 128)};
    const auto with_red = [&](std::size_t pixels, std::uint8_t red) {
        Image image = grey;
        for (std::size_t i = 0; i < pixels; ++i) {
            image.pixels[4 * i] = red;
        }
        return image;
    };
    EXPECT_EQ(differences(grey, with_red(10'000, 129)), "");
    EXPECT_EQ(differences(grey, with_red(50, 255)), "");
    EXPECT_THAT(differences(grey, with_red(10'000, 130)), HasSubstr("2.00 of 255"));
    EXPECT_THAT(differences(grey, with_red(51, 170)), HasSubstr("51 by over"));
    EXPECT_THAT(differences(Image{}, grey), HasSubstr("was 0 x 0"));
}

} // namespace
} // namespace diorama::test
