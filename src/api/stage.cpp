// Gives a new stage the formats of all games. The rest of Stage is in scene/, which knows no game.
#include "api/formats.hpp"
#include "scene/stage_state.hpp"

namespace diorama {

Stage::State::State(const Files& files, const StageOptions& options)
    : loader{files.system(), api::formats(), options} {
    start_world();
}

Stage::Stage(const Files& files, const StageOptions& options)
    : state_{std::make_unique<State>(files, options)} {}

} // namespace diorama
