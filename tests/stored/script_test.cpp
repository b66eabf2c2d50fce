// The scripts that a save goes on with.
#include "stored/copy.hpp"

namespace diorama::test {
namespace {

TEST(StoredSave, AChangeToAScriptThatItIncludesIsStillNoticed) {
    Copy copy{"1/threads"};
    const char* const restore = "diorama trace maps/mill.map --restore threads.save --show events";
    ASSERT_EQ(copy.shell(restore), 0) << copy.err;
    const char* const part = "script/mill_parts.script";
    copy.scratch.write(part, copy.read(part) + "float more;");
    EXPECT_EQ(copy.shell(restore), 3);
    EXPECT_THAT(copy.err, testing::AllOf(HasSubstr(part), HasSubstr("[save-script-changed]")));
}

} // namespace
} // namespace diorama::test
