// The mipmaps that a BLP stores, in its own file or in side files.
#include "image/fixtures.hpp"

#include "image/blp1.hpp"

namespace diorama::image::fixtures {
namespace {

/// Where the tables of a BLP1 hold the offset and the size of a level.
std::size_t offset_place(int level) {
    return 28 + 4 * level;
}

std::size_t size_place(int level) {
    return offset_place(level) + 64;
}

Bytes patched(const Bytes& file, std::size_t place, std::uint32_t value) {
    core::ByteWriter out;
    out.write_bytes(file);
    out.patch(place, value);
    return out.finish();
}

std::uint32_t word_at(const Bytes& file, std::size_t place) {
    return core::ByteReader{std::span{file}.subspan(place)}.read<std::uint32_t>();
}

/// The red of each level.
std::vector<int> reds(const Bytes& file, const DecodeOptions& options = {}) {
    std::vector<int> found;
    for (const Image& level : test::must(decode_levels(file, "a.blp", options))) {
        found.push_back(pixel(level, 0)[0]);
    }
    return found;
}

/// 4 x 4, with orange, black and orange levels.
Bytes striped_levels() {
    constexpr std::uint32_t start = 156 + 1024;
    return text("BLP1") + words({1, 0, 4, 4, 4, 1, start, start + 16, start + 20}) + Bytes(52) +
           words({16, 4, 1}) + Bytes(52) + palette() + Bytes(16, 1) + Bytes(4, 0) + Bytes(1, 1);
}

TEST(Levels, StoredOnesAreUsed) {
    EXPECT_EQ(reds(striped_levels()), (std::vector{250, 0, 250}));
}

TEST(Levels, OneThatIsAbsentSharedWrongInSizeOrCutOffIsMade) {
    const Bytes file = striped_levels();
    const std::vector all_orange{250, 250, 250};
    EXPECT_EQ(reds(patched(file, 24, 0)), all_orange);
    EXPECT_EQ(reds(patched(file, size_place(1), 0)), all_orange);
    EXPECT_EQ(reds(patched(file, size_place(1), 3)), all_orange);
    EXPECT_EQ(reds(patched(file, offset_place(1), 0)), all_orange);
    EXPECT_EQ(reds(patched(file, offset_place(2), word_at(file, offset_place(0)))),
              (std::vector{250, 0, 0}));
    EXPECT_EQ(reds({file.begin(), file.end() - 1}), (std::vector{250, 0, 0}));
}

TEST(Levels, JpegOneMustBeWholeAndOfHalfTheSize) {
    const Bytes white = test::must(encode_blp1(filled(32, 32, {255, 255, 255, 255}), ""));
    const Bytes black = test::must(encode_blp1(filled(32, 32, {0, 0, 0, 255}), ""));
    const auto second_red = [&](int level_of_black, std::uint32_t bytes_lost) {
        const Bytes moved = patched(white + black, offset_place(1),
                                    white.size() + word_at(black, offset_place(level_of_black)));
        const std::uint32_t size = word_at(black, size_place(level_of_black)) - bytes_lost;
        return reds(patched(moved, size_place(1), size)).at(1);
    };
    EXPECT_EQ(second_red(1, 0), 0);
    EXPECT_EQ(second_red(1, 10), 255);
    EXPECT_EQ(second_red(0, 0), 255);
    EXPECT_EQ(second_red(2, 0), 255);
}

TEST(Levels, Blp0KeepsThemInSideFiles) {
    const Bytes file = text("BLP0") + words({1, 0, 4, 4, 4, 1}) + palette();
    std::vector<Bytes> sides{Bytes(16, 1), Bytes(4, 0)};
    const DecodeOptions options{.side_file = [&](std::size_t level) -> Result<Bytes> {
        if (level < sides.size()) {
            return sides[level];
        }
        return core::error("absent", {}, "");
    }};
    EXPECT_EQ(reds(file, options), (std::vector{250, 0, 0}));
    sides[0].resize(15);
    EXPECT_EQ(test::failure(decode(file, "a.blp", options)).file, "a.b00");
    sides.clear();
    EXPECT_EQ(test::failure(decode(file, "a.blp", options)).code, "absent");
    EXPECT_EQ(test::failure(decode(file, "a.blp")).code, "image-unsupported");
}

} // namespace
} // namespace diorama::image::fixtures
