// --each-sequence plays quickly through what is long and idle.
#include "batch.hpp"

namespace diorama::test {
namespace {

class Idle : public Batch {
protected:
    /// A square with one sequence of 20 s, and these keys of its height.
    void write_model(const std::string& sequence, const std::vector<std::pair<int, int>>& keys) {
        std::string track;
        for (const auto& [time_ms, height] : keys) {
            track += fmt::format("{}: {{ 0, 0, {} }},", time_ms, height);
        }
        scratch.write("in/skin.png", red_skin);
        scratch.write(
            "in/a.mdl",
            mdl(fmt::format(
                    R"(Sequences 1 {{ Anim "{}" {{ Interval {{ 0, 20000 }}, NonLooping, }} }}
                Bone "root" {{ ObjectId 0, Translation {} {{ Linear, {} }} }})",
                    sequence, keys.size(), track) +
                textures({"skin.png"}) + materials({layer("None", 0)}) +
                quad(0, 0, 10, bound_to("0"))));
    }

    static std::vector<std::pair<int, int>> bouncing_until(int end_ms) {
        std::vector<std::pair<int, int>> keys;
        for (int time_ms = 0; time_ms <= end_ms; time_ms += 1000) {
            keys.emplace_back(time_ms, time_ms % 2000 / 50);
        }
        keys.emplace_back(20'001, keys.back().second);
        return keys;
    }

    /// Of the clip, in seconds, by another program's reading.
    double length(const std::string& options = {}) {
        batch("in -o out --each-sequence --format mp4 --fps 5 " + options);
        return std::stod(shell("ffprobe -v error -select_streams v -show_entries stream=duration "
                               "-of csv=p=0 out/a.mdl/*.mp4")
                             .out);
    }

    static std::string table(const std::vector<std::vector<std::string>>& rows) {
        std::string slk = "ID;P\n";
        for (std::size_t y = 0; y < rows.size(); ++y) {
            for (std::size_t x = 0; x < rows[y].size(); ++x) {
                slk += fmt::format("C;X{};Y{};K\"{}\"\n", x + 1, y + 1, rows[y][x]);
            }
        }
        return slk + "E\n";
    }

    json shortened_to() const { return manifest().at(0)["sequences"][0]["shortened_to_ms"]; }
};

TEST_F(Idle, DecayIsShownToItsEndInThreeSeconds) {
    write_model("Decay Flesh", {{0, 0}, {20'000, -40}});
    EXPECT_NEAR(length(), 3, 0.01);
    EXPECT_EQ(shortened_to(), 3000);
    shell("ffmpeg -v error -i out/a.mdl/*.mp4 -pix_fmt rgba %d.png");
    const auto lowest_red_row = [this](const char* frame) {
        const Image image = picture(frame);
        int row = 31;
        while (row > 0 && pixel(image, 16, row)[0] < 128) {
            --row;
        }
        return row;
    };
    EXPECT_LT(lowest_red_row("1.png"), 16);
    EXPECT_GT(lowest_red_row("15.png"), 24);
}

TEST_F(Idle, MotionKeepsItsPaceAndOnlyTheStillPartIsShortened) {
    write_model("Death", bouncing_until(4000));
    EXPECT_NEAR(length(), 4 + 3, 0.21);
}

TEST_F(Idle, ALongBusySequenceIsWhatRenderGives) {
    write_model("Dance", bouncing_until(20'000));
    batch("in -o out --each-sequence --format webp --fps 5");
    EXPECT_EQ(shortened_to(), nullptr);
    run("render in/a.mdl --size 32 --fps 5 -o a.webp");
    EXPECT_TRUE(exists("a.webp") && text("a.webp") == text("out/a.mdl/00 Dance.webp"));
}

TEST_F(Idle, ADurationThatIsAskedForIsKept) {
    write_model("Decay", {{0, 0}});
    EXPECT_NEAR(length("--duration 12000"), 12, 0.01);
    EXPECT_EQ(shortened_to(), nullptr);
}

TEST_F(Idle, SoundKeepsItsPace) {
    ASSERT_EQ(shell("mkdir in && ffmpeg -v error -f lavfi -i sine=duration=2 in/cry.wav").status,
              0);
    write_model("Decay", {{0, 0}});
    scratch.write("in/a.mdl", text("in/a.mdl") + R"(
        EventObject "SNDxCRY1" { ObjectId 1, EventTrack 1 { 10000, } })");
    scratch.write("in/UI/SoundInfo/AnimLookups.slk",
                  table({{"AnimSoundEvent", "SoundLabel"}, {"CRY1", "Cry"}}));
    scratch.write(
        "in/UI/SoundInfo/AnimSounds.slk",
        table({{"SoundName", "FileNames", "Volume", "Pitch"}, {"Cry", "cry.wav", "127", "1"}}));
    EXPECT_NEAR(length("--no-isolate"), 3 + 2 + 3, 0.21);
    const std::string silences =
        shell("ffmpeg -i out/a.mdl/*.mp4 -af silencedetect=d=1 -f null - 2>&1 | "
              "grep -o 'silence_end: [0-9.]*' | cut -d' ' -f2")
            .out;
    EXPECT_NEAR(std::stod(silences), 3, 0.21);
}

} // namespace
} // namespace diorama::test
