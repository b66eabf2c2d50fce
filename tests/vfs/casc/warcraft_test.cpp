#include "support/system.hpp"
#include "vfs/casc/fixture.hpp"

#include <fmt/core.h>

#include <thread>

namespace diorama::test {
namespace {

namespace fs = std::filesystem;

/// Each holds its own name.
std::vector<StoredFile> named(const std::vector<std::string>& paths) {
    std::vector<StoredFile> stored;
    stored.reserve(paths.size());
    for (const std::string& path : paths) {
        stored.push_back({path, path});
    }
    return stored;
}

std::string long_text(char first) {
    std::string text;
    for (int i = 0; i < 300; ++i) {
        text += first + std::to_string(i * i);
    }
    return text;
}

TEST_F(Casc, WarcraftFilesAreFoundInAnyCaseHoweverTheyAreStored) {
    const std::vector<StoredFile> stored{
        {"War3.w3mod:Units/Foot", "a name that starts others"},
        {"War3.w3mod:Units/Footman.mdx", long_text('a')},
        {"War3.w3mod:Units/Footprint.txt", long_text('b'), 0, Packing::small_chunks},
        {"War3.w3mod:Units/Late.txt", "late", 0, Packing::plain, Presence::in_journal},
        {"War3.w3mod:empty", ""},
        {"War3.w3mod:units/spans.txt", long_text('c'), 0, Packing::no_table, Presence::indexed, 3}};
    mount(StorageWriter{}.add_warcraft(stored));
    for (const StoredFile& file : stored) {
        EXPECT_EQ(text_of(core::upper_case(file.path.substr(11))), file.bytes);
    }
    EXPECT_EQ(files.system().find("war3.w3mod\\units\\footman.mdx")->name(),
              core::text_of(game) + " (w3):War3.w3mod/Units/Footman.mdx");
    for (const char* path : {"units", "units/foo", "units/footman.mdx/a", "war3.w3mod"}) {
        EXPECT_EQ(text_of(path), "(none)");
    }
    EXPECT_EQ(listed().size(), stored.size());
    EXPECT_THAT(files.notes(), ElementsAre());
}

TEST_F(Casc, AFileThatIsNotInstalledGivesWayToTheNextOverlay) {
    std::vector<StoredFile> stored = named({"war3.w3mod:_locales/enus.w3mod:a", "war3.w3mod:a",
                                            "war3.w3mod:b", "war3.w3mod:_deprecated.w3mod:b"});
    stored[0].presence = Presence::not_installed;
    stored[2].presence = Presence::removed_in_journal;
    mount(StorageWriter{}.add_warcraft(stored));
    EXPECT_EQ(text_of("a"), "war3.w3mod:a");
    EXPECT_EQ(text_of("b"), "war3.w3mod:_deprecated.w3mod:b");
    EXPECT_THAT(listed(), ElementsAre("war3.w3mod/_deprecated.w3mod/b", "war3.w3mod/a"));
}

TEST_F(Casc, OverlaysComeInTheOrderOfTheGame) {
    const std::vector<std::string> order{"_hd.w3mod:_tilesets/z.w3mod:",
                                         "_hd.w3mod:_locales/dede.w3mod:",
                                         "_hd.w3mod:",
                                         "_tilesets/z.w3mod:",
                                         "_locales/dede.w3mod:",
                                         "",
                                         "_deprecated.w3mod:"};
    // File i is in overlay i and in all after it.
    std::vector<std::string> paths;
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const std::string& overlay : std::span{order}.subspan(i)) {
            paths.push_back(fmt::format("war3.w3mod:{}{}", overlay, i));
        }
        for (const char* unwanted :
             {"_teen.w3mod:", "_hd.w3mod:_teen.w3mod:", "_tilesets/a.w3mod:"}) {
            paths.push_back(fmt::format("war3.w3mod:{}{}", unwanted, i));
        }
    }
    StorageWriter writer;
    writer.locale = "deDE";
    mount(writer.add_warcraft(named(paths)));
    EXPECT_EQ(text_of("0"), "war3.w3mod:_locales/dede.w3mod:0");
    must(files.set_tileset("Z"));
    EXPECT_EQ(text_of("0"), "war3.w3mod:_tilesets/z.w3mod:0");
    files.prefer_hd(true);
    for (std::size_t i = 0; i < order.size(); ++i) {
        EXPECT_EQ(text_of(std::to_string(i)), fmt::format("war3.w3mod:{}{}", order[i], i));
    }
}

TEST_F(Casc, Patch130NamesItsOverlaysAfterTheOldArchives) {
    StorageWriter writer;
    writer.locale = "frFR";
    mount(writer.add_warcraft(named({"War3.mpq:Z.mpq:a", "War3.mpq:a", "frFR-War3Local.mpq:b",
                                     "War3.mpq:b", "Deprecated.mpq:a", "Deprecated.mpq:c",
                                     "frFR-War3Local.mpq:Maps/One.w3x:war3map.j"})));
    EXPECT_THAT((std::vector{text_of("a"), text_of("b"), text_of("c")}),
                ElementsAre("War3.mpq:a", "frFR-War3Local.mpq:b", "Deprecated.mpq:c"));
    EXPECT_THAT(text_of("maps/one.w3x/war3map.j"), HasSubstr("war3map.j"));
    must(files.set_tileset("z"));
    EXPECT_EQ(text_of("a"), "War3.mpq:Z.mpq:a");
}

TEST_F(Casc, TheInstalledLanguageIsTakenUnlessAnotherIsAskedFor) {
    const auto config = [](const char* locale) {
        return fmt::format("war3.w3mod:_locales/{}.w3mod:config.txt", locale);
    };
    std::vector<StoredFile> stored = named({config("enus"), config("kokr"), config("ruru")});
    stored[0].presence = Presence::not_installed; // Though the launcher states it.
    mount(StorageWriter{}.add_warcraft(stored));
    EXPECT_EQ(text_of("config.txt"), config("kokr"));
    for (const auto& [asked, given] : {std::pair{"RURU", "ruru"}, {"frFR", "kokr"}}) {
        files = Files{};
        must(files.set_locale(asked));
        must(files.mount(game));
        EXPECT_EQ(text_of("config.txt"), config(given));
    }
    EXPECT_THAT(codes(files.notes()), ElementsAre("locale-chosen"));
    EXPECT_EQ(failure(files.set_locale("klingon")).blame, Blame::caller);
}

TEST_F(Casc, AnAliasStandsForAFileThatNoLayerHas) {
    mount(StorageWriter{}.add_warcraft(
        {{"war3.w3mod:FileAliases.json", R"([{"src":"Old\\A.blp", "dest":"New/A.blp"}, // A comment.
             {"src":"b", "dst":"c"}, {"src":"c", "dest":"b"}, {"src":"d", "dest":"d"}, {"src": 1},)"},
         {"war3.w3mod:new/a.dds", "new"},
         {"war3.w3mod:c", "c"}}));
    const std::array<std::string_view, 2> extensions{".blp", ".dds"};
    EXPECT_EQ(files.system().find({"old/a.tif", extensions})->path, "war3.w3mod/new/a.dds");
    EXPECT_THAT((std::vector{text_of("b"), text_of("c"), text_of("d")}),
                ElementsAre("c", "c", "(none)"));
}

TEST_F(Casc, AnEncryptedOrDamagedFileCostsOnlyItself) {
    StorageWriter{}
        .add_warcraft({{"war3.w3mod:secret", "unreleased", 0, Packing::encrypted},
                       {"war3.w3mod:broken", "some plain text", 0, Packing::plain},
                       {"war3.w3mod:sound", "sound"}})
        .write(game);
    damage("plain text");
    must(files.mount(game));
    const Diagnostic secret = failure(read("secret"));
    EXPECT_EQ(secret.code, "file-encrypted");
    EXPECT_THAT(secret.message, HasSubstr("0123456789ABCDEF"));
    EXPECT_THAT(secret.file, HasSubstr("war3.w3mod/secret"));
    EXPECT_THAT(failure(read("broken")).message, HasSubstr("checksum"));
    EXPECT_EQ(text_of("sound"), "sound");
}

TEST_F(Casc, AManifestIsReadOnlyWhenAPathLeadsIntoItAndItsDamageIsSaid) {
    StorageWriter writer;
    writer.table_packing = Packing::plain;
    writer.add_warcraft({{"war3.w3mod:a", "a"}, {"war3.w3mod:one.w3x:unique", "b"}}).write(game);
    damage("unique");
    must(files.mount(game));
    EXPECT_EQ(text_of("a"), "a");
    EXPECT_EQ(failure(read("one.w3x/unique")).code, "casc-damaged");
    EXPECT_THAT(listed(), ElementsAre("war3.w3mod/a"));
    EXPECT_THAT(codes(listing().faults), ElementsAre("casc-damaged"));
}

TEST_F(Casc, OnlyTheNewestIndexOfABucketCounts) {
    StorageWriter{}.add_warcraft(named({"a"})).write(game);
    for (int bucket = 0; bucket < 16; ++bucket) {
        scratch.write(fmt::format("game/Data/data/{:02x}00000009.idx", bucket), "stale");
    }
    must(files.mount(game));
    EXPECT_EQ(text_of("a"), "a");
}

TEST_F(Casc, AnIncompleteStorageIsRefusedWithWhatItLacks) {
    for (const auto& [removed, said] : {std::pair{".build.info", "no .build.info"},
                                        {"Data/data", "no storage"},
                                        {"Data/config", "configuration"},
                                        {"Data/data/070000001a.idx", "07*.idx"}}) {
        fs::remove_all(StorageWriter{}.add_warcraft(named({"a"})).write(game) / removed);
        const Diagnostic error = failure(files.mount(game));
        EXPECT_EQ(error.code, "casc-damaged");
        EXPECT_THAT(error.message, HasSubstr(said));
    }
    scratch.write("game/war3.w3mod/a", "extracted");
    must(files.mount(game));
    EXPECT_EQ(text_of("a"), "extracted");
}

TEST_F(Casc, AProductIsChosenByNameOrByFolderOrElseTheUsualOneIsSaid) {
    StorageWriter{}
        .add_warcraft({{"a", "test"}}, "w3t")
        .add_warcraft({{"a", "retail"}})
        .write(game);
    scratch.write("game/_ptr_/x86_64/game.exe", "");
    scratch.write("game/_new_/.flavor.info", "Product Flavor!STRING:0\r\nw3t\r\n");
    scratch.write("game/_retail_/b", "loose");
    scratch.write("game/Mine/b", "mine");
    for (const auto& [folder, product, expected, notes] : {std::tuple{"", "", "retail", 1},
                                                           {"Data/data/", "", "retail", 1},
                                                           {"", "W3T", "test", 0},
                                                           {"", "wow_classic", "retail", 1},
                                                           {"_ptr_/x86_64", "", "test", 0},
                                                           {"_new_", "", "test", 0},
                                                           {"Mine", "", "(none)", 0},
                                                           {"_retail_", "w3t", "test", 0},
                                                           {"_retail_", "", "retail", 0}}) {
        files = Files{};
        files.set_product(product);
        must(files.mount(game / folder));
        EXPECT_EQ(text_of("a"), expected) << folder << product;
        EXPECT_EQ(files.notes().size(), notes) << folder << product;
    }
    EXPECT_EQ(text_of("b"), "loose");
    files.set_product("w3b");
    EXPECT_EQ(failure(files.mount(game)).advice, "pass --product w3t or w3");
}

TEST_F(Casc, AnUploadReachesNoStorageOutsideItself) {
    StorageWriter{}.add_warcraft(named({"a"})).write(game);
    scratch.write("game/_retail_/b", "");
    must(files.system().mount(game / "_retail_", vfs::Reach::inside));
    EXPECT_EQ(text_of("a"), "(none)");
}

TEST_F(Casc, AnUploadReachesNoStorageThroughALink) {
    DIORAMA_SKIP_ON_WINDOWS(test::needs_links);
    StorageWriter{}.add_warcraft(named({"a"})).write(game);
    fs::rename(game / "Data", scratch / "other disk");
    fs::create_directory_symlink(scratch / "other disk", game / "Data");
    EXPECT_FALSE(files.system().mount(game, vfs::Reach::inside));
    must(files.mount(game));
    EXPECT_EQ(text_of("a"), "a");
}

TEST_F(Casc, ManyThreadsReadAStorageOfManyPagesAtOnce) {
    constexpr int count = 3'000;
    std::vector<StoredFile> stored;
    stored.reserve(count);
    for (int i = 0; i < count; ++i) {
        stored.push_back({fmt::format("war3.w3mod:{}/{}", i % 7, i), std::to_string(i),
                          static_cast<std::uint32_t>(3 * i), Packing::plain});
    }
    StorageWriter writer;
    writer.table_packing = Packing::small_chunks;
    writer.add_warcraft(stored).add_wow(stored).write(game);
    for (const char* product : {"w3", "wow"}) {
        files.set_product(product);
        must(files.mount(game));
    }
    std::vector<std::jthread> threads;
    threads.reserve(4);
    for (int start = 0; start < 4; ++start) {
        threads.emplace_back([this, start] {
            for (int i = start; i < count; i += 4) {
                EXPECT_EQ(text_of(fmt::format("{}/{}", i % 7, i)), std::to_string(i));
                EXPECT_EQ(text_of(fmt::format("id:{}", 3 * i)), std::to_string(i));
                EXPECT_EQ(text_of(fmt::format("id:{}", 3 * i + 1)), "(none)");
            }
        });
    }
}

} // namespace
} // namespace diorama::test
