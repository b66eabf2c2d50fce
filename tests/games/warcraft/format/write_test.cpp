#include "games/warcraft/format/write.hpp"

#include "core/text.hpp"
#include "fixtures.hpp"

namespace diorama::warcraft::mdx::fixture {
namespace {

bool holds(const Bytes& file, const Bytes& part) {
    return core::as_text(file).find(core::as_text(part)) != std::string_view::npos;
}

Model converted(Model model, std::uint32_t version) {
    model.version = version;
    return load_clean(write_mdx(model));
}

TEST(WriteMdx, EveryTrackGoesFromItsKeywordToItsTagAndSurvivesReading) {
    constexpr std::string_view tags_by_key_time =
        "KMTF KMTA KMTE KFC3 KFCA KFTC KTAT KTAR KTAS KGAO KGAC KGTR KGRT KGSC KLAS KLAE KLAC KLAI "
        "KLBC KLBI KLAV KLSS KLSE KLQF KLLF KLDA KATV KPEE KPEG KPLN KPLT KPEL KPES KPEV KP2S KP2R "
        "KP2L KP2G KP2E KP2N KP2W KP2V KRHA KRHB KRAL KRCO KRTX KRVS KCTR KTTR KCRL KCVS IDUF ELAF "
        "PTSF KPPL KPPE KPPS KPPC KPPA KPPV";
    const Bytes file = write_mdx(load_clean(rich_mdl));
    int time = 0;
    for (const std::string_view name : core::split(tags_by_key_time, " ")) {
        EXPECT_TRUE(holds(file, pack(tag(name), 1, name == "KGRT" ? 2 : 0, -1, ++time))) << name;
    }
    EXPECT_EQ(write_mdx(load_clean(file)), file);
}

TEST(WriteMdx, EachVersionGetsOnlyWhatItKnows) {
    for (const std::uint32_t version : {800, 900, 1000, 1100, 1200, 1300, 1600, 1700, 1800}) {
        const Model model = converted(load_clean(rich_mdl), version);
        EXPECT_EQ(model.version, version);
        EXPECT_EQ(model.name.value, "Rich");
        EXPECT_EQ(model.popcorn_emitters.size(), version >= 900 ? 1U : 0U);
        EXPECT_EQ(model.lights.at(0).damping.track.has_value(), version >= 1600);
        EXPECT_EQ(model.cameras.at(0).header, version == 1800 ? 3 : 0);
        EXPECT_EQ(model.geosets.at(0).skin_width == SkinWidth::bits_16, version >= 1600);
    }
}

TEST(WriteMdx, HdMaterialTakesTheFormOfTheVersion) {
    const Model joined = load_clean(R"(Materials { Material { Layer { FilterMode Transparent,
        ShaderTypeId 1, static TextureID 7, static ORMTextureID 9 } } })");
    const Model split = converted(joined, 1000);
    EXPECT_EQ(split.materials.at(0).shader.value, Material::hd_shader);
    ASSERT_EQ(split.materials[0].layers.size(), 6U);
    EXPECT_EQ(split.materials[0].layers[2].textures.at(0).id.value, 9);

    const std::vector<Layer> layers = converted(split, 1100).materials.at(0).layers;
    ASSERT_EQ(layers.size(), 1U);
    EXPECT_EQ(layers[0].shader, Shader::hd);
    EXPECT_EQ(layers[0].filter, FilterMode::transparent);
    EXPECT_EQ(layers[0].textures.at(2).id.value, 9);
    EXPECT_EQ(converted(split, 800).materials.at(0).layers.size(), 1U);
}

TEST(WriteMdx, ModelBuiltInCodeNeedsNoBookkeeping) {
    Model model;
    model.materials.emplace_back().layers.emplace_back();
    model.helpers.push_back({{std::string(200, 'n')}});
    model.helpers[0].tracks.scale = {Interpolation::bezier, no_id, {5}, {glm::vec3{2}}};
    const Model read = load_clean(write_mdx(model));
    EXPECT_EQ(read.materials.at(0).layers.at(0).textures.at(0).id.value, no_id);
    EXPECT_EQ(read.helpers.at(0).name.value.size(), 79U);
    EXPECT_EQ(read.helpers[0].tracks.scale.value().out_tangents.size(), 1U);
}

TEST(WriteMdx, RecordsAddedAfterReadingAreWritten) {
    Model model = load_clean(mdx_file(800, chunk("GLBS", 1), chunk("PIVT", glm::vec3{1})));
    model.global_sequences_ms.push_back(2);
    model.helpers.push_back({{"new"}, 0});
    EXPECT_EQ(write_mdx(model), mdx_file(800, chunk("GLBS", 1, 2), chunk("HELP", node("new")),
                                         chunk("PIVT", glm::vec3{1})));
}

} // namespace
} // namespace diorama::warcraft::mdx::fixture
