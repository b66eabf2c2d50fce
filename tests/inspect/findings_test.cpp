// Each finding is raised by one change to a sound file, and each safe repair ends it.
#include "checked.hpp"
#include "games/wow/format/lightmap_file.hpp"
#include "image/blp1.hpp"
#include "support/dungeon.hpp"
#include "support/maps.hpp"

#include <fstream>

namespace diorama::test {
namespace {

mdx::Layer& layer_of(mdx::Model& model) {
    return model.materials[0].layers[0];
}

mdx::Track<glm::vec3>& slide(mdx::Model& model) {
    return *model.bones[0].node.tracks.translation;
}

void skin(mdx::Model& model, const mdx::SkinWeights& weights) {
    model.version = 1000;
    model.geosets[0].skin.assign(4, weights);
}

template <class T>
struct Damage {
    std::string_view code;
    void (*apply)(T&);
};

// clang-format off
constexpr auto model_damage = std::to_array<Damage<mdx::Model>>({
    {"version-900", [](mdx::Model& m) { m.version = 900; }},
    {"version-unusual", [](mdx::Model& m) { m.version = 1100; }},
    {"wrong-version", [](mdx::Model& m) { m.wrong_version = 1300; }},
    {"animation-file", [](mdx::Model& m) { m.animation_file = {"a.mdl"}; }},
    {"extent-inverted", [](mdx::Model& m) { std::swap(m.extent.minimum, m.extent.maximum); }},
    {"extent-too-small", [](mdx::Model& m) { m.sequences[0].extent.maximum.y = 50; }},
    {"extent-count", [](mdx::Model& m) { m.geosets[0].sequence_extents.pop_back(); }},
    {"no-sequences", [](mdx::Model& m) { m.sequences.clear(); }},
    {"no-stand", [](mdx::Model& m) { m.sequences[0].name = {"Walk"}; }},
    {"no-death", [](mdx::Model& m) { m.sequences[1].name = {"Decay"}; }},
    {"sequence-name", [](mdx::Model& m) { m.sequences[2].name = {"Dance"}; }},
    {"sequence-length", [](mdx::Model& m) { m.sequences[1].end_ms = 2000; }},
    {"sequence-overlap", [](mdx::Model& m) { m.sequences[1].start_ms = 900; }},
    {"camera-without-portrait", [](mdx::Model& m) { m.sequences[2].name = {"Walk"}; }},
    {"no-textures", [](mdx::Model& m) { m.textures.clear(); }},
    {"texture-extension", [](mdx::Model& m) { m.textures[0].path = {"white.png"}; }},
    {"replaceable-id", [](mdx::Model& m) { m.textures[0].replaceable_id = 5; }},
    {"texture-path-and-id", [](mdx::Model& m) { m.textures[0].replaceable_id = 1; }},
    {"texture-empty", [](mdx::Model& m) { m.textures[0].path = {}; }},
    {"texture-missing", [](mdx::Model& m) { m.textures[0].path = {"gone.blp"}; }},
    {"model-missing", [](mdx::Model& m) { m.attachments[0].path = {"gone.mdl"}; }},
    {"texture-id", [](mdx::Model& m) { layer_of(m).textures[0].id.value = 1; }},
    {"texture-slot", [](mdx::Model& m) { m.version = 1100; layer_of(m).textures[0].slot = mdx::TextureSlot{6}; }},
    {"texture-animation-id", [](mdx::Model& m) { layer_of(m).texture_animation = 0; }},
    {"no-layers", [](mdx::Model& m) { m.materials[0].layers.clear(); }},
    {"filter-mode", [](mdx::Model& m) { layer_of(m).filter = mdx::FilterMode{9}; }},
    {"shader-name", [](mdx::Model& m) { m.version = 1000; m.materials[0].shader = {"Shiny"}; }},
    {"material-id", [](mdx::Model& m) { m.geosets[0].material = 1; }},
    {"ribbon-material-id", [](mdx::Model& m) { m.ribbon_emitters[0].material = 1; }},
    {"geoset-id", [](mdx::Model& m) { m.geoset_animations[0].geoset = 1; }},
    {"geoset-animation-id", [](mdx::Model& m) { m.bones[0].geoset_animation = 1; }},
    {"geoset-animated-twice", [](mdx::Model& m) { m.geoset_animations.push_back({.geoset = 0}); }},
    {"no-faces", [](mdx::Model& m) { m.geosets[0].indices.clear(); }},
    {"face-index", [](mdx::Model& m) { m.geosets[0].indices[0] = 4; }},
    {"vertex-counts", [](mdx::Model& m) { m.geosets[0].normals.pop_back(); }},
    {"too-many-vertices", [](mdx::Model& m) { m.geosets[0].positions.resize(7433); }},
    {"vertex-node", [](mdx::Model& m) { m.geosets[0].group_nodes[0] = 7; }},
    {"vertex-not-on-bone", [](mdx::Model& m) { m.geosets[0].group_nodes[0] = 1; }},
    {"vertex-unbound", [](mdx::Model& m) { m.geosets[0].vertex_groups[0] = 1; }},
    {"skin-bone-index", [](mdx::Model& m) { skin(m, {{256}, {255}}); }},
    {"skin-weights", [](mdx::Model& m) { skin(m, {{0, 0}, {100, 100}}); m.geosets[0].vertex_groups.clear(); }},
    {"skin-and-groups", [](mdx::Model& m) { skin(m, {{0}, {255}}); }},
    {"bone-without-vertices", [](mdx::Model& m) { m.geosets.clear(); }},
    {"bone-always-hidden", [](mdx::Model& m) { m.bones[0].geoset_animation = 0; m.geoset_animations[0].alpha.value = 0; }},
    {"node-id", [](mdx::Model& m) { m.lights[0].node.object_id = 0; }},
    {"parent-id", [](mdx::Model& m) { m.bones[0].node.parent_id = 9; }},
    {"parent-cycle", [](mdx::Model& m) { m.bones[0].node.parent_id = 1; m.lights[0].node.parent_id = 0; }},
    {"pivot-count", [](mdx::Model& m) { m.pivots.pop_back(); }},
    {"bind-pose-count", [](mdx::Model& m) { m.version = 1000; m.bind_poses.resize(2); }},
    {"no-origin", [](mdx::Model& m) { m.attachments[0].node.name = {"Head Ref"}; }},
    {"light-range", [](mdx::Model& m) { m.lights[0].attenuation_end.value = 900; }},
    {"child-path", [](mdx::Model& m) { m.attachments[0].path = {"white.blp"}; }},
    {"face-effect-path", [](mdx::Model& m) { m.version = 1000; m.face_effects.push_back({{"a"}, {"a.txt"}}); }},
    {"xy-quad-still", [](mdx::Model& m) { m.particle_emitters[0].node.flags |= mdx::ParticleEmitter::xy_quad; }},
    {"middle-time", [](mdx::Model& m) { m.particle_emitters[0].middle_time = 2; }},
    {"squirt-without-keys", [](mdx::Model& m) { m.particle_emitters[0].squirt = 1; }},
    {"particle-life", [](mdx::Model& m) { m.particle_emitters[0].life_s = -1; }},
    {"particle-grid", [](mdx::Model& m) { m.particle_emitters[0].rows = 3; }},
    {"editor-lacks-track", [](mdx::Model& m) { m.particle_emitters[0].gravity.track = {.times_ms = {0}, .values = {1}}; }},
    {"popcorn-without-guide", [](mdx::Model& m) { m.version = 1000; m.popcorn_emitters.emplace_back(); }},
    {"event-name", [](mdx::Model& m) { m.events[0].node.name = {"Boom"}; }},
    {"event-without-keys", [](mdx::Model& m) { m.events[0].times_ms.clear(); }},
    {"camera-clip", [](mdx::Model& m) { m.cameras[0].far_clip = 0; }},
    {"spawn-cycle", [](mdx::Model& m) { m.attachments[0].path = {"m.mdl"}; }},
    {"costly-effect", [](mdx::Model& m) { m.particle_emitters[0].rate.value = 1001; }},
    {"global-sequence-id", [](mdx::Model& m) { slide(m).global_sequence = 0; }},
    {"keys-unsorted", [](mdx::Model& m) { slide(m).times_ms = {1000, 0}; }},
    {"no-opening-key", [](mdx::Model& m) { slide(m).times_ms[0] = 10; }},
    {"key-twice", [](mdx::Model& m) { slide(m).times_ms = {0, 0}; }},
    {"key-negative", [](mdx::Model& m) { slide(m).times_ms[0] = -5; }},
    {"track-empty", [](mdx::Model& m) { m.bones[0].node.tracks.scale.emplace(); }},
    {"track-without-sequences", [](mdx::Model& m) { m.sequences.clear(); }},
    {"visibility-blends", [](mdx::Model& m) { m.lights[0].visibility = {mdx::Interpolation::linear, -1, {0}, {1}}; }},
    {"key-outside", [](mdx::Model& m) { slide(m).times_ms[1] = 1500; }},
    {"key-idle", [](mdx::Model& m) { m.lights[0].visibility = {.times_ms = {0, 5, 9}, .values = {1, 1, 1}}; }},
    {"record-unused", [](mdx::Model& m) { m.global_sequences_ms = {500}; }},
    {"oddity", [](mdx::Model& m) { m.chunks.push_back({core::tag("WHAT")}); }},
});

constexpr auto building_damage = std::to_array<Damage<Dungeon>>({
    {"building-index", [](Dungeon& d) { d.groups[0].indices[0] = UINT16_MAX; }},
    {"building-counts", [](Dungeon& d) { d.groups[0].normals.pop_back(); }},
    {"building-limit", [](Dungeon& d) { d.root.materials.resize(256, d.root.materials[0]); }},
    {"flag-without-chunk", [](Dungeon& d) { d.add_flags(0, wow::wmo::group_flag::has_liquid); }},
    {"chunk-without-flag", [](Dungeon& d) { d.groups[0].header.flags &= ~wow::wmo::group_flag::has_light_colors; }},
    {"portal-shape", [](Dungeon& d) { d.root.portal_corners[0] += glm::vec3{1}; }},
    {"portal-one-way", [](Dungeon& d) { d.groups[0].header.portal_reference_count = 0; }},
    {"portal-sides", [](Dungeon& d) { d.root.portal_references[0].side *= -1; }},
    {"portal-unused", [](Dungeon& d) { d.root.portals.push_back(d.root.portals[0]); }},
});
// clang-format on

std::string blp(int side, std::size_t offset = 0, char byte = 'B') {
    const Image image{side, side, core::Bytes(std::size_t{4} * side * side, 200)};
    std::string bytes{core::as_text(must(image::encode_blp1(image, "a")))};
    bytes[offset] = byte;
    return bytes;
}

std::string fant(const std::string& events, const std::string& actions = {}) {
    return R"({"format": "fant-text", "text_version": 1, "version": 31, "actors": [
        {"class": "ADD_THING", "actor": "A"}, {"class": "ADD_PART_TO_THING", "part": "P"})" +
           events + R"(], "actions": [)" + actions + "]}";
}

FileMap in_game(FileMap files) {
    files["../game/script/doom_main.script"] = "";
    return files;
}

std::multimap<std::string_view, FileMap> faulty_texts() {
    const auto thing = [](const char* keys) { return map_entity("func_static", keys); };
    return {
        {"blp-header", {{"a.blp", blp(4, 8, 3)}}},
        {"blp-size", {{"a.blp", blp(6)}}},
        {"blp-mipmaps", {{"a.blp", blp(4, 0x5C + 4 * 3, 1)}}},
        {"part-unknown", {{"a.json", fant(R"(, {"class": "COLOUR", "part": "Q", "colour": 1})")}}},
        {"defined-twice", {{"a.json", fant(R"(, {"class": "ADD_PART_TO_THING", "part": "P"})")}}},
        {"action-keys-unsorted", {{"a.json", fant("", R"({"class": "PSEUDO_ACTION", "action": "X"},
            {"class": "PSEUDO_KEY", "position": 9}, {"class": "PSEUDO_KEY", "position": 8})")}}},
        {"name-twice", {{"a.map", map_of(thing("name=a") + thing("name=a"))}}},
        {"link-dangling", {{"a.map", map_of(thing("bind=nobody"))}}},
        {"link-inhibited", {{"a.map", map_of(thing("target1=b") + thing("name=b; not_hard=1"))}}},
        {"link-dangling", {{"a.map", map_of(thing("used_by=nobody"))}}},
        {"difficulty-rule", {{"a.map", map_of(thing("diff_1_change_0=health"))}}},
        {"script-invalid", {{"a.script", "void main() { x = 1; }"}}},
        {"script-undefined", {{"a.script", "void never();"}}},
        {"script-function-unknown", {{"a.map", map_of(thing("call=gone"))}}},
        {"script-object-unknown", {{"a.map", map_of(thing("scriptobject=gone"))}}},
        {"particle-missing", in_game({{"a.map", map_of(thing("model=gone.prt"))}})},
        {"def-missing", in_game({{"a.map", map_of(map_entity("ghost", ""))}})},
        {"parent-missing", in_game({{"def/a.def", def("a", "inherit=b")}})},
        {"material-missing",
         in_game({{"a.map", map_of("", "", box_brush({}, {1, 1, 1}, "textures/gone"))}})},
        {"inherit-cycle", {{"def/a.def", def("a", "inherit=b") + def("b", "inherit=a")}}},
        {"pairs-shifted",
         {{"def/a.def", "entityDef a {\n\"a\" \"1\" \"2\"\n\"b\" \"3\"\n\"c\" \"4\" \"5\"\n}"}}},
        {"def-defaulted", {{"def/a.def", "entityDef a { health 5 }"}}},
        {"decl-syntax", {{"def/a.def", def("a", "") + "entityDef b { \"open\n}"}}},
        {"decl-hidden", {{"def/a.def", def("a", "")}, {"def/b.def", def("A", "")}}},
        {"key-repeated", {{"def/a.def", def("a", "k=1; k=2")}}},
        {"mesh-differs-in-game",
         {{"a.md5mesh", "MD5Version 10 numJoints 0 numMeshes 0 joints { } mesh { }"}}},
    };
}

std::multimap<std::string_view, FileMap> faulty_folders() {
    const mdx::Model sound = sound_model();
    const auto with = [&](FileMap files) {
        files.merge(beside(sound));
        return files;
    };
    const std::string bytes = text_of(sound);
    const std::string lookups = table({"CRY1 SoundLabel=Cry"});
    const std::string sounds = table({"Cry FileNames=cry.wav"});
    FileMap building = Dungeon{maze({.rooms = 2})}.files();
    const auto beside_building = [whole = building](const char* ending, core::ByteView side) {
        FileMap files = whole;
        files[std::string{"dungeon.wmo"} + ending] = core::as_text(side);
        return files;
    };
    building.erase("dungeon_001.wmo");
    return {
        {"unreadable", {{"m.mdx", "This is no model."}}},
        {"cut-off", with({{"m.mdx", bytes.substr(0, bytes.size() - 6)}})},
        {"damaged", with({{"white.blp", blp(4).substr(0, 170)}})},
        {"sound-missing", with({{"UI/SoundInfo/AnimLookups.slk", lookups},
                                {"UI/SoundInfo/AnimSounds.slk", sounds}})},
        {"event-row-missing", with({{"UI/SoundInfo/AnimLookups.slk", table({"X SoundLabel=Y"})},
                                    {"UI/SoundInfo/AnimSounds.slk", sounds}})},
        {"import-unused", with({{"spare.tga", png(1, {red})}})},
        {"file-missing", building},
        {"building-unfinished", beside_building(".unfinished", core::as_bytes("{}"))},
        {"stale-lightmap", beside_building(".lightmap", wow::write_lightmaps({}))},
        {"loose-match",
         {{"m.obj", "mtllib far/m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"},
          {"m.mtl", "newmtl a\n"}}},
    };
}

TEST(Findings, SoundFilesHaveNone) {
    EXPECT_THAT(codes(Folder{beside(sound_model())}.check()), IsEmpty());
    EXPECT_THAT(codes(Folder{Dungeon{maze({.rooms = 2})}.files()}.check()), IsEmpty());
    EXPECT_THAT(
        codes(Folder{{{"a.blp", blp(8)}, {"a.json", fant("")}, {"a.map", map_of("")}}}.check()),
        IsEmpty());
}

TEST(Findings, EachFaultOfAModelIsFoundAndTheFixableOnesEnd) {
    for (const auto& [code, apply] : model_damage) {
        mdx::Model model = sound_model();
        apply(model);
        const Folder folder{beside(model)};
        EXPECT_THAT(codes(folder.check("m.mdx")), Contains(code));
        if (std::ranges::find(finding_codes(), code, &FindingCode::code)->fixable) {
            const Checked fixed = folder.check("m.mdx", "in/fixed.mdx");
            EXPECT_THAT(fixed.repairs, Contains(testing::Field(&Repair::code, code)));
            EXPECT_THAT(codes(folder.check("fixed.mdx")), IsEmpty()) << code;
        }
    }
}

TEST(Findings, EqualBurstsAreNotIdleAndABriefStreamIsNotCostly) {
    mdx::Model model = sound_model();
    model.particle_emitters[0].squirt = 1;
    model.particle_emitters[0].rate.track = {.times_ms = {0, 100, 200}, .values = {2, 2, 2}};
    model.model_emitters[0].rate.value = 150;
    model.model_emitters[0].life_s.value = 1;
    model.model_emitters[0].visibility = {.times_ms = {0, 80}, .values = {1, 0}};
    EXPECT_THAT(codes(Folder{beside(model)}.check("m.mdx")), IsEmpty());
}

TEST(Findings, EachFaultOfABuildingIsFound) {
    for (const auto& [code, apply] : building_damage) {
        Dungeon dungeon{maze({.rooms = 2})};
        apply(dungeon);
        EXPECT_THAT(codes(Folder{dungeon.files()}.check("dungeon.wmo")), Contains(code));
    }
}

TEST(Findings, EachOtherFaultIsFound) {
    for (const auto& cases : {faulty_texts(), faulty_folders()}) {
        for (const auto& [code, files] : cases) {
            Folder folder{files};
            if (std::filesystem::exists(folder.scratch / "game")) {
                folder.request.input.data = {folder.scratch.name_of("game")};
            }
            EXPECT_THAT(codes(folder.check()), Contains(code));
        }
    }
}

TEST(Findings, EveryCodeHasACaseAndARowInTheManual) {
    std::string manual;
    std::getline(std::ifstream{DIORAMA_DOCS "/checking.md"}, manual, '\0');
    const auto texts = faulty_texts();
    const auto folders = faulty_folders();
    for (const FindingCode& meaning : finding_codes()) {
        EXPECT_GT(std::ranges::count(model_damage, meaning.code, &Damage<mdx::Model>::code) +
                      std::ranges::count(building_damage, meaning.code, &Damage<Dungeon>::code) +
                      texts.count(meaning.code) + folders.count(meaning.code),
                  0)
            << meaning.code;
        const std::string row =
            fmt::format("| `{}` | {} |", meaning.code, to_string(meaning.grade));
        EXPECT_NE(manual.find(row), std::string::npos) << row;
    }
}

} // namespace
} // namespace diorama::test
