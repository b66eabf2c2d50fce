// What `check` makes of a whole upload, and what `--fix` keeps.
#include "checked.hpp"
#include "inspect/confirm.hpp"
#include "support/maps.hpp"

namespace diorama::test {
namespace {

TEST(Check, StockPathsAreOneNoteUntilAGameIsMounted) {
    mdx::Model model = sound_model();
    model.textures[0].path = {"Textures\\Footman.blp"};
    Folder folder{beside(model)};
    EXPECT_THAT(codes(folder.check("m.mdx")), IsEmpty());
    EXPECT_THAT(folder.check("m.mdx").notes, ElementsAre(HasSubstr("Footman.blp")));

    folder.scratch.write("game/Scripts/common.j", "");
    folder.request.input.data = {folder.scratch.name_of("game")};
    const Checked checked = folder.check("m.mdx");
    ASSERT_THAT(codes(checked), Contains("texture-missing"));
    EXPECT_THAT(checked.findings[0].message, HasSubstr("/game"));
}

TEST(Check, ImportsThatAMapMentionsOrThatReplaceStockFilesAreUsed) {
    FileMap files = beside(sound_model());
    for (const char* name : {"m_Portrait.mdx", "stray.mdx"}) {
        files[name] = files["bit.mdx"];
    }
    for (const char* name : {"Textures/Own.blp", "BTNa.blp", "DISBTNa.blp", "war3mapMap.blp"}) {
        files[name] = files["white.blp"];
    }
    files["war3map.j"] = R"(call AddSpecialEffect("imports\\M.mdl", 0, 0))";
    files["war3map.w3u"] = std::string{"\1\0icons\\BTNa.blp\0", 17};
    files["war3map.imp"] = "stray.mdx";
    const Checked checked = Folder{files}.check();
    ASSERT_THAT(codes(checked), ElementsAre("import-unused"));
    EXPECT_THAT(checked.findings[0].file, HasSubstr("stray.mdx"));
}

TEST(Check, AMissionsFolderRaisesNoFalseAlarm) {
    FileMap files{
        {"maps/m.map", map_of(map_entity("trigger_relay", "call=hall::ring") +
                                  map_entity("func_static", "scriptobject=bell"),
                              "", box_brush({}, {9, 9, 9}, "textures/sky"))},
        {"maps/m.script", "float rung;\n#include \"maps/hall.script\"\nvoid main() { toll(); }"},
        {"maps/hall.script", "namespace hall { void ring() { rung++; } }"},
        {"maps/m_autosave.map", map_of(map_entity("trigger_relay", "call=hall::ring"))},
        {"script/tdm_custom_scripts.script", "#include \"script/bell.script\"\nvoid toll() {}"},
        {"script/tdm_movers.script", "#include \"script/bell.script\""},
        {"script/bell.script", "object bell {};"},
        {"spare/lock.script", "void pick(wheel one) {}"},
        {"spare/wheel.script", "object wheel {};"},
        {"materials/m.mtr", "textures/sky { { cameraCubeMap env/night texgen skybox } }"},
        {"guis/map.gui", "windowDef Desktop { background guis/plan }"},
        {"guis/plan.png", png(1, {white})},
        {"darkmod.txt", "Title: The Bell { or not"}};
    for (const char* face : {"forward", "back", "left", "right", "up", "down"}) {
        files[fmt::format("env/night_{}.png", face)] = png(1, {white});
    }
    EXPECT_THAT(codes(Folder{files}.check()), IsEmpty());
}

TEST(Check, Blp0NeedsItsSideFileWhichIsInUse) {
    FileMap files = beside(sound_model());
    files["war3map.j"] = "m.mdx";
    files["white.blp"] =
        std::string{"BLP0\1\0\0\0\0\0\0\0\1\0\0\0\1", 17} + std::string(11 + 1024, 0);
    EXPECT_THAT(codes(Folder{files}.check("white.blp")), ElementsAre("unreadable"));
    files["white.B00"] = "a";
    EXPECT_THAT(codes(Folder{files}.check()), IsEmpty());
}

TEST(Fix, AddingANodeKeepsEveryOtherWhereItWas) {
    mdx::Model model = sound_model();
    model.attachments[0].node.name = {"Head Ref"};
    model.pivots[6] = {1, 2, 3};
    model.events[0].node.parent_id = model.ribbon_emitters[0].node.object_id;
    const Folder folder{beside(model)};
    folder.check("m.mdx", "out.mdx");
    core::Warnings warnings;
    const mdx::Model fixed = must(mdx::read_model(folder.scratch.read("out.mdx"), "", warnings));
    EXPECT_EQ(fixed.attachments.at(1).node.object_id, 3);
    EXPECT_EQ(fixed.pivots.at(fixed.events[0].node.object_id), glm::vec3(1, 2, 3));
    EXPECT_EQ(fixed.events[0].node.parent_id, fixed.ribbon_emitters[0].node.object_id);
}

TEST(Fix, FolderYieldsOnlyTheRepairedFilesAtTheirPathsAndNoInputIsTouched) {
    mdx::Model model = sound_model();
    model.textures.insert(model.textures.begin(), {.path = {"white.blp"}});
    model.materials[0].layers[0].textures[0].id.value = model.particle_emitters[0].texture = 1;
    FileMap files = beside(sound_model());
    files["Units/a.mdx"] = text_of(model);
    const Folder folder{files};
    const Checked checked = folder.check("", "out");
    ASSERT_EQ(checked.repairs.size(), 1);
    EXPECT_TRUE(checked.repairs[0].clean_up);
    EXPECT_THAT(checked.outputs, ElementsAre(folder.scratch / "out/Units/a.mdx"));
    EXPECT_EQ(core::as_text(folder.scratch.read("out/Units/a.mdx")), files["m.mdx"]);

    const std::string input = folder.scratch.name_of("in/Units/a.mdx");
    EXPECT_EQ(failure(check_files({}, {{input}, true, input})).code, "output-is-input");
    EXPECT_EQ(core::as_text(folder.scratch.read("in/Units/a.mdx")), files["Units/a.mdx"]);
}

TEST(Fix, ConfirmingNoticesAChangedPoseOrPixel) {
    const auto alike = [](void (*change)(mdx::Model&)) {
        mdx::Model model = sound_model();
        change(model);
        return must(inspect::Confirmer{}.plays_alike({{}, "a", mdx::write_mdx(sound_model())},
                                                     {{}, "b", mdx::write_mdx(model)},
                                                     files_of({}).system()));
    };
    EXPECT_TRUE(alike([](mdx::Model& model) { model.name = {"other"}; }));
    EXPECT_FALSE(alike([](mdx::Model& model) { model.pivots[2].x = 1; }));
    EXPECT_FALSE(alike([](mdx::Model& model) { model.geoset_animations[0].color.value.r = 0.5F; }));
}

} // namespace
} // namespace diorama::test
