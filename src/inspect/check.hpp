// The faults of files, folders and archives, and their safe repairs.
#pragma once

#include "diorama/request.hpp"
#include "inspect/catalogue.hpp"
#include "inspect/skipped.hpp"

namespace diorama::inspect {

struct CheckOptions {
    std::vector<std::string> paths;
    bool fix = false;
    Grade fail_on = Grade::severe;
};

struct Finding {
    const Meaning* meaning = nullptr;
    std::string file;
    std::string where;
    std::string message;
};

struct Repair {
    std::string code;
    std::string file;
    std::string where;
    std::string message;
    bool clean_up = false; ///< Poses and pixels were confirmed to be the same.
};

/// All text is UTF-8.
struct Checked {
    std::size_t files = 0;
    std::vector<Finding> findings; ///< By file, and then the worst first. Those that --fix left.
    std::vector<std::string> notes;
    std::vector<SkippedFile> skipped;
    std::vector<Repair> repairs;
    std::vector<std::string> outputs;
};

/// With `fix`, `output` is a file when one model was named, and otherwise a folder.
Result<Checked> check(const Request& request, const CheckOptions& options,
                      const std::filesystem::path& output);

} // namespace diorama::inspect
