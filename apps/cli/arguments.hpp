// The command line, read into a request.
#pragma once

#include "asset/conversion.hpp"
#include "cli/batch/batch.hpp"
#include "games/wow/bake/bake_files.hpp"
#include "games/wow/build/build_files.hpp"
#include "inspect/check.hpp"
#include "inspect/trace.hpp"

namespace diorama::cli {

enum ExitStatus { done = 0, faults = 1, wrong_usage = 2, bad_input = 3, machine_failed = 4 };

enum class Command { demo, render, view, info, trace, build, bake, convert, explain, check, batch };

struct Arguments {
    Command command = Command::demo;
    Request request;
    inspect::Traced traced;
    wow::BuildOptions build;
    wow::BakeOptions bake;
    inspect::CheckOptions check;
    batch::BatchOptions batch;
    asset::Conversion conversion;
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
