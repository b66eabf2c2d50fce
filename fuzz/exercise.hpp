// Doing with a file all that the commands would, short of drawing and writing.
#pragma once

#include "api/input.hpp"
#include "diorama/level.hpp"
#include "fuzz/targets.hpp"

namespace diorama::fuzz {

/// The files above their surroundings, under limits that keep a run short. Every texture and sound
/// that they lack is a tiny one.
Files mounted(const Folder& files);

/// Null when the file is not there.
std::unique_ptr<api::Opened> open(const Files& files, std::string_view path);

/// Describes, checks, repairs and converts it. False when it cannot be read.
bool inspect(api::Opened& opened);

/// A few frames of several sequences. False when it cannot be played.
bool play_model(const Files& files, std::string_view path);

/// A few frames, a save and its restoring, and a few more.
void play_level(Level& level);

} // namespace diorama::fuzz
