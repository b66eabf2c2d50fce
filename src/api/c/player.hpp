// The C API's player.
#pragma once

#include "api/c/boundary.hpp"
#include "preview/player.hpp"

struct diorama_player {
    std::unique_ptr<diorama::preview::Player> player;
    std::vector<diorama::Diagnostic> notes; ///< Of its layers.
    std::vector<diorama::SoundCue> cues;    ///< Of the last step. They own what `sounds` point to.
    std::vector<diorama_sound> sounds;
};

namespace diorama::c_api {

/// `guarded`, for work that takes the Player of a handle that may be null.
template <class Work>
diorama_error* with_player(diorama_player* handle, const Work& work) noexcept {
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(handle, "player"));
        return work(*handle->player);
    });
}

} // namespace diorama::c_api
