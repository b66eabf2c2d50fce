#include "studio.hpp"

namespace diorama::test {
namespace {

Lit lit_floor() {
    Studio studio;
    studio.settings.texel_size = 2;
    studio.add_floor();
    studio.add_lamp({0, 0, 3}, 9);
    return Lit{studio};
}

void expect_unused(const Lit& lit, const std::string& code) {
    Shown shown = lit.shown();
    EXPECT_THAT(codes(shown.warnings()), ElementsAre(code));
    EXPECT_EQ(shown.item().material.lightmap, nullptr);
}

TEST(LightmapFile, IsUsedUnlessTheFrameSaysNot) {
    Shown shown = lit_floor().shown();
    EXPECT_THAT(shown.warnings(), IsEmpty());
    EXPECT_NE(shown.item().material.lightmap, nullptr);
    shown.options.lightmaps = false;
    EXPECT_EQ(shown.item().material.lightmap, nullptr);
}

TEST(LightmapFile, IsStaleOnceAVertexMovesOrALightIsAdded) {
    Lit moved = lit_floor();
    moved.baked.groups[0]->positions[0].x += 0.01F;
    moved.files["house_000.wmo"] = core::as_text(wmo::write(*moved.baked.groups[0]));
    expect_unused(moved, "stale-lightmap");

    Lit relit = lit_floor();
    relit.baked.root.lights.emplace_back();
    relit.files["house.wmo"] = core::as_text(wmo::write(relit.baked.root));
    expect_unused(relit, "stale-lightmap");
}

TEST(LightmapFile, AnyChangedByteAndAnyCutIsNoticed) {
    Lit lit = lit_floor();
    std::string& file = lit.files["house.wmo.lightmap"];
    for (std::size_t i = 0; i < file.size(); ++i) {
        std::string damaged = file;
        damaged[i] ^= 0x10;
        EXPECT_FALSE(wow::read_lightmaps(core::as_bytes(damaged), "")) << i;
        EXPECT_FALSE(wow::read_lightmaps(core::as_bytes(file).first(i), "")) << i;
    }
    file[8] ^= 1;
    expect_unused(lit, "bad-checksum");
    file[4] = wow::Lightmaps::version + 1;
    expect_unused(lit, "unknown-version");
}

Result<wow::LightSources> lights_from(std::string_view fields, int version = 1) {
    const std::string text = R"({"format": "diorama-lights", "version": )" +
                             std::to_string(version) + "," + std::string{fields} + "}";
    return wow::read_light_sources(core::as_bytes(text), "a.lights");
}

TEST(LightsFile, KeepsEveryField) {
    const wow::LightSources sources{{{"Caf\u00e9 \"2\"",
                                      LightSource::Kind::spot,
                                      {1, -2, 0.1F},
                                      {0, 1, 0},
                                      {1, 0.5F, 0},
                                      7,
                                      8,
                                      0.3F,
                                      10,
                                      20}},
                                    {{3, {17, 12, 4}, "a\\b.blp"}}};
    const auto read = must(wow::read_light_sources(wow::write_light_sources(sources), ""));
    const auto fields = [](const LightSource& one) {
        return std::tuple{one.name,          one.kind,         one.position, one.direction,
                          one.color,         one.intensity,    one.range,    one.radius,
                          one.inner_degrees, one.outer_degrees};
    };
    EXPECT_TRUE(fields(read.lights.at(0)) == fields(sources.lights[0]));
    EXPECT_EQ(read.emissions.at(0).material, 3);
    EXPECT_EQ(read.emissions[0].radiance, sources.emissions[0].radiance);
    EXPECT_EQ(read.emissions[0].texture, "a\\b.blp");
}

TEST(LightsFile, SaysWhatIsWrongAndWhere) {
    const auto message = [](std::string_view fields) {
        return failure(lights_from(fields)).message;
    };
    EXPECT_EQ(message(R"("lights": [{"kind": "sun"}, {"kind": "point", "colour": 1}])"),
              R"(lights[1]: "colour" means nothing here)");
    EXPECT_THAT(message(R"("lights": [{"kind": "point", "intensity": -1}])"),
                HasSubstr("intensity"));
    EXPECT_THAT(message("\n\"lights\": [}"), HasSubstr("line 2"));
    EXPECT_EQ(failure(lights_from(R"("lights": [])", 3)).code, "unknown-version");
}

} // namespace
} // namespace diorama::test
