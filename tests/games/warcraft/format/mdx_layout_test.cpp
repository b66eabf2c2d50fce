#include "fixtures.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/write.hpp"

namespace diorama::warcraft::mdx::fixture {
namespace {

/// Reads a file that must give no warning and must be written back unchanged.
Model load_exact(const Bytes& file) {
    Model model = load_clean(file);
    EXPECT_EQ(write_mdx(model), file);
    return model;
}

Bytes layer(const auto&... after_alpha) {
    return sized(2, 0x10, 5, -1, 0, 0.5F, after_alpha...);
}

Bytes materials(const Bytes& shader, const Bytes& only_layer) {
    return chunk("MTLS", sized(-3, 0, shader, tag("LAYS"), 1, only_layer));
}

TEST(MdxLayout, ClassicLayerHasOneTextureWhoseTrackIsAmongTheOthers) {
    const Bytes tracks = pack(one_key("KMTA", 0.25F), one_key("KMTF", 9));
    const Material material =
        load_exact(mdx_file(800, materials({}, layer(tracks)))).materials.at(0);
    const Layer& read = material.layers.at(0);
    EXPECT_EQ(material.priority_plane, -3);
    EXPECT_EQ(read.filter, FilterMode::blend);
    EXPECT_EQ(read.flags, Layer::two_sided);
    EXPECT_EQ(read.textures.at(0).id.value, 5);
    EXPECT_THAT(read.textures.at(0).id.track.value().values, ElementsAre(9));
    EXPECT_THAT(read.alpha.track.value().times_ms, ElementsAre(100));
}

TEST(MdxLayout, Version900AddsShaderNameGainAndLevelOfDetail) {
    const Model model =
        load_exact(mdx_file(900, materials(padded(Material::hd_shader, 80), layer(2.0F)),
                            chunk("GEOS", triangle(pack(1, padded("far", 80))))));
    EXPECT_EQ(model.materials.at(0).shader.value, Material::hd_shader);
    EXPECT_EQ(model.materials[0].layers.at(0).emissive_gain.value, 2);
    EXPECT_EQ(model.geosets.at(0).level_of_detail, 1);
    EXPECT_EQ(model.geosets[0].level_of_detail_name.value, "far");
    EXPECT_EQ(model.geosets[0].material, 7);
    EXPECT_THAT(model.geosets[0].indices, ElementsAre(0, 1, 2));
}

TEST(MdxLayout, Version1000AddsFresnel) {
    const Bytes stored =
        layer(2.0F, glm::vec3{1, 2, 3}, 4.0F, 5.0F, one_key("KFC3", glm::vec3{6, 7, 8}));
    const Layer read =
        load_exact(mdx_file(1000, materials(Bytes(80), stored))).materials.at(0).layers.at(0);
    EXPECT_EQ(read.fresnel_color.value, glm::vec3(1, 2, 3));
    EXPECT_EQ(read.fresnel_color.track.value().values.at(0), glm::vec3(6, 7, 8));
    EXPECT_EQ(read.fresnel_opacity.value, 4);
    EXPECT_EQ(read.fresnel_team_color.value, 5);
}

TEST(MdxLayout, Version1100ListsTexturesWithTheirOwnTracks) {
    const Bytes stored =
        layer(Bytes(24), 1, 2, 11, 0, one_key("KMTF", 12), 13, 2, one_key("KMTA", 1.0F));
    const Layer read =
        load_exact(mdx_file(1100, materials({}, stored))).materials.at(0).layers.at(0);
    EXPECT_EQ(read.shader, Shader::hd);
    EXPECT_EQ(read.unused_texture_id.value, 5);
    ASSERT_EQ(read.textures.size(), 2U);
    EXPECT_THAT(read.textures[0].id.track.value().values, ElementsAre(12));
    EXPECT_EQ(read.textures[1].id.value, 13);
    EXPECT_EQ(read.textures[1].slot, TextureSlot::orm);
    EXPECT_TRUE(read.alpha.track);
}

TEST(MdxLayout, Version1200AddsShadowIntensity) {
    const Light light = load_exact(mdx_file(1200, chunk("LITE", classic_light(0.4F)))).lights.at(0);
    EXPECT_EQ(light.ambient_intensity.value, 4);
    EXPECT_EQ(light.shadow_intensity, 0.4F);
}

Bytes shadow_light(const auto&... rest) {
    return chunk("LITE", sized(node("Sun"), 1, 1, 10.0F, Bytes(36), 0.4F, 50.0F, 60.0F, rest...));
}

TEST(MdxLayout, Version1300AddsShadowFlagAndRange) {
    const Light light =
        load_exact(mdx_file(1300, shadow_light(one_key("KLSE", 70.0F)))).lights.at(0);
    EXPECT_EQ(light.type, LightType::directional);
    EXPECT_EQ(light.casts_shadow, 1U);
    EXPECT_EQ(light.attenuation_start.value, 10);
    EXPECT_EQ(light.shadow_start.value, 50);
    EXPECT_THAT(light.shadow_end.track.value().values, ElementsAre(70));
    EXPECT_EQ(light.quadratic_falloff.value, 0.0005F);
}

TEST(MdxLayout, Version1600AddsFalloff) {
    const Light light = load_exact(mdx_file(1600, shadow_light(1.0F, 2.0F, 3.0F))).lights.at(0);
    EXPECT_EQ(light.quadratic_falloff.value, 1);
    EXPECT_EQ(light.linear_falloff.value, 2);
    EXPECT_EQ(light.damping.value, 3);
}

TEST(MdxLayout, Version1800CameraSizeHoldsAHeaderByte) {
    Bytes camera = sized(padded("Eye", 80), glm::vec3{1}, 0.8F, 900.0F, 8.0F, glm::vec3{2},
                         one_key("ELAF", 35.0F), one_key("KTTR", glm::vec3{3}));
    camera[3] = 3;
    const Model model = load_exact(mdx_file(1800, chunk("CAMS", camera, camera)));
    const Camera& read = model.cameras.at(1);
    EXPECT_EQ(read.header, 3);
    EXPECT_EQ(read.far_clip, 900);
    EXPECT_EQ(read.near_clip, 8);
    EXPECT_THAT(read.focal_length.value().values, ElementsAre(35));
    EXPECT_EQ(read.target_offset.value().values.at(0), glm::vec3(3));
}

TEST(MdxLayout, SkinWidthIsToldByTheBytesInAnyVersion) {
    const Bytes narrow = pack(tag("SKIN"), 8, Bytes{1, 2, 0, 0, 200, 55, 0, 0});
    const Bytes wide =
        pack(tag("SKIN"), 8, std::array<std::uint16_t, 8>{1, 2, 0, 0, 200, 55, 0, 0});
    for (const int version : {1000, 1300, 1800}) {
        for (const Bytes& skin : {narrow, wide}) {
            const Bytes geoset = triangle(Bytes(84), pack(tag("TANG"), 0, skin));
            const Geoset read = load_exact(mdx_file(version, chunk("GEOS", geoset))).geosets.at(0);
            EXPECT_THAT(read.skin.at(0).bones, ElementsAre(1, 2, 0, 0));
            EXPECT_THAT(read.skin[0].weights, ElementsAre(200, 55, 0, 0));
            EXPECT_EQ(read.uv_sets.at(0).at(0), glm::vec2(0.25F, 0.5F));
        }
    }
}

TEST(MdxLayout, ColourKeysAndTangentsAreReversedButStaticColoursAreNot) {
    const Bytes keys =
        pack(tag("KLAC"), 1, 2, -1, 0, glm::vec3{1, 2, 3}, glm::vec3{4, 5, 6}, glm::vec3{7, 8, 9});
    const Bytes fade = sized(1.0F, 2, glm::vec3{1, 2, 3}, 0, one_key("KGAC", glm::vec3{1, 2, 3}));
    const Model model =
        load_exact(mdx_file(800, chunk("LITE", classic_light(keys)), chunk("GEOA", fade)));
    const Animated<glm::vec3>& color = model.lights.at(0).color;
    EXPECT_EQ(color.value, glm::vec3(1, 0.5F, 0));
    EXPECT_EQ(color.track.value().values.at(0), glm::vec3(3, 2, 1));
    EXPECT_EQ(color.track->in_tangents.at(0), glm::vec3(6, 5, 4));
    EXPECT_EQ(color.track->out_tangents.at(0), glm::vec3(9, 8, 7));
    EXPECT_EQ(model.geoset_animations.at(0).color.value, glm::vec3(1, 2, 3));
    EXPECT_EQ(model.geoset_animations[0].color.track.value().values.at(0), glm::vec3(3, 2, 1));
}

TEST(MdxLayout, BindPosesHaveTwelveFloats) {
    const Model model = load_exact(mdx_file(900, chunk("BPOS", 2, Bytes(84), glm::vec3{4, 5, 6})));
    ASSERT_EQ(model.bind_poses.size(), 2U);
    EXPECT_EQ(model.bind_poses[1][3], glm::vec3(4, 5, 6));
}

TEST(MdxLayout, ParticleAlphasAreThreeBytesWithoutPadding) {
    const Bytes emitter = sized(node("Smoke"), Bytes(24), 6.0F, 7.0F, Bytes(60), Bytes{10, 20, 30},
                                glm::vec3{1, 2, 3}, Bytes(48), 4, 1, -5, 0, one_key("KP2N", 8.0F));
    const ParticleEmitter read =
        load_exact(mdx_file(800, chunk("PRE2", emitter))).particle_emitters.at(0);
    EXPECT_EQ(read.length.value, 6);
    EXPECT_THAT(read.length.track.value().values, ElementsAre(8));
    EXPECT_THAT(read.alphas, ElementsAre(10, 20, 30));
    EXPECT_THAT(read.sizes, ElementsAre(1, 2, 3));
    EXPECT_EQ(read.priority_plane, -5);
}

TEST(MdxLayout, EventMayLackItsKeys) {
    const Model model = load_exact(
        mdx_file(800, chunk("EVTS", node("none"), node("two"), tag("KEVT"), 2, 4, 10, -20)));
    EXPECT_THAT(model.events.at(0).times_ms, IsEmpty());
    EXPECT_THAT(model.events.at(1).times_ms, ElementsAre(10, -20));
    EXPECT_EQ(model.events[1].global_sequence, 4);
}

TEST(MdxLayout, ChunksMayBeEmptyRepeatedAndInAnyOrder) {
    const Model model = load_exact(pack(tag("MDLX"), chunk("GLBS", 1), chunk("PREM", Bytes{}),
                                        chunk("LITE", classic_light(0.4F)), chunk("DILG", 0),
                                        chunk("VERS", 1200), chunk("GLBS", 2, 3)));
    EXPECT_THAT(model.global_sequences_ms, ElementsAre(1, 2, 3));
    EXPECT_EQ(model.lights.at(0).shadow_intensity, 0.4F);
}

TEST(MdxLayout, NamesKeepBytesAfterTheirEndAndMayFillTheirField) {
    using namespace std::string_view_literals;
    const std::string full(80, 'x');
    const Model model = load_exact(mdx_file(800, chunk("HELP", node("a\0\0old"sv), node(full))));
    EXPECT_EQ(model.helpers.at(0).name.value, "a");
    EXPECT_EQ(model.helpers[0].name.after_end, "\0old"sv);
    EXPECT_EQ(model.helpers.at(1).name.value, full);
}

TEST(MdxLayout, WrongVersionIsReadByTheLayoutThatFitsAndIsWrittenBack) {
    const Bytes detail = pack(0, Bytes(80));
    const Bytes classic = pack(materials({}, layer()), chunk("GEOS", triangle()));
    const Bytes fresnel =
        pack(materials(Bytes(80), layer(Bytes(24))), chunk("GEOS", triangle(detail)));
    const Bytes lit = pack(materials({}, layer(Bytes(24), 0, 1, 5, 0)),
                           chunk("GEOS", triangle(detail)), chunk("LITE", classic_light(0.4F)));
    for (const auto& [layout, chunks] : {std::pair{800, classic}, {1000, fresnel}, {1200, lit}}) {
        for (const int stated : {0, 800, 900, 1000, 1100, 1200, 1300, 1800, 5000}) {
            if (stated == layout || (stated == 0 && layout == 800)) {
                continue;
            }
            const Bytes file = mdx_file(stated, chunks);
            const Loaded loaded = load(file);
            EXPECT_THAT(loaded.codes(), ElementsAre("wrong-version")) << stated << ' ' << layout;
            EXPECT_EQ(loaded.model.version, layout);
            EXPECT_EQ(loaded.model.materials.at(0).layers.at(0).textures.at(0).id.value, 5);
            EXPECT_EQ(write_mdx(loaded.model), file);

            Model mended = loaded.model;
            change_version(mended, layout);
            EXPECT_EQ(write_mdx(mended), mdx_file(layout, chunks));
        }
    }
}

TEST(MdxLayout, DamagedRecordDoesNotChangeTheVersion) {
    const Loaded loaded = load(mdx_file(800, chunk("GEOS", triangle(), sized(tag("JUNK")))));
    EXPECT_THAT(loaded.codes(), ElementsAre("damaged-record"));
    EXPECT_EQ(loaded.model.version, 800);
}

} // namespace
} // namespace diorama::warcraft::mdx::fixture
