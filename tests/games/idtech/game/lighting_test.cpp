// How a map's lights and materials look, from above a white floor.
#include "diorama/renderer.hpp"
#include "staged.hpp"

namespace diorama::test {
namespace {

using testing::AllOf;
using testing::Gt;
using testing::Lt;

/// A picture of 64 by 64 units, with +X to the right and +Y up.
class Floor {
public:
    explicit Floor(const std::string& entities, const std::string& brushes = "",
                   const std::string& materials = "", FileMap files = {})
        : staged{{.entities = entities,
                  .brushes = box_brush({-99, -99, -8}, {99, 99, 0}, "floor") + brushes,
                  .files = with_materials(std::move(files), materials)}} {}

    Rgba at(int x, int y) const {
        const Frame frame = frame_of(staged.stage, {.camera = {.eye = {0, 0, 320},
                                                               .target = {0, 0, 0},
                                                               .up = {0, 1, 0},
                                                               .fov_degrees = 11.421F},
                                                    .width = 64,
                                                    .height = 64});
        return pixel(must(must(Renderer::create({1})).render(frame)), 32 + x, 32 - y);
    }

    int red(int x, int y) const { return at(x, y)[0]; }

    Staged staged;

private:
    static FileMap with_materials(FileMap files, const std::string& materials) {
        files["materials/a.mtr"] = materials + R"(
            floor { diffusemap _white }
            wall { diffusemap _white }
            veil { noshadows diffusemap _white }
            even { lightFalloffImage _white { map _white colored } })";
        return files;
    }
};

std::string lamp(const std::string& keys = "", const std::string& origin = "-20 0 20") {
    return map_entity(
        "light", "name=l; origin=" + origin + "; light_radius=90 90 90; _color=0.25 0.25 0.25;" +
                     (keys.find("texture") == std::string::npos ? "texture=even;" : "") + keys);
}

std::string wall(std::string_view material = "wall") {
    return box_brush({-2, -10, 0}, {2, 10, 30}, material);
}

TEST(MapLight, IsTwiceItsColourTimesTheCosine) {
    const Floor floor{lamp()};
    EXPECT_NEAR(floor.red(-20, 0), 128, 2);
    EXPECT_NEAR(floor.red(0, 0), 128 * 0.707, 3);
}

TEST(MapLight, WhatNoLightReachesIsBlackOnlyWhenTheMaterialsAreThere) {
    EXPECT_EQ(Floor{lamp("", "900 0 20")}.red(0, 0), 0);
    EXPECT_GT(Floor(lamp("", "900 0 20"), "", "floor { diffusemap gone }").red(0, 0), 30);
}

TEST(MapLight, CenterMovesTheSourceAndNotTheBox) {
    const Floor floor{lamp("light_center=40 0 0")};
    EXPECT_NEAR(floor.red(20, 0), 128, 2);
}

TEST(MapLight, ImagesShapeIt) {
    const Floor floor{lamp("texture=half", "0 0 20"),
                      "",
                      "half { lightFalloffImage grey { map half colored clamp } }",
                      {{"half.png", png(4, {white, white, {0, 0, 0, 255}, {0, 0, 0, 255}})},
                       {"grey.png", png(1, {{128, 128, 128, 255}})}}};
    EXPECT_NEAR(floor.red(-28, 0), 64 * 0.58, 3);
    EXPECT_EQ(floor.red(28, 0), 0);
}

TEST(MapLight, AnUnknownTextureIsNamed) {
    EXPECT_THAT(Floor{lamp("texture=typo")}.staged.warnings(), ElementsAre("material-missing"));
}

TEST(MapLight, ALampOfAMissingDefStillShines) {
    const Floor floor{map_entity("atdm:lamp_oil", "origin=0 0 20; light_radius=90 90 90")};
    EXPECT_GT(floor.red(0, 0), 200);
    EXPECT_LT(floor.red(30, 30), 150);
}

TEST(MapLight, HeatHazeIsUnseenAndLeavesTheDarkDark) {
    const Floor floor{lamp("", "900 0 0"), wall("haze"), "haze { translucent { program a.vfp } }"};
    EXPECT_EQ(floor.red(0, 0), 0);
}

TEST(MapLight, TablesMakeItFlicker) {
    Floor floor{lamp("texture=blink"), "",
                "table beat { snap { 0.5, 0 } }"
                "blink { lightFalloffImage _white { map _white rgb beat[time] } }"};
    floor.staged.at(250ms);
    EXPECT_GT(floor.red(-20, 0), 250);
    floor.staged.at(750ms);
    EXPECT_EQ(floor.red(-20, 0), 0);
}

TEST(MapLight, FogFillsItsBoxAlone) {
    const Floor floor{map_entity("light", "origin=-50 0 50; light_radius=50 50 50; texture=mist;"
                                          "_color=0 1 0; shaderParm3=50") +
                          lamp("", "900 0 0"),
                      "", "mist { fogLight { map _fog colored } }"};
    EXPECT_GT(floor.at(-20, 0)[1], 240);
    EXPECT_EQ(floor.at(20, 0)[1], 0);
}

TEST(Shadows, AWallStopsTheLight) {
    const Floor floor{lamp(), wall()};
    EXPECT_EQ(floor.red(12, 0), 0);
    EXPECT_GT(floor.red(12, 28), 40);
    EXPECT_GT(floor.red(-6, 0), 90);
}

TEST(Shadows, NoshadowsOnTheLightTheMaterialOrTheEntityLetsItThrough) {
    EXPECT_GT(Floor(lamp("noshadows=1"), wall()).red(12, 0), 60);
    EXPECT_GT(Floor(lamp(), wall("veil")).red(12, 0), 60);
    EXPECT_GT(Floor{lamp() + map_entity("func_static", "name=w; model=w; noshadows=1", wall())}.red(
                  12, 0),
              60);
}

TEST(Shadows, CaulkAndWhatIsOutOfSightCastThem) {
    EXPECT_EQ(Floor(lamp(), wall("textures/common/caulk")).red(12, 0), 0);
    EXPECT_EQ(
        Floor(lamp("", "-70 0 20"), box_brush({-60, -30, 0}, {-58, 30, 30}, "wall")).red(0, 0), 0);
}

TEST(Shadows, AModelOfAnotherGameCastsThemAndTheyFollowIt) {
    Floor floor{lamp("", "20 0 8") + map_entity("func_mover", "name=m; model=unit.mdl")};
    EXPECT_EQ(floor.red(-8, 0), 0);
    floor.staged.run("$m.setOrigin('0 60 0');").at(64ms);
    EXPECT_GT(floor.red(-8, 0), 25);
}

TEST(Shadows, AParallelLightCastsThemFromItsCentersSide) {
    const Floor floor{lamp("parallel=1; light_center=-30 0 45", "0 0 0"), wall()};
    EXPECT_EQ(floor.red(12, 0), 0);
    EXPECT_NEAR(floor.red(28, 0), 128 * 0.832, 3);
}

TEST(MapMaterials, NormalMapTurnsTheSurface) {
    const auto lit_from = [](const std::string& origin) {
        return Floor{lamp("", origin),
                     "",
                     "floor { diffusemap _white bumpmap tilt }",
                     {{"tilt.png", png(1, {{218, 128, 218, 255}})}}}
            .red(0, 0);
    };
    // The floor's U runs along +Y.
    EXPECT_NEAR(lit_from("0 20 20"), 128, 4);
    EXPECT_LT(lit_from("0 -20 20"), 6);
}

TEST(MapMaterials, SpecularMapShinesOnlyWhereTheLightIsMirrored) {
    const Floor floor{lamp(), "", "floor { diffusemap _black specularmap _white }"};
    EXPECT_GT(floor.red(-20, 0), 200);
    EXPECT_LT(floor.red(30, 0), 20);
}

TEST(MapMaterials, StagesFollowTheParmsOfTheirEntity) {
    Floor floor{map_entity("func_static", "name=w; model=w", wall("sign")) + lamp("", "900 0 0"),
                "", "sign { { map _black } { if (parm7 == 1) blend add map _white green parm5 } }"};
    EXPECT_EQ(floor.red(0, 0), 0);
    floor.staged.run("$w.setShaderParm(7, 1); $w.setShaderParm(5, 0.5);").at(16ms);
    EXPECT_TRUE(near(floor.at(0, 0), Rgba{255, 128, 255, 255}));
}

TEST(MapMaterials, CubeSkyShowsTheFaceThatTheEyeLooksAt) {
    FileMap faces;
    for (const char* face : {"px", "nx", "py", "ny", "pz"}) {
        faces[fmt::format("env/c_{}.png", face)] = png(1, {white});
    }
    faces["env/c_nz.png"] = png(1, {{0, 200, 0, 255}});
    const Floor floor{lamp(), "", "floor { { cubeMap env/c texgen skybox } }", faces};
    EXPECT_TRUE(near(floor.at(5, 5), Rgba{0, 200, 0, 255}));
}

TEST(MapMaterials, PortalSkyShowsWhatItsMarkerSees) {
    const Floor floor{map_entity("info_portalSky", "origin=5000 0 100") + lamp(),
                      box_brush({-9, -9, 0}, {9, 9, 1}, "textures/smf/portal_sky") +
                          box_brush({4900, -99, 0}, {5100, 99, 8}, "far"),
                      "far { { map _white color 0, 0, 1, 1 } }"};
    EXPECT_TRUE(near(floor.at(0, 0), Rgba{0, 0, 255, 255}));
    EXPECT_THAT(floor.red(-20, 0), AllOf(Gt(120), Lt(135)));
}

} // namespace
} // namespace diorama::test
