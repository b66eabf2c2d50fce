// The command line, read into a request.
#pragma once

#include "stage/conversion.hpp"
#include "tools/bake.hpp"
#include "tools/batch/batch.hpp"
#include "tools/build.hpp"
#include "tools/check/check.hpp"
#include "tools/trace.hpp"

namespace diorama::cli {

enum ExitStatus { done = 0, faults = 1, wrong_usage = 2, bad_input = 3, machine_failed = 4 };

enum class Command { demo, render, view, info, trace, build, bake, convert, explain, check, batch };

struct Arguments {
    Command command = Command::demo;
    tools::Request request;
    tools::Traced traced;
    tools::BuildOptions build;
    tools::BakeOptions bake;
    tools::CheckOptions check;
    tools::BatchOptions batch;
    stage::Conversion conversion;
    std::string output;
    std::vector<std::string> words; ///< As they were given, after the program's own name.
    std::string name;               ///< To explain.
    bool sources_only = false;      ///< Of the demo.
    bool json = false;
    bool quiet = false;
};

/// A program calls it first. Prints help, the version or what is wrong, and then gives the exit
/// status instead.
std::variant<Arguments, ExitStatus> parse_arguments(int count, char** words);

} // namespace diorama::cli
