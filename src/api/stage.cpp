// Gives a new stage the games of this build. The rest of Stage is in scene/, which knows no game.
#include "api/games.hpp"
#include "scene/stage_state.hpp"

namespace diorama {

Stage::Stage(const Files& files, const StageOptions& options)
    : Stage{std::make_unique<State>(
          std::make_shared<asset::Loader>(files.system(), api::games(), options))} {}

} // namespace diorama
