// The groups of options that several commands share.
#pragma once

#include "arguments.hpp"
#include "options.hpp"

namespace diorama::cli {

void add_general(CLI::App& command, Arguments& arguments);
void add_layers(CLI::App& command, InputRequest& input);
/// The operand FILE, and the options that say how it is found.
void add_file(CLI::App& command, InputRequest& input);
void add_seed(const Group& group, PlayRequest& play);
void add_difficulty(const Group& group, PlayRequest& play);
void add_playing(CLI::App& command, PlayRequest& play);
void add_picture(CLI::App& command, PictureRequest& picture);

} // namespace diorama::cli
