#include "support/check.hpp"
#include "vfs/list_file.hpp"

namespace diorama::test {
namespace {

vfs::ListFile list_of(std::string_view text) {
    return vfs::ListFile{core::as_bytes(text)};
}

TEST(ListFile, FindsPathsInAnyOrderAndNoOthers) {
    const vfs::ListFile list = list_of("30;c.blp\n10;world/a b, c.m2\n4000000000;last.wmo");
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

TEST(ListFile, FindsIdsByNamesInAnyCaseAndWithEitherSlash) {
    const vfs::ListFile list = list_of("30;World\\C.blp\n10;world/a.m2\n20;\n");
    EXPECT_EQ(list.id_of("world/c.blp"), 30);
    EXPECT_EQ(list.id_of("WORLD/A.M2"), 10);
    EXPECT_EQ(list.id_of("a.m2"), std::nullopt);
    EXPECT_EQ(list.id_of(""), std::nullopt);
}

} // namespace
} // namespace diorama::test
