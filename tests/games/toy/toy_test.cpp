// The commands take a game that they have never heard of.
#include "apps/cli/command.hpp"

namespace diorama::test {
namespace {

class ToyGame : public Command {
protected:
    ToyGame() { scratch.write("art/row.tiles", "TILESggg"); }

    Rgba middle_of(std::string_view name) const {
        const Image image = picture(name);
        return pixel(image, image.width / 2, image.height / 2);
    }
};

TEST_F(ToyGame, InfoDescribesIt) {
    const json info = json::parse(run("info art/row.tiles --json").out);
    EXPECT_EQ(info["format"], "tiles");
    EXPECT_EQ(info["counts"]["tiles"], 3);
}

TEST_F(ToyGame, RenderFramesItAndTakesItsVariantAsAnOption) {
    EXPECT_EQ(run("render art/row.tiles -o a.png --size 64").status, 0);
    EXPECT_EQ(middle_of("a.png"), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(run("render art/row.tiles -o b.png --size 64 --shade dark").status, 0);
    EXPECT_EQ(middle_of("b.png"), (Rgba{0, 51, 0, 255}));
    EXPECT_THAT(run("render art/row.tiles -o c.png --shade pale").err, HasSubstr("no-such-shade"));
}

TEST_F(ToyGame, CheckFindsItsFilesInAFolderAndExplainsItsCode) {
    scratch.write("art/odd.tiles", "TILESrx");
    const Outcome checked = run("check art");
    EXPECT_NE(checked.status, 0);
    for (const char* words : {"odd.tiles", "tile 1", "tile-unknown", "Use r, g or b."}) {
        EXPECT_THAT(checked.out, HasSubstr(words));
    }
}

TEST_F(ToyGame, BatchDrawsItAndDrawsItAgainForAnotherVariant) {
    EXPECT_EQ(run("batch art -o out --size 64").status, 0);
    EXPECT_EQ(middle_of("out/row.tiles.png"), (Rgba{0, 255, 0, 255}));
    EXPECT_EQ(run("batch art -o out --size 64 --shade dark").status, 0);
    EXPECT_EQ(middle_of("out/row.tiles.png"), (Rgba{0, 51, 0, 255}));
}

} // namespace
} // namespace diorama::test
