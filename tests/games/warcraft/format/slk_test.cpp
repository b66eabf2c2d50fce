#include "games/warcraft/format/slk.hpp"

#include "support/check.hpp"

#include <rapidcheck.h>

namespace diorama::warcraft {
namespace {

constexpr std::string_view table_head = "ID;PWXL;N;E\r\nP;P0;;0\r\nB;X1;Y1\r\n"
                                        "C;X1;Y1;K\"Name\"\r\nC;X2;K\"Value\"\r\n";

Result<Table> read_table(std::string_view records, core::Warnings& warnings) {
    return Table::read(core::as_bytes(std::string{table_head}.append(records)), "t.slk", warnings);
}

Table table_of(const std::string& records) {
    core::Warnings warnings;
    Table table = test::must(read_table(records + "\nE\n", warnings));
    EXPECT_THAT(warnings.take(), testing::IsEmpty());
    return table;
}

/// A table whose only row stores `value`.
Table table_storing(const std::string& value) {
    return table_of("C;X1;Y2;K\"a\"\nC;K" + value + ";X2");
}

TEST(Slk, IsToldByItsFirstRecord) {
    EXPECT_TRUE(is_slk(core::as_bytes("\xEF\xBB\xBFID;PCALCOOO32\n")));
    EXPECT_FALSE(is_slk(core::as_bytes("ID;Name;Model\n")));
    EXPECT_FALSE(is_slk({}));
}

TEST(Slk, RowAndColumnPersistAndFormatsMoveThem) {
    const Table table = table_of("C;Y2;X1;K\"a\"\nF;P0;X2\nC;K1\nC;Y3;K2\nC;X1;K\"b\"\nC;Y2;X2;K3");
    EXPECT_THAT(table.columns(), testing::ElementsAre("Name", "Value"));
    ASSERT_EQ(table.row_count(), 2U);
    EXPECT_EQ(table.row(0).number("value"), 3);
    EXPECT_EQ(table.row(0).line(), 6);
    EXPECT_EQ(table.row(1).key(), "b");
    EXPECT_EQ(table.row(1).number("VALUE"), 2);
}

TEST(Slk, StringsMayHoldSemicolonsAndQuotes) {
    EXPECT_EQ(table_storing(R"("a;;b")").row(0).text("Value"), "a;b");
    EXPECT_EQ(table_storing(R"("a;X9")").row(0).text("Value"), "a;X9");
    EXPECT_EQ(table_storing(R"("say ""hi""")").row(0).text("Value"), R"(say "hi")");
    EXPECT_EQ(table_storing(R"("6" nail")").row(0).text("Value"), R"(6" nail)");
}

TEST(Slk, PlaceholdersAndMissingCellsAreEmpty) {
    EXPECT_EQ(table_storing(R"("_")").row(0).text("Value"), "");
    EXPECT_EQ(table_storing(R"(" - ")").row(0).text("Value"), "");
    EXPECT_EQ(table_storing(R"("")").row(0).text("Value"), "");
    EXPECT_EQ(table_storing("1").row(0).text("Other"), "");
}

TEST(Slk, NumbersAreFiniteAndUnambiguous) {
    const auto number = [](const char* value) {
        return table_storing(value).row(0).number("Value");
    };
    EXPECT_EQ(number("-1.5E1"), -15);
    EXPECT_EQ(number("1,250"), 1.25F);
    EXPECT_EQ(number("\"0,5\""), 0.5F);
    EXPECT_EQ(number("TRUE"), 1);
    EXPECT_EQ(number("\"1,250\""), std::nullopt);
    EXPECT_EQ(number("inf"), std::nullopt);
    EXPECT_EQ(number("#VALUE!"), std::nullopt);
}

TEST(Slk, LookupIgnoresPaddingAndCaseButPrefersTheSameCase) {
    const Table table = table_of("C;Y2;X1;K\"hbs0 \"\nC;X2;K\"x\"\nC;Y3;X1;K\"HBS0\"\nC;X2;K\"X\"");
    EXPECT_EQ(table.find(" Hbs0").value().text("Value"), "x");
    EXPECT_EQ(table.find("HBS0").value().text("Value"), "X");
    EXPECT_EQ(table.find_by("value", "X").value().key(), "HBS0");
    EXPECT_FALSE(table.find("HBS"));
    EXPECT_FALSE(table.find_by("Other", ""));
}

TEST(Slk, FarCellsCostNothing) {
    const Table table = table_of("C;X4000000000;K\"Far\"\nC;Y4000000000;K7");
    ASSERT_EQ(table.row_count(), 1U);
    EXPECT_EQ(table.row(0).number("Far"), 7);
}

TEST(Slk, MissingEndWarns) {
    core::Warnings warnings;
    EXPECT_EQ(test::must(read_table("C;Y2;X1;K1", warnings)).row_count(), 1U);
    EXPECT_THAT(test::codes(warnings.take()), testing::ElementsAre("cut-off"));
}

TEST(Slk, BrokenRecordCostsOnlyItsRow) {
    for (const std::string row :
         {"C;Y3;X1;Kb\nC;X2;K\"open", "C;Y3;X1;Kb\nC;X0;K1", "\nC;Yb;X1;Kb\nC;X2;K9"}) {
        core::Warnings warnings;
        const Table table = test::must(
            read_table("C;Y2;X1;Ka\nC;X2;K1\n" + row + "\nC;Y4;X1;Kc\nC;X2;K3\nE", warnings));
        EXPECT_EQ(table.row_count(), 2U) << row;
        EXPECT_EQ(table.find("a").value().text("Value"), "1");
        EXPECT_EQ(table.find("c").value().text("Value"), "3");
        const std::vector<Diagnostic> said = warnings.take();
        EXPECT_THAT(test::codes(said), testing::ElementsAre("damaged-record"));
        EXPECT_EQ(said.at(0).line, 9);
    }
}

TEST(Slk, BrokenNameCostsOnlyItsColumn) {
    core::Warnings warnings;
    const Table table = test::must(read_table("C;X3;K\"open\nC;Y2;X1;Ka\nC;X2;K1\nE", warnings));
    EXPECT_EQ(table.find("a").value().text("Value"), "1");
}

TEST(Slk, AnyRecordsGiveATableOrAnErrorThatNamesTheFile) {
    const std::vector<std::string> pieces = {"\nC", "\nF", ";", ";X2", ";Y3", ";K", "\"", "1", ","};
    EXPECT_TRUE(rc::check([&](const std::vector<std::uint8_t>& choices) {
        std::string records;
        for (const std::uint8_t choice : choices) {
            records += pieces[choice % pieces.size()];
        }
        core::Warnings warnings;
        const Result<Table> table = read_table(records, warnings);
        return table ? table->row_count() <= choices.size() : table.error().file == "t.slk";
    }));
}

} // namespace
} // namespace diorama::warcraft
