#include "model/idtech/reading.hpp"

namespace diorama::importing {
namespace {

std::string big_endian(std::uint32_t value, int size) {
    std::string bytes;
    while (size-- > 0) {
        bytes += static_cast<char>(value >> 8 * size);
    }
    return bytes;
}

std::string shorts(std::initializer_list<int> values) {
    std::string bytes;
    for (const int value : values) {
        bytes += big_endian(value, 2);
    }
    return bytes;
}

std::string floats(std::initializer_list<float> values) {
    std::string bytes;
    for (const float value : values) {
        bytes += big_endian(std::bit_cast<std::uint32_t>(value), 4);
    }
    return bytes;
}

std::string name(const std::string& text) {
    return text + std::string(2 - text.size() % 2, '\0');
}

std::string chunk(const std::string& tag, const std::string& body, int size_bytes = 4) {
    return tag + big_endian(body.size(), size_bytes) + body;
}

std::string subchunk(const std::string& tag, const std::string& body) {
    return chunk(tag, body, 2);
}

const std::string layer = chunk("LAYR", std::string(18, '\0'));
const std::string corner_points = chunk("PNTS", floats({0, 0, 0, 0, 0, 1, 1, 0, 0, 0, 1, 0}));

/// A floor that faces up and a wall that faces +X, which share the edge from point 0 to point 1.
std::string corner_lwo(const std::string& more = "") {
    return chunk("FORM", "LWO2" + chunk("TAGS", name("stone") + name("textures/b")) + layer +
                             corner_points +
                             chunk("POLS", "FACE" + shorts({3, 0, 1, 2, 3, 0, 3, 1})) + more);
}

std::string uv_map(const std::string& tag, const std::string& called, const std::string& rows) {
    return chunk(tag, "TXUV" + shorts({2}) + name(called) + rows);
}

std::string surface_with(const std::string& subchunks) {
    return chunk("SURF", name("stone") + name("") + subchunks);
}

/// The surface shows "stone.png", placed as the subchunks say.
std::string with_image(const std::string& placement) {
    return chunk("CLIP", big_endian(1, 4) + subchunk("STIL", name("stone.png"))) +
           surface_with(subchunk("BLOK", subchunk("IMAP", name("a") + subchunk("CHAN", "COLR")) +
                                             subchunk("IMAG", shorts({1})) + placement));
}

TEST(Lwo, TakesTheGamesAxes) {
    const Read mesh = must(read(Kind::lwo, corner_lwo()));
    EXPECT_EQ(mesh.model.to_stage * area_of(mesh.surface()), glm::vec3(1, 0, 1));
    EXPECT_EQ(mesh.model.to_stage * mesh.surface().vertices.at(1).position, glm::vec3(0, 1, 0));
    EXPECT_EQ(mesh.material().name, "stone");
    EXPECT_THAT(mesh.warnings, IsEmpty());
}

TEST(Lwo, PolygonsWearTheSurfaceOfTheirTag) {
    const Read mesh = must(read(Kind::lwo, corner_lwo(chunk("PTAG", "SURF" + shorts({1, 1})))));
    const model::Surface& wall = mesh.model.meshes.at(0).surfaces.at(1);
    EXPECT_EQ(area_of(wall), glm::vec3(1, 0, 0));
    EXPECT_EQ(mesh.model.materials.at(wall.material).name, "textures/b");
}

TEST(Lwo, UvComesFromTheLastMapThatHasItAndACornersBeatsAPoints) {
    const std::string maps =
        uv_map("VMAD", "a", shorts({3, 1}) + floats({7, 1}) + shorts({3, 0}) + floats({9, 9})) +
        uv_map("VMAP", "a", shorts({1}) + floats({1, 1}) + shorts({2}) + floats({2, 1})) +
        uv_map("VMAP", "b", shorts({2}) + floats({3, 0.25F}) + shorts({3}) + floats({4, 1}));
    const Read mesh = must(read(Kind::lwo, corner_lwo(maps)));
    EXPECT_EQ(mesh.at({0, 0, -1}).uv, glm::vec2(1, 0));
    EXPECT_EQ(mesh.at({1, 0, 0}).uv, glm::vec2(3, 0.75F));
    EXPECT_EQ(mesh.at({0, 1, 0}).uv, glm::vec2(7, 0));

    const std::string chosen = corner_lwo(maps + with_image(subchunk("VMAP", name("a"))));
    EXPECT_EQ(must(read(Kind::lwo, chosen)).at({1, 0, 0}).uv, glm::vec2(2, 0));
    EXPECT_EQ(must(read(Kind::lwo, chosen, Reading::as_game)).at({1, 0, 0}).uv.x, 3);
}

TEST(Lwo, ImageMayBeProjected) {
    const std::string planar = subchunk("PROJ", shorts({0})) + subchunk("AXIS", shorts({1})) +
                               subchunk("TMAP", subchunk("SIZE", floats({4, 4, 4})));
    const Read mesh = must(read(Kind::lwo, corner_lwo(with_image(planar))));
    EXPECT_EQ(mesh.model.textures.at(0).name, "stone.png");
    EXPECT_EQ(mesh.at({1, 0, 0}).uv, glm::vec2(0.75F, 0.5F));
    EXPECT_EQ(mesh.at({0, 0, -1}).uv, glm::vec2(0.5F, 0.25F));
}

TEST(Lwo, SmoothsWithinTheAngleAndTheGroup) {
    const auto normal_with = [](float radians, const std::string& more) {
        const std::string surface = surface_with(subchunk("SMAN", floats({radians})));
        return must(read(Kind::lwo, corner_lwo(surface + more))).at({0, 0, 0}).normal;
    };
    EXPECT_THAT(normal_with(1.6F, ""), IsNear(glm::normalize(glm::vec3(1, 1, 0))));
    EXPECT_EQ(normal_with(1.5F, ""), glm::vec3(0, 1, 0));
    EXPECT_EQ(normal_with(1.6F, chunk("PTAG", "SMGP" + shorts({1, 1}))), glm::vec3(0, 1, 0));
}

TEST(Lwo, FurtherLayersAndLargerPolygonsAreKeptWholeAndLeftOutByTheGame) {
    // An arrowhead, whose second corner is its notch.
    const std::string arrow = chunk("PNTS", floats({0, 0, 0, 1, 0, 2, 0, 0, 4, 3, 0, 2})) +
                              chunk("POLS", "FACE" + shorts({4, 2, 1, 0, 3}));
    const std::string file = corner_lwo(arrow + layer + arrow);
    const Read whole = must(read(Kind::lwo, file));
    EXPECT_EQ(whole.surface(0).indices.size(), 12);
    model::Surface half = whole.surface(1);
    EXPECT_EQ(area_of(half), glm::vec3(0, -8, 0));
    half.indices.resize(3);
    EXPECT_EQ(area_of(half), glm::vec3(0, -4, 0));

    const Read in_game = must(read(Kind::lwo, file, Reading::as_game));
    EXPECT_EQ(in_game.model.meshes.size(), 1);
    EXPECT_EQ(in_game.surface().indices.size(), 6);
    EXPECT_THAT(test::codes(in_game.warnings),
                ElementsAre("mesh-differs-in-game", "mesh-differs-in-game"));
}

TEST(Lwo, LwobNamesItsSurfaceInEachPolygon) {
    const std::string red = name("red") + subchunk("COLR", shorts({0xFF00, 0}));
    const Read mesh = must(read(
        Kind::lwo, chunk("FORM", "LWOB" + corner_points + chunk("SRFS", name("a") + name("red")) +
                                     chunk("POLS", shorts({3, 0, 1, 2, -2, 1, 3, 0, 3, 1, 2})) +
                                     chunk("SURF", red))));
    EXPECT_EQ(area_of(mesh.surface()), glm::vec3(1, 1, 0));
    EXPECT_EQ(mesh.material().color, glm::vec4(1, 0, 0, 1));
}

TEST(Lwo, DamageIsAnErrorWithItsOffset) {
    const std::size_t end = corner_lwo().size();
    const std::string stray = corner_lwo(chunk("POLS", "FACE" + shorts({3, 0, 1, 4})));
    EXPECT_EQ(failure(read(Kind::lwo, stray)).offset, end + 18);
    EXPECT_EQ(failure(read(Kind::lwo, stray.substr(0, end + 10))).offset, end);
    EXPECT_EQ(failure(read(Kind::lwo, stray.substr(0, end))).offset, end);
    expect_damage_is_survived(Kind::lwo, corner_lwo(with_image("")));
}

} // namespace
} // namespace diorama::importing
