#include "games/wow/format/list_file.hpp"
#include "support/check.hpp"

namespace diorama::test {
namespace {

wow::ListFile list_of(std::string_view text) {
    return wow::ListFile{core::as_bytes(text)};
}

TEST(ListFile, FindsPathsInAnyOrderAndNoOthers) {
    const wow::ListFile list = list_of("30;c.blp\n10;world/a b, c.m2\n4000000000;last.wmo");
    EXPECT_EQ(list.path_of(10), "world/a b, c.m2");
    EXPECT_EQ(list.path_of(30), "c.blp");
    EXPECT_EQ(list.path_of(4'000'000'000), "last.wmo");
    EXPECT_EQ(list.path_of(20), "");
    EXPECT_EQ(list_of("").path_of(10), "");
}

TEST(ListFile, ReadsWhatEditorsAndSpreadsheetsSave) {
    for (const std::string_view text :
         {"\uFEFF7;a.blp\r\n8;b.blp\r\n", "ID;Path\n\n7;a.blp\n", "7,a.blp\n", "7\ta.blp\n",
          "\"7\";\"a.blp\"\r\n", " 7 ; a.blp \n", "7;a.blp;;\r\n", "7,\"a.blp\",\n"}) {
        EXPECT_EQ(list_of(text).path_of(7), "a.blp") << text;
    }
}

} // namespace
} // namespace diorama::test
