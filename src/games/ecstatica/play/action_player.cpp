#include "games/ecstatica/play/simulation.hpp"

namespace diorama::ecstatica {

void ActionPlayer::seek(int position, Simulation& simulation) {
    if (position < position_) {
        finish(simulation);
    }
    const std::vector<Key>& keys = action_->keys;
    const bool in_script = action_->has(Action::in_ticks);
    const auto run = [&](const Key& key, int share) {
        for (const Event& event : key.events) {
            simulation.run(event, *thing_, share, in_script);
        }
        if (!in_script) {
            thing_->relax(share);
        }
    };
    for (; next_key_ < keys.size() && keys[next_key_].position <= position; ++next_key_) {
        run(keys[next_key_], one);
        position_ = keys[next_key_].position;
    }
    // Only the next key is blended towards. What it lacks stands still.
    if (next_key_ < keys.size()) {
        const Key& key = keys[next_key_];
        if (const int share = (position - position_) * one / (key.position - position_);
            share != 0) {
            run(key, share);
        }
    }
    position_ = position;
}

void ActionPlayer::finish(Simulation& simulation) {
    seek(std::max(whole, position_), simulation);
    position_ = 0;
    next_key_ = 0;
    if (action_->has(Action::rebases)) {
        thing_->rebase();
    }
}

} // namespace diorama::ecstatica
