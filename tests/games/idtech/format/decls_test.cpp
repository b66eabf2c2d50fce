#include "games/idtech/format/decls.hpp"

#include "diorama/files.hpp"
#include "games/idtech/format/bodies.hpp"
#include "games/idtech/format/material.hpp"
#include "support/check.hpp"
#include "vfs/layer.hpp"

#include <fmt/core.h>

#include <random>

namespace diorama::idtech {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Declarations : public testing::Test {
protected:
    void mount(std::string name, const std::map<std::string, std::string>& texts) {
        std::map<std::string, core::Bytes> bytes;
        for (const auto& [path, text] : texts) {
            bytes[path].assign(text.begin(), text.end());
        }
        files.mount(vfs::memory_layer(std::move(name), std::move(bytes)));
        decls.emplace(files, warnings);
    }

    void define(const std::string& text) { mount("base", {{"def/a.def", text}}); }

    /// Each as "key=value", in order.
    std::vector<std::string> pairs(std::string_view name) {
        std::vector<std::string> found;
        for (const auto& arg : decls->entity_def(name)->args.all()) {
            found.push_back(arg->key + '=' + arg->value);
        }
        return found;
    }

    std::vector<std::string> warned() { return test::codes(warnings.take()); }

    vfs::FileSystem files = Files{}.system();
    core::Warnings warnings;
    std::optional<Decls> decls;
};

TEST_F(Declarations, OwnKeysBeatTheFirstParentWhichBeatsTheSecond) {
    define(R"(entityDef Child { "inherit2" "a" "Inherit_x" "b" "hp" "1" "classname" "x" }
              entityDef a { "HP" "2" "color" "red" }
              b { "color" "blue" "size" 3 })");
    EXPECT_THAT(pairs("CHILD"), ElementsAre("hp=1", "classname=child", "color=red", "size=3"));
    const EntityDef& def = *decls->entity_def("child");
    EXPECT_THAT(def.parents, ElementsAre("a", "b"));
    EXPECT_EQ(def.args.find("classname")->origin, "def/a.def:1");
    EXPECT_EQ(def.args.find("color")->origin, "def/a.def:2");
    EXPECT_EQ(def.args.find("color")->hidden->origin, "def/a.def:3");
    EXPECT_THAT(warned(), IsEmpty());
}

TEST_F(Declarations, LaterMountWinsWhateverItsFileIsCalled) {
    mount("core", {{"def/aa.def", R"(x { "v" "core" })"}, {"def/same.def", "gone { }"}});
    mount("mission",
          {{"materials/zz.mtr", R"(entityDef x { "v" "mission" })"}, {"DEF/Same.def", ""}});
    EXPECT_THAT(pairs("x"), ElementsAre("v=mission", "classname=x"));
    EXPECT_THAT(decls->entity_def("x")->decl->hides, ElementsAre("def/aa.def:1 in core"));
    EXPECT_EQ(decls->entity_def("gone"), nullptr);
    EXPECT_THAT(warned(), IsEmpty());
}

TEST_F(Declarations, WithinAMountTheFirstFileWinsAndWarnsOnlyWhenAskedFor) {
    mount("base", {{"def/A.def", R"(X { "v" "a" })"},
                   {"def/_z.def", R"(x { "v" "_" })"},
                   {"def/deep/0.def", R"(x { "v" "deep" })"}});
    EXPECT_THAT(warned(), IsEmpty());
    EXPECT_EQ(pairs("x")[0], "v=_");
    EXPECT_THAT(warned(), ElementsAre("decl-repeated"));
}

TEST_F(Declarations, CycleIsReportedWithItsChainAndLosesNoKeys) {
    define(
        R"(a { "inherit" "b" "1" "a" } b { "inherit" "c" "2" "b" } c { "inherit" "b" "3" "c" })");
    EXPECT_THAT(pairs("a"), ElementsAre("1=a", "classname=a", "2=b", "3=c"));
    EXPECT_THAT(warnings.take().at(0).message, HasSubstr(": b -> c -> b;"));
    EXPECT_THAT(pairs("c"), ElementsAre("3=c", "classname=c", "2=b"));
}

TEST_F(Declarations, DeepChainResolvesUpToTheLimitAndThenWarns) {
    std::string text = R"(d0 { "root" "yes" })";
    for (int i = 1; i <= 300; ++i) {
        text += fmt::format(R"(d{} {{ "inherit" "d{}" }})", i, i - 1);
    }
    define(text);
    EXPECT_THAT(pairs("d256"), ElementsAre("classname=d256", "root=yes"));
    EXPECT_THAT(warnings.take(), IsEmpty());
    EXPECT_THAT(pairs("d257"), ElementsAre("classname=d257"));
    EXPECT_THAT(test::codes(warnings.take()), ElementsAre("inherit-limit"));
}

TEST_F(Declarations, DeepChainOfModelsResolvesUpToTheLimitAndThenWarns) {
    std::string text = "model m0 { mesh root }";
    for (int i = 1; i <= 257; ++i) {
        text += fmt::format(" model m{} {{ inherit m{} }}", i, i - 1);
    }
    define(text);
    EXPECT_EQ(read_model(*decls->find(DeclType::model, "m256"), *decls, warnings).mesh, "root");
    EXPECT_EQ(read_model(*decls->find(DeclType::model, "m257"), *decls, warnings).mesh, "");
    EXPECT_THAT(test::codes(warnings.take()), ElementsAre("inherit-limit"));
}

TEST_F(Declarations, OfNumberedAnimsTheOneDeclaredFirstAnswers) {
    define(
        "model a { anim hop3 x  anim hop2 y  anim hop1 z  anim hop3 w  anim run1 r  remove run1 }");
    const ModelDecl model = read_model(*decls->find(DeclType::model, "a"), *decls, warnings);
    EXPECT_EQ(model.file_of("hop"), "y");
    EXPECT_EQ(model.file_of("hop3"), "w");
    EXPECT_EQ(model.file_of("run"), "");
}

TEST_F(Declarations, AnyFamilyResolvesAsMergingResolvedParentsDoes) {
    std::mt19937 random{7};
    std::vector<Args> expected;
    std::string text;
    for (unsigned i = 0; i < 60; ++i) {
        const std::string name = fmt::format("d{}", i);
        const std::string key = fmt::format("k{}", random() % 12);
        Args args{{key, name}, {"classname", name}};
        text += fmt::format(R"({} {{ "{}" "{}" )", name, key, name);
        for (unsigned link = 0; link < std::min(i, 3U); ++link) {
            const std::size_t parent = random() % i;
            text += fmt::format(R"("inherit{}" "d{}" )", link, parent);
            std::ranges::for_each(expected[parent].all(),
                                  [&](const auto& arg) { args.add_default(arg); });
        }
        text += "}\n";
        expected.push_back(args);
    }
    define(text);
    for (const Args& args : expected) {
        std::vector<std::string> wanted;
        for (const auto& arg : args.all()) {
            wanted.push_back(arg->key + '=' + arg->value);
        }
        EXPECT_EQ(pairs(args.text("classname")), wanted);
    }
    EXPECT_THAT(warned(), IsEmpty());
}

TEST_F(Declarations, SlipsInABodyAreReadAsTheGameReadsThemAndWarn) {
    define("shifted {\n\"a\" \"1\" \"stray\"\n\"b\" \"2\"\n}\n"
           "minus { \"a\" \"1\" \"b\" -5 }\n"
           "twice { \"a\" \"1\" \"A\" \"2\" \"inherit\" \"nobody\" }\n"
           "wrapped {\n\"a\"\n\"1\"\n\"b\" \"2\" }");
    EXPECT_THAT(pairs("wrapped"), ElementsAre("a=1", "b=2", "classname=wrapped"));
    EXPECT_THAT(warned(), IsEmpty());
    EXPECT_THAT(pairs("shifted"), ElementsAre("a=1", "stray=b", "2=}", "classname=shifted"));
    EXPECT_THAT(pairs("minus"), ElementsAre("DEFAULTED=1", "classname=minus"));
    EXPECT_THAT(pairs("twice"), ElementsAre("a=2", "classname=twice"));
    EXPECT_EQ(decls->entity_def("twice")->args.find("a")->hidden->value, "1");
    EXPECT_THAT(warned(),
                ElementsAre("pairs-shifted", "def-defaulted", "key-repeated", "parent-missing"));
}

TEST_F(Declarations, ScanRecoversUntilTheLexerFails) {
    define(
        "{ x } entityDef red-door { } export e { } xdata t { \"\\\"}\" } a.b.c { } \n@ lost { }");
    EXPECT_THAT(decls->names(DeclType::entity_def), ElementsAre("a.b", "door"));
    EXPECT_EQ(warnings.take().at(0).line, 2);
    EXPECT_EQ(decls->entity_def("red-door"), nullptr);
    EXPECT_THAT(warnings.take().at(0).advice, HasSubstr("quotes"));
}

TEST_F(Declarations, DifficultyFollowsTheFirstInheritEvenInAComment) {
    define("a { // \"inherit\" \"Old\"\n \"inherit\" \"b\" } b { }");
    EXPECT_EQ(decls->entity_def("a")->difficulty_parent, "old");
}

TEST_F(Declarations, ModelInheritsAndEditsAnims) {
    define(R"(model a { mesh a.md5mesh offset ( 0 0 -4 ) channel torso ( *mesh -skin )
                        anim idle1 i.md5anim, j.md5anim { frame 1 skin no } anim run r.md5anim }
              model b { inherit a  skin red  remove run  anim walk "Walk Fast" })");
    const ModelDecl model = read_model(*decls->find(DeclType::model, "b"), *decls, warnings);
    EXPECT_EQ(model.mesh, "a.md5mesh");
    EXPECT_EQ(model.skin, "red");
    EXPECT_EQ(model.offset.z, -4);
    EXPECT_EQ(model.file_of("idle"), "i.md5anim");
    EXPECT_EQ(model.file_of("walk"), "Walk Fast");
    EXPECT_EQ(model.file_of("run"), "");
}

TEST_F(Declarations, MaterialKeepsItsStagesInOrder) {
    define(R"(material m { twoSided nonsolid bumpmap addnormals(a.tga, heightmap(b.tga, 4))
        { blend specularmap  map s.tga }
        { blend diffusemap  map makeAlpha(scale(3d-art/d.tga, 1, 2))  alphaTest 0.25 }
        { blend gl_zero, gl_one_minus_src_color  map e  color 0.5, 1, 0, 1 }
        { blend add  map g  rgb 0.5 * flicker[time] } })");
    const MaterialDecl material = read_material(*decls->find(DeclType::material, "m"), *decls);
    EXPECT_TRUE(material.two_sided);
    EXPECT_FALSE(material.solid);
    ASSERT_EQ(material.stages.size(), 5);
    EXPECT_EQ(material.stages[0].kind, MaterialStage::Kind::bump);
    EXPECT_THAT(material.stages[0].image.images.at(1).numbers, testing::ElementsAre(4));
    EXPECT_EQ(material.stages[1].kind, MaterialStage::Kind::specular);
    EXPECT_EQ(material.stages[2].image.path(), "3d-art/d.tga");
    EXPECT_EQ(material.stages[2].alpha_test.at({}), 0.25F);
    EXPECT_TRUE(material.stages[3].inverted);
    EXPECT_EQ(material.stages[3].color_at({}), glm::vec4(0.5F, 1, 0, 1));
    EXPECT_TRUE(material.stages[3].is_constant());
    EXPECT_FALSE(material.stages[4].is_constant());
}

TEST_F(Declarations, ExpressionsReadTimeParmsAndTables) {
    const std::array<float, 6> parms{1, 1, 1, 1, 0, 7};
    const Globals globals{0, 3};
    for (const auto& [text, value] : std::map<std::string, float>{
             {"1 + 2 * 3", 7},
             {"(1 + 2) * -3", -9},
             {"time * parm5 + global1", 4.75F},
             {"7 % 4", 3},
             {"parm5 > 6 && parm4 == 0", 1},
             {"smooth[time]", 2},
             {"smooth[time + 0.5]", 2}, // On its way back to the first value.
             {"stepped[time * 3]", 4},
             {"held[time * 99]", 4},
             {"sinTable[time]", 1}}) {
        define("table smooth { { 0, 4 } }  table stepped { snap { 0, 4 } }"
               "table held { clamp { 0, 4 } }  material m { { map a  red " +
               text + " } }");
        const MaterialDecl material = read_material(*decls->find(DeclType::material, "m"), *decls);
        EXPECT_NEAR(material.stages.at(0).color_at({0.25F, parms, &globals}).r, value, 0.01)
            << text;
    }
}

} // namespace
} // namespace diorama::idtech
