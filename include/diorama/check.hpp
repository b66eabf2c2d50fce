// Finding the faults of files, folders and archives, and making the safe repairs. It is part of
// diorama::tools.
#pragma once

#include "diorama/finding.hpp"
#include "diorama/request.hpp"

namespace diorama {

struct CheckOptions {
    std::vector<std::string> paths;
    bool fix = false; ///< It needs OpenGL, to confirm that a clean-up has changed no picture.
    /// Where repairs go: a file when one model or one map is named, and otherwise a folder. Give it
    /// exactly when `fix` is set.
    std::filesystem::path output;
    /// Files and folders of text, such as a map's sources. An import that one of them mentions is
    /// in use.
    std::vector<std::string> mentions;
};

struct Repair {
    std::string code; ///< Of the finding that it mends.
    std::string file;
    Subject subject;
    std::string message;
    bool clean_up = false; ///< Poses and pixels were confirmed to be the same.
};

/// A file or folder that was not looked into.
struct SkippedFile {
    enum class Reason { link, hidden, special };
    std::string file;
    Reason reason = Reason::hidden;
};

/// All text is UTF-8.
struct Checked {
    std::size_t files = 0;
    std::vector<Finding> findings; ///< By file, and then the worst first. None was repaired.
    std::vector<std::string> notes;
    std::vector<SkippedFile> skipped;
    std::vector<Repair> repairs;
    std::vector<std::string> outputs;
};

/// `input` gives the data layers and the limits; its file is not used. A damaged file is a finding,
/// and no error.
Result<Checked> check_files(const InputRequest& input, const CheckOptions& options);

} // namespace diorama
