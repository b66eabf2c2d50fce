#include "fixtures.hpp"
#include "games/warcraft/format/write.hpp"

#include <rapidcheck.h>

#include <random>

namespace diorama::warcraft::mdx::fixture {
namespace {

Bytes without_last(std::size_t count, Bytes bytes) {
    bytes.resize(bytes.size() - count);
    return bytes;
}

/// Whether the bytes give a model that can be written, or an error with the file and the place.
bool loads_or_explains(core::ByteView bytes) {
    core::Warnings warnings;
    const Result<Model> model = read_model(bytes, "broken", warnings);
    if (model) {
        return is_mdx(write_mdx(*model));
    }
    return model.error().file == "broken" && (model.error().offset || model.error().line);
}

TEST(MdxDamage, UnknownChunksTracksAndTrailingBytesAreKept) {
    const Bytes helper = node("a", one_key("KGTR", glm::vec3{1}), one_key("KXYZ", 1));
    const Bytes file = mdx_file(800, chunk("MDVI", 1, 2), chunk("HELP", helper, node("b")),
                                padded("made by me", 12));
    const Loaded loaded = load(file);
    EXPECT_THAT(loaded.codes(), ElementsAre("unknown-chunk", "unknown-track", "trailing-bytes"));
    EXPECT_EQ(loaded.warnings.at(0).offset, 16U);
    EXPECT_TRUE(loaded.model.helpers.at(0).tracks.translation);
    EXPECT_EQ(loaded.model.helpers.at(1).name.value, "b");
    EXPECT_EQ(write_mdx(loaded.model), file);
}

TEST(MdxDamage, SizeThatLeavesOutATrackLosesNeitherTrackNorLaterChunks) {
    const Loaded loaded = load(mdx_file(800, chunk("LITE", classic_light()), one_key("KLAI", 8.0F),
                                        chunk("PIVT", glm::vec3{5})));
    EXPECT_THAT(loaded.codes(), ElementsAre("wrong-size", "wrong-size"));
    EXPECT_THAT(loaded.model.lights.at(0).intensity.track.value().values, ElementsAre(8));
    EXPECT_EQ(loaded.model.pivots.at(0), glm::vec3(5));
    EXPECT_THAT(load(write_mdx(loaded.model)).codes(), IsEmpty());
}

TEST(MdxDamage, OverstatedChunkEndsAtTheNextRealOneAndNotAtAName) {
    const Loaded loaded =
        load(mdx_file(800, tag("HELP"), 1 << 30, node("BONE"), chunk("GEOS", triangle())));
    EXPECT_THAT(loaded.codes(), ElementsAre("wrong-size"));
    EXPECT_EQ(loaded.model.helpers.at(0).name.value, "BONE");
    EXPECT_EQ(loaded.model.geosets.size(), 1U);
}

TEST(MdxDamage, CutOffFileKeepsWhatCameBefore) {
    const Loaded loaded =
        load(without_last(40, mdx_file(800, chunk("GEOS", triangle(), triangle()))));
    EXPECT_THAT(loaded.codes(), ElementsAre("cut-off"));
    EXPECT_EQ(loaded.model.geosets.size(), 1U);
}

TEST(MdxDamage, LastRecordCutOffInsideAChunkOfTheRightSize) {
    const Loaded loaded = load(mdx_file(800, chunk("CLID", node("Hit"), 3, 100.0F, 100.0F)));
    EXPECT_THAT(loaded.codes(), ElementsAre("cut-off"));
    EXPECT_THAT(loaded.model.collision_shapes, IsEmpty());
}

TEST(MdxDamage, CutThatLeavesNothingToDrawIsAnError) {
    const Diagnostic error = refusal(without_last(40, mdx_file(800, chunk("GEOS", triangle()))));
    EXPECT_EQ(error.code, "cut-off");
    EXPECT_EQ(error.file, "test.model");
    EXPECT_EQ(error.offset, 16U);
    EXPECT_THAT(error.message, HasSubstr("GEOS"));
    EXPECT_EQ(refusal(mdx_file(800, chunk("GLBS", 1), padded("GE", 2))).code, "cut-off");
}

TEST(MdxDamage, DamagedGeosetLeavesABlankSoThatIdsHold) {
    const Bytes broken = sized(tag("VRTX"), -1);
    const Loaded loaded = load(mdx_file(800, chunk("GEOS", broken, triangle())));
    EXPECT_THAT(loaded.codes(), ElementsAre("damaged-record"));
    EXPECT_THAT(loaded.model.geosets.at(0).positions, IsEmpty());
    EXPECT_EQ(loaded.model.geosets.at(1).positions.size(), 3U);
    EXPECT_THAT(refusal(mdx_file(800, chunk("GEOS", sized(tag("XXXX"))))).message,
                HasSubstr("XXXX where VRTX belongs"));
}

TEST(MdxDamage, RepeatedTrackWarnsAndTheLastIsUsed) {
    const Bytes light = classic_light(one_key("KLAI", 1.0F), one_key("KLAI", 2.0F));
    const Loaded loaded = load(mdx_file(800, chunk("LITE", light)));
    EXPECT_THAT(loaded.codes(), ElementsAre("repeated-track"));
    EXPECT_THAT(loaded.model.lights.at(0).intensity.track.value().values, ElementsAre(2));
}

TEST(MdxDamage, NewerVersionIsReadWithTheLatestLayout) {
    const Loaded loaded = load(mdx_file(1900, chunk("GEOS", triangle(Bytes(84)))));
    EXPECT_THAT(loaded.codes(), ElementsAre("unknown-version"));
    EXPECT_EQ(loaded.model.version, 1900U);
    EXPECT_EQ(loaded.model.geosets.at(0).uv_sets.size(), 1U);
}

TEST(MdxDamage, WrongHeadersAreErrors) {
    EXPECT_EQ(refusal("").code, "not-a-model");
    EXPECT_EQ(refusal("MD20 and more").code, "not-a-model");
    EXPECT_EQ(refusal("MDLX").code, "bad-header");
    EXPECT_EQ(refusal(without_last(1, mdx_file(800))).code, "bad-header");
    EXPECT_EQ(refusal(mdx_file(1300, chunk("MODL", Bytes(373)))).code, "wrong-game");
}

TEST(MdxDamage, EveryCutInsideAChunkIsReported) {
    const Bytes file = write_mdx(load_clean(rich_mdl));
    std::size_t unnoticed = 0;
    for (std::size_t size = 0; size < file.size(); ++size) {
        core::Warnings warnings;
        const Result<Model> model = read_model(std::span{file}.first(size), "broken", warnings);
        if (!model) {
            ASSERT_EQ(model.error().file, "broken");
        } else if (const auto codes = test::codes(warnings.take()); codes.empty()) {
            ++unnoticed;
        } else {
            ASSERT_THAT(codes, ElementsAre("cut-off")) << size;
        }
    }
    EXPECT_EQ(unnoticed, load_clean(file).chunks.size() - 1); // The cuts between chunks.
}

TEST(ModelDamage, AnyCorruptionGivesAModelOrAnErrorThatNamesTheFile) {
    const Bytes text(rich_mdl.begin(), rich_mdl.end());
    for (const Bytes& intact : {text, write_mdx(load_clean(rich_mdl))}) {
        EXPECT_TRUE(rc::check([&](std::uint32_t seed) {
            std::mt19937 random{seed};
            for (int trial = 0; trial < 5; ++trial) {
                Bytes file = intact;
                for (int hit = 0; hit <= trial * trial; ++hit) {
                    const std::uint8_t byte =
                        hit % 2 == 0 ? random() : file[random() % file.size()];
                    file[random() % file.size()] = byte;
                }
                RC_ASSERT(loads_or_explains(file));
                RC_ASSERT(loads_or_explains(std::span{intact}.first(random() % intact.size())));
            }
        }));
    }
}

} // namespace
} // namespace diorama::warcraft::mdx::fixture
