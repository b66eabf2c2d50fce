// The command line, read into a request.
#pragma once

#include "cli/batch/batch.hpp"
#include "diorama/building.hpp"
#include "diorama/check.hpp"
#include "diorama/convert.hpp"
#include "diorama/extract.hpp"
#include "diorama/shrink.hpp"
#include "inspect/trace.hpp"

namespace diorama::cli {

enum ExitStatus { done = 0, faults = 1, wrong_usage = 2, bad_input = 3, machine_failed = 4 };

enum class Command {
    demo,
    render,
    view,
    info,
    trace,
    build,
    bake,
    convert,
    explain,
    check,
    batch,
    extract,
    shrink
};

/// Which findings count, and how they are shown.
struct CheckReport {
    Grade least = Grade::unused;   ///< That is shown.
    Grade fail_on = Grade::severe; ///< The least that fails a check.
    std::vector<std::string> ignored;
    std::string baseline;
    std::string new_baseline;
    bool shows_all = false;
};

struct Arguments {
    Command command = Command::demo;
    Request request;
    inspect::Traced traced;
    BuildOptions build;
    BakeOptions bake;
    CheckOptions check;
    CheckReport report;
    ShrinkOptions shrinking;
    batch::BatchOptions batch;
    ConvertOptions conversion;
    ExtractOptions extraction;
    std::string output;
    std::string folder_format;      ///< To convert a folder's files to.
    std::vector<std::string> words; ///< As they were given, after the program's own name.
    std::string name;               ///< To explain.
    bool sources_only = false;      ///< Of the demo.
    bool list_only = false;         ///< Of an extraction.
    bool is_worker = false;         ///< Of a batch, which started it.
    bool json = false;
    bool quiet = false;
};

/// A program calls it first, with the words after its name. Prints help, the version or what is
/// wrong, and then gives the exit status instead.
std::variant<Arguments, ExitStatus> parse_arguments(std::vector<std::string> words);

} // namespace diorama::cli
