// The building editor, on the demo's keep.
#include "demo/demo.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"
#include "viewer/state/session.hpp"

#include <fmt/core.h>

#include <thread>

namespace diorama::test {
namespace {

using testing::UnorderedElementsAre;
using wow::edit::Edits;
using Tool = viewer::EditorTools::Tool;

class Editing : public testing::Test {
protected:
    void SetUp() override {
        must(demo::write_sources(scratch.path()));
        session.request.picture = {.width = 64, .height = 64};
        session.open(scratch / "keep.project.json");
        settle();
    }

    viewer::EditorTools& bench() { return *session.editor_tools(); }
    wow::edit::Editor& editor() { return *bench().editor; }
    const wow::edit::Layout& layout() { return editor().layout(); }

    void settle() {
        while (session.poll() || !editor().activity().empty()) {
            std::this_thread::sleep_for(1ms);
        }
        ASSERT_FALSE(session.error) << to_string(*session.error);
    }

    void edit(const std::function<void(Edits&)>& change) {
        bench().edit(change);
        settle();
        EXPECT_EQ(codes(editor().warnings()), std::vector<std::string>{});
    }

    /// Clicks a point from the middle of the hall, once the rooms there have streamed in.
    void click(glm::vec3 point, Tool tool = Tool::select) {
        session.steer().take({.eye = {6.8F, 0, 2}, .target = core::plain(point)});
        session.document()->preview->frame(session.camera());
        bench().take_up(tool);
        session.click({32, 32}, false);
        settle();
    }

    std::size_t group(std::string_view name) {
        return std::ranges::find(layout().groups, name, &wow::edit::Layout::Group::name) -
               layout().groups.begin();
    }
    std::size_t size_of(std::string_view name) {
        return bench().groups().at(group(name)).triangles.size();
    }
    std::size_t batches_of(std::string_view name) {
        return bench().groups().at(group(name)).batches.size();
    }

    std::vector<std::string> group_names() {
        std::vector<std::string> names;
        std::ranges::transform(layout().groups, std::back_inserter(names),
                               &wow::edit::Layout::Group::name);
        return names;
    }

    static constexpr glm::vec3 carpet{5, 0.2F, 0};
    static constexpr glm::vec3 guard_door{6.8F, 4.8F, 0};
    static constexpr glm::vec3 store_door{11.6F, -4.6F, 0};

    Scratch scratch;
    viewer::Session session{{}};
};

TEST_F(Editing, GroupsAreRenamedMarkedAndMergedAndAllOfItIsUndone) {
    const std::size_t both = size_of("Hall") + size_of("Store");
    edit([&](Edits& edits) { edits.rename_group(group("Outdoors"), "Hall"); });
    edit([&](Edits& edits) { edits.set_indoor(group("Guard room"), false); });
    edit([&](Edits& edits) { edits.merge_groups(group("Store"), group("Hall")); });
    EXPECT_THAT(group_names(), UnorderedElementsAre("Hall 2", "Hall", "Guard room"));
    EXPECT_FALSE(layout().groups[group("Guard room")].indoor);
    EXPECT_EQ(size_of("Hall"), both);
    EXPECT_TRUE(editor().unsaved());
    while (editor().can_undo()) {
        editor().undo();
    }
    settle();
    EXPECT_THAT(group_names(), UnorderedElementsAre("Outdoors", "Hall", "Guard room", "Store"));
    EXPECT_FALSE(editor().unsaved());
}

TEST_F(Editing, ClickedTrianglesAreSplitOffMovedAndHidden) {
    click(carpet);
    const std::size_t picked = bench().selection().size();
    const std::size_t hall = size_of("Hall");
    const std::size_t store = size_of("Store");
    ASSERT_EQ(layout().batches[layout().triangles[bench().selection().at(0)].batch], "Carpet");
    edit([&](Edits& edits) { edits.make_group(bench().selection(), "Rug"); });
    EXPECT_EQ(size_of("Rug"), picked);
    EXPECT_EQ(size_of("Hall"), hall - picked);
    edit([&](Edits& edits) { edits.move_to_group(bench().selection(), group("Store")); });
    EXPECT_EQ(size_of("Store"), store + picked);
    EXPECT_EQ(group("Rug"), layout().groups.size());

    bench().hide(bench().selection());
    click(carpet);
    EXPECT_TRUE(bench().selection().empty()) << "there is nothing under it";
}

TEST_F(Editing, BatchesAreSplitRenamedClassedAndMerged) {
    const std::size_t before = batches_of("Hall");
    bench().reach = viewer::EditorTools::Reach::triangle;
    click(carpet);
    edit([&](Edits& edits) { edits.make_batch(bench().selection()); });
    EXPECT_EQ(batches_of("Hall"), before + 1);
    edit([&](Edits& edits) {
        edits.set_batch_class(bench().selection(), wow::BatchClass::transition);
    });
    edit([&](Edits& edits) { edits.move_to_batch(bench().selection(), "Stain"); });
    ASSERT_EQ(editor().project().batches.size(), 1);
    EXPECT_EQ(editor().project().batches[0].name, "Stain");
    EXPECT_EQ(editor().project().batches[0].batch_class, wow::BatchClass::transition);

    bench().reach = viewer::EditorTools::Reach::batch;
    click({8, 1, 0});
    edit([&](Edits& edits) { edits.move_to_batch(bench().selection(), "Stain"); });
    EXPECT_EQ(batches_of("Hall"), before);
}

TEST_F(Editing, PortalsAreDeletedPlacedSnappedAndMoved) {
    click(guard_door + glm::vec3{0, 0, 1.55F});
    ASSERT_TRUE(bench().things.selected);
    bench().things.remove_selected();
    settle();
    EXPECT_EQ(layout().portals.size(), 3);
    click(guard_door, Tool::portal);
    EXPECT_EQ(layout().portals.size(), 4);
    EXPECT_FALSE(editor().unsaved());

    editor().edit([](wow::edit::Project& project) {
        project = {.mesh = "keep.obj", .z_up = true, .find_portals = false};
    });
    settle();
    click(guard_door, Tool::portal);
    ASSERT_EQ(layout().portals.size(), 1);
    EXPECT_TRUE(near(core::plain(collision::bounds_of(layout().portals[0].corners).size()),
                     {2, 0, 112.0F / 36}));
    click(store_door, Tool::move);
    ASSERT_EQ(layout().portals.size(), 1);
    EXPECT_LT(layout().portals[0].corners[0].y, -4);
}

TEST_F(Editing, LightsAndDoodadsArePlacedMovedAndDeleted) {
    const std::size_t lights = editor().lights().size();
    click(carpet, Tool::light);
    click({8, 1, 0}, Tool::move);
    EXPECT_TRUE(near(core::plain(editor().lights().at(lights).position), {8, 1, 0.5F}));
    bench().things.remove_selected();
    settle();
    EXPECT_EQ(editor().lights().size(), lights);

    bench().things.doodad_model = "chair.m2";
    click(carpet, Tool::doodad);
    click({8, 1, 0}, Tool::move);
    EXPECT_TRUE(near(core::plain(editor().doodads().at(0).position), {8, 1, 0}));
    bench().things.remove_selected();
    EXPECT_TRUE(editor().project().doodads.empty());
}

TEST_F(Editing, ALightAndADoodadShowAtOnceWithNoBuild) {
    for (const auto& [path, bytes] : M2Builder{}.files("chair")) {
        scratch.write(path, bytes);
    }
    session.reload();
    click(carpet);
    const int loads = session.loads();
    const std::size_t instances = session.document()->preview->stage().census().instances;
    click(carpet, Tool::light);
    bench().things.doodad_model = "chair.m2";
    click({8, 1, 0}, Tool::doodad);
    EXPECT_TRUE(std::ranges::any_of(session.frame().views[0].lights, [](const Light& light) {
        return light.volume && near(light.position, core::plain(carpet + glm::vec3{0, 0, 0.5F}));
    }));
    EXPECT_EQ(session.document()->preview->stage().census().instances, instances + 1);
    editor().undo();
    settle();
    session.frame();
    EXPECT_EQ(session.document()->preview->stage().census().instances, instances);
    EXPECT_EQ(session.loads(), loads);
}

TEST_F(Editing, HandlesMoveAndTurnADoodadAsOneEditEach) {
    bench().things.doodad_model = "chair.m2";
    click(carpet, Tool::doodad);
    session.request.picture = {.width = 600, .height = 600};
    const auto drag = [&](glm::vec3 from, glm::vec3 to) {
        const View view = session.frame().views[0];
        ASSERT_TRUE(session.grab(viewer::pixel_of(view, from).value()));
        session.drag(viewer::pixel_of(view, (from + to) / 2.0F).value());
        session.drag(viewer::pixel_of(view, to).value());
        bench().things.drop();
    };
    drag(carpet + glm::vec3{0, 0.15F, 0}, carpet + glm::vec3{0, 0.65F, 0});
    EXPECT_TRUE(near(core::plain(editor().doodads().at(0).position), {5, 0.7F, 0}));
    editor().undo();
    const float ring = 0.7F * 0.24F *
                       std::tan(session.camera().fov_degrees * core::radians_per_degree / 2) *
                       glm::distance(carpet, session.navigator.eye);
    drag(carpet + glm::vec3{0, -ring, 0}, carpet + glm::vec3{1, 0, 0});
    EXPECT_TRUE(near(core::plain(editor().doodads().at(0).degrees), {0, 0, 90}, 0.5F));
    EXPECT_FALSE(session.grab({5, 5}));
}

TEST_F(Editing, APortalIsDrawnByItsCornersAndOneThatIsRefusedIsMarked) {
    bench().take_up(Tool::corners);
    for (const glm::vec3 corner : {glm::vec3{5, 1, 0}, {5, 2, 0}, {5.5F, 1, 20}}) {
        session.steer().take({.eye = {6.8F, 0, 2}, .target = core::plain(corner)});
        session.document()->preview->frame(session.camera());
        session.click({32, 32}, false);
    }
    bench().finish_corners();
    settle();
    ASSERT_EQ(editor().project().portals.size(), 1);
    EXPECT_EQ(editor().project().portals[0].corners.size(), 3);
    ASSERT_EQ(layout().marks.size(), 1);
    EXPECT_EQ(layout().marks[0].code, "portal-one-room");
    click(layout().marks[0].place);
    EXPECT_EQ(bench().things.selected, (viewer::Thing{viewer::Thing::Kind::mark, 0}));
    bench().things.remove_selected();
    settle();
    EXPECT_TRUE(layout().marks.empty());
}

TEST_F(Editing, ABuildingThatExistsIsEditedIntoACopyAndItsBakeCanBeStopped) {
    must(build_building({{scratch.name_of("keep.project.json")}}, scratch / "inn/inn.wmo"));
    const core::Bytes original = scratch.read("inn/inn.wmo");
    session.open(scratch / "inn/inn.wmo");
    session.edit();
    settle();
    edit([&](Edits& edits) { edits.merge_groups(group("Store"), group("Hall")); });
    edit([&](Edits& edits) { edits.rename_group(group("Hall"), "Taproom"); });
    EXPECT_THAT(group_names(), UnorderedElementsAre("Outdoors", "Taproom", "Guard room"));
    editor().build(true);
    session.poll();
    editor().stop_bake();
    settle();
    EXPECT_EQ(scratch.read("inn/inn.wmo"), original);
    EXPECT_FALSE(scratch.read("inn/inn-edited.wmo").empty());
    EXPECT_TRUE(scratch.read("inn/inn-edited-lit.wmo").empty());
}

TEST_F(Editing, MeshStartsAProjectThatIsSavedAndBakedOnlyWhenAsked) {
    scratch.write("floor.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    session.open(scratch / "floor.obj");
    session.edit();
    settle();
    bench().edit([](Edits& edits) { edits.rename_group(0, "Floor"); });
    settle();
    EXPECT_EQ(codes(editor().warnings()), std::vector<std::string>{"no-rooms"});
    EXPECT_TRUE(scratch.read("floor.project.json").empty() && scratch.read("floor.wmo").empty());
    must(editor().save());
    editor().build(true);
    settle();
    const Value::Record& details = session.document()->description.details;
    EXPECT_TRUE(std::get<bool>(
        std::ranges::find(details, "has_lightmap", &Named<Value>::name)->value.data));
    session.open(scratch / "floor-lit.wmo");
    session.edit();
    EXPECT_EQ(editor().project().groups.at(0).name, "Floor");
}

TEST_F(Editing, TextEditsAndCommentsSurviveASave) {
    const auto write = [&](std::string_view name, std::string_view more) {
        scratch.write("p.json", fmt::format(R"(// My keep.
{{"format": "diorama-project", "version": 1, "mesh": "{}", {}
 "doodads": [{{"model": "{}"}} // By the fire.
]}})",
                                            editor().project().mesh, more, name));
    };
    write("chair.m2", "");
    session.open(scratch / "p.json");
    editor().edit([](wow::edit::Project& project) { project.doodads[0].scale = 2; });
    write("chair.m2", R"("seal_gaps": 0.125, /* Cracks. */)");
    must(editor().save());
    const std::string saved{core::as_text(scratch.read("p.json"))};
    for (const char* part : {"// My keep.", "0.125, /* Cracks. */", "2} // By the fire."}) {
        EXPECT_THAT(saved, testing::HasSubstr(part));
    }
    EXPECT_FALSE(editor().unsaved());

    editor().edit([](wow::edit::Project& project) { project.seal_gaps = 0.25F; });
    write("chair.m2", R"("seal_gaps": 0.0625,)");
    session.look_at_files();
    session.look_at_files();
    EXPECT_EQ(session.error.value_or(Diagnostic{}).code, "edit-overrules");
    EXPECT_EQ(editor().project().seal_gaps, 0.0625F);
    editor().undo();
    EXPECT_EQ(editor().project().seal_gaps, 0.25F);

    scratch.write("p.json", "{ half typed");
    EXPECT_EQ(failure(editor().save()).code, "bad-project");
    EXPECT_EQ(core::as_text(scratch.read("p.json")), "{ half typed");
}

TEST_F(Editing, BuildNeverReplacesABuildingThatItDidNotWrite) {
    scratch.write("keep.wmo", "the artist's own");
    editor().build(false);
    while (!session.poll()) {
        std::this_thread::sleep_for(1ms);
    }
    EXPECT_EQ(session.error.value_or(Diagnostic{}).code, "output-taken");
    EXPECT_EQ(core::as_text(scratch.read("keep.wmo")), "the artist's own");
}

TEST_F(Editing, FrozenCullingKeepsItsRoomsWhileTheCameraLeaves) {
    click({0, 0, 2});
    const std::vector<std::size_t> seen = session.frame().views[0].buildings.at(0).visible_groups;
    session.freeze_culling(true);
    session.navigator.take({.eye = {3, 8, 2}, .target = {3, 10, 2}});
    EXPECT_EQ(session.frame().views[0].buildings[0].visible_groups, seen);
    EXPECT_EQ(session.frame().views[0].camera.eye.y, 8);
    session.freeze_culling(false);
    EXPECT_NE(session.frame().views[0].buildings[0].visible_groups, seen);
}

} // namespace
} // namespace diorama::test
