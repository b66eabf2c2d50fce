// OBJ and MTL files as exporters and people write them.
#include "meshes.hpp"
#include "model/import/surfaces.hpp"

namespace diorama::importing {
namespace {

const std::string square = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

model::Model with_library(const std::string& name, const test::FileMap& files) {
    return must(read("mtllib " + name + "\n" + square + "usemtl old oak\nf 1 2 3\n", files)).model;
}

const model::Material& material_in(const model::Model& model) {
    return model.materials.at(model.meshes.at(0).surfaces.at(0).material);
}

TEST(Obj, PictureIsSoughtBesideALibraryInAnotherMountedFolder) {
    const test::Scratch scratch;
    scratch.write("mat/m.mtl", "newmtl oak\nmap_Kd w.png\n");
    scratch.write("mat/w.png", "");
    scratch.write("o/w.png", "");
    Files files;
    must(files.mount(scratch.path()));
    const std::string path = must(files.open(core::text_of(
        scratch.write("o/m.obj", "mtllib ../mat/m.mtl\n" + square + "usemtl oak\nf 1 2 3\n"))));
    const std::vector<Dependency> all = must(files.dependencies(path));
    const auto picture = std::ranges::find(all, DependencyKind::texture, &Dependency::kind);
    ASSERT_NE(picture, all.end());
    EXPECT_EQ(picture->found.value().path, "mat/w.png");
}

TEST(Obj, NamesKeepTheirSpacesAndNeedNoLibrary) {
    const model::Model model =
        must(read("mtllib e.mtl\n" + square +
                      "f 1 2 3\no North wall\nusemtl textures/old oak\nf -4 -3 -2\ng Roof\nf 1 3 4",
                  {{"art/e.mtl", ""}}))
            .model;
    ASSERT_EQ(model.meshes.size(), 3);
    EXPECT_EQ(model.meshes[0].name, "defaultobject");
    EXPECT_EQ(material_in(model).name, "DefaultMaterial");
    EXPECT_EQ(model.meshes[1].name, "North wall");
    EXPECT_EQ(model.materials.at(model.meshes[2].surfaces.at(0).material).name, "textures/old oak");
}

TEST(Obj, LibrariesMayHaveSpacesBeSeveralOrLieInAFolder) {
    const std::string library = "NEWMTL Old Oak\rkd 0,25\r";
    for (const char* names : {"my lib.mtl", "\"my lib.mtl\"", "e.mtl sub\\a.mtl", "gone.mtl"}) {
        const model::Model model = with_library(names, {{"art/my lib.mtl", library},
                                                        {"art/sub/a.mtl", library},
                                                        {"art/m.mtl", library},
                                                        {"art/e.mtl", ""}});
        EXPECT_EQ(material_in(model).color, glm::vec4(0.25F, 0.25F, 0.25F, 1)) << names;
    }
}

TEST(Obj, MapsMayBeQuotedHaveOptionsAndLieBesideTheirLibrary) {
    const model::Model model = with_library(
        "sub/a.mtl",
        {{"art/sub/a.mtl", "newmtl old oak\nmap_Kd -clamp on -s 2 4 -o 0.5 \"my wood.png\"\n"},
         {"art/sub/my wood.png", ""}});
    const model::TextureUse use = material_in(model).base.value();
    EXPECT_EQ(model.textures.at(use.texture).name, "sub/my wood.png");
    EXPECT_FALSE(use.repeat_u);
    // The bottom left stays there, but for the offset.
    EXPECT_THAT(uvs_of({.vertices = {{.uv = {0, 1}}, {.uv = {1, 0}}}}, use),
                ElementsAre(glm::vec2(0.5F, 1), glm::vec2(2.5F, -3)));
}

TEST(Obj, EveryWayOfSavingGivesTheSameMesh) {
    const std::string plain = "v 0 0 0\nv 1.5 0 0\nv 0 1 0\nf 1 2 3\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : plain) {
        wide += {letter, '\0'};
    }
    for (const std::string& text :
         {wide, std::string{"V 0 0 0\rV\t1,5 0 0 # x\rV 0 1 0\rF 1// 2/0/ \\\r3/ # y"}}) {
        const model::Surface surface = must(read(text)).model.meshes.at(0).surfaces.at(0);
        ASSERT_EQ(surface.indices.size(), 3);
        EXPECT_EQ(surface.vertices.at(1).position, glm::vec3(1.5F, 0, 0));
    }
}

TEST(Obj, VertexColoursAreSharesOrBytes) {
    for (const char* full : {"1", "255"}) {
        const model::Model model =
            must(read(fmt::format("v 0 0 0 {0} 0 0\nv 1 0 0 0 {0} 0\nv 0 1 0 0 0 {0}\nf 1 2 3",
                                  full)))
                .model;
        EXPECT_EQ(model.meshes.at(0).surfaces.at(0).color_sets.at(0).at(1), glm::vec4(0, 1, 0, 1));
        EXPECT_EQ(material_in(model).color, glm::vec4(1));
    }
}

TEST(Obj, FacesOfOneSmoothingGroupShareNormals) {
    const auto normal_with = [](const std::string& first, const std::string& second) {
        const std::string text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\ns " + first +
                                 "\nf 1 2 3\ns " + second + "\nf 1 3 4";
        return core::plain(
            must(read(text)).model.meshes.at(0).surfaces.at(0).vertices.at(0).normal);
    };
    EXPECT_TRUE(near(normal_with("1", "1"), {0.707F, 0, 0.707F}));
    EXPECT_TRUE(near(normal_with("1", "2"), {0, 0, 1}));
    EXPECT_TRUE(near(normal_with("off", "off"), {0, 0, 1}));
}

TEST(Obj, AStarOfManyCornersIsCoveredExactly) {
    constexpr int corners = 600;
    std::string text;
    std::string face = "f";
    for (int i = 0; i < corners; ++i) {
        const float angle = 2 * core::pi * static_cast<float>(i) / corners;
        const float radius = i % 2 == 0 ? 10 : 9;
        text += fmt::format("v {} {} 0\n", radius * std::cos(angle), radius * std::sin(angle));
        face += fmt::format(" {}", i + 1);
    }
    const model::Surface surface = must(read(text + face)).model.meshes.at(0).surfaces.at(0);
    ASSERT_EQ(surface.indices.size(), 3 * (corners - 2));
    float area = 0;
    for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
        const auto at = [&](int k) { return surface.vertices[surface.indices[i + k]].position; };
        area += glm::length(area_of(std::array{at(0), at(1), at(2)})) / 2;
    }
    EXPECT_NEAR(area, corners * 45 * std::sin(2 * core::pi / corners), 0.01F);
}

TEST(Obj, PolygonsAreCutAsProjectsRememberThem) {
    using Cut = std::array<std::size_t, 3>;
    std::vector<glm::vec3> outline{{0, 0, 0}, {9, 0, 0}, {9, 2, 0}, {1, 1, 0}};
    EXPECT_THAT(triangulate(outline), ElementsAre(Cut{0, 1, 2}, Cut{0, 2, 3}));
    outline.emplace_back(0, 0.5F, 0);
    EXPECT_THAT(triangulate(outline), ElementsAre(Cut{4, 0, 1}, Cut{4, 1, 2}, Cut{4, 2, 3}));
}

TEST(Obj, DamageNamesItsLine) {
    EXPECT_EQ(test::failure(read(square + "f 1 2 5")).line, 5);
    EXPECT_EQ(test::failure(read(square + "\nf 1 2 x")).line, 6);
    Shown shown{square + "v 1 nan 0\nf 1 2 3\nf 1 2 5"};
    EXPECT_EQ(shown.stage.take_warnings().at(0).line, 5);
    const View view = test::frame_of(shown.stage).views[0];
    EXPECT_EQ(triangle_count(view, view.items(Pass::solid).at(0)), 1);
}

} // namespace
} // namespace diorama::importing
