// Meshes of other formats as Warcraft models.
#include "games/warcraft/format/matrix_groups.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "workshop.hpp"

namespace diorama::test {
namespace {

using IntoMdx = Workshop;

/// With it, one of a glTF's units is one of the game's.
ConvertOptions in_units(std::optional<std::uint32_t> version = {}) {
    return {.version = version, .edits = {.scale = 0.0254F}};
}

TEST_F(IntoMdx, AStaticMeshFacesFrontAndGetsStandDeathAndATexture) {
    Gltf gltf;
    gltf.base() = gltf.texture(3, {red, red, red, blue, blue, blue, blue, blue, blue});
    const mdx::Model made = imported(gltf, in_units());
    EXPECT_THAT(grave_codes("out/m.mdx"), IsEmpty());
    EXPECT_THAT(names_of(made.sequences), ElementsAre("Stand", "Death"));
    const Box square{{0, -20, -20}, {0, 20, 20}};
    EXPECT_TRUE(near(box_around(corners("out/m.mdx", "Stand", 0ms)), square));
    EXPECT_TRUE(near(core::plain(core::Bounds{made.sequences[0].extent.minimum,
                                              made.sequences[0].extent.maximum}),
                     square));
    EXPECT_THAT(corners("out/m.mdx", "Death", 0ms), IsEmpty());
    EXPECT_TRUE(near(core::plain(made.geosets.at(0).normals.at(0)), {1, 0, 0}));
    const core::Bytes texture = scratch.read("out/" + made.textures.at(0).path.value);
    const image::Header header = must(image::read_header(texture, ""));
    EXPECT_EQ(std::tuple(header.format, header.width, header.levels), std::tuple("blp", 4, 3));
    EXPECT_THAT(said, HasSubstr("from 3 x 3 to 4 x 4"));
}

TEST_F(IntoMdx, ASkinThatRestsAwayFromItsBindPosePlaysAsInGltf) {
    Gltf gltf;
    gltf.rig();
    gltf.json["nodes"][1]["rotation"] = {0, 0.6, 0, 0.8};
    gltf.json["nodes"][2]["translation"] = {5, 25, 0};
    gltf.animate(2, "rotation", "LINEAR", {0.25F, 1}, {0, 0, 0, 1, 0, 0, 0.70710678F, 0.70710678F});
    gltf.animate(1, "scale", "STEP", {0, 0.5F}, {1, 1, 1, 2, 2, 2});
    gltf.json["animations"][0]["name"] = "Armature|idle_01";
    const mdx::Model made = imported(gltf, in_units());
    EXPECT_THAT(names_of(made.sequences), ElementsAre("Stand", "Death"));
    EXPECT_THAT(grave_codes("out/m.mdx"), IsEmpty());
    EXPECT_THAT(said, Not(HasSubstr("its poses")));
    for (const Time time : {100ms, 499ms, 900ms}) {
        std::vector<LooseVertex> expected = play("in.glb").at(time).corners(Pass::solid);
        const std::vector<LooseVertex> actual = corners("out/m.mdx", "Stand", time);
        expect_alike(actual, expected);
        const Box box = box_around(actual);
        EXPECT_LE(box.maximum.z, made.sequences[0].extent.maximum.z + 0.01F);
    }
}

TEST_F(IntoMdx, WeightsBecomeTheNearestGroupOrStayInHd) {
    Gltf gltf;
    gltf.rig();
    gltf.primitive()["attributes"]["JOINTS_0"] =
        gltf.add<std::uint8_t>({0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}, 4);
    gltf.primitive()["attributes"]["WEIGHTS_0"] = gltf.add<float>(
        {0.95F, 0.05F, 0, 0, 0.65F, 0.35F, 0, 0, 0.5F, 0.5F, 0, 0, 0.2F, 0.8F, 0, 0}, 4);
    gltf.animate(2, "translation", "LINEAR", {0, 1}, {0, 20, 0, 0, 120, 0});
    const mdx::Geoset geoset = imported(gltf, in_units()).geosets.at(0);
    std::vector<std::vector<int>> groups;
    for (const std::uint8_t group : geoset.vertex_groups) {
        const auto bones = mdx::matrix_groups(geoset).at(group);
        groups.emplace_back(bones.begin(), bones.end());
    }
    EXPECT_EQ(groups, (std::vector<std::vector<int>>{{0}, {0, 0, 1}, {0, 1}, {0, 1, 1, 1}}));
    EXPECT_THAT(said, HasSubstr("5% at most"));
    EXPECT_THAT(said, HasSubstr("off by up to 5 units"));

    const mdx::Model hd = imported(gltf, in_units(1000));
    EXPECT_THAT(hd.geosets.at(0).skin.at(3).weights, ElementsAre(204, 51, 0, 0));
    EXPECT_EQ(hd.materials.at(0).shader.value, mdx::Material::hd_shader);
    EXPECT_EQ(hd.materials[0].layers.size(), 6);
    EXPECT_TRUE(near(core::plain(glm::vec3{hd.geosets[0].tangents.at(0)}), {0, 1, 0}));
    const std::string normals =
        "out/" + hd.textures.at(hd.materials[0].layers.at(1).textures[0].id.value).path.value;
    EXPECT_EQ(must(image::read_header(scratch.read(normals), "")).encoding, "bc5");
    EXPECT_THAT(grave_codes("out/m.mdx"), IsEmpty());
}

TEST_F(IntoMdx, ALargeMeshIsSplitAndLosesNoTriangle) {
    constexpr int side = 130;
    std::string obj;
    for (int i = 0; i < side * side; ++i) {
        obj += fmt::format("v {} {} 0\n", i % side, i / side);
        obj += i % side > 0 && i > side
                   ? fmt::format("f {} {} {} {}\n", i - side, i - side + 1, i + 1, i)
                   : "";
    }
    scratch.write("big.obj", "s 1\n" + obj);
    std::size_t triangles = 0;
    const mdx::Model made = converted("big.obj", "big.mdx");
    for (const mdx::Geoset& geoset : made.geosets) {
        triangles += geoset.indices.size() / 3;
    }
    EXPECT_EQ(triangles, 2 * (side - 1) * (side - 1));
    EXPECT_EQ(made.geosets.size(), 3);
    EXPECT_THAT(grave_codes("big.mdx"), IsEmpty());
}

TEST_F(IntoMdx, NamesMakeAttachmentsEventsShapesAndTeamColour) {
    Gltf gltf;
    gltf.json["nodes"] =
        Json::parse(R"([{"mesh":0}, {"name":"Hand_Left_Ref.001","translation":[1,2,3]},
        {"name":"SNDxDFOO@Attack:300@attack"}, {"name":"SPLxLOST"}, {"name":"Collision Sphere","mesh":0},
        {"name":"collision_box","scale":[2,3,4]}])");
    gltf.json["scenes"][0]["nodes"] = {0, 1, 2, 3, 4, 5};
    gltf.material()["name"] = "Cloak TeamColor";
    gltf.base() = gltf.texture(1, {{0, 255, 0, 60}});
    gltf.animate(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 1, 0});
    gltf.json["animations"][0]["name"] = "Attack";
    const mdx::Model made = imported(gltf, in_units());
    const mdx::Node& hand = made.attachments.at(0).node;
    EXPECT_EQ(hand.name.value, "Hand Left Ref");
    EXPECT_TRUE(near(core::plain(made.pivots.at(hand.object_id)), {3, 1, 2}));
    ASSERT_EQ(made.events.size(), 1);
    EXPECT_EQ(made.events[0].node.name.value, "SNDxDFOO");
    EXPECT_THAT(made.events[0].times_ms,
                ElementsAre(made.sequences[0].start_ms, made.sequences[0].start_ms + 300));
    EXPECT_THAT(said, HasSubstr("\"SPLxLOST\", which has no key"));
    EXPECT_NEAR(made.collision_shapes.at(0).radius, 20, 0.01F);
    EXPECT_TRUE(near(core::plain(made.collision_shapes.at(1).points[1]), {4, 2, 3}));
    EXPECT_EQ(made.geosets.size(), 1);
    EXPECT_THAT(names_of(made.sequences), ElementsAre("Attack", "Stand", "Death"));
    const std::vector<mdx::Layer>& layers = made.materials.at(0).layers;
    EXPECT_EQ(made.textures.at(layers.at(0).textures[0].id.value).replaceable_id, 1);
    EXPECT_TRUE(near(
        pixel(picture_at("out/" + made.textures.at(layers.at(1).textures[0].id.value).path.value),
              0, 0),
        {0, 255, 0, 60}));
    EXPECT_THAT(grave_codes("out/m.mdx"), IsEmpty());
}

TEST_F(IntoMdx, AnEventMayNameASequenceThatIsRenamedOrAdded) {
    Gltf gltf;
    gltf.json["nodes"] = Json::parse(R"([{"mesh":0}, {"name":"SNDxDFOO@Death:50@Stand@Fly"}])");
    gltf.json["scenes"][0]["nodes"] = {0, 1};
    gltf.animate(0, "translation", "LINEAR", {0, 1}, {0, 0, 0, 0, 1, 0});
    gltf.json["animations"][0]["name"] = "Idle";
    const mdx::Model made = imported(gltf, in_units());
    EXPECT_THAT(made.events.at(0).times_ms,
                ElementsAre(made.sequences.at(0).start_ms, made.sequences.at(1).start_ms + 50));
    EXPECT_THAT(said, HasSubstr(R"("Fly" of "SNDxDFOO", which names none of Death)"));
}

TEST_F(IntoMdx, ALampOfARealStrengthDoesNotTurnTheModelWhite) {
    Gltf gltf;
    gltf.json["extensions"]["KHR_lights_punctual"]["lights"] =
        Json::parse(R"([{"type":"point","intensity":5435}])");
    gltf.json["nodes"][0]["extensions"]["KHR_lights_punctual"]["light"] = 0;
    EXPECT_NEAR(imported(gltf, in_units()).lights.at(0).intensity.value, 1, 0.01F);
    EXPECT_THAT(said, HasSubstr("the strength of the light"));
}

TEST_F(IntoMdx, TeamColourSurvivesTheWayFromHdToClassic) {
    Gltf gltf;
    gltf.material()["name"] = "TeamColor";
    imported(gltf, in_units(1000));
    const mdx::Model made = converted("out/m.mdx", "sd/m.mdx", {.version = 800});
    const std::vector<mdx::Layer>& layers = made.materials.at(0).layers;
    EXPECT_EQ(made.textures.at(layers.at(0).textures[0].id.value).replaceable_id, 1);
    const std::string& upper = made.textures.at(layers.at(1).textures[0].id.value).path.value;
    EXPECT_LT(pixel(picture_at("sd/" + upper), 0, 0)[3], 5);
}

TEST_F(IntoMdx, AMaskKeepsItsCutoffAndAColourGoesIntoItsTexture) {
    Gltf gltf;
    gltf.material() = {{"alphaMode", "MASK"},
                       {"alphaCutoff", 0.3},
                       {"pbrMetallicRoughness", {{"baseColorFactor", {1, 0, 0, 1}}}}};
    std::vector<Rgba> texels(std::size_t{16} * 16, {255, 255, 255, 100});
    std::fill_n(texels.begin(), 128, Rgba{255, 255, 255, 60});
    gltf.base() = gltf.texture(16, texels);
    const mdx::Model made = imported(gltf, in_units());
    EXPECT_EQ(made.materials.at(0).layers.at(0).filter, mdx::FilterMode::transparent);
    const Image texture = picture_at("out/" + made.textures.at(0).path.value);
    EXPECT_LT(pixel(texture, 4, 2)[3], 191);
    EXPECT_GT(pixel(texture, 4, 13)[3], 191);
    EXPECT_LT(pixel(texture, 4, 13)[1], 3);
}

TEST_F(IntoMdx, AnM2KeepsItsParticlesRibbonsAndFixturesInMapUnits) {
    M2Builder candle;
    candle.emitters = {{.speed = 2, .life = 1.5F, .rate = 12}};
    candle.has_fixtures = true;
    candle.bones[0].flags = 0x8;
    for (const auto& [path, bytes] : candle.files()) {
        scratch.write(path, bytes);
    }
    const mdx::Model made = converted("model.m2", "out/m.mdx");
    const mdx::ParticleEmitter& emitter = made.particle_emitters.at(0);
    EXPECT_NEAR(emitter.speed.value, 72, 0.01F);
    EXPECT_EQ(std::pair(emitter.rate.value, emitter.life_s), std::pair(12.0F, 1.5F));
    EXPECT_NEAR(emitter.sizes[2], 108, 0.01F);
    EXPECT_NEAR(made.ribbon_emitters.at(0).height_above.value +
                    made.ribbon_emitters[0].height_below.value,
                108, 0.01F);
    EXPECT_EQ(made.attachments.at(0).node.name.value, "Hand Right Ref");
    EXPECT_NE(made.bones.at(0).node.flags & mdx::Node::billboard, 0);
    EXPECT_EQ(std::pair(made.lights.size(), made.cameras.size()),
              std::pair(std::size_t{1}, std::size_t{1}));
    EXPECT_NEAR(static_cast<double>(play("out/m.mdx").play("Stand").at(1400ms).sprites().size()),
                17, 1);
    EXPECT_THAT(play("out/m.mdx").play("Death").at(900ms).sprites().size(), testing::Le(1));
    EXPECT_THAT(grave_codes("out/m.mdx"), IsEmpty());
}

TEST_F(IntoMdx, AnM2sUvsGoOnMoving) {
    M2Builder stream;
    stream.uv_shift =
        stream.track({{{0, 1000}, importing::bytes_of<float>({0, 0, 0, 0.4F, 0, 0})}});
    for (const auto& [path, bytes] : stream.files()) {
        scratch.write(path, bytes);
    }
    converted("model.m2", "out/m.mdx");
    EXPECT_TRUE(
        near(play("out/m.mdx").play("Stand").at(500ms).items(Pass::solid).at(0).material.uv.offset,
             Vec2{0.2F, 0}));
}

TEST_F(IntoMdx, AnMd5MeshTakesTheAnimsBesideIt) {
    scratch.write("imp.md5mesh", R"(MD5Version 10 commandline "" numJoints 2 numMeshes 1
        joints { "origin" -1 ( 0 0 0 ) ( 0 0 0 )  "hand" 0 ( 4 0 0 ) ( 0 0 0 ) }
        mesh { shader "white" numverts 3
            vert 0 ( 0 0 ) 0 1  vert 1 ( 0 0 ) 1 1  vert 2 ( 0 0 ) 2 1  numtris 1  tri 0 0 1 2
            numweights 3  weight 0 1 1 ( 0 0 0 )  weight 1 1 1 ( 0 9 0 )  weight 2 1 1 ( 0 0 9 ) })");
    scratch.write("walk.md5anim", R"(MD5Version 10 commandline "" numFrames 3 numJoints 2
        frameRate 2 numAnimatedComponents 1 hierarchy { "origin" -1 0 0  "hand" 0 4 0 }
        bounds { ( 0 0 0 ) ( 1 1 1 )  ( 0 0 0 ) ( 1 1 1 )  ( 0 0 0 ) ( 1 1 1 ) }
        baseframe { ( 0 0 0 ) ( 0 0 0 )  ( 4 0 0 ) ( 0 0 0 ) } frame 0 { 0 }  frame 1 { 50 }  frame 2 { 0 })");
    EXPECT_THAT(names_of(converted("imp.md5mesh", "out/m.mdx").sequences),
                ElementsAre("walk", "Stand", "Death"));
    EXPECT_TRUE(near(box_around(corners("out/m.mdx", "walk", 250ms)), Box{{4, 0, 25}, {4, 9, 34}}));
}

} // namespace
} // namespace diorama::test
