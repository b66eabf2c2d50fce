#include "fixtures.hpp"

#include <cmath>

namespace diorama::warcraft::mdx::fixture {
namespace {

void expect_syntax_error(std::string_view text, int line, const std::string& cause) {
    const Diagnostic error = refusal(text);
    EXPECT_EQ(error.code, "mdl-syntax") << text;
    EXPECT_EQ(error.line, line) << text;
    EXPECT_THAT(to_string(error), HasSubstr(cause));
}

TEST(Mdl, IsToldByItsFirstBlock) {
    for (const char* text :
         {"Version { FormatVersion 800, }", "\xEF\xBB\xBF// a\n/* b */ geoset{",
          "Bone \"a\" { ObjectId 0, }", "Sequences 1 { Anim", "Model \"m\" { }"}) {
        EXPECT_TRUE(is_mdl(core::as_bytes(text))) << text;
    }
    for (const char* text : {"", "ID;PWXL;N;E", "{ \"Version\": 1 }", "Version 2 {", "model foo {",
                             "model \"foo\" { mesh a.md5mesh }", "material stone {", "Version"}) {
        EXPECT_FALSE(is_mdl(core::as_bytes(text))) << text;
    }
}

TEST(Mdl, TerseBlocksGetDefaultsAndKindBits) {
    const Model model = load_clean(R"(Bone "a" { ObjectId 0, } Light "b" { ObjectId 1 }
        Geoset { Vertices { { 1, 2, 3 } } Faces { Triangles { { 0, 0, 0 }, { 0, 0, 0 } } } })");
    EXPECT_EQ(model.version, 800U);
    EXPECT_EQ(model.bones.at(0).node.flags, 0x100U);
    EXPECT_EQ(model.bones[0].node.parent_id, no_id);
    EXPECT_EQ(model.lights.at(0).node.flags, 0x200U);
    EXPECT_EQ(model.geosets.at(0).positions.at(0), glm::vec3(1, 2, 3));
    EXPECT_THAT(model.geosets[0].face_counts, ElementsAre(3, 3));
}

TEST(Mdl, CountsCommasCaseAndCommentsDoNotMatter) {
    const Model model = load_clean("pivotpoints 1 {{ +500 /* x */ .5,,-1e1 },, {4 5 6} // }\r}");
    ASSERT_EQ(model.pivots.size(), 2U);
    EXPECT_EQ(model.pivots[0], glm::vec3(500, 0.5F, -10));
}

TEST(Mdl, ReadsUtf16) {
    Bytes text{0xFF, 0xFE};
    for (const char c : std::string_view{"Helper \"a\" {\r\n}"}) {
        text = pack(text, static_cast<char16_t>(c));
    }
    EXPECT_EQ(load_clean(text).helpers.at(0).name.value, "a");
}

TEST(Mdl, ReadsEverySpellingOfNumbersThatAreNotFinite) {
    const Model model =
        load_clean("PivotPoints { { nan, -1.#IND00, -nan(ind) } { inf, -1.#INF00, 1e-60 } }");
    for (int axis = 0; axis < 3; ++axis) {
        EXPECT_TRUE(std::isnan(model.pivots.at(0)[axis]));
    }
    EXPECT_EQ(model.pivots.at(1), glm::vec3(INFINITY, -INFINITY, 0));
}

TEST(Mdl, NodesWithoutIdsTakeTheFreeOnesInFileOrder) {
    const Model model = load_clean(R"(Helper "a" {} Bone "b" { ObjectId 1 } Bone "c" {})");
    EXPECT_EQ(model.helpers.at(0).object_id, 0);
    EXPECT_EQ(model.bones.at(1).node.object_id, 2);
}

TEST(Mdl, ColoursAreBlueFirst) {
    const Model model = load_clean(R"(GeosetAnim { static Color { 1, 2, 3 } }
        RibbonEmitter "r" { Color 1 { Bezier, 0: { 1, 2, 3 } InTan { 4, 5, 6 } OutTan { 7, 8, 9 } } }
        ParticleEmitter2 "p" { SegmentColor { Color { 0, 0, 0 }, Color { 1, 2, 3 } } })");
    EXPECT_EQ(model.geoset_animations.at(0).color.value, glm::vec3(3, 2, 1));
    EXPECT_EQ(model.geoset_animations[0].flags, GeosetAnimation::uses_color);
    EXPECT_EQ(model.ribbon_emitters.at(0).color.track.value().values.at(0), glm::vec3(3, 2, 1));
    EXPECT_EQ(model.ribbon_emitters[0].color.track->out_tangents.at(0), glm::vec3(9, 8, 7));
    EXPECT_EQ(model.particle_emitters.at(0).colors[1], glm::vec3(3, 2, 1));
}

TEST(Mdl, BothDialectsGiveTheSameNodesAndSkins) {
    const Model model = load_clean(R"(
        ParticleEmitter "a" { DontInheritRotation, DontInheritScaling, EmitterUsesMdl, Path "x" }
        ParticleEmitter "b" { DontInherit { Rotation }, DontInherit { Scaling }, EmitterUsesMDL,
                              Particle { Path "x" } }
        Geoset { SkinWeights 1 { 1, 2, 3, 4, 5, 6, 7, 8 } Name "near" }
        Geoset { SkinWeights 1 { { 1, 2, 3, 4, 5, 6, 7, 8 } } LevelOfDetailName "near" })");
    EXPECT_EQ(model.version, 1000U);
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_EQ(model.model_emitters.at(i).node.flags, 0x9006U);
        EXPECT_EQ(model.model_emitters[i].path.value, "x");
        EXPECT_THAT(model.geosets.at(i).skin.at(0).weights, ElementsAre(5, 6, 7, 8));
        EXPECT_EQ(model.geosets[i].level_of_detail_name.value, "near");
    }
}

TEST(Mdl, BothDialectsGiveTheSameLayers) {
    const Model model = load_clean(R"(Materials 1 { Material {
        Layer { Shader "Shader_HD_DefaultUnit", static TextureID 4 <= 0, static TextureID 5 <= 2 }
        Layer { ShaderTypeId 1, static TextureID 4, static ORMTextureID 5 } } })");
    for (std::size_t i = 0; i < 2; ++i) {
        const Layer& read = model.materials.at(0).layers.at(i);
        EXPECT_EQ(read.shader, Shader::hd);
        EXPECT_EQ(read.textures.at(1).id.value, 5);
        EXPECT_EQ(read.textures[1].slot, TextureSlot::orm);
    }
}

TEST(Mdl, KeepsTheAnimationFileAndGlobalEvents) {
    const Model model = load_clean(rich_mdl);
    EXPECT_EQ(model.animation_file.value, "moves.mdx");
    EXPECT_EQ(model.events.at(0).global_sequence, 0);
    EXPECT_THAT(model.events[0].times_ms, ElementsAre(10, 20));
    EXPECT_EQ(model.bind_poses.at(0)[3], glm::vec3(4, 5, 6));
    EXPECT_EQ(model.collision_shapes.at(0).radius, 4);
}

TEST(Mdl, UnknownKeywordsAndBlocksAreSkippedWithTheirLines) {
    const Loaded loaded =
        load("Bone \"a\" {\nMass 3, Parent 4,\nJoints 1 { { 1 } }\nBillboarded }\n"
             "Cloth \"c\" { Wind { 1, 2 } }\nHelper \"b\" { }\n1 + 2 = \"3");
    EXPECT_THAT(loaded.codes(), ElementsAre("unknown-keyword", "unknown-keyword", "unknown-keyword",
                                            "trailing-text"));
    EXPECT_EQ(loaded.warnings.at(1).line, 3);
    EXPECT_EQ(loaded.warnings.at(3).line, 7);
    EXPECT_EQ(loaded.model.bones.at(0).node.parent_id, 4);
    EXPECT_EQ(loaded.model.bones[0].node.flags, Node::is_bone | Node::billboard);
    EXPECT_EQ(loaded.model.helpers.size(), 1U);
}

TEST(Mdl, FractionWhereAWholeNumberBelongsIsRoundedWithAWarning) {
    const Loaded loaded = load("RibbonEmitter \"r\" { Rows 2.0, EmissionRate 12.6 }");
    EXPECT_THAT(loaded.codes(), ElementsAre("rounded-number"));
    EXPECT_EQ(loaded.model.ribbon_emitters.at(0).rate, 13U);
}

TEST(Mdl, SyntaxErrorsNameTheLineAndTheCause) {
    expect_syntax_error("Version { }\nBone \"a\" {\nBone \"b\" { }", 2, "never closed");
    expect_syntax_error("Textures {\nBitmap { Image \"a,\n}\nBitmap { Image \"b\" } }", 2, "quote");
    expect_syntax_error("Version { }\n/* Bone \"a\" { }", 2, "comment");
    expect_syntax_error("Version { }\nBone \"a { }", 2, "quote");
    expect_syntax_error("Bone \"a\" {\nParent root }", 2, "'root'");
    expect_syntax_error("Bone \"a\" { } }\nBone \"b\" { }", 1, "'}'");
    expect_syntax_error("Geoset {\nFaces { Triangles { { 70000 } } } }", 2, "does not fit");
    expect_syntax_error("GeosetAnim { Alpha 1 { Hermite,\n0: 1, } }", 2, "InTan");
}

TEST(Mdl, DecimalCommasAreErrorsAndNeverOtherNumbers) {
    expect_syntax_error("PivotPoints {\n{ 0,5, 1, 2 } }", 2, "with a point");
    expect_syntax_error("GeosetAnim {\nstatic Alpha 0,5, }", 2, "with a point");
    expect_syntax_error("GeosetAnim { Alpha 2 { Linear,\n0: 0,5,\n9: 1, } }", 2, "with a point");
}

TEST(Mdl, DeepNestingDoesNotRecurse) {
    const std::string text = "Geoset { Deep " + std::string(200000, '{') + std::string(200001, '}');
    EXPECT_THAT(load(text).codes(), ElementsAre("unknown-keyword"));
}

} // namespace
} // namespace diorama::warcraft::mdx::fixture
