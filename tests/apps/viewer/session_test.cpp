#include "diorama/level.hpp"
#include "diorama/renderer.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/write.hpp"
#include "image/image.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"
#include "support/system.hpp"
#include "viewer/state/command_line.hpp"
#include "viewer/state/picking.hpp"
#include "viewer/state/session.hpp"

#include <thread>

namespace diorama::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Viewing : public testing::Test {
protected:
    Viewing() {
        scratch.write("white.png", png(1, {white}));
        session.request.picture = {.width = 64, .height = 64, .samples = 1};
    }

    void open(const FileMap& files, const std::string& name = "m.mdl") {
        for (const auto& [path, text] : files) {
            scratch.write(path, text);
        }
        session.open(scratch / name);
        ASSERT_FALSE(session.error) << to_string(*session.error);
        session.steer().take(front_view().camera);
    }

    /// A large square on one bone, behind a small one on another, which shows only in "Stand".
    void open_squares() {
        open(
            {{"m.mdl",
              model(quad(0, 0, 20, bound_to("0")) + quad(0, 5, 5, bound_to("1")) +
                    "GeosetAnim { GeosetId 1, " + track("Alpha", "DontInterp, 0: 1, 2000: 0") +
                    R"(} Bone "back" { } Bone "front" { } Attachment "Hand Ref" { Parent 1, })")}});
    }

    std::vector<int> geosets_drawn() {
        std::vector<int> drawn;
        for (const Item& item : session.frame().views[0].items(Pass::solid)) {
            drawn.push_back(item.source.index);
        }
        return drawn;
    }

    std::vector<float> play_for(Time time) {
        std::vector<float> samples;
        for (Time played{}; played < time; played += 50ms) {
            session.advance(50ms, samples);
        }
        return samples;
    }

    void save_anew(const std::string& name, std::string_view text) {
        const std::filesystem::path path = scratch.write(name, text);
        std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) +
                                                   std::chrono::seconds{++saves});
        session.look_at_files();
        session.look_at_files();
    }

    Scratch scratch;
    viewer::Session session{{}, scratch / "settings/viewer.json"};
    int saves = 0;
};

TEST_F(Viewing, ScrubbingEitherWayShowsWhatTheCopiedCommandRenders) {
    FileMap files = busy_files();
    files["it's m.mdl"] = model(busy_blocks());
    session.request.play.team = 3;
    open(files, "it's m.mdl");
    session.navigator.turn({-140, 20});
    Renderer renderer = must(Renderer::create({.samples = 1}));
    play_for(300ms);
    for (const Time time : {1730ms, 415ms}) {
        session.timeline()->seek(time);
        const std::string command =
            viewer::render_command(session.repeat(false), scratch / "again.png");
        ASSERT_EQ(
            std::system((DIORAMA_COMMAND + command.substr(command.find(' ')) + " -q").c_str()), 0)
            << command;
        EXPECT_TRUE(must(renderer.render(session.frame())) ==
                    must(image::decode(scratch.read("again.png"), "")))
            << command;
    }
}

TEST_F(Viewing, TimelineMarksEventsAndStepsLoopsAndRepeats) {
    open(with_tables({{"m.mdl", model(quad(0) + event("SNDxCRY", "250, 2500"))}}));
    ASSERT_EQ(session.timeline()->marks().size(), 1);
    EXPECT_EQ(session.timeline()->marks()[0].time, 250ms);
    session.controls.speed = 2;
    play_for(600ms);
    EXPECT_EQ(session.timeline()->time(), 1200ms);
    EXPECT_EQ(session.timeline()->position(), 200ms);
    session.timeline()->step(-3);
    EXPECT_EQ(session.timeline()->time(), 1100ms);
    EXPECT_FALSE(session.controls.playing);

    session.controls = {.repeat = false};
    session.play("death");
    EXPECT_EQ(session.timeline()->marks().at(0).time, 500ms);
    play_for(2s);
    EXPECT_EQ(session.timeline()->time(), 1s);
    session.controls = {};
    play_for(150ms);
    EXPECT_EQ(session.timeline()->time(), 100ms);
}

TEST_F(Viewing, PlayingIsHeardAndSeekingOrMutingIsNot) {
    open(with_tables({{"m.mdl", model(quad(0) + event("SNDxCRY", "250"))}}));
    const auto is_loud = [](const std::vector<float>& samples) {
        return std::ranges::any_of(samples, [](float one) { return std::abs(one) > 0.01F; });
    };
    EXPECT_TRUE(is_loud(play_for(400ms)));
    session.timeline()->seek(260ms);
    EXPECT_FALSE(is_loud(play_for(400ms)));
    session.controls.muted = true;
    EXPECT_FALSE(is_loud(play_for(1s)));
}

TEST_F(Viewing, ChangedModelOrTextureReloadsAndKeepsCameraTimeAndChoices) {
    open_squares();
    session.play("death");
    session.timeline()->seek(400ms);
    session.choices.hidden = {"layer 0"};
    const glm::vec3 eye = session.navigator.eye;
    save_anew(
        "m.mdl",
        model(
            R"(Sequences 2 { Anim "Death" { Interval { 0, 900 }, } Anim "Walk" { Interval { 1000, 2000 }, } })" +
            quad(0) + quad(0) + quad(0)));
    EXPECT_THAT(geosets_drawn(), ElementsAre(1, 2));
    EXPECT_EQ(session.document()->plan.setup.sequence, 0);
    EXPECT_EQ(session.timeline()->time(), 400ms);
    EXPECT_EQ(session.navigator.eye, eye);

    save_anew("white.png", png(1, {red}));
    EXPECT_EQ(pixel(session.frame().views[0].items(Pass::solid)[0].material.base.texture->levels[0],
                    0, 0),
              red);
    session.look_at_files();
    EXPECT_EQ(session.loads(), 3);
}

TEST_F(Viewing, HalfSavedFileKeepsTheLastGoodStateUntilItIsWhole) {
    core::Warnings warnings;
    const std::string whole{core::as_text(write_mdx(
        must(warcraft::mdx::read_model(core::as_bytes(model(quad(0) + quad(0))), "", warnings))))};
    open({{"m.mdx", whole}}, "m.mdx");
    for (const std::size_t size : {std::size_t{0}, whole.size() * 3 / 4}) {
        session.error.reset();
        save_anew("m.mdx", whole.substr(0, size));
        ASSERT_TRUE(session.error);
        EXPECT_THAT(session.error->file, HasSubstr("m.mdx"));
        EXPECT_THAT(geosets_drawn(), ElementsAre(0, 1));
    }
    save_anew("m.mdx", whole);
    EXPECT_FALSE(session.error);
    EXPECT_EQ(session.loads(), 2);
}

TEST_F(Viewing, PartsArePickedHiddenSoloedAndSayWhyTheyDoNotShow) {
    open_squares();
    session.click({32, 32}, false);
    EXPECT_EQ(session.choices.selected, "layer 1 0");
    session.choices.hidden = {"layer 1"};
    session.click({32, 32}, false);
    EXPECT_EQ(session.choices.selected, "layer 0 0");
    EXPECT_EQ(session.parts()->row("layer 1").why_not, "you have hidden it");
    session.click({1, 1}, false);
    EXPECT_EQ(session.choices.selected, "");

    session.choices = {.solo = "layer 1"};
    EXPECT_THAT(geosets_drawn(), ElementsAre(1));
    session.choices = {.hidden = {"node 1"}};
    EXPECT_THAT(geosets_drawn(), ElementsAre(0));
    session.choices = {.solo = "node 1"};
    EXPECT_THAT(geosets_drawn(), ElementsAre(1));
    EXPECT_THAT(session.parts()->row("node 1").children, ElementsAre("node 2"));

    session.choices = {};
    session.play("death");
    session.frame();
    EXPECT_FALSE(session.parts()->row("layer 1").drawn);
    EXPECT_THAT(session.parts()->row("layer 1").why_not, HasSubstr("alpha is zero"));
}

TEST_F(Viewing, EveryNodeOfALongChainOrACircleIsUnderTheRoot) {
    constexpr int count = 4'000;
    std::string bones;
    for (int i = 0; i < count; ++i) {
        bones += "Bone \"b\" { Parent " + std::to_string((i + 1) % count) + ", }";
    }
    open({{"m.mdl", model(quad(0, 0, 20, bound_to("0")) + bones)}});
    const viewer::Parts& parts = *session.parts();
    EXPECT_EQ(parts.row("nodes").children.size(), 1U);
    EXPECT_TRUE(parts.is_within(viewer::Parts::key_of_node(count / 2), "nodes"));
}

TEST_F(Viewing, FindingSelectsItsSubjectAndOverlaysNameAttachments) {
    open_squares();
    session.shown = {.attachments = true, .wireframe = true};
    const View& view = session.frame().views[0];
    EXPECT_EQ(triangle_count(view, view.items(Pass::blended).at(0)), 4 * 3 * 2)
        << "a quad for each edge";
    ASSERT_EQ(session.labels().size(), 1);
    EXPECT_EQ(session.labels()[0].text, "Hand Ref");

    const std::vector<Finding> findings = session.findings().findings;
    const auto about =
        std::ranges::find(findings, Subject{Subject::Kind::mesh, "geoset", 1}, &Finding::subject);
    ASSERT_NE(about, findings.end());
    session.go_to(*about);
    EXPECT_EQ(session.parts()->row(session.choices.selected).label, "Geoset 1");
}

TEST_F(Viewing, OwnCameraAndPortraitInsetShowUntilThePersonSteers) {
    open(
        {{"m.mdl",
          model(
              quad(0) +
              R"(Camera "Face" { Position { 70, 0, 0 }, FieldOfView 1, NearClip 1, FarClip 900, Target { Position { 0, 0, 0 }, } })")}});
    session.look_through("face");
    session.portrait = true;
    EXPECT_EQ(session.frame().views.size(), 2);
    EXPECT_EQ(session.camera().eye.x, 70);
    EXPECT_EQ(session.repeat(false).picture.camera, "face");
    session.steer().zoom(1);
    EXPECT_FLOAT_EQ(session.camera().eye.x, 70 * 0.85F);
    session.frame_all();
    EXPECT_TRUE(viewer::pick(session.frame().views[0], {32, 32}));
}

TEST_F(Viewing, PanKeepsWhatIsAtTheTargetUnderThePointerAndOrbitKeepsItsDistance) {
    open_squares();
    const float distance = glm::distance(session.navigator.eye, session.navigator.target);
    session.navigator.turn({30, 500});
    EXPECT_NEAR(glm::distance(session.navigator.eye, session.navigator.target), distance, 0.01);
    session.navigator.pan({0.25F, -0.125F});
    EXPECT_TRUE(
        near(core::plain(*viewer::pixel_of(session.frame().views[0], {0, 0, 0})), Vec2{48, 24}));
}

TEST_F(Viewing, MapTakesStatementsDifficultyAndSaves) {
    open({{"maps/a.map", "Version 2\n{\n\"classname\" \"worldspawn\"\n}\n{\n\"classname\" "
                         "\"func_static\"\n\"name\" \"box\"\n\"model\" \"m.mdl\"\n}\n"},
          {"def/a.def", "entityDef func_static { \"spawnclass\" \"idStaticEntity\" }"},
          {"m.mdl", model(quad(0))}},
         "maps/a.map");
    const auto level = [this]() -> asset::Director& {
        return session.document()->preview->director();
    };
    session.click({32, 32}, false);
    EXPECT_EQ(session.entity, "box");
    session.timeline()->seek(160ms);
    must(session.timeline()->execute("$box.setOrigin('0 0 9'); sys.println(\"up\");"));
    EXPECT_EQ(session.timeline()->printed(), "up\n");
    session.timeline()->seek(800ms);
    must(level().save(scratch / "a.save"));
    session.timeline()->seek(320ms);
    EXPECT_EQ(level().entity("box").value().origin.z, 9);
    session.timeline()->seek(0ms);
    EXPECT_EQ(level().entity("box").value().origin.z, 0);

    session.request.play.difficulty = 2;
    session.reload();
    EXPECT_EQ(level().difficulty(), 2);
    session.restore(scratch / "a.save");
    EXPECT_EQ(session.timeline()->time(), 800ms);
    EXPECT_EQ(level().entity("box").value().origin.z, 9);
}

TEST_F(Viewing, MountsAreRememberedSearchedAndSupplyWhatWasMissing) {
    scratch.write("game/Units/Big Imp.mdl", model(quad(0)));
    scratch.write("game/skin.png", png(1, {red}));
    open({{"own/m.mdl", model(textures({"skin.png"}) + quad(0))}}, "own/m.mdl");
    EXPECT_THAT(codes(session.document()->warnings), ElementsAre("texture-missing"));
    session.open(scratch / "game");
    EXPECT_TRUE(session.document()->warnings.empty());
    session.set_mounted(scratch / "game", true);

    viewer::AssetBrowser later{scratch / "settings/viewer.json"};
    must(later.load());
    later.list({});
    while (!later.poll()) {
        std::this_thread::yield();
    }
    ASSERT_EQ(later.search("imp UNITS", false).size(), 1);
    EXPECT_EQ(later.search("", true).size(), 2);
    session.open(later.search("skin", true).at(0)->file);
    EXPECT_EQ(pixel(session.document()->picture.value(), 0, 0), red);
}

TEST_F(Viewing, FolderFromTheCommandLineIsListedWithNoErrorAndThenForgotten) {
    scratch.write("first/Units/Бес.mdl", model(quad(0)));
    scratch.write("second/other.mdl", model(quad(0)));
    session.request.input.file = scratch / "first";
    session.open(scratch / "first");
    EXPECT_FALSE(session.error);
    while (!session.browser.poll()) {
        std::this_thread::yield();
    }
    ASSERT_EQ(session.browser.search("бЕС", false).size(), 1);
    EXPECT_EQ(session.browser.search("бЕС", false)[0]->game_path, "Units/Бес.mdl");

    session.open(scratch / "second");
    EXPECT_THAT(session.browser.reachable(), ElementsAre(testing::EndsWith("second")));
    EXPECT_FALSE(std::filesystem::exists(scratch / "settings/viewer.json"));
}

/// Warcraft III is installed in a Wine prefix, and only it has the texture of m.mdl.
class ViewingWithAGame : public Viewing {
protected:
    ViewingWithAGame() {
        scratch.write("wine/drive_c/Games/Warcraft III/war3.mpq",
                      "PK\x05\x06" + std::string(18, '\0'));
        scratch.write("wine/drive_c/Games/Warcraft III/Textures/Own.png", png(1, {white}));
    }

    void open_model() {
        open({{"own/m.mdl",
               mdl(textures({"Textures\\Own.png"}) + materials({layer("None", 0)}) + quad(0))}},
             "own/m.mdl");
    }

    bool warns_of(std::string_view code) {
        return std::ranges::count(session.document()->warnings, code, &Diagnostic::code) > 0;
    }

    const std::filesystem::path game = scratch / "wine/drive_c/Games/Warcraft III";
    const Variable prefix{"WINEPREFIX", scratch / "wine"};
    const testing::Matcher<std::vector<Installation>> has_game =
        testing::Contains(testing::Field(&Installation::folder, game));
};

TEST_F(ViewingWithAGame, ModelFindsItsTexturesThereUntilTheGameIsDeclined) {
    open_model();
    EXPECT_FALSE(warns_of("texture-missing"));
    EXPECT_THAT(session.repeat(false).input.data, ElementsAre(game));
    EXPECT_THAT(session.offers, testing::Not(has_game));
    EXPECT_THAT(session.browser.mounts(), testing::IsEmpty());

    session.decline("Warcraft III");
    EXPECT_TRUE(warns_of("texture-missing"));
    EXPECT_THAT(session.offers, has_game);
}

TEST_F(ViewingWithAGame, GameThatIsKeptIsMountedOnce) {
    open_model();
    session.set_mounted(game, true);
    EXPECT_FALSE(session.document()->installed_game);
    EXPECT_THAT(session.repeat(false).input.data, ElementsAre(game));
}

TEST_F(ViewingWithAGame, FileOfNoGameIsOnlyOfferedIt) {
    open({{"m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"}}, "m.obj");
    EXPECT_FALSE(session.document()->installed_game);
    EXPECT_THAT(session.offers, has_game);
}

TEST_F(ViewingWithAGame, DamagedGameDoesNotCostTheModel) {
    scratch.write("wine/drive_c/Games/Warcraft III/war3.mpq", "MPQ\x1A and no more");
    open_model();
    EXPECT_FALSE(session.document()->installed_game);
    EXPECT_THAT(session.document()->warnings,
                testing::Contains(testing::Field(&Diagnostic::file, HasSubstr("war3.mpq"))));
}

TEST(AssetBrowser, FirstVersionOpensAndALaterOneIsNeverWrittenOver) {
    const Scratch scratch;
    viewer::AssetBrowser first{scratch.write(
        "1.json", R"({"format": "diorama-viewer", "version": 1, "mounts": ["/gone"]})")};
    must(first.load());
    EXPECT_THAT(first.mounts(), ElementsAre("/gone"));
    const std::string text = R"({"format": "diorama-viewer", "version": 2, "mounts": []})";
    viewer::AssetBrowser later{scratch.write("2.json", text)};
    EXPECT_EQ(failure(later.load()).code, "bad-settings");
    must(later.mount(scratch.path()));
    EXPECT_EQ(core::as_text(scratch.read("2.json")), text);
}

TEST(Dropping, ModelIsOpenedAndNotTheTexturesThatCameWithIt) {
    EXPECT_EQ(viewer::file_to_open({"a.blp", "Imp.MDX", "b.mdl", "c.blp"}), "Imp.MDX");
    EXPECT_EQ(viewer::file_to_open({"a.blp", "b.blp"}), "a.blp");
}

} // namespace
} // namespace diorama::test
