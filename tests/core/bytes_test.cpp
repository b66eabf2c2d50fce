#include "core/bytes.hpp"

#include "support/check.hpp"

namespace diorama::core {
namespace {

TEST(ByteReader, ReadsWhatTheWriterWrote) {
    ByteWriter writer;
    writer.write(tag("VERS"));
    writer.write(std::uint32_t{0});
    writer.write_array(std::vector{1.5F, -2.0F});
    writer.patch(4, std::uint32_t{8});
    const Bytes bytes = writer.finish();

    ByteReader reader{bytes};
    EXPECT_EQ(to_string(reader.read<Tag>()), "VERS");
    EXPECT_EQ(reader.read<std::uint32_t>(), 8U);
    EXPECT_EQ(reader.read_array<float>(2), (std::vector{1.5F, -2.0F}));
    EXPECT_FALSE(reader.failed());
}

TEST(ByteReader, FailsForGoodAndRemembersWhere) {
    const Bytes bytes{1, 2, 3};
    ByteReader reader{bytes, 100};
    EXPECT_EQ(reader.read<std::uint16_t>(), 0x0201);
    EXPECT_EQ(reader.read<std::uint32_t>(), 0U);
    EXPECT_EQ(reader.read<std::uint8_t>(), 0);
    EXPECT_TRUE(reader.failed());
    EXPECT_EQ(reader.offset(), 102U);
}

TEST(ByteReader, RefusesACountThatTheBytesCannotHold) {
    const Bytes bytes(16);
    ByteReader reader{bytes};
    EXPECT_TRUE(reader.read_array<std::uint64_t>(std::size_t{1} << 61).empty());
    EXPECT_TRUE(reader.failed());
}

TEST(ByteReader, SectionEndsAtItsOwnEnd) {
    const Bytes bytes{1, 2, 3, 4};
    ByteReader reader{bytes};
    ByteReader section = reader.section(2);
    EXPECT_EQ(section.read<std::uint32_t>(), 0U);
    EXPECT_TRUE(section.failed());
    EXPECT_EQ(reader.read<std::uint8_t>(), 3);
}

} // namespace
} // namespace diorama::core
