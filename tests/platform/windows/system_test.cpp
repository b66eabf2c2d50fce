#include "core/text.hpp"
#include "platform/disk.hpp"
#include "platform/program_folders.hpp"
#include "platform/windows/system.hpp"
#include "support/scratch.hpp"

#include <gmock/gmock.h>

#include <array>
#include <numeric>
#include <thread>

namespace diorama::platform {
namespace {

using core::path_of;
using core::text_of;

TEST(WindowsPaths, ShareKeepsItsTwoSlashesAndAnotherDriveItsLetter) {
    const auto share = path_of(R"(\\nas\art\Units\..\Imp.mdx)");
    EXPECT_EQ(text_of(core::normal(share)), "//nas/art/Imp.mdx");
    EXPECT_EQ(system_path(share).native(), LR"(\\?\UNC\nas\art\Imp.mdx)");
    EXPECT_EQ(text_of(platform::absolute(path_of(R"(\\?\C:\a\b)"))), "C:/a/b");
    for (const char* file : {"//nas/art/Imp.mdx", "D:/Imp.mdx"}) {
        const auto way = core::relative(path_of(file), path_of("C:/out"));
        EXPECT_EQ(text_of(way), file);
        EXPECT_EQ(text_of(core::resolved(way, path_of("C:/out"))), file);
    }
    EXPECT_EQ(text_of(core::relative(path_of("C:/in/Imp.mdx"), path_of("C:/out"))),
              "../in/Imp.mdx");
}

TEST(WindowsPaths, DeviceIsNeitherAFileNorAFolder) {
    EXPECT_EQ(status_of("NUL").type, std::filesystem::file_type::unknown);
}

TEST(WindowsFiles, OneThatAnotherProgramHoldsIsBusyAndStaysWhole) {
    const test::Scratch scratch;
    const auto held = scratch.write("held", "old");
    const Handle reader = owned(CreateFileW(held.c_str(), GENERIC_READ, FILE_SHARE_READ, nullptr,
                                            OPEN_EXISTING, 0, nullptr));
    EXPECT_EQ(platform::rename(scratch.write("new", "new"), held),
              std::errc::device_or_resource_busy);
    EXPECT_EQ(core::as_text(scratch.read("held")), "old");
}

TEST(WindowsRegistry, NamesTheFoldersOfAProgram) {
    const std::wstring maker = LR"(Software\Diorama tests)";
    const std::wstring listed =
        LR"(Software\Microsoft\Windows\CurrentVersion\Uninstall\Toy Game Beta)";
    const auto set = [](const std::wstring& key, const wchar_t* name, const std::wstring& text) {
        RegSetKeyValueW(HKEY_CURRENT_USER, key.c_str(), name, REG_SZ, text.c_str(),
                        static_cast<DWORD>((text.size() + 1) * sizeof(wchar_t)));
    };
    set(maker + LR"(\Toy Game)", L"InstallPath", LR"(D:\Игры\Toy\)");
    set(listed, L"InstallLocation", LR"("E:\Beta")");
    EXPECT_THAT(registered_folders("Toy Game"),
                testing::ElementsAre(path_of("E:/Beta"), path_of("D:/Игры/Toy")));
    RegDeleteTreeW(HKEY_CURRENT_USER, maker.c_str());
    RegDeleteTreeW(HKEY_CURRENT_USER, listed.c_str());
    EXPECT_THAT(registered_folders("Toy Game"), testing::IsEmpty());
}

TEST(WindowsThreads, LocalObjectIsWholeInItsDestructor) {
    static int sum = 0;
    struct Local {
        std::array<int, 64> ones{};
        ~Local() {
            // These would take its place, had that been freed.
            const std::vector<std::vector<int>> others(64, std::vector<int>(ones.size() + 2, 9));
            sum = std::accumulate(ones.begin(), ones.end(), 0);
        }
    };
    std::jthread{[] {
        thread_local Local local;
        local.ones.fill(1);
    }}.join();
    EXPECT_EQ(sum, 64);
}

TEST(WindowsShells, WordIsQuotedForPowerShellAndCmd) {
    EXPECT_EQ(core::shell_word(R"(C:\Games/a.mdx)"), R"(C:\Games/a.mdx)");
    EXPECT_EQ(core::shell_word("Tom's maps"), "\"Tom's maps\"");
    EXPECT_EQ(core::shell_word("$(it's)"), "'$(it''s)'");
}

} // namespace
} // namespace diorama::platform
