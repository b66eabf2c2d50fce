// The C API's player, and drawing it into the current context.
#include "api/c/calling.hpp"
#include "render/gl/driver.hpp"
#include "render/offscreen/context.hpp"
#include "render/offscreen/read_back.hpp"

namespace diorama::test {
namespace {

using PlayerHandle = std::unique_ptr<diorama_player, void (*)(diorama_player*)>;

constexpr diorama_view small_view{.size = sizeof(diorama_view), .width = 64};
constexpr diorama_player_options still{.size = sizeof still, .still = 1};

PlayerHandle open_player(const Mounted& mounted, const diorama_view& view = small_view,
                         const diorama_player_options* options = nullptr) {
    diorama_player* player = nullptr;
    succeed(diorama_player_open(&mounted.input, &view, options, &player));
    return {player, diorama_player_free};
}

diorama_player_state state_of(const PlayerHandle& player) {
    diorama_player_state state{.size = sizeof state};
    succeed(diorama_player_get_state(player.get(), &state));
    return state;
}

Vec3 eye_of(const PlayerHandle& player) {
    const diorama_camera camera = state_of(player).camera;
    return {camera.eye[0], camera.eye[1], camera.eye[2]};
}

Image drawn(const PlayerHandle& player, int width = 64, int height = 64) {
    Image image;
    must(must(render::Context::create())->run([&]() -> Result<> {
        render::Framebuffer buffer{must(render::ask_driver()), 4};
        must(buffer.resize(width, height));
        diorama_renderer* renderer = nullptr;
        succeed(diorama_renderer_create(&renderer));
        const diorama_target target{
            .size = sizeof target, .framebuffer = buffer.target().framebuffer, .top_row_first = 1};
        succeed(diorama_draw(renderer, player.get(), &target));
        diorama_renderer_free(renderer);
        image = render::read_back(buffer);
        return {};
    }));
    return image;
}

std::string team_quad() {
    return R"(Textures 1 { Bitmap { Image "", ReplaceableId 1, } })" + quad(0);
}

TEST(CPlayer, StillIsThePictureThatRenderMakesWhateverWasChangedOnTheWay) {
    const Mounted mounted{busy_blocks(), busy_files()};
    const PlayerHandle player = open_player(mounted, small_view, &still);
    EXPECT_TRUE(drawn(player) == image_of(mounted.input, small_view));

    const std::array background{1.0F, 0.0F, 1.0F, 1.0F};
    succeed(diorama_player_advance(player.get(), 300));
    succeed(diorama_player_play(player.get(), "death", &still));
    succeed(diorama_player_resize(player.get(), 30, 80));
    succeed(diorama_player_set_background(player.get(), background.data()));
    EXPECT_TRUE(drawn(player, 30, 80) ==
                image_of(mounted.input, {.size = sizeof(diorama_view),
                                         .width = 30,
                                         .height = 80,
                                         .sequence = "death",
                                         .background = background.data()}));
}

TEST(CPlayer, SeekingEitherWayShowsWhatPlayingThereDoes) {
    const Mounted mounted{busy_blocks(), busy_files()};
    const PlayerHandle player = open_player(mounted);
    const double start = state_of(player).time_ms;
    const Image first = drawn(player);
    for (int i = 0; i < 7; ++i) {
        succeed(diorama_player_advance(player.get(), 50));
    }
    const Image played = drawn(player);
    EXPECT_FALSE(played == first);
    succeed(diorama_player_seek(player.get(), start));
    EXPECT_TRUE(drawn(player) == first);
    succeed(diorama_player_seek(player.get(), start + 350));
    EXPECT_TRUE(drawn(player) == played);
}

TEST(CPlayer, LoopWrapsAndWhatPlaysOnceEndsOrRepeats) {
    const PlayerHandle player = open_player(Mounted{quad(0)}); // It outlives its files.
    succeed(diorama_player_set_speed(player.get(), 2));
    succeed(diorama_player_advance(player.get(), 600));
    EXPECT_EQ(state_of(player).time_ms, 1200);
    EXPECT_EQ(state_of(player).position_ms, 200);
    EXPECT_EQ(state_of(player).length_ms, 1000);

    succeed(diorama_player_play(player.get(), "Death", nullptr));
    succeed(diorama_player_set_repeat(player.get(), 0));
    succeed(diorama_player_advance(player.get(), 5000));
    EXPECT_EQ(state_of(player).sequence, 1);
    EXPECT_EQ(state_of(player).time_ms, 1000);
    EXPECT_EQ(state_of(player).has_ended, 1);
    succeed(diorama_player_set_repeat(player.get(), 1));
    succeed(diorama_player_advance(player.get(), 10));
    EXPECT_EQ(state_of(player).time_ms, 0);
}

TEST(CPlayer, CallThatFailsChangesNothing) {
    const PlayerHandle player = open_player(Mounted{quad(0)});
    succeed(diorama_player_advance(player.get(), 250));
    const Vec3 eye = eye_of(player);
    EXPECT_EQ(code_of(diorama_player_play(player.get(), "Dance", nullptr)), "no-such-sequence");
    EXPECT_EQ(code_of(diorama_player_look_through(player.get(), "Portrait")), "no-such-camera");
    EXPECT_EQ(code_of(diorama_player_seek(player.get(), 1e11)), "over-limit");
    EXPECT_EQ(code_of(diorama_player_resize(player.get(), 65536, 65536)), "over-limit");
    const diorama_camera blind{.fov_degrees = 45};
    for (diorama_error* error :
         {diorama_player_advance(player.get(), -1), diorama_player_seek(player.get(), NAN),
          diorama_player_zoom(player.get(), INFINITY), diorama_player_orbit(player.get(), 1, NAN),
          diorama_player_set_speed(player.get(), 0), diorama_player_set_team(player.get(), 28),
          diorama_player_set_camera(player.get(), &blind)}) {
        EXPECT_EQ(code_of(error), "usage");
    }
    EXPECT_EQ(state_of(player).time_ms, 250);
    EXPECT_EQ(eye_of(player), eye);
}

TEST(CPlayer, SteeredCameraStaysUntilItIsGivenBack) {
    const PlayerHandle player =
        open_player(Mounted{quad(0) + R"(Camera "Face" { Position { 70, 0, 0 },
        FieldOfView 0.5, FarClip 1000, NearClip 1, Target { Position { 0, 0, 0 }, } })"});
    const Vec3 framed = eye_of(player);
    const diorama_camera ahead{{100, 0, 0}, {0, 0, 0}, 40};
    succeed(diorama_player_set_camera(player.get(), &ahead));
    succeed(diorama_player_orbit(player.get(), 90, 0));
    succeed(diorama_player_zoom(player.get(), 1));
    succeed(diorama_player_play(player.get(), "Death", nullptr));
    succeed(diorama_player_resize(player.get(), 10, 100));
    EXPECT_TRUE(near(eye_of(player), {0, -85, 0}));

    succeed(diorama_player_advance(player.get(), 250));
    succeed(diorama_player_look_through(player.get(), "face"));
    EXPECT_TRUE(near(eye_of(player), {70, 0, 0}));
    EXPECT_EQ(state_of(player).own_camera, 0);
    succeed(diorama_player_resize(player.get(), 64, 64));
    succeed(diorama_player_look_through(player.get(), nullptr));
    EXPECT_TRUE(near(eye_of(player), framed));
    EXPECT_EQ(state_of(player).own_camera, -1);
    EXPECT_EQ(state_of(player).time_ms, 250);
}

TEST(CPlayer, TeamColourIsOfferedAndOutlastsASeekBack) {
    const PlayerHandle player = open_player(Mounted{team_quad()});
    const Json choices = report_from(diorama_player_describe, player.get());
    EXPECT_EQ(choices["has_team_color"], true);
    EXPECT_EQ(choices["sequences"][1],
              (Json{{"name", "Death"}, {"duration_ms", 1000}, {"loops", false}}));
    succeed(diorama_player_advance(player.get(), 100));
    succeed(diorama_player_set_team(player.get(), 1));
    EXPECT_TRUE(near(pixel(drawn(player), 32, 32), {0x00, 0x42, 0xFF, 255}));
    succeed(diorama_player_seek(player.get(), 0));
    EXPECT_TRUE(near(pixel(drawn(player), 32, 32), {0x00, 0x42, 0xFF, 255}));

    EXPECT_EQ(
        report_from(diorama_player_describe, open_player(Mounted{quad(0)}).get())["has_team_color"],
        false);
}

TEST(CPlayer, SoundComesOnceWithItsDelayInRealTime) {
    const PlayerHandle player = open_player(Mounted{quad(0) + event("SNDxCRY", "100")});
    const auto sounds_in = [&](double elapsed_ms) {
        const diorama_sound* sounds = nullptr;
        std::size_t count = 0;
        succeed(diorama_player_advance(player.get(), elapsed_ms));
        succeed(diorama_player_get_sounds(player.get(), &sounds, &count));
        return std::span{sounds, count};
    };
    succeed(diorama_player_set_speed(player.get(), 0.5));
    EXPECT_TRUE(sounds_in(160).empty());
    const std::span<const diorama_sound> heard = sounds_in(100);
    ASSERT_EQ(heard.size(), 1U);
    EXPECT_EQ(heard[0].delay_ms, 40);
    EXPECT_EQ((std::string_view{static_cast<const char*>(heard[0].bytes), 4}), "RIFF");
    EXPECT_GT(heard[0].left_gain, 0);
    EXPECT_NEAR(heard[0].left_gain, heard[0].right_gain, 0.1F);
    EXPECT_TRUE(sounds_in(100).empty());
}

} // namespace
} // namespace diorama::test
