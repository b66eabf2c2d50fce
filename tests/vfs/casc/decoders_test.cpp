#include "vfs/casc/blte.hpp"
#include "vfs/casc/fixture.hpp"

#include <rapidcheck.h>

namespace diorama::test {
namespace {

using namespace vfs::casc;

Result<Blte> open_blte(std::string_view stored, std::uint64_t largest = 1 << 20) {
    const vfs::SourceFile data{bytes_in_memory({stored.begin(), stored.end()}), "data.000"};
    return Blte::open(data, 0, stored.size(), "file", largest);
}

Result<std::string> decoded(std::string_view stored, std::uint64_t largest = 1 << 20) {
    return open_blte(stored, largest).and_then([](const Blte& blte) -> Result<std::string> {
        core::Bytes bytes;
        const Result<> read = blte.append_to(bytes);
        return read ? Result<std::string>{std::string{core::as_text(bytes)}} : read.error();
    });
}

TEST(Lookup3, GivesThePublishedValues) {
    const auto both = [](std::string_view text, Hashes seeds) {
        const Hashes hashes = lookup3(core::as_bytes(text), seeds);
        return std::pair{hashes.first, hashes.second};
    };
    constexpr std::string_view text = "Four score and seven years ago";
    EXPECT_EQ(both("", {}), std::pair(0xDEADBEEFU, 0xDEADBEEFU));
    EXPECT_EQ(both(text, {}), std::pair(0x17770551U, 0xCE7226E6U));
    EXPECT_EQ(both(text, {1, 0}), std::pair(0xCD628161U, 0x6CBEA4B3U));
    EXPECT_EQ(name_hash("interface/icons/inv_helm_armor_explorer_d_01.blp"), 0x770B8D2DC4D940AA);
}

TEST(Blte, AnyRangeOfAnyPackingComesBack) {
    EXPECT_TRUE(rc::check([](const std::string& piece, std::uint8_t repeats, std::uint16_t start) {
        std::string text;
        for (int i = 0; i < repeats; ++i) {
            text += piece;
        }
        for (const Packing packing :
             {Packing::zlib, Packing::plain, Packing::small_chunks, Packing::no_table}) {
            const std::string stored = blte_of(text, packing);
            RC_ASSERT(must(decoded(stored)) == text);
            const std::size_t offset = start % (text.size() + 1);
            const std::string part = text.substr(offset, repeats);
            const Table table = must(open_blte(stored)).as_table();
            RC_ASSERT(core::as_text(must(table->view(offset, part.size()))) == part);
            RC_ASSERT(!table->view(text.size(), 1));
        }
    }));
}

TEST(Blte, ATableDecodesOnlyTheChunksThatAreLookedAt) {
    const std::string text = std::string(50, 'a') + std::string(48, 'b');
    const Table table = must(open_blte(blte_of(text, Packing::encrypted))).as_table();
    EXPECT_EQ(core::as_text(must(table->view(10, 3))), "aaa");
    EXPECT_EQ(failure(table->view(49, 2)).code, "file-encrypted");
}

TEST(Blte, NoCutOrChangedByteGivesOtherBytes) {
    const std::string text = "Four score and seven years ago" + std::string(200, '.');
    for (const Packing packing : {Packing::plain, Packing::small_chunks, Packing::no_table}) {
        const std::string stored = blte_of(text, packing);
        for (std::size_t at = 0; at < stored.size(); ++at) {
            EXPECT_FALSE(decoded(stored.substr(0, at))) << at;
            std::string changed = stored;
            changed[at] ^= 0x10;
            const Result<std::string> result = decoded(changed, text.size());
            EXPECT_TRUE(!result || *result == text) << at;
        }
    }
}

TEST(Blte, MoreThanTheExpectedSizeIsRefused) {
    for (const Packing packing : {Packing::zlib, Packing::no_table}) {
        EXPECT_EQ(failure(open_blte(blte_of(std::string(5'000, 'a'), packing), 4'999)).code,
                  "casc-damaged");
    }
}

TEST(BuildInfo, ColumnsAreFoundByNameHoweverTheFileIsSaved) {
    const std::string key = "903cc3552ca1075d5bdc264eab8e2480";
    const std::string text =
        "Tags!STRING:0|Product!STRING:0|Empty!HEX:16|Build Key!HEX:16|Active!DEC:1\n"
        "|wowt||" +
        key +
        "|0\n"
        "Windows EU? frFR speech?:Windows EU? deDE text?|wow||" +
        key +
        "|1\n"
        "|wow||" +
        std::string(32, '0') + "|1\n";
    std::string windows = "\uFEFF";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        windows += letter == '\n' ? "\r\n" : std::string{letter};
        wide += {letter, '\0'};
    }
    for (const std::string& saved : {text, windows, wide, core::upper_case(text)}) {
        const std::vector<Build> builds = must(read_build_info(core::as_bytes(saved), ""));
        ASSERT_EQ(builds.size(), 1);
        EXPECT_EQ(builds[0].product, "wow");
        EXPECT_EQ(to_hex(builds[0].key), key);
        EXPECT_EQ(builds[0].locale, "deDE");
    }
    EXPECT_EQ(failure(read_build_info(core::as_bytes("Active!DEC:1\n1\n"), "")).code,
              "casc-damaged");
}

} // namespace
} // namespace diorama::test
