#include "games/wow/format/m2.hpp"
#include "games/wow/format/m2_builder.hpp"
#include "support/check.hpp"

#include <glm/geometric.hpp>

namespace diorama::test {
namespace {

namespace m2 = wow::m2;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

Result<m2::Model> read_m2(std::map<std::string, std::string> files, core::Warnings& warnings) {
    const auto companion = [&](const m2::Companion& wanted) {
        const std::string extension = wanted.suffix.substr(wanted.suffix.find('.'));
        const std::string& file =
            files[wanted.file_id == 0 ? "model" + wanted.suffix
                                      : std::to_string(wanted.file_id) + extension];
        return core::Bytes{file.begin(), file.end()};
    };
    return m2::read_model(core::as_bytes(files["model.m2"]), "model.m2", companion, warnings);
}

class M2Version : public testing::TestWithParam<int> {
protected:
    m2::Model read() const {
        core::Warnings warnings;
        m2::Model model = must(read_m2(builder.files(), warnings));
        EXPECT_THAT(codes(warnings.take()), IsEmpty());
        return model;
    }

    M2Builder builder{GetParam()};
};

INSTANTIATE_TEST_SUITE_P(Each, M2Version, testing::ValuesIn(m2_versions),
                         testing::PrintToStringParamName{});

TEST_P(M2Version, GivesItsMeshMaterialsAndCollision) {
    builder.blend = 4;
    const m2::Model model = read();
    EXPECT_EQ(model.name, "Square");
    EXPECT_EQ(model.sequences.at(0).length_ms, 1000U);
    EXPECT_EQ(model.sequences.at(0).move_speed, 2.5F);
    EXPECT_EQ(model.vertices.at(2).position, glm::vec3(0, 10, 10));
    EXPECT_THAT(model.indices, ElementsAre(0, 1, 2, 0, 2, 3));
    EXPECT_EQ(model.submeshes.at(model.batches.at(0).submesh).index_count, 6U);
    EXPECT_EQ(model.materials.at(0).blend, 4);
    EXPECT_EQ(model.textures.at(0).path, GetParam() < 274 ? "white.png" : "");
    EXPECT_EQ(model.textures.at(0).file_id, GetParam() < 274 ? 0U : 800U);
    EXPECT_THAT(model.collision_indices, ElementsAre(2, 1, 0));
    EXPECT_EQ(model.collision_positions.at(2), glm::vec3(0, 1, 0));
}

TEST_P(M2Version, GivesItsBonesWithRotationsUnpacked) {
    builder.bones.push_back({.flags = 0x8,
                             .parent = 0,
                             .rotation = builder.track({{{0}, builder.turn(-0.6F, 0.8F)}}),
                             .pivot = {1, 2, 3}});
    const m2::Bone bone = read().bones.at(1);
    EXPECT_EQ(bone.flags, 0x8U);
    EXPECT_EQ(bone.parent, 0);
    EXPECT_EQ(bone.pivot, glm::vec3(1, 2, 3));
    EXPECT_LT(glm::distance(bone.tracks.rotation.values.at(0), {0, 0, -0.6F, 0.8F}), 1e-4F);
}

TEST_P(M2Version, GivesTheSameEmitter) {
    builder.emitters = {
        {}, {0x1000, 2, 3, 4, 5, 6, 7, 8, 9, 10, builder.track({{{0, 9}, octets(1, 0)}})}};
    const m2::Emitter one = read().emitters.at(1);
    EXPECT_THAT((std::array<int, 5>{one.blend, one.shape, one.priority, one.rows, one.columns}),
                ElementsAre(4, 2, -3, 2, 4));
    EXPECT_THAT((std::array{one.speed.values.at(0), one.gravity.values.at(0),
                            one.life_s.values.at(0), one.rate.values.at(0), one.length.values.at(0),
                            one.width.values.at(0), one.drag, one.spin}),
                ElementsAre(3, 4, 5, 6, 7, 8, 9, 10));
    EXPECT_THAT(one.enabled.values, ElementsAre(1, 0));
    EXPECT_NEAR(one.middle, 0.25, 0.001);
    EXPECT_LT(glm::distance(one.colors[0], {1, 0, 0, 1}), 0.01F);
    EXPECT_LT(glm::distance(one.colors[1], {0, 1, 0, 0.5F}), 0.01F);
    EXPECT_LT(glm::distance(one.colors[2], {0, 0, 1, 0}), 0.01F);
    EXPECT_THAT(one.sizes, ElementsAre(1, 2, 3));
    EXPECT_EQ(one.cells[0].last, 2);
    EXPECT_EQ(one.cells[1].last, 7);
}

TEST(M2, OtherVersionsAreRefusedByNumber) {
    for (const int version : {255, 275}) {
        core::Warnings warnings;
        const Diagnostic error = failure(read_m2(M2Builder{version}.files(), warnings));
        EXPECT_EQ(error.code, "unknown-version");
        EXPECT_EQ(error.file, "model.m2");
        EXPECT_THAT(error.message, HasSubstr(std::to_string(version)));
    }
}

TEST(M2, AListOutsideTheFileIsEmptyWithAWarning) {
    auto files = M2Builder{264}.files();
    files["model.m2"].replace(0x3C, 4, pack(0x7FFFFFFF));
    core::Warnings warnings;
    EXPECT_THAT(must(read_m2(files, warnings)).vertices, IsEmpty());
    EXPECT_THAT(codes(warnings.take()), ElementsAre("cut-off"));
}

TEST(M2, ASkinWithoutItsWholeHeaderWarns) {
    auto split = M2Builder{264}.files();
    split["model00.skin"].resize(20);
    auto whole = M2Builder{256}.files();
    whole["model.m2"].replace(0x50, 4, pack(1'000'000));
    for (const auto& files : {split, whole}) {
        core::Warnings warnings;
        EXPECT_THAT(must(read_m2(files, warnings)).batches, IsEmpty());
        EXPECT_THAT(codes(warnings.take()), ElementsAre("cut-off"));
    }
}

TEST(M2, AFileThatManySequencesNameIsReadOnce) {
    const M2Builder builder{274, std::vector<M2Sequence>(5, {.id = 4, .flags = 0})};
    int reads = 0;
    const auto companion = [&](const m2::Companion& wanted) {
        reads += wanted.suffix.ends_with(".anim") ? 1 : 0;
        return core::Bytes{};
    };
    core::Warnings warnings;
    must(m2::read_model(core::as_bytes(builder.files().at("model.m2")), "m", companion, warnings));
    EXPECT_EQ(reads, 1);
}

} // namespace
} // namespace diorama::test
