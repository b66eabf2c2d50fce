// The C API's errors, its structs, and the calls that do a whole job.
#include "api/c/boundary.hpp"
#include "api/c/calling.hpp"
#include "diorama/preview.hpp"
#include "support/scratch.hpp"

namespace diorama::test {
namespace {

std::vector<std::string> field_of_each(const Json& list, const char* field) {
    std::vector<std::string> values;
    for (const Json& one : list) {
        values.push_back(one[field]);
    }
    return values;
}

TEST(CApi, ErrorGivesTheFileThePlaceAndTheBlameAndLeavesNoResult) {
    const Mounted mounted{quad(0)};
    mounted.add("broken", {{"model.mdl", "Version {\n FormatVersion 800,\n}\nModel ? {"}});
    char stale = 0;
    char* report = &stale;
    diorama_error* error = diorama_describe(&mounted.input, &report);
    ASSERT_NE(error, nullptr);
    EXPECT_EQ(report, nullptr);
    EXPECT_THAT(error->file, testing::EndsWith("model.mdl"));
    EXPECT_EQ(error->line, 4);
    EXPECT_EQ(error->offset, -1);
    EXPECT_EQ(error->blame, DIORAMA_BLAME_INPUT);
    EXPECT_THAT(error->text, testing::HasSubstr(error->message));
    diorama_error_free(error);
}

TEST(CApi, NullPointersAreErrors) {
    const Mounted mounted{quad(0)};
    for (diorama_error* error :
         {diorama_describe(nullptr, nullptr), diorama_files_create(nullptr, nullptr),
          diorama_mount(nullptr, "."), diorama_mount(mounted.files.get(), nullptr),
          diorama_mount_archive(mounted.files.get(), "a", nullptr, 4),
          diorama_convert(&mounted.input, nullptr, nullptr, nullptr),
          diorama_render_image(&mounted.input, nullptr, nullptr, nullptr),
          diorama_player_advance(nullptr, 1), diorama_draw(nullptr, nullptr, nullptr)}) {
        EXPECT_EQ(code_of(error), "usage");
    }
}

TEST(CApi, StructOfAnEarlierOrALaterVersionIsRead) {
    const Mounted mounted{quad(0)};
    diorama_view earlier{.size = offsetof(diorama_view, sequence), .width = 8, .sequence = "gone"};
    EXPECT_EQ(image_of(mounted.input, earlier).height, 8);

    struct {
        diorama_input known;
        std::uint64_t added = 0;
    } later{mounted.input};
    later.known.size = sizeof later;
    EXPECT_EQ(code_of(diorama_describe(&later.known, nullptr)), "");
    later.added = 1;
    EXPECT_EQ(code_of(diorama_describe(&later.known, nullptr)), "usage");
    later.known.size = 0;
    EXPECT_EQ(code_of(diorama_describe(&later.known, nullptr)), "usage");
    earlier.size = sizeof(void*);
    diorama_image* image = nullptr;
    EXPECT_EQ(code_of(diorama_render_image(&mounted.input, &earlier, &image, nullptr)), "usage");
}

TEST(CApi, WhatIsThrownComesBackAsAnError) {
    EXPECT_EQ(code_of(c_api::guarded([]() -> Result<> { throw std::bad_alloc{}; })),
              "out-of-memory");
    EXPECT_EQ(code_of(c_api::guarded([]() -> Result<> { throw std::length_error{"long"}; })),
              "system-failure");
}

TEST(CApi, PictureIsThatOfTheSameRequest) {
    const Mounted mounted{busy_blocks(), busy_files()};
    const double time_ms = 450;
    const std::array background{0.0F, 0.0F, 1.0F, 1.0F};
    const std::array<diorama_setting, 2> settings{{{"ground", "flat"}, {"stand-ins", nullptr}}};
    const Image image = image_of(mounted.input, {.size = sizeof(diorama_view),
                                                 .width = 48,
                                                 .height = 32,
                                                 .sequence = "death",
                                                 .time_ms = &time_ms,
                                                 .background = background.data(),
                                                 .settings = settings.data(),
                                                 .setting_count = settings.size()});

    FileMap contents = busy_files();
    contents["model.mdl"] = model(busy_blocks());
    const Files files = files_of(contents);
    Request request{.input = {.file = "model.mdl", .mounted = &files},
                    .play = {.sequence = "death",
                             .time = 450ms,
                             .stage = {.stand_ins = true},
                             .ground = {"flat"}},
                    .picture = {.width = 48, .height = 32, .background = {0, 0, 1, 1}}};
    EXPECT_TRUE(image == must(render_picture(request)));
    request.play.ground = {};
    EXPECT_FALSE(image == must(render_picture(request)));
}

TEST(CApi, SettingsAreHeldToTheCommandsRules) {
    const Mounted mounted{quad(0)};
    for (const diorama_setting setting : std::initializer_list<diorama_setting>{{"colour", "red"},
                                                                                {"data", "."},
                                                                                {"fov", "400"},
                                                                                {"turntable", "no"},
                                                                                {"target", "0,0,0"},
                                                                                {}}) {
        const diorama_view view{.size = sizeof view, .settings = &setting, .setting_count = 1};
        diorama_player* player = nullptr;
        EXPECT_EQ(code_of(diorama_player_open(&mounted.input, &view, nullptr, &player)), "usage");
    }
    const diorama_setting limit{"limit", "image_pixels=100"};
    const diorama_files_options options{
        .size = sizeof options, .settings = &limit, .setting_count = 1};
    const Mounted limited{quad(0), {}, &options};
    diorama_image* image = nullptr;
    EXPECT_EQ(code_of(diorama_render_image(&limited.input, nullptr, &image, nullptr)),
              "over-limit");
}

TEST(CApi, MissingFilesAreFoundRoundByRoundThroughTablesAndChildren) {
    const Mounted mounted{quad(0) + event("SPNxKID", "100"), {}};
    const auto missing = [&] {
        return report_from(diorama_find_missing, &mounted.input)["missing"];
    };
    EXPECT_THAT(field_of_each(missing(), "path"), testing::ElementsAre("Splats/SpawnData.slk"));
    EXPECT_EQ(missing()[0]["optional"], true);

    mounted.add("tables", {{"Splats/SpawnData.slk", table({"KID Model=Fx\\kid.mdl"})}});
    EXPECT_THAT(field_of_each(missing(), "path"), testing::ElementsAre("Fx/kid.mdl"));
    EXPECT_THAT(missing()[0]["extensions"], testing::Contains(".mdx"));

    // It spawns itself, too.
    mounted.add("child",
                {{"fx/kid.mdl", model(textures({"skin.blp"}) + quad(0) + event("SPNxKID", "1"))}});
    EXPECT_THAT(field_of_each(missing(), "kind"), testing::ElementsAre("texture"));
    EXPECT_THAT(missing()[0]["from"].get<std::string>(), testing::EndsWith("kid.mdl"));
    EXPECT_EQ(missing()[0]["optional"], false);

    mounted.add("texture", {{"skin.png", png(1, {red})}});
    EXPECT_EQ(missing(), Json::array());
}

TEST(CApi, DecalNeedsItsSoundAndItsRowForWater) {
    const Mounted mounted{
        quad(0) + event("SPLxMARK", "100"),
        {{"Splats/SplatData.slk",
          table({"MARK Dir=Fx file=mark Sound=Step Water=WET", "WET Dir=Fx file=ripple"})},
         {"UI/SoundInfo/AnimSounds.slk", table({"Step FileNames=step.wav"})}}};
    EXPECT_THAT(field_of_each(report_from(diorama_find_missing, &mounted.input)["missing"], "path"),
                testing::IsSupersetOf({"Fx/mark.blp", "step.wav", "Fx/ripple.blp"}));
}

TEST(CApi, FolderIsListedCheckedAndConverted) {
    const Scratch scratch;
    scratch.write("in/units/imp.mdl", model(textures({"gone.blp"}) + quad(0)));
    scratch.write("in/icon.png", png(1, {red}));
    scratch.write("in/read me.txt", "Thanks");
    const std::string folder = scratch.name_of("in");
    diorama_input input{.size = sizeof input, .file = folder.c_str()};
    const Json assets = report_from(diorama_list, &input)["assets"];
    EXPECT_THAT(field_of_each(assets, "name"),
                testing::UnorderedElementsAre("icon.png", "units/imp.mdl"));
    EXPECT_THAT(field_of_each(assets, "kind"), testing::UnorderedElementsAre("texture", "model"));
    EXPECT_THAT(field_of_each(report_from(diorama_check, &input, nullptr)["findings"], "code"),
                testing::Contains("texture-missing"));

    const std::string model_file = scratch.name_of("in/units/imp.mdl");
    const std::string output = scratch.name_of("imp.mdx");
    const diorama_convert_options options{.size = sizeof options, .version = 1000};
    input.file = model_file.c_str();
    EXPECT_EQ(report_from(diorama_convert, &input, output.c_str(), &options)["outputs"][0], output);
    input.file = output.c_str();
    const Json described = report_from(diorama_describe, &input);
    EXPECT_EQ(described["version"], 1000);
    EXPECT_EQ(described["counts"]["triangles"], 2);
    EXPECT_THAT(field_of_each(described["diagnostics"], "code"),
                testing::ElementsAre("texture-missing"));
    input.strict = 1;
    EXPECT_EQ(code_of(diorama_describe(&input, nullptr)), "strict");
}

} // namespace
} // namespace diorama::test
