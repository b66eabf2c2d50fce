// Ecstatica files through the command.
#include "command.hpp"

namespace diorama::test {
namespace {

/// Events that add a part to an actor, each after a comma.
std::string part(std::string_view name, int z, std::string_view half_axes, int colour,
                 int flags = 0) {
    return fmt::format(R"(, {{"class": "ADD_PART_TO_THING", "part": "{0}"}},
        {{"class": "OFFSET", "part": "{0}", "offset": [0, 0, {1}]}},
        {{"class": "VECTOR1", "part": "{0}", "half_axes": [{2}]}},
        {{"class": "COLOUR", "part": "{0}", "colour": {3}}},
        {{"class": "FLAGS", "part": "{0}", "set": {4}}})",
                       name, z, half_axes, colour, flags);
}

class ActorCommand : public Command {
protected:
    static constexpr int red = 13;
    static constexpr int blue = 9;

    void write(const std::string& parts, const std::string& more = {}) const {
        scratch.write("a.json", R"({"format": "fant-text", "text_version": 1, "version": 31,
            "actors": [{"class": "ADD_THING", "actor": "Ball"})" +
                                    parts + "]" + more + "}");
    }

    /// From far along the file's +Z, so that a unit is very nearly a pixel.
    Image front(const std::string& file = "a.json") const {
        const Outcome done = run("render " + file +
                                 " -o a.png --size 100x100 --background transparent "
                                 "--eye 0,0,1000 --target 0,0,0 --fov 5.725");
        EXPECT_EQ(done.status, 0) << done.err;
        return picture("a.png");
    }

    static double covered(const Image& image) {
        double sum = 0;
        for (int i = 0; i < image.width * image.height; ++i) {
            sum += pixel(image, i % image.width, i / image.width)[3] / 255.0;
        }
        return sum;
    }

    const std::string ringing = R"(, "actions": [
        {"class": "PSEUDO_ACTION", "action": "Ring", "ticks": 64},
        {"class": "PSEUDO_KEY", "position": 30720},
        {"class": "INTERACT", "part": "A", "kind": 4, "code": "Open door"},
        {"class": "INTERACT", "part": "A", "kind": 5, "sound": "Bell"}],
        "sounds": [{"sound": "Bell", "data": ")" +
                                std::string(64, '0') + std::string(2000, 'f') + "\"}]";
};

TEST_F(ActorCommand, EllipsoidsDiscsAndBoxesCoverTheirTrueArea) {
    write(part("A", 0, "40, 20, 30", red));
    EXPECT_NEAR(covered(front()), 3.1416 * 40 * 20, 30);
    write(part("A", 0, "40, 20, 0", red));
    EXPECT_NEAR(covered(front()), 3.1416 * 40 * 20, 30);
    write(part("A", 0, "40, 20, 1", red, 0x1));
    EXPECT_NEAR(covered(front()), 80 * 40, 30);
}

TEST_F(ActorCommand, AnEllipsoidMeetsTrianglesAtItsTrueSurface) {
    // The ball comes through the front of the box, at 32, within 24 of its middle.
    write(part("A", 0, "40, 40, 40", red) + part("B", 0, "45, 45, 32", blue, 0x1));
    const Image image = front();
    EXPECT_GT(pixel(image, 50 - 22, 50)[0], pixel(image, 50 - 22, 50)[2]);
    EXPECT_LT(pixel(image, 50 - 28, 50)[0], pixel(image, 50 - 28, 50)[2]);
}

TEST_F(ActorCommand, AShadowDarkensOnlyWhatIsInsideItAndSmokeVeils) {
    const std::string wall = part("Wall", 0, "45, 45, 1", red, 0x1);
    const auto middle_with = [&](const std::string& other) {
        write(wall + other);
        return pixel(front(), 50, 50);
    };
    const Rgba bare = middle_with("");
    EXPECT_LT(middle_with(part("A", 0, "20, 20, 20", blue, 0x2))[0], bare[0] * 0.7);
    EXPECT_EQ(middle_with(part("A", 50, "20, 20, 20", blue, 0x2)), bare);
    const Rgba veiled = middle_with(part("A", 50, "20, 20, 20", blue, 0x40));
    EXPECT_GT(veiled[2], bare[2] + 20);
    EXPECT_GT(veiled[0], bare[0] * 0.5);
}

TEST_F(ActorCommand, CallsToCodeAreTracedAndSoundsAreMixed) {
    write(part("A", 0, "9, 9, 9", red), ringing);
    const std::vector<json> lines = run("trace a.json --show events --duration 1000").lines();
    ASSERT_EQ(lines.size(), 2);
    EXPECT_EQ(lines[0]["family"], "CODE");
    EXPECT_EQ(lines[0]["id"], "Open door");
    EXPECT_EQ(lines[0]["time_ms"], 500);
    EXPECT_EQ(lines[1]["family"], "SND");
    ASSERT_EQ(run("render a.json -o a.wav").status, 0);
    const std::string samples = text("a.wav").substr(100);
    EXPECT_NEAR(static_cast<double>(samples.find_first_not_of('\0')) /
                    static_cast<double>(samples.size()),
                0.47, 0.03);
}

TEST_F(ActorCommand, AnActorIsChosenByName) {
    write(part("A", 1, "9, 9, 9", red) + R"(, {"class": "ADD_THING", "actor": "Other"})" +
          part("A", 2, "9, 9, 9", red));
    EXPECT_EQ(run("trace a.json --show pose --actor other").lines().at(0)["nodes"]["0"],
              json({0, 0, 2}));
    const Outcome unknown = run("trace a.json --show pose --actor nobody");
    EXPECT_EQ(unknown.status, 2);
    EXPECT_THAT(unknown.err, HasSubstr("Other"));
}

TEST_F(ActorCommand, AGameFolderSuppliesItsArchiveAndPalette) {
    write(part("A", 0, "40, 40, 40", red));
    ASSERT_EQ(run("convert a.json -o blob.fan").status, 0);
    scratch.write("game/FILES/ECSTATIC", std::string(16, '\0') + text("blob.fan"));
    scratch.write("game/OFFSETS", std::string_view{"\0\0\0\x10", 4});
    std::string palette(32, '\0');
    for (int i = 0; i < 256; ++i) {
        palette += std::string_view{"\0\xFF\0", 3};
    }
    scratch.write("game/title_s.raw", palette);
    scratch.write("code.json", R"({"format": "fant-text", "text_version": 1, "version": 31,
                                   "names": {"actors": ["Ball"]}})");
    ASSERT_EQ(run("convert code.json -o game/CODE/ECSTATIC.FAN").status, 0);
    EXPECT_EQ(pixel(front("game"), 50, 50), (Rgba{0, 255, 0, 255}));
}

TEST_F(ActorCommand, PartsPastTheLimitAreLeftOutWithAWarning) {
    std::string parts;
    for (int i = 0; i < 1024; ++i) {
        parts += fmt::format(R"(, {{"class": "ADD_PART_TO_THING", "part": "p{}"}})", i);
    }
    write(parts);
    EXPECT_EQ(run("trace a.json --show pose").err, "");
    write(parts + part("one more", 0, "9, 9, 9", red));
    EXPECT_THAT(run("trace a.json --show pose").err, HasSubstr("[actor-limit]"));
}

} // namespace
} // namespace diorama::test
