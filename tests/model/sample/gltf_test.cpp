// Exports, read back and played by the rules of glTF.
#include "collision/geometry.hpp"
#include "diorama/convert.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "support/dungeon_visit.hpp"
#include "support/maps.hpp"
#include "support/playing.hpp"
#include "support/scratch.hpp"

#include <glm/gtc/quaternion.hpp>
#include <tiny_gltf.h>

#include <set>

namespace diorama::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

glm::vec3 between(glm::vec3 from, glm::vec3 to, float share) {
    return glm::mix(from, to, share);
}

glm::vec4 between(glm::vec4 from, glm::vec4 to, float share) {
    const glm::quat turn = glm::slerp(glm::quat{from.w, from.x, from.y, from.z},
                                      glm::quat{to.w, to.x, to.y, to.z}, share);
    return {turn.x, turn.y, turn.z, turn.w};
}

class Exported {
public:
    Exported(const FileMap& files, const std::string& path, const ConvertOptions& conversion = {}) {
        const Scratch scratch;
        scratch.write("white.png", png(1, {white}));
        for (const auto& [name, text] : files) {
            scratch.write(name, text);
        }
        must(convert_file({{scratch.name_of(path)}}, scratch / "out.glb", conversion,
                          {[this](const Diagnostic& warning) { said += warning.message + '\n'; }}));
        std::string error;
        if (!tinygltf::TinyGLTF{}.LoadBinaryFromFile(&gltf, &error, &error,
                                                     scratch.name_of("out.glb"))) {
            throw std::runtime_error{error};
        }
    }

    template <class T>
    std::vector<T> read(int index) const {
        const tinygltf::Accessor& accessor = gltf.accessors.at(index);
        return core::ByteReader{std::span{gltf.buffers[0].data}.subspan(
                                    gltf.bufferViews[accessor.bufferView].byteOffset)}
            .read_array<T>(accessor.count);
    }

    /// The corners of all skinned triangles, back in the model's own space.
    std::vector<glm::vec3> corners(std::size_t clip, float seconds, float metres_per_unit) const {
        std::vector<glm::mat4> world(gltf.nodes.size());
        place(gltf.scenes[0].nodes[0], glm::mat4{1}, gltf.animations.at(clip), seconds, world);
        const std::vector<glm::mat4> unbinds = read<glm::mat4>(gltf.skins[0].inverseBindMatrices);
        std::vector<glm::vec3> all;
        for (const tinygltf::Mesh& mesh : gltf.meshes) {
            const auto& attributes = mesh.primitives[0].attributes;
            if (!attributes.contains("JOINTS_0")) {
                continue;
            }
            const std::vector<glm::vec3> positions = read<glm::vec3>(attributes.at("POSITION"));
            std::vector<glm::vec4> posed(positions.size(), glm::vec4{0});
            for (char set = '0'; attributes.contains(std::string{"JOINTS_"} + set); ++set) {
                const auto joints =
                    read<std::array<std::uint16_t, 4>>(attributes.at(std::string{"JOINTS_"} + set));
                const auto weights = read<glm::vec4>(attributes.at(std::string{"WEIGHTS_"} + set));
                for (std::size_t i = 0; i < posed.size() * 4; ++i) {
                    const int joint = joints[i / 4][i % 4];
                    posed[i / 4] += weights[i / 4][i % 4] * world[gltf.skins[0].joints[joint]] *
                                    unbinds[joint] * glm::vec4{positions[i / 4], 1};
                }
            }
            for (const std::uint32_t index : read<std::uint32_t>(mesh.primitives[0].indices)) {
                all.push_back(glm::vec3{posed[index].z, posed[index].x, posed[index].y} /
                              metres_per_unit);
            }
        }
        return all;
    }

    tinygltf::Model gltf;
    std::string said; ///< The messages of its warnings.

private:
    template <class T>
    T value_at(const tinygltf::Animation& clip, int node, const char* path, float seconds,
               const std::vector<double>& rest) const {
        T value{};
        std::ranges::copy(rest, &value.x);
        for (const tinygltf::AnimationChannel& channel : clip.channels) {
            if (channel.target_node == node && channel.target_path == path) {
                const tinygltf::AnimationSampler& sampler = clip.samplers[channel.sampler];
                const std::vector<float> times = read<float>(sampler.input);
                const std::vector<T> values = read<T>(sampler.output);
                const std::size_t key =
                    std::ranges::upper_bound(times, seconds + 1e-4F) - times.begin() - 1;
                const std::size_t next =
                    sampler.interpolation == "STEP" ? key : std::min(key + 1, times.size() - 1);
                value =
                    between(values.at(key), values.at(next),
                            next == key ? 0 : (seconds - times[key]) / (times[next] - times[key]));
            }
        }
        return value;
    }

    void place(int index, const glm::mat4& parent, const tinygltf::Animation& clip, float seconds,
               std::vector<glm::mat4>& world) const {
        const tinygltf::Node& node = gltf.nodes[index];
        const auto turn = value_at<glm::vec4>(clip, index, "rotation", seconds, node.rotation);
        world[index] =
            glm::scale(glm::translate(parent, value_at<glm::vec3>(clip, index, "translation",
                                                                  seconds, node.translation)) *
                           glm::mat4_cast(glm::quat{turn.w, turn.x, turn.y, turn.z}),
                       value_at<glm::vec3>(clip, index, "scale", seconds, node.scale));
        for (const int child : node.children) {
            place(child, world[index], clip, seconds, world);
        }
    }
};

constexpr float inch = 0.0254F;

/// Uneven scale above a turn, a mirror, a bone that does not inherit, and a group of five.
std::string limbs() {
    return "GlobalSequences 1 { Duration 300, }" + quad(0, 0, 10, bound_to("1")) +
           quad(0, 5, 10, bound_to("2, 3")) + quad(0, 9, 10, bound_to("0, 1, 2, 3, 4")) +
           quad(0, 12) + R"(
        Bone "a" { Scaling 2 { Linear, 0: { 1, 1, 1 }, 1000: { 2, 0.5, -1 }, } }
        Bone "b" { Parent 0, Rotation 2 { Linear, 0: { 0, 0, 0, 1 }, 1000: { 0.5, 0.5, 0.5, 0.5 }, } }
        Bone "c" { Parent 1, Translation 2 { Linear, GlobalSeqId 0, 0: { 0, 0, 0 }, 300: { 9, 0, 30 }, } }
        Bone "d" { Parent 4, DontInherit { Rotation }, }
        Bone "e" { )" +
           quarter_turned() + R"( }
        PivotPoints 5 { { 1, 2, 3 }, { 0, 9, 0 }, { 0, 0, 20 }, { 5, 5, 5 }, { -7, 0, 0 }, })";
}

TEST(Gltf, SkinnedPositionsMatchOurOwnPose) {
    const Exported exported{{{"m.mdl", model(limbs())}}, "m.mdl"};
    ASSERT_EQ(exported.gltf.animations.size(), 2);
    EXPECT_EQ(exported.gltf.animations[1].name, "Death");
    for (const Time time : {0ms, 200ms, 700ms, 900ms}) {
        const std::vector<LooseVertex> ours = Playing{limbs()}.at(time).corners(Pass::solid);
        const std::vector<glm::vec3> theirs = exported.corners(0, core::to_seconds(time), inch);
        ASSERT_EQ(theirs.size(), ours.size());
        for (std::size_t i = 0; i < ours.size(); ++i) {
            EXPECT_TRUE(near(core::plain(theirs[i]), ours[i].position))
                << i << " at " << time.count();
        }
    }
}

TEST(Gltf, HiddenGeosetCollapsesToOnePointWhileTheOthersStay) {
    const Exported exported{{{"m.mdl", model(limbs() + "GeosetAnim { GeosetId 2, " +
                                             track("Alpha", "DontInterp, 0: 1, 500: 0") + "}")}},
                            "m.mdl"};
    const Exported plain{{{"m.mdl", model(limbs())}}, "m.mdl"};
    EXPECT_EQ(exported.corners(0, 0.4F, inch), plain.corners(0, 0.4F, inch));
    std::vector<glm::vec3> expected = plain.corners(0, 0.7F, inch);
    std::fill_n(expected.begin() + 12, 6, glm::vec3{0});
    EXPECT_EQ(exported.corners(0, 0.7F, inch), expected);
}

TEST(Gltf, SmallModelWithEndlessPosesIsRefused) {
    M2Builder crowd{264, std::vector<M2Sequence>(30)};
    crowd.bones.resize(1000);
    const Scratch scratch;
    for (const auto& [name, bytes] : crowd.files()) {
        scratch.write(name, bytes);
    }
    EXPECT_EQ(
        failure(convert_file({{scratch.name_of("model.m2")}}, scratch / "out.glb", {.fps = 1000}))
            .code,
        "too-large");
}

TEST(Gltf, NoTwoNodesShareAName) {
    const Exported exported{
        {{"m.mdl", model(quad(0) + R"(Bone "a" { } Bone "a" { } Bone "a.1" { })")}}, "m.mdl"};
    std::set<std::string> names;
    for (const tinygltf::Node& node : exported.gltf.nodes) {
        EXPECT_TRUE(names.insert(node.name).second) << node.name;
    }
    EXPECT_TRUE(names.contains("a"));
}

TEST(Gltf, TeamColourIsPaintedUnderTheSkinAndEventsAndAttachmentsAreMarked) {
    const std::string blocks =
        R"(Textures 2 { Bitmap { ReplaceableId 1, } Bitmap { Image "skin.png", } })" +
        materials({layer("None", 0) + layer("Blend", 1)}) + quad(0) +
        R"(Attachment "Hand Ref" { })" + event("SNDxCRY1", "250, 2500");
    std::vector<Rgba> texels(std::size_t{64} * 64, {0, 255, 0, 0});
    texels[0] = green;
    const Exported exported{
        {{"m.mdl", model(blocks)}, {"skin.png", png(64, texels)}}, "m.mdl", {.team = 1}};
    ASSERT_EQ(exported.gltf.images.size(), 2); // The second is the skin as it was.
    const Image skin{64, 64, exported.gltf.images[0].image};
    EXPECT_EQ(pixel(skin, 0, 0), green);
    EXPECT_TRUE(near(pixel(skin, 9, 9), {0, 66, 255, 255}));
    EXPECT_EQ(exported.gltf.materials.at(0).alphaMode, "OPAQUE");
    EXPECT_TRUE(exported.gltf.nodes[1].extras.Has("attachment"));
    const tinygltf::Value& cue = exported.gltf.animations[1].extras.Get("events").Get(0);
    EXPECT_EQ(cue.Get("name").Get<std::string>(), "SNDxCRY1");
    EXPECT_EQ(cue.Get("time").GetNumberAsDouble(), 0.5);
}

TEST(Gltf, BuildingHasItsGroupsSharedDoodadsAndCollisionApart) {
    Dungeon dungeon{maze({.rooms = 2})};
    FileMap files = M2Builder{}.files("chair");
    dungeon.root.doodad_names = {'c', 'h', 'a', 'i', 'r', '.', 'm', '2', 0};
    dungeon.root.doodads = {{.position = {1, 2, 3}}, {.position = {4, 5, 6}}};
    dungeon.root.doodad_sets = {{.count = 2}};
    dungeon.groups[0].doodads = {0, 1};
    dungeon.groups[1].doodads = {1};
    files.merge(dungeon.files());
    const tinygltf::Model gltf = Exported{files, "dungeon.wmo"}.gltf;
    std::vector<std::string> names;
    for (const int child : gltf.nodes[gltf.scenes[0].nodes[0]].children) {
        names.push_back(gltf.nodes[child].name);
    }
    ASSERT_THAT(names, ElementsAre("WMO records", "indoor", "indoor.002", "Doodad 0", "Doodad 1"));
    const auto named = [&](const char* name) {
        return *std::ranges::find(gltf.nodes, name, &tinygltf::Node::name);
    };
    EXPECT_EQ(named("Doodad 0").mesh, named("Doodad 1").mesh);
    EXPECT_GE(named("Doodad 0").mesh, 0);
    EXPECT_THAT(named("Doodad 1").translation, ElementsAre(4, 5, 6));
    EXPECT_TRUE(gltf.meshes[0].primitives[0].attributes.contains("COLOR_0"));
    EXPECT_EQ(gltf.scenes.at(1).name, "Markers");
    EXPECT_EQ(gltf.scenes.at(2).name, "Collision");
}

TEST(Gltf, EcstaticaPartsMoveAndStretch) {
    const Exported exported{{{"a.json", R"({"format": "fant-text", "text_version": 1, "version": 31,
        "actors": [{"class": "ADD_THING", "actor": "Ball"}, {"class": "ADD_PART_TO_THING", "part": "A"},
                   {"class": "VECTOR1", "part": "A", "half_axes": [10, 20, 30]}],
        "actions": [{"class": "PSEUDO_ACTION", "action": "Hop", "ticks": 60}, {"class": "PSEUDO_KEY", "position": 30000},
                    {"class": "OFFSET", "part": "A", "offset": [0, -100, 0]},
                    {"class": "VECTOR1", "part": "A", "half_axes": [10, 40, 30]}]})"}},
                            "a.json"};
    const core::Bounds box = collision::bounds_of(exported.corners(0, 1, inch / 10));
    EXPECT_TRUE(near(core::plain(box.low), {-30, -10, 60}, 0.1F));
    EXPECT_TRUE(near(core::plain(box.high), {30, 10, 140}, 0.1F));
}

TEST(GltfLosses, OfAWarcraftModelAreNoneButGeosetsThatAreNeverDrawn) {
    const std::string blocks =
        materials({layer("Additive", 0, track("Alpha", "Linear, 0: 1, 900: 0.5"))}) + quad(0) +
        R"(Bone "b" { Billboarded, } Attachment "a" { Path "m.mdl", })" + emitter(burst(1));
    EXPECT_EQ((Exported{{{"m.mdl", model(blocks)}}, "m.mdl"}.said), "");
    EXPECT_THAT(
        (Exported{{{"m.mdl", model(blocks + quad(0, 0, 10, "LevelOfDetail 1,"))}}, "m.mdl"}.said),
        HasSubstr("another level of detail"));
}

TEST(GltfLosses, OfAnM2ModelABuildingAndAMapAreListed) {
    M2Builder candle;
    candle.emitters = {{}, {}};
    EXPECT_THAT((Exported{candle.files(), "model.m2"}.said),
                AllOf(HasSubstr("emitters (2)"), HasSubstr("collision triangles (1)")));
    Dungeon dungeon{row_of_rooms(3)};
    dungeon.root.skybox = {'s', 0};
    EXPECT_THAT((Exported{dungeon.files(), "dungeon.wmo"}.said), HasSubstr("skyboxes (1)"));
    const std::string map = map_of(map_entity("light", ""), "", box_brush({}, {9, 9, 9}));
    EXPECT_THAT((Exported{{{"m.map", map}}, "m.map"}.said), HasSubstr("models and lights"));
}

TEST(GltfLosses, OfAnActorAndAnOrdinaryMeshAreListed) {
    const std::string actor = R"({"format": "fant-text", "text_version": 1, "version": 31,
        "actors": [{"class": "ADD_THING", "actor": "A"}, {"class": "ADD_PART_TO_THING", "part": "P"},
                   {"class": "VECTOR1", "part": "P", "half_axes": [9, 9, 9]},
                   {"class": "ADD_PART_TO_THING", "part": "S"}, {"class": "FLAGS", "part": "S", "set": 2}],
        "actions": [{"class": "PSEUDO_ACTION", "action": "Blush", "ticks": 9},
                    {"class": "PSEUDO_KEY", "position": 9000}, {"class": "COLOUR", "part": "P", "colour": 13}]})";
    EXPECT_THAT((Exported{{{"a.json", actor}}, "a.json"}.said),
                AllOf(HasSubstr("shadows"), HasSubstr("animation of colours")));
    const FileMap mesh{
        {"m.obj", "mtllib m.mtl\nusemtl a\nv 0 0 0 1 0 0\nv 1 0 0 1 0 0\nv 0 1 0 1 0 0\nf 1 2 3\n"},
        {"m.mtl", "newmtl a\nmap_Bump white.png\nmap_Ks white.png\n"}};
    EXPECT_THAT((Exported{mesh, "m.obj"}.said),
                AllOf(HasSubstr("height maps"), HasSubstr("maps other than")));
}

TEST(Gltf, MeshWithADecalMaterialIsKept) {
    const Exported exported{
        {{"materials/a.mtr", "stain { polygonOffset { blend blend map white.png } }"},
         {"a.ase", R"(*3DSMAX_ASCIIEXPORT 200
*MATERIAL_LIST { *MATERIAL_COUNT 1
*MATERIAL 0 { *MATERIAL_NAME "stain"
*MAP_DIFFUSE { *BITMAP "//base/stain.tga"
} } }
*GEOMOBJECT { *NODE_NAME "a"
*MESH { *MESH_NUMVERTEX 3 *MESH_NUMFACES 1
*MESH_VERTEX_LIST { *MESH_VERTEX 0 0 0 0 *MESH_VERTEX 1 1 0 0 *MESH_VERTEX 2 0 1 0 }
*MESH_FACE_LIST { *MESH_FACE 0: A: 0 B: 1 C: 2 *MESH_MTLID 0
} } *MATERIAL_REF 0 }
)"}},
        "a.ase"};
    EXPECT_EQ(exported.gltf.meshes.size(), 1U);
}

} // namespace
} // namespace diorama::test
