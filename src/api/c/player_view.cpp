// A player's camera and its frames, and drawing them into the current context.
#include "api/c/player.hpp"
#include "api/c/requests.hpp"
#include "diorama/gl_renderer.hpp"

#include <algorithm>

using namespace diorama;
using namespace diorama::c_api;
using preview::Navigator;
using preview::Player;

struct diorama_renderer {
    GlRenderer renderer;
};

namespace {

/// Does `move` to the player's navigator, if its amounts make sense.
template <class Move>
diorama_error* steer(diorama_player* player, std::initializer_list<float> amounts,
                     const Move& move) {
    return with_player(player, [&](Player& own) -> Result<> {
        constexpr float largest = 1e9F;
        if (!std::ranges::all_of(amounts, [](float one) { return std::abs(one) <= largest; })) {
            return misuse("the camera cannot be moved by that much");
        }
        move(own.steer());
        return {};
    });
}

} // namespace

diorama_error* diorama_player_set_background(diorama_player* player, const float* rgba) {
    return with_player(player, [&](Player& own) -> Result<> {
        const Result<Color> color = color_of(rgba);
        DIORAMA_TRY(color);
        own.set_background(*color);
        return {};
    });
}

diorama_error* diorama_player_resize(diorama_player* player, int32_t width, int32_t height) {
    return with_player(player, [&](Player& own) {
        return std::min(width, height) > 0 ? own.resize(width, height)
                                           : misuse("a frame has at least one pixel each way");
    });
}

diorama_error* diorama_player_orbit(diorama_player* player, float right, float down) {
    return steer(player, {right, down}, [&](Navigator& own) { own.turn({right, down}); });
}

diorama_error* diorama_player_pan(diorama_player* player, float right, float down) {
    return steer(player, {right, down}, [&](Navigator& own) { own.pan({right, down}); });
}

diorama_error* diorama_player_zoom(diorama_player* player, float clicks) {
    return steer(player, {clicks}, [&](Navigator& own) { own.zoom(clicks); });
}

diorama_error* diorama_player_set_camera(diorama_player* player, const diorama_camera* camera) {
    const diorama_camera given = camera != nullptr ? *camera : diorama_camera{};
    const Vec3 eye{given.eye[0], given.eye[1], given.eye[2]};
    const Vec3 target{given.target[0], given.target[1], given.target[2]};
    if (eye != target && given.fov_degrees >= 0.1F && given.fov_degrees <= 170) {
        return steer(player, {eye.x, eye.y, eye.z, target.x, target.y, target.z},
                     [&](Navigator& own) {
                         own.take({.eye = eye, .target = target, .fov_degrees = given.fov_degrees});
                     });
    }
    return guarded([]() -> Result<> {
        return misuse("a camera's eye is apart from its target, and its field of view is from 0.1 "
                      "to 170 degrees");
    });
}

diorama_error* diorama_player_look_through(diorama_player* player, const char* camera) {
    return with_player(player, [&](Player& own) {
        return own.look_through(camera != nullptr ? std::optional<std::string>{camera}
                                                  : std::nullopt);
    });
}

diorama_error* diorama_player_build_frame(diorama_player* player) {
    return with_player(player, [](Player& own) -> Result<> {
        own.frame();
        return {};
    });
}

diorama_error* diorama_renderer_create(diorama_renderer** renderer) {
    clear(renderer);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(static_cast<void*>(renderer), "renderer"));
        Result<GlRenderer> made = GlRenderer::create();
        DIORAMA_TRY(made);
        *renderer = new diorama_renderer{*std::move(made)};
        return {};
    });
}

void diorama_renderer_free(diorama_renderer* renderer) {
    delete renderer;
}

diorama_error* diorama_draw(diorama_renderer* renderer, diorama_player* player,
                            const diorama_target* target) {
    return with_player(player, [&](Player& own) -> Result<> {
        DIORAMA_TRY(require(renderer, "renderer"));
        const Result<diorama_target> given = whole(target, "target");
        DIORAMA_TRY(given);
        return renderer->renderer.draw(own.frame(), {.framebuffer = given->framebuffer,
                                                     .x = given->x,
                                                     .y = given->y,
                                                     .top_row_first = given->top_row_first != 0,
                                                     .keep_contents = given->keep_contents != 0,
                                                     .owns_context = given->owns_context != 0});
    });
}
