// The command line, read into a request.
#pragma once

#include "tools/bake.hpp"
#include "tools/build.hpp"
#include "tools/trace.hpp"

namespace diorama::cli {

enum ExitStatus { done = 0, wrong_usage = 2, bad_input = 3, machine_failed = 4 };

enum class Command { demo, render, info, trace, build, bake, convert, explain };

struct Arguments {
    Command command = Command::demo;
    tools::Request request;
    tools::Traced traced;
    tools::BuildOptions build;
    tools::BakeOptions bake;
    std::string output;
    std::string name; ///< To explain.
    bool json = false;
    bool quiet = false;
};

/// Prints help, the version or what is wrong, and then gives the exit status instead.
std::variant<Arguments, ExitStatus> parse_arguments(int count, char** words);

} // namespace diorama::cli
