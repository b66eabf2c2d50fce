#include "games/wow/format/packing.hpp"
#include "games/wow/format/wmo.hpp"
#include "support/check.hpp"

#include <rapidcheck.h>

#include <algorithm>
#include <random>

namespace diorama::test {
namespace {

namespace wmo = wow::wmo;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

std::string wmo_chunk(const std::string& tag, const std::string& payload = {}) {
    return chunk({tag.rbegin(), tag.rend()}, payload);
}

/// Its header claims 913 doodads.
std::string root_file(const std::string& chunks = {}, int version = 17) {
    return wmo_chunk("MVER", pack(version)) +
           wmo_chunk(
               "MOHD",
               record(64, {{0x14, pack(913)}, {0x1C, octets(1, 2, 3, 4)}, {0x3C, shorts(5)}})) +
           wmo_chunk("MOGI", record(32, {{0, pack(0x2000)}, {0x1C, pack(2)}})) + chunks;
}

std::string group_file(const std::string& chunks = {}, int version = 17) {
    const std::string header = record(68, {{0x08, pack(0x2805)},
                                           {0x24, shorts(6, 2, 1, 3, 4)},
                                           {0x30, octets(9, 8, 7, 6) + pack(15)}});
    return wmo_chunk("MVER", pack(version)) + wmo_chunk("MOGP", header + chunks);
}

template <class File>
std::string written(const File& file) {
    return std::string{core::as_text(wmo::write(file))};
}

/// The tags of a run of chunks, each followed by a space.
std::string tags_in(const std::string& chunks) {
    std::string tags;
    for (core::ByteReader reader{core::as_bytes(chunks)}; reader.remaining() > 0;) {
        const std::string_view tag = core::as_text(reader.take(4));
        tags.append(tag.rbegin(), tag.rend()) += ' ';
        reader.take(reader.read<std::uint32_t>());
    }
    return tags;
}

class Wmo : public testing::Test {
protected:
    Result<wmo::Root> root(const std::string& file) {
        return wmo::read_root(core::as_bytes(file), "inn.wmo", warnings);
    }
    Result<wmo::Group> group(const std::string& file) {
        return wmo::read_group(core::as_bytes(file), "inn_000.wmo", warnings);
    }

    core::Warnings warnings;
};

TEST_F(Wmo, RootFieldsComeFromTheirOffsets) {
    const wmo::Root read = must(root(root_file(
        wmo_chunk("MOMT",
                  record(64, {{0, pack(4, 7, 2, 11)}, {0x18, pack(12)}, {0x24, pack(13)}})) +
        wmo_chunk("MOGN", record(8, {{2, "hall"}})) +
        wmo_chunk("MOLT", record(48, {{8, pack(1.0F, 2.0F, 3.0F)}, {0x28, pack(4.0F, 9.0F)}})) +
        wmo_chunk("MODS", record(32, {{0, "Set"}, {0x14, pack(3, 5)}})) +
        wmo_chunk("MFOG", record(48, {{0x18, pack(400.0F, 0.25F, 0, 200.0F, -0.5F)}})))));
    EXPECT_EQ(read.header.ambient.r, 3);
    EXPECT_EQ(read.header.flags, 5);
    EXPECT_EQ(wmo::name_at(read.group_names, read.groups.at(0).name), "hall");
    const wmo::Material& material = read.materials.at(0);
    EXPECT_THAT((std::array{material.flags, material.shader, material.blend, material.first_texture,
                            material.second_texture, material.third_texture}),
                ElementsAre(4, 7, 2, 11, 12, 13));
    EXPECT_EQ(read.lights.at(0).position, glm::vec3(1, 2, 3));
    EXPECT_EQ(read.lights.at(0).attenuation_end, 9);
    EXPECT_EQ(read.doodad_sets.at(0).count, 5U);
    EXPECT_EQ(read.fogs.at(0).in_air.start_share, 0.25F);
    EXPECT_EQ(read.fogs.at(0).under_water.end, 200);
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Wmo, DoodadsAreCountedByTheirChunkAndTheirFlagsAreNotPartOfTheName) {
    const std::string file =
        root_file(wmo_chunk("MODD", record(40, {{0, pack(0x02000010)}, {0x20, pack(1.5F)}})));
    const wmo::Root read = must(root(file));
    ASSERT_EQ(read.doodads.size(), 1U);
    EXPECT_EQ(read.doodads[0].name(), 0x10U);
    EXPECT_EQ(read.doodads[0].scale, 1.5F);
    EXPECT_EQ(written(read), file);
}

TEST_F(Wmo, GroupChunksFollowA68ByteHeaderAndBatchesAre24Bytes) {
    const std::string batches =
        record(24, {{0x0A, shorts(99) + pack(6) + shorts(3, 4, 8) + octets(0, 5)}}) +
        record(24, {{0x0A, shorts(300)}, {0x16, octets(2, 5)}});
    const wmo::Group read = must(group(group_file(wmo_chunk("MOBA", batches))));
    EXPECT_EQ(read.header.flags, 0x2805U);
    EXPECT_EQ(read.header.transition_batches, 1);
    EXPECT_THAT(read.header.fogs, ElementsAre(9, 8, 7, 6));
    EXPECT_EQ(read.header.liquid, 15U);
    ASSERT_EQ(read.batches.size(), 2U);
    EXPECT_EQ(read.batches[0].first_index, 6U);
    EXPECT_EQ(read.batches[0].index_count, 3);
    EXPECT_EQ(read.batches[0].highest_vertex, 8);
    EXPECT_EQ(read.batches[0].material(), 5U);
    EXPECT_EQ(read.batches[1].material(), 300U);
}

TEST_F(Wmo, EveryUvAndColorSetIsKeptInOrder) {
    const std::string file =
        group_file(wmo_chunk("MOTV", pack(1.0F, 0.0F)) + wmo_chunk("MOCV", octets(0, 0, 0, 4)) +
                   wmo_chunk("MOTV", pack(2.0F, 0.0F)) + wmo_chunk("MOTV", pack(3.0F, 0.0F)) +
                   wmo_chunk("MOCV", octets(0, 0, 0, 5)));
    const wmo::Group read = must(group(file));
    EXPECT_THAT(read.uv_sets,
                ElementsAre(ElementsAre(glm::vec2(1, 0)), ElementsAre(glm::vec2(2, 0)),
                            ElementsAre(glm::vec2(3, 0))));
    EXPECT_EQ(read.color_sets.at(0).at(0).a, 4);
    EXPECT_EQ(read.color_sets.at(1).at(0).a, 5);
    EXPECT_EQ(written(read), file);
}

TEST_F(Wmo, WideFacesAndIndicesStandInForNarrowOnes) {
    const std::string file = group_file(wmo_chunk("MPY2", shorts(0x24, 0xFF, 0x120, 300)) +
                                        wmo_chunk("MOVX", pack(0, 1, 70'000)));
    const wmo::Group read = must(group(file));
    EXPECT_EQ(read.index_count(), 3U);
    EXPECT_EQ(read.index(2), 70'000U);
    EXPECT_FALSE(read.solid(0));
    EXPECT_TRUE(read.solid(1));
    EXPECT_EQ(written(read), file);
}

TEST_F(Wmo, UnknownRepeatedEmptyAndReorderedChunksComeBackByteForByte) {
    const std::vector<std::string> tags{"MOMT", "MOTX", "MODD", "MOHD", "GFID", "MOVT", "MOTV",
                                        "MOCV", "MOBA", "MLIQ", "MDAL", "MOC2", "WHAT"};
    EXPECT_TRUE(rc::check([&](std::uint32_t seed) {
        std::mt19937 random{seed};
        std::string chunks;
        for (int i = 0; i < 12; ++i) {
            std::string payload(random() % 3 == 0 ? 0 : random() % 150, '\0');
            std::ranges::generate(payload, [&] { return static_cast<char>(random()); });
            chunks += wmo_chunk(tags[random() % tags.size()], payload);
        }
        chunks += std::string(random() % 12, '\0');
        RC_ASSERT(written(must(root(root_file(chunks)))) == root_file(chunks));
        const std::string file = group_file(chunks) + wmo_chunk("MORE", "after");
        RC_ASSERT(written(must(group(file))) == file);
    }));
    EXPECT_THAT(warnings.take(), IsEmpty());
}

TEST_F(Wmo, AnEditedListIsWrittenInItsPlace) {
    wmo::Root read = must(root(root_file(wmo_chunk("GFID", pack(1)) + wmo_chunk("WHAT", "x"))));
    read.group_ids.push_back(2);
    EXPECT_EQ(written(read), root_file(wmo_chunk("GFID", pack(1, 2)) + wmo_chunk("WHAT", "x")));
}

TEST_F(Wmo, ANewRootHasTheSeventeenClassicChunks) {
    EXPECT_EQ(tags_in(written(wmo::Root{})), "MVER MOHD MOTX MOMT MOGN MOGI MOSB MOPV MOPT MOPR "
                                             "MOVV MOVB MOLT MODS MODN MODD MFOG ");
}

TEST_F(Wmo, ANewGroupHasItsSecondSetsLast) {
    const wmo::Group made{
        .uv_sets = {{{1, 0}}, {{2, 0}}}, .doodads = {0}, .color_sets = {{}, {}}, .liquid = {0}};
    EXPECT_EQ(tags_in(written(made).substr(0x58)),
              "MOPY MOVI MOVT MONR MOTV MOBA MODR MOCV MLIQ MOTV MOCV ");
    EXPECT_EQ(must(group(written(made))).uv_sets, made.uv_sets);
}

TEST_F(Wmo, OtherVersionsAreRefusedByNumber) {
    for (const int version : {14, 16, 18}) {
        for (const Diagnostic& error :
             {failure(root(root_file({}, version))), failure(group(group_file({}, version)))}) {
            EXPECT_EQ(error.code, "unknown-version");
            EXPECT_THAT(error.file, HasSubstr("inn"));
            EXPECT_THAT(error.message, HasSubstr("version " + std::to_string(version)));
        }
    }
}

TEST_F(Wmo, RootsAndGroupsAreToldApartByContent) {
    EXPECT_TRUE(wmo::is_group(core::as_bytes(group_file())));
    EXPECT_FALSE(wmo::is_group(core::as_bytes(root_file())));
    EXPECT_EQ(failure(root(group_file())).code, "bad-header");
    EXPECT_EQ(failure(group(root_file())).code, "bad-header");
}

TEST_F(Wmo, ACutOffChunkGivesItsWholeRecordsAndAWarning) {
    const std::string file = root_file(wmo_chunk("GFID", pack(1, 2, 3)));
    EXPECT_THAT(must(root(file.substr(0, file.size() - 1))).group_ids, ElementsAre(1, 2));
    const Diagnostic warning = warnings.take().at(0);
    EXPECT_EQ(warning.file, "inn.wmo");
    EXPECT_EQ(warning.offset, root_file().size());
    EXPECT_THAT(warning.message, HasSubstr("GFID"));
}

TEST_F(Wmo, LiquidIsAGridOfHeightsAndTilesWhoseSizesMustAddUp) {
    const std::string grid =
        pack(2, 2, 1, 1, 5.0F, 6.0F, 7.0F, shorts(3)) + pack(0, 1.0F, 0, 2.0F, 0, 3.0F, 0, 4.0F);
    const wmo::Liquid liquid =
        wmo::read_liquid(must(group(group_file(wmo_chunk("MLIQ", grid + octets(0x42)))))).value();
    EXPECT_EQ(liquid.corner, glm::vec3(5, 6, 7));
    EXPECT_THAT(liquid.heights, ElementsAre(1, 2, 3, 4));
    EXPECT_THAT(liquid.tiles, ElementsAre(0x42));
    EXPECT_FALSE(wmo::read_liquid(must(group(group_file(wmo_chunk("MLIQ", grid))))));
}

TEST_F(Wmo, GroupsAreNumberedFromZeroInThreeDigits) {
    EXPECT_EQ(wmo::group_path("World\\Inn.WMO", 0), "World\\Inn_000.wmo");
    EXPECT_EQ(wmo::group_path("v1.2/tower_01", 12), "v1.2/tower_01_012.wmo");
}

} // namespace
} // namespace diorama::test
