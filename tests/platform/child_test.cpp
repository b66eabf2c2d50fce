#include "core/paths.hpp"
#include "platform/child.hpp"
#include "platform/confined.hpp"
#include "platform/process.hpp"
#include "support/scratch.hpp"

#include <gmock/gmock.h>

#include <algorithm>

namespace diorama::platform {
namespace {

using namespace std::chrono_literals;

std::string child_path() {
    return core::text_of(program_beside("platform_child"));
}

TEST(ChildProgram, GetsItsWordsAsTheyAreAndTellsHowItEnded) {
    ChildProgram child;
    ASSERT_FALSE(child.start({child_path(), "say", "", "a b\\", "\"*\"", "%PATH% $HOME", "日本"}));
    EXPECT_EQ(child.finish(), "ended with status 7: [say][][a b\\][\"*\"][%PATH% $HOME][日本]");
}

TEST(ChildProgram, InputThatIsLeftUnreadIsAFailure) {
    ChildProgram child;
    ASSERT_FALSE(child.start({child_path(), "nothing"}));
    child.feed(core::Bytes(100));
    EXPECT_EQ(child.finish(), "stopped before the end of its input");
}

TEST(ChildProgram, AbsentOneCannotBeStarted) {
    EXPECT_EQ(ChildProgram{}.start({"no-such-program"}), std::errc::no_such_file_or_directory);
}

TEST(ChildProgram, OpensAScratchFileThatItShares) {
    const test::Scratch scratch;
    ScratchFile shared;
    ASSERT_FALSE(shared.create(scratch.path()));
    ASSERT_FALSE(shared.file().write(core::as_bytes("ours ")));
    ChildProgram child;
    ASSERT_FALSE(child.start({child_path(), "append", shared.path_for_child()}, {&shared}));
    EXPECT_EQ(child.finish(), "");
    core::Bytes bytes(99);
    ASSERT_FALSE(shared.file().read(0, bytes));
    EXPECT_EQ(core::as_text(bytes), "ours theirs");
}

ConfinedRun confined(const std::string& input, const Confinement& limits) {
    File file;
    EXPECT_FALSE(file.open_to_read(core::path_of(child_path())));
    core::Bytes image(file.size());
    EXPECT_FALSE(file.read(0, image));
    return run_confined({"platform_child", image}, core::as_bytes(input), limits);
}

constexpr std::size_t any_memory = std::size_t{1} << 60;

TEST(Confined, EveryByteGoesThereAndBackWhileBothPipesAreFull) {
    std::string bytes(std::size_t{1} << 20, '\0');
    std::ranges::generate(bytes, [next = 0]() mutable { return static_cast<char>(next++ % 251); });
    const ConfinedRun run = confined("copy\n" + bytes, {60s, any_memory, bytes.size()});
    EXPECT_FALSE(run.failure || run.ran_out_of_time);
    EXPECT_TRUE(core::as_text(run.output) == bytes);
}

TEST(Confined, EndlessLoopRunsOutOfTime) {
    EXPECT_TRUE(confined("spin\n", {1s, any_memory, 99}).ran_out_of_time);
}

TEST(Confined, ProgramEndsAtItsLimitOnMemory) {
    if (DIORAMA_SANITIZED) {
        GTEST_SKIP() << "a sanitizer does not start under such a limit";
    }
    const ConfinedRun run = confined("hoard\n", {60s, std::size_t{200} << 20, 99});
    EXPECT_FALSE(run.failure || run.ran_out_of_time);
    EXPECT_THAT(run.output, testing::IsEmpty());
}

} // namespace
} // namespace diorama::platform
