// Files that a host supplies, and asking what one needs.
#include "diorama/diorama.hpp"
#include "support/playing.hpp"
#include "vfs/fixtures.hpp"

#include <atomic>

namespace diorama::test {
namespace {

std::vector<std::uint8_t> bytes_of(const std::string& text) {
    return {text.begin(), text.end()};
}

std::string painted_square() {
    return mdl(textures({"Art\\Red.png", "Art\\Gone.png"}) + materials({layer("None", 0)}) +
               quad(0));
}

Rgba first_texel(const Files& files) {
    Stage stage{files};
    must(stage.add("Units\\Square.mdl"));
    return pixel(frame_of(stage).views[0].items(Pass::solid).at(0).material.base.texture->levels[0],
                 0, 0);
}

class Packages final : public FileProvider {
public:
    bool has(std::string_view path) const override { return contents.contains(std::string{path}); }

    Result<std::shared_ptr<const ByteSource>> open(std::string_view path) const override {
        const std::scoped_lock lock{mutex_};
        opened.emplace_back(path);
        return bytes_in_memory(bytes_of(contents.at(std::string{path})));
    }

    std::vector<std::string> list(std::string_view folder) const override {
        std::vector<std::string> paths;
        for (const auto& [path, text] : contents) {
            if (path.substr(0, path.rfind('/') + 1) == folder) {
                paths.push_back(path);
            }
        }
        return paths;
    }

    FileMap contents{{"units/square.mdl", painted_square()},
                     {"art/red.png", png(1, {red})},
                     {"def/a.def", R"(entityDef crate { "spawnclass" "idStaticEntity" })"}};
    mutable std::vector<std::string> opened;

private:
    mutable std::mutex mutex_;
};

/// Counts the bytes that are read, and can be made to fail.
class Download final : public ByteSource {
public:
    explicit Download(std::string text) : text_{std::move(text)} {}

    std::uint64_t size() const override { return text_.size(); }
    Result<> read_at(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
        if (is_broken) {
            return Diagnostic{.code = "line-dropped", .message = "the line has dropped"};
        }
        std::ranges::copy(text_.substr(offset, bytes.size()), bytes.begin());
        read += bytes.size();
        return {};
    }

    mutable std::atomic<std::size_t> read = 0;
    bool is_broken = false;

private:
    std::string text_;
};

TEST(Sources, BytesAreFoundByGamePathsInAnyCase) {
    Files files;
    files.mount_bytes("memory", {{"UNITS\\square.mdl", bytes_of(painted_square())},
                                 {"art/RED.png", bytes_of(png(1, {red}))}});
    EXPECT_EQ(first_texel(files), red);
    EXPECT_EQ(files.layer_of("Art\\Red.png"), "memory");
}

TEST(Sources, ProviderOpensEachFileOnceAndIsListedForDefs) {
    const auto packages = std::make_shared<Packages>();
    Files files;
    files.mount_provider("packages", packages);
    EXPECT_EQ(first_texel(files), red);
    EXPECT_THAT(packages->opened, testing::ElementsAre("units/square.mdl", "art/red.png"));

    Stage stage{files};
    Level level{stage};
    EXPECT_EQ(level.find(must(level.spawn("crate")))->class_name(), "idStaticEntity");
}

TEST(Sources, DependenciesAreToldWithoutOpeningThem) {
    const auto packages = std::make_shared<Packages>();
    Files files;
    files.mount_provider("packages", packages);
    const std::vector<Dependency> needed = must(files.dependencies("Units/Square.mdl"));
    ASSERT_EQ(needed.size(), 2U);
    EXPECT_EQ(needed[0].kind, DependencyKind::texture);
    EXPECT_EQ(needed[0].found.value().layer, "packages");
    EXPECT_EQ(needed[1].path, "Art\\Gone.png");
    EXPECT_FALSE(needed[1].found);
    EXPECT_THAT(packages->opened, testing::ElementsAre("units/square.mdl"));
}

TEST(Sources, OnlyTheNeededMembersOfAnArchiveAreRead) {
    std::string noise(2 << 20, ' ');
    std::ranges::generate(noise, [state = 1U]() mutable {
        return static_cast<char>((state = state * 1664525 + 1013904223) >> 24);
    });
    const FileMap members{{"Units\\Square.mdl", painted_square()},
                          {"Art\\Red.png", png(1, {red})},
                          {"Music\\Long.mp3", noise}};
    for (const std::string& archive : {vfs::fixtures::mpq(members), vfs::fixtures::zip(members)}) {
        const auto download = std::make_shared<Download>(archive);
        Files files;
        must(files.mount_archive("download", download));
        EXPECT_EQ(first_texel(files), red);
        EXPECT_LT(download->read, archive.size() / 4);
    }
}

TEST(Sources, SourceThatFailsGivesAnErrorAndNoFile) {
    const FileMap members{{"a.mdl", painted_square()}};
    for (const std::string& archive : {vfs::fixtures::mpq(members), vfs::fixtures::zip(members)}) {
        const auto download = std::make_shared<Download>(archive);
        Files files;
        must(files.mount_archive("download", download));
        download->is_broken = true;
        const Diagnostic error = failure(Stage{files}.add("a.mdl"));
        EXPECT_THAT(error.file, testing::HasSubstr("download"));
        EXPECT_THAT(error.message, testing::HasSubstr("the line has dropped"));
        EXPECT_THAT(failure(Files{}.mount_archive("again", download)).message,
                    testing::HasSubstr("the line has dropped"));
    }
}

} // namespace
} // namespace diorama::test
