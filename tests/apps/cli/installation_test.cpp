#include "batch.hpp"
#include "vfs/casc/storage_writer.hpp"

namespace diorama::test {
namespace {

class Installed : public Batch {
protected:
    void install(const std::string& folder, const std::string& skin) const {
        StorageWriter{}
            .add_warcraft({{"war3.w3mod:Units/Imp.mdl", upload("Textures\\Imp.blp")},
                           {"war3.w3mod:Textures/Imp.png", skin},
                           {"war3.w3mod:_tilesets/n.w3mod:Textures/Imp.png", blue_skin},
                           {"war3.w3mod:Textures/Secret.png", "secret", 0, Packing::encrypted}})
            .add_warcraft({{"war3.w3mod:Textures/Imp.png", blue_skin}}, "w3t")
            .write(scratch / folder);
    }

    /// A home that holds only what the test puts there.
    std::string home() const {
        return fmt::format("HOME='{0}/home' XDG_DATA_HOME= WINEPREFIX=", scratch.path().string());
    }

    static constexpr Rgba blue{0, 0, 255, 255};
};

TEST_F(Installed, AStorageServesARenderByProductAndTileset) {
    install("game", red_skin);
    scratch.write("mine.mdl", upload("Textures\\Imp.blp"));
    for (const auto& [arguments, colour] : {std::pair{"units/imp.mdx --data game", red},
                                            {"game --member Units/Imp.mdl", red},
                                            {"mine.mdl --data game --product w3t", blue},
                                            {"mine.mdl --data game --tileset N", blue}}) {
        const Outcome outcome =
            run(fmt::format("render {} --strict --size 32 -o a.png", arguments));
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        EXPECT_EQ(middle("a.png"), colour) << arguments;
    }
    EXPECT_THAT(run("info mine.mdl --data game").err, HasSubstr("for another, pass --product w3t"));
    EXPECT_EQ(run("info mine.mdl --data game --product w3b").status, 2);
    EXPECT_THAT(run("check mine.mdl --data game").out, testing::Not(HasSubstr("texture-missing")));
    EXPECT_EQ(run("extract game --member units/imp.mdl -o game/Data/data/data.000").status, 2);
}

TEST_F(Installed, AnEncryptedTextureIsNamedWithItsKey) {
    install("game", red_skin);
    scratch.write("mine.mdl", upload("Textures\\Secret.png"));
    const Outcome outcome = run("render mine.mdl --data game --size 32 -o a.png");
    EXPECT_EQ(outcome.status, 0);
    EXPECT_THAT(outcome.err, HasSubstr("encrypted with the key 0123456789ABCDEF"));
}

TEST_F(Installed, ABatchIsRedoneWhenTheStorageChanges) {
    install("game", red_skin);
    scratch.write("in/mine.mdl", upload("Textures\\Imp.blp"));
    EXPECT_EQ(batch("in --data game -o out"), tally(1, 0, 0));
    EXPECT_EQ(batch("in --data game -o out"), tally(0, 1, 0));
    install("game", blue_skin);
    EXPECT_EQ(batch("in --data game -o out"), tally(1, 0, 0));
    EXPECT_EQ(middle("out/mine.mdl.png"), blue);
}

TEST_F(Installed, ABatchOfTheGamesFolderDrawsWhatItsStorageHolds) {
    install("game", red_skin);
    EXPECT_EQ(batch("game -o out"), tally(1, 0, 0));
    EXPECT_EQ(middle("out/war3.w3mod/Units/Imp.mdl.png"), red);
    EXPECT_EQ(batch("game -o out"), tally(0, 1, 0));
    install("game", blue_skin);
    EXPECT_EQ(batch("game -o out"), tally(1, 0, 0));
}

TEST_F(Installed, TheHintOffersTheGameThatIsInstalledAndMountsNothing) {
    DIORAMA_SKIP_ON_WINDOWS("it installs the game in a Linux user's folders");
    const std::string folder = "home/Games/battlenet/drive_c/Program Files (x86)/Warcraft III";
    install(folder, red_skin);
    scratch.write("home/.wine/drive_c/Program Files/Warcraft III/uninstalled.txt", "");
    scratch.write("home/.wine/drive_c/Program Files/World of Warcraft/.build.info", "");
    scratch.write("in/mine.mdl", upload("Textures\\Imp.blp"));
    const std::string option = fmt::format("--data '{}'", (scratch / folder).string());
    EXPECT_THAT(run("info in/mine.mdl --data elsewhere", home()).err, HasSubstr("pass " + option));
    for (const char* command :
         {"render in/mine.mdl --size 32 -o a.png", "check in", "batch in -o out"}) {
        const std::string said = run(command, home()).err;
        EXPECT_THAT(said,
                    HasSubstr("Warcraft III is installed here. To use its files, pass " + option));
        // `check` does not say which game it lacks.
        EXPECT_EQ(said.find("World of") != std::string::npos,
                  std::string_view{command} == "check in");
    }
    EXPECT_NE(middle("a.png"), red);

    scratch.write("other.mdl", upload("Textures\\Absent.blp"));
    for (const std::string& command : {"render other.mdl " + option, std::string{"render m.mdl"}}) {
        EXPECT_THAT(run(command + " --size 32 -o a.png", home()).err,
                    testing::Not(HasSubstr("is installed")));
    }
}

} // namespace
} // namespace diorama::test
