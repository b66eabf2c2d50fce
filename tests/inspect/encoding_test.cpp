// A model whose names are in a code page, as `info`, `check` and `convert` take it.
#include "checked.hpp"
#include "diorama/convert.hpp"

namespace diorama::test {
namespace {

FileMap chinese_upload() {
    mdx::Model model = sound_model();
    model.textures[0].path = {"Textures\\\xCC\xF9\xCD\xBC.blp"};
    model.sequences[2].name = {"\xB9\xA5\xBB\xF7"};
    FileMap files = beside(model);
    files["Textures/贴图.blp"] = files["white.blp"];
    return files;
}

TEST(Encoding, WithoutItATextureIsMissingWithAdviceButNotUnused) {
    const Checked checked = Folder{chinese_upload()}.check();
    EXPECT_THAT(codes(checked), Not(Contains("import-unused")));
    EXPECT_THAT(checked.findings,
                Contains(testing::Field(&Finding::message, HasSubstr("--encoding"))));
}

TEST(Encoding, WithItTheTextureIsFoundAndASequenceIsChosenByName) {
    Folder folder{chinese_upload()};
    folder.request.input.encoding = "gbk";
    EXPECT_THAT(codes(folder.check()), Not(Contains("texture-missing")));

    Files files;
    must(files.set_encoding("gbk"));
    must(files.mount(folder.scratch / "in"));
    EXPECT_EQ(must(files.dependencies("m.mdx")).at(0).path, "Textures\\贴图.blp");
    Stage stage{files};
    EXPECT_TRUE(stage.play(must(stage.add("m.mdx")), {"攻击"}));
}

TEST(Encoding, WrittenModelKeepsTheBytesOfItsNames) {
    Folder folder{chinese_upload()};
    folder.request.input.file = folder.scratch.name_of("in/m.mdx");
    folder.request.input.encoding = "gbk";
    must(convert_file(folder.request, folder.scratch / "out.mdx", {}));
    EXPECT_EQ(folder.scratch.read("out.mdx"), folder.scratch.read("in/m.mdx"));
}

} // namespace
} // namespace diorama::test
