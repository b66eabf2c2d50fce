// Sound inputs for each target: from the demo, the tests' builders, and fuzz/seeds.
#include "core/wav.hpp"
#include "fuzz/exercise.hpp"
#include "fuzz/storage.hpp"
#include "games/ecstatica/puppet.hpp"
#include "games/warcraft/format/fixtures.hpp"
#include "games/warcraft/format/write.hpp"
#include "games/wow/bake/baker.hpp"
#include "games/wow/build/project.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/potential_sight.hpp"
#include "image/blp1.hpp"
#include "image/fixtures.hpp"
#include "model/gltf/write.hpp"
#include "model/hiding.hpp"
#include "model/import/fbx/transfer.hpp"
#include "model/import/read.hpp"
#include "support/solid_archives.hpp"
#include "support/w3_maps.hpp"
#include "vfs/fixtures.hpp"

namespace diorama::fuzz {
namespace {

using Seeds = std::vector<std::string>;

std::string text_of(const core::Bytes& bytes) {
    return std::string{core::as_text(bytes)};
}

std::string input_of(const Target& target, const Folder& files) {
    std::string input;
    for (const std::string& path : target.paths) {
        const auto found = files.find(path);
        input.append(found == files.end() ? "" : found->second).append(separator);
    }
    while (input.ends_with(separator)) {
        input.resize(input.size() - separator.size());
    }
    return input;
}

Seeds models(bool as_text) {
    namespace mdx = warcraft::mdx;
    Seeds seeds;
    const auto add = [&](const mdx::Model& model, mdx::Dialect dialect) {
        seeds.push_back(text_of(as_text ? mdx::write_mdl(model, dialect) : mdx::write_mdx(model)));
    };

    for (const std::string_view text :
         {mdx::fixture::rich_mdl, std::string_view{surroundings().at("sampler.mdl")}}) {
        mdx::Model model = mdx::fixture::load(text).model;
        for (const std::uint32_t version : {800, 1000, 1200, 1800}) {
            model.version = version;
            add(model, version == 800 ? mdx::Dialect::classic : mdx::Dialect::game);
        }
    }
    return seeds;
}

Seeds images() {
    using namespace image::fixtures;
    const Image plain = filled(12, 9, {200, 100, 50, 128});
    const Bytes blocks = red_to_blue() + blue_to_red();
    Seeds seeds;
    for (const Bytes& file :
         {image::encode_png(plain), *image::encode_jpeg(plain), *image::encode_blp1(plain, ""),
          blp1(1, 8, 2, 1, palette(), {0, 1, 9, 200}), blp1(1, 4, 2, 1, palette(), {0, 1, 0x9A}),
          blp2(1, 1, 0, 2, {0, 1, 2}), blp2(2, 8, 7, 4, blocks), blp2(3, 8, 0, 2, Bytes(8, 7)),
          dds(4, 4, four_cc("DXT1"), blocks), dds(4, 4, four_cc("DXT3"), blocks),
          dds(4, 4, four_cc("ATI2"), blocks),
          dds(4, 4, four_cc("DX10"), words({77, 3, 0, 1, 0}) + blocks),
          dds(2, 1, words({0x41, 0, 32, 0xFF0000, 0xFF00, 0xFF, 0xFF000000}), blocks),
          tga(2, 2, 1, 32, 8, Bytes(8, 7)), tga(10, 2, 1, 24, 32, {0x81, 1, 2, 3}),
          tga(3, 2, 1, 8, 0, {1, 2})}) {
        seeds.push_back(text_of(file));
    }
    return seeds;
}

Seeds sounds() {
    using namespace std::string_literals;
    std::string mp3;
    for (int frame = 0; frame < 4; ++frame) {
        mp3 += "\xFF\xFB\x14\xC0" + std::string(92, 0); // Silence, at 32 kbit/s and 48 kHz.
    }
    return {text_of(core::mono_wav(8000, 8, core::Bytes(16, 9))), mp3, "ID3\3\0\0\0\0\0\0"s + mp3,
            "RIFF\0\0\0\0WAVEfmt \2\0\0\0\x55\0data\x80\1\0\0"s + mp3};
}

Seeds archives() {
    using namespace vfs::fixtures;
    const vfs::fixtures::Files files{{"Units\\Imp.mdx", "MDLX" + std::string(5000, 'a')},
                                     {"war3map.j", "Imp.blp"}};
    return {mpq(files),
            mpq(files, false),
            map(files),
            mpq(files, true, MPQ_FILE_IMPLODE | MPQ_FILE_ENCRYPTED | MPQ_FILE_FIX_KEY),
            mpq(files, false, MPQ_FILE_COMPRESS | MPQ_FILE_ENCRYPTED),
            mpq(files, true, MPQ_FILE_COMPRESS | MPQ_FILE_SINGLE_UNIT, MPQ_FORMAT_VERSION_2),
            zip(files),
            test::rar(files),
            test::seven_zip(files),
            zip({{"a/inner.w3x", map(files)}})};
}

Seeds doodads(const Target& target) {
    using test::pack;
    Seeds seeds;
    for (const int version : test::m2_versions) {
        test::M2Builder builder{version, {{}, {.id = 4, .flags = 0}}};
        const test::M2Keys turns{{0, 500}, builder.turn(0, 1) + builder.turn(0.6F, 0.8F)};
        const test::M2Keys shifts{{0, 500}, pack(glm::vec3{0}, glm::vec3{1})};
        builder.global_loops = {700};
        builder.bones.push_back({.flags = 0x8,
                                 .parent = 0,
                                 .translation = builder.track({shifts, shifts}),
                                 .rotation = builder.track({turns, turns})});
        builder.uv_shift = builder.track({shifts}, 1, 0);
        builder.emitters = {{.speed = 1, .gravity = 1}, {.shape = 2, .length = 1, .drag = 1}};
        builder.has_fixtures = true;
        builder.has_skeleton_file = version == 274;
        builder.textures = {"white.png", ""};
        builder.texture_types = {0, 11};
        builder.combiners = {1, 4};
        builder.geosets = {0, 101, 102};
        auto files = builder.files();
        files["model.manifest.json"] =
            R"({"textures": [{"fileDataID": 800, "file": "white.png"}]})";
        seeds.push_back(input_of(target, {files.begin(), files.end()}));
    }
    return seeds;
}

Seeds side_files(const Target& target) {
    const std::unique_ptr<api::Opened> opened = open(mounted({}), "dungeon.wmo");
    auto& [file, loader] = *opened;
    const wow::Layout layout = *wow::read_layout(file, loader);
    const wow::bake::LitBuilding lit = *wow::bake::bake(
        layout, {}, {.quality = BakeQuality::draft, .bounces = 0, .texel_size = 2.0F}, loader);
    // The lightmap is to fit the building as it was before the bake.
    wow::Lightmaps lightmaps = lit.lightmaps;
    lightmaps.fingerprint = wow::lightmap_fingerprint(layout.root);
    for (std::size_t i = 0; i < lightmaps.groups.size(); ++i) {
        const std::string& bytes = surroundings().at(wow::wmo::group_path("dungeon.wmo", i));
        lightmaps.groups[i].fingerprint = wow::lightmap_fingerprint(
            *wow::wmo::read_group(core::as_bytes(bytes), "", loader.warnings()));
    }
    const wow::VisibilityTable table =
        wow::compute_visibility(layout.root, layout.graph, loader.workers());
    return {input_of(target, {{"dungeon.wmo.vis", text_of(wow::write_visibility(table))},
                              {"dungeon.wmo.lightmap", text_of(wow::write_lightmaps(lightmaps))},
                              {"listfile.csv", "800;white.png\r\n900,\"a b.skin\"\n"}})};
}

Seeds revisions(const Target& target) {
    using wow::build::Role;
    const wow::build::Selection some{.within = {{glm::vec3{-9}, glm::vec3{4}}}};
    Seeds seeds;
    for (const wow::build::Project& project :
         {wow::build::Project{.mesh = "-",
                              .groups = {{.name = "Both", .indoor = false, .numbers = {1, 0}}}},
          {.mesh = "-",
           .groups = {{.name = "Part", .triangles = {some}}},
           .portals = {{.corners = {{4, 0, 0}, {4, 8, 0}, {4, 4, 4}}, .snap = false}},
           .faces = {{Role::decoration, {some}}},
           .lights = {{.name = "light 0", .position = {2, 2, 2}}},
           .doodads = {{"chair.m2", "Feast", glm::vec3{1}}},
           .removed_doodads = {"doodad 0"}}}) {
        Folder files = surroundings();
        files["edits.project.json"] = text_of(write_project(project));
        seeds.push_back(input_of(target, files));
    }
    return seeds;
}

Seeds exported_buildings() {
    const std::unique_ptr<api::Opened> opened = open(mounted({}), "dungeon.wmo");
    model::Model model;
    test::must(test::must(opened->loader.open(opened->file))->to_model({}, model));
    // The pictures are beside the point, and would be most of the file.
    model.textures.clear();
    for (model::Material& material : model.materials) {
        material = {.name = material.name, .extras = material.extras};
    }
    return {text_of(gltf::encode_gltf(model, false))};
}

Seeds exported_models() {
    const std::unique_ptr<api::Opened> opened = open(mounted({}), "sampler.mdl");
    model::Model model;
    test::must(test::must(opened->loader.open(opened->file))->to_model({}, model));
    hide_by_joints(model);
    for (model::Texture& texture : model.textures) {
        texture.image = {1, 1, {0, 0, 0, 0}};
    }
    return {text_of(gltf::encode_gltf(model, false))};
}

/// An action and a scene that each have every class of event that plays.
ecstatica::Fant puppet(int version) {
    using namespace ecstatica;
    using enum Class;
    Events key{event(pseudo_key, 0, 8)};
    for (int id = 1; id <= static_cast<int>(thing_code_2); ++id) {
        const auto kind = static_cast<Class>(id);
        constexpr std::array structural{
            add_part,     add_thing,     add_part_to_thing, pseudo_action,   pseudo_key,
            pseudo_scene, pseudo_script, next_scene,        pseudo_action_2, pseudo_scene_2,
            pseudo_rep,   rep_entry,     cut_part};
        if (std::ranges::count(structural, kind) == 0) {
            key.push_back(event(kind, id % 3, 1, 1, 1));
        }
    }
    Fant fant = puppet_file();
    fant.version = version;
    const auto add = [&](StreamKind stream, Events events) {
        events.insert(events.end(), key.begin(), key.end());
        events_of(fant, stream) = events;
    };
    add(StreamKind::actions,
        {event(pseudo_action, 1, 5, 1), event(pseudo_key, 0, 9), event(pseudo_action, 0, 20, 1)});
    add(StreamKind::scenes, {event(pseudo_scene, 0, -1, 0, 6), event(pseudo_script, 0, 10, 0, 1),
                             event(pseudo_script, 0, 20, 0, 0)});
    return fant;
}

Seeds actors(const Target& target) {
    const core::ByteView pip = core::as_bytes(surroundings().at("pip.json"));
    const std::string game = text_of(write_fant(test::must(ecstatica::read_fant_text(pip, "pip"))));
    const std::string own = text_of(write_fant(puppet(55)));
    return {game, own, text_of(write_fant(puppet(30))),
            input_of(target, {{"actor.fan", own},
                              {"code/ecstatic.fan", game},
                              {"offsets", std::string(8, '\0')},
                              {"files/ecstatic", own}})};
}

Seeds fbx_answers() {
    const std::unique_ptr<api::Opened> opened = open(mounted({}), "house.obj");
    importing::fbx::Answer answer{
        .model = test::must(importing::read_mesh(opened->file, opened->loader)).model};
    answer.model.clips.push_back(
        {.channels = {{.nodes = {0}, .seconds = {0, 1}, .values = {{}, {}}}}});
    importing::fbx::Sender sender;
    sender(answer);
    return {sender.bytes};
}

Seeds maps(const Target& target) {
    using test::fields;
    warcraft::w3x::Terrain terrain = test::flat_terrain(4);
    terrain.corners[7] = {.water = 200,
                          .ground = 1,
                          .level = 3,
                          .is_ramp = true,
                          .has_blight = true,
                          .has_water = true};
    const test::FileMap files = test::map_files(
        {{"war3map.doo", test::doodads({{.type = "LTlt"}, {.type = "D000"}})},
         {"war3mapUnits.doo", fields("W3do", 7, 9, 1, "h000", 0, 0, 0, 0, 0, 1.0F, 1.0F, 1.0F, "\2",
                                     1, "ab", 0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, 0)},
         {"war3map.w3i", test::map_info({1, 0, 0, 0}, "sampler.mdl", 0x12000)},
         {"war3map.wts", "STRING 7\n{\nVale\n}\n"},
         {"war3map.w3c",
          fields(0, 1, 0, 0, 0, 90.0F, 304.0F, 900.0F, 0, 70.0F, 0, 0, test::ended("Start"))},
         {"war3map.w3u",
          test::new_type("hfoo", "h000", {{"umdl", "sampler.mdl"}, {"ushu", "Shadow"}})},
         {"war3map.w3d",
          test::new_type("LRrk", "D000", {{"dfil", "Effects/Shard"}, {"dmap", "1"}}, true)},
         {"doodads/doodadskins.txt",
          "[LRrk]\nnumVar=2\nvertR=9,200\nminScale:sd=0.5\nmaxScale=2\n"}},
        "set p = Player($1)\ncall CreateUnit(p, 'hfoo', - 1., .5, 0x10)\ncall SetTerrainFogEx(0, "
        "1, 2, 0, 1, 1, 1)\n"
        "call ExecuteFunc(\"main\")\ncall f(\"a\\\\b\" + \".mdx\") // c",
        terrain);
    const Folder folder{files.begin(), files.end()};
    return {input_of(target, folder),
            input_of(target, {{"war3map.w3e", files.at("war3map.w3e")},
                              {"war3map.lua",
                               "--[=[ a ]=] CreateItem(FourCC('ratf'), 1, 2) f([[b.mdx]] .. c)"}})};
}

Seeds saves() {
    Stage stage{mounted({}), {.threads = 1}};
    Level level{stage};
    test::must(level.load_map("maps/yard.map"));
    Seeds seeds;
    for (const int step_ms : {50, 400}) {
        level.advance(std::chrono::milliseconds{step_ms});
        seeds.push_back(text_of(level.save()));
    }
    return seeds;
}

} // namespace

std::vector<std::string> seeds_of(const Target& target) {
    const std::map<std::string_view, std::function<Seeds()>> makers{
        {"mdx", [] { return models(false); }},
        {"mdl", [] { return models(true); }},
        {"w3x", [&] { return maps(target); }},
        {"jass", [&] { return maps(target); }},
        {"repack", [] { return Seeds{archives()[0], archives()[1], archives()[3]}; }},
        {"image", images},
        {"sound", sounds},
        {"archive", archives},
        {"casc", storage_seeds},
        {"patch", patch_seeds},
        {"m2", [&] { return doodads(target); }},
        {"side_files", [&] { return side_files(target); }},
        {"revision", [&] { return revisions(target); }},
        {"exported", exported_buildings},
        {"properties", exported_models},
        {"fant", [&] { return actors(target); }},
        {"fant_text",
         [] { return Seeds{surroundings().at("pip.json"), write_fant_text(puppet(55))}; }},
        {"fbx_answer", fbx_answers},
        {"save", saves},
    };
    const auto maker = makers.find(target.name);
    Seeds seeds = maker == makers.end() ? Seeds{} : maker->second();
    if (surroundings().contains(target.paths.front())) {
        seeds.push_back(input_of(target, surroundings()));
    }
    for (const auto& [name, bytes] : stored(std::string{"seeds/"}.append(target.name))) {
        seeds.push_back(bytes);
    }
    return seeds;
}

} // namespace diorama::fuzz
