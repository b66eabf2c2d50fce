// No damage to a file does more than bring an error that names it, or spoil the picture.
#include "games/wow/play/look/house.hpp"

#include <rapidcheck.h>

#include <random>

namespace diorama::test {
namespace {

M2Builder busy_model(int version) {
    M2Builder model{version, {{0}, {4, 0}, {5, 0x40, 0}}};
    const M2Keys keys{{0, 1000}, pack(glm::vec3{0}, glm::vec3{1})};
    model.global_loops = {300};
    model.bones = {{.translation = model.track({keys, keys})},
                   {0x8, 0, model.track({keys}, 1, 0), model.track({{{0}, model.turn(1, 0)}})}};
    model.color = model.uv_shift = model.track({keys});
    model.emitters = {{.speed = 1, .drag = 1, .spin = 1}};
    return model;
}

FileMap busy_house() {
    House house;
    house.root.header.flags = 0;
    house.root.materials.push_back({.shader = 7, .blend = 2});
    house.root.portal_corners = {{0, 10, -10}, {0, 10, 10}, {20, 10, 10}, {20, 10, -10}};
    house.root.portals = {{0, 4, {0, 1, 0, -10}}};
    house.root.portal_references = {{0, 1, -1}, {0, 0, 1}};
    house.root.fogs = {{.flags = 1, .in_air = {50}, .under_water = {9}}};
    house.root.lights = {{}};
    house.add_doodad({5, 0, 0}, busy_model(256));
    house.add_room(0x8);
    wmo::Group& room = house.groups[0];
    room.header.transition_batches = 1;
    room.batches.push_back({.first_index = 6, .index_count = 6, .narrow_material = 1});
    const std::string pool = pack(2, 2, 1, 1, 8.0F, -2.0F, 0.0F) + record(35, {});
    room.liquid.assign(pool.begin(), pool.end());
    return house.files();
}

/// How many triangles it shows; none after an error, which must name the file.
std::size_t triangles_shown(const FileMap& files, const std::string& path) {
    Stage stage{files_of(files, {.particles = 200}), {.threads = 1}};
    if (const Result<InstanceId> added = stage.add(path); !added) {
        EXPECT_THAT(added.error().file, HasSubstr(path));
        EXPECT_NE(added.error().message, "");
        return 0;
    }
    stage.advance(700ms);
    const Frame frame =
        frame_of(stage, {.camera = {{10, 0, -1}, {0, 0, -1}}, .width = 8, .height = 8});
    const View& view = frame.views.at(0);
    std::size_t count = 0;
    for (const Pass pass : all_passes) {
        for (const Item& item : view.items(pass)) {
            for (std::size_t i = 0; i < triangle_count(view, item); ++i) {
                count += triangle(view, item, i).size() / 3;
            }
        }
    }
    return count;
}

void expect_to_survive(const FileMap& intact, const std::string& path, const std::string& damaged) {
    ASSERT_GT(triangles_shown(intact, path), 2U);
    EXPECT_TRUE(rc::check([&](std::uint32_t seed) {
        std::mt19937 random{seed};
        constexpr std::array<std::uint32_t, 6> extremes{0, 1, 0xFFFF, ~0U, 0x7F800000, 0x7F7FFFFF};
        FileMap files = intact;
        std::string& file = files.at(damaged);
        for (std::size_t hits = 1 + random() % 12; hits > 0; --hits) {
            const std::string junk =
                hits % 2 == 0 ? octets(random()) : pack(extremes[random() % extremes.size()]);
            file.replace(random() % (file.size() - 3) / junk.size() * junk.size(), junk.size(),
                         junk);
        }
        triangles_shown(files, path);
        file = intact.at(damaged).substr(0, random() % file.size());
        triangles_shown(files, path);
        RC_ASSERT(!testing::Test::HasFailure());
    }));
}

TEST(Damage, ToARoot) {
    expect_to_survive(busy_house(), "house.wmo", "house.wmo");
}

TEST(Damage, ToAGroup) {
    expect_to_survive(busy_house(), "house.wmo", "house_000.wmo");
}

TEST(Damage, ToADoodad) {
    expect_to_survive(busy_house(), "house.wmo", "chair.m2");
}

TEST(Damage, ToAModel) {
    for (const int version : {256, 263, 264, 274}) {
        expect_to_survive(busy_model(version).files(), "model.m2", "model.m2");
    }
}

TEST(Damage, ToASkinOrAnAnimation) {
    for (const std::string name : {"900.skin", "901.anim"}) {
        expect_to_survive(busy_model(274).files(), "model.m2", name);
    }
}

TEST(Damage, AGroupCutAnywhereIsNamedInAWarning) {
    FileMap files = House{}.files();
    for (std::string& group = files.at("house_000.wmo"); group.size() > 7;) {
        group.resize(group.size() - 7);
        EXPECT_THAT(
            Shown(files, "house.wmo").warnings(),
            testing::Contains(testing::Field(&Diagnostic::file, HasSubstr("house_000.wmo"))));
    }
}

TEST(Damage, ANameWithNoEndIsCut) {
    const wmo::Names names(5000, 'a');
    EXPECT_EQ(wmo::name_at(names, 10).size(), 1024);
}

TEST(Damage, AModelWithTooManySequencesIsRefused) {
    Stage stage{files_of(M2Builder{264, std::vector<M2Sequence>(3)}.files(), {.sequences = 2})};
    EXPECT_EQ(failure(stage.add("model.m2")).code, "over-limit");
}

} // namespace
} // namespace diorama::test
