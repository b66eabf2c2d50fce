// Adding a request's options to a command.
#pragma once

#include "api/request_options.hpp"
#include "arguments.hpp"
#include "options.hpp"

namespace diorama::cli {

using api::Section;

void add_section(const Group& group, Section section, Request& request);
/// One of the request's options, by its name.
void add_option(const Group& group, std::string_view name, Request& request);

void add_general(CLI::App& command, Arguments& arguments);
void add_layers(CLI::App& command, Request& request);
/// The operand FILE, and the options that say how it is found.
void add_file(CLI::App& command, Request& request);
void add_playing(CLI::App& command, Request& request);
void add_picture(CLI::App& command, Request& request);

} // namespace diorama::cli
