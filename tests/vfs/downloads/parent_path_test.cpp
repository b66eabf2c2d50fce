#include "vfs/fixtures.hpp"
#include "vfs/search.hpp"

namespace diorama::vfs::fixtures {
namespace {

class Exported : public Vfs {
protected:
    std::filesystem::path root = folder(
        "site", {{"export/world/hut.obj", ""}, {"export/art/wall.png", "wall"}, {"secret", "no"}});

    std::string text_from_hut(std::string_view path) {
        hut = must(files.open(core::text_of(root / "export/world/hut.obj")));
        return text_at(files.find({.path = path, .from = &hut}));
    }

    Location hut;
};

TEST_F(Exported, ParentPathIsFollowedIntoAMountedFolder) {
    must(files.mount(root / "export"));
    EXPECT_EQ(text_from_hut("..\\Art\\wall.png"), "wall");
    EXPECT_EQ(text_from_hut("../../export/art/wall.png"), "wall");
    EXPECT_EQ(text_from_hut("../../secret"), "(none)");
    EXPECT_EQ(advice_for("../art/gone.png", &hut, files), "");
}

TEST_F(Exported, ParentPathOutOfTheLayersGetsTheFolderToPass) {
    EXPECT_EQ(text_from_hut("../art/wall.png"), "(none)");
    EXPECT_THAT(advice_for("../art/wall.png", &hut, files),
                testing::EndsWith("--data " + core::text_of(root / "export")));
    EXPECT_EQ(advice_for("art/../wall.png", &hut, files), "");
}

} // namespace
} // namespace diorama::vfs::fixtures
