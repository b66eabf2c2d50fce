// Buildings and models in an installed game, which have numbers and no names.
#include "games/wow/play/look/house.hpp"
#include "support/scratch.hpp"
#include "vfs/casc/storage_writer.hpp"

namespace diorama::test {
namespace {

class StoredHouse : public testing::Test {
protected:
    /// The root is file 5, its group 10, its green texture 20, its doodad 30 and that one's
    /// skin 31.
    StoredHouse() {
        House house;
        house.add_doodad({-5, 0, 0});
        house.root.texture_names.clear();
        house.root.doodad_names.clear();
        house.root.materials = {{0x1, 0, 0, 20}};
        house.root.group_ids = {10};
        house.root.doodad_ids = {30};
        const FileMap building = house.files();
        const FileMap model = M2Builder{}.files("stool");
        const std::string& bare = model.at("stool.m2");
        const auto chunk = [](const char* tag, const std::string& body) {
            const auto size = static_cast<std::uint32_t>(body.size());
            return tag + std::string{reinterpret_cast<const char*>(&size), sizeof size} + body;
        };
        StorageWriter{}
            .add_wow({{"", building.at("house.wmo"), 5},
                      {"", building.at("house_000.wmo"), 10},
                      {"", png(1, {green}), 20},
                      {"", chunk("MD21", bare) + chunk("SFID", {31, 0, 0, 0}), 30},
                      {"", model.at("stool00.skin"), 31},
                      {"white.png", png(1, {{255, 255, 255, 255}}), 40}})
            .write(scratch / "game");
    }

    /// Of its walls, once all of it is shown without a warning.
    std::vector<std::uint8_t> texel_of(std::string_view path) const {
        Stage stage{files};
        must(stage.add(path));
        const Frame frame = frame_of(stage);
        EXPECT_THAT(codes(stage.take_warnings()), IsEmpty());
        const auto items = frame.views.at(0).items(Pass::solid);
        EXPECT_EQ(items.size(), 2U);
        return items.front().material.base.texture->levels.at(0).pixels;
    }

    Scratch scratch;
    Files files;
};

TEST_F(StoredHouse, FindsAllItsPartsByIdWithNoListFile) {
    must(files.mount(scratch / "game"));
    EXPECT_THAT(texel_of("id:5"), ElementsAre(0, 255, 0, 255));
}

TEST_F(StoredHouse, AListFileLetsAUsersOwnFileReplaceOneOfThem) {
    must(files.set_list_file(
        core::text_of(scratch.write("list.csv", "5;world/house.wmo\n20;art/moss.blp\n"))));
    must(files.mount(scratch / "game"));
    EXPECT_THAT(texel_of("World/House.wmo"), ElementsAre(0, 255, 0, 255));
    scratch.write("mod/Art/Moss.blp", png(1, {{255, 0, 0, 255}}));
    must(files.mount(scratch / "mod"));
    EXPECT_THAT(texel_of("id:5"), ElementsAre(255, 0, 0, 255));
}

} // namespace
} // namespace diorama::test
