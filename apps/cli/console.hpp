// Results to standard output; warnings and progress to standard error. All text leaves the command
// here, where its control characters are escaped, so that no name in a file drives the terminal.
#pragma once

#include "diorama/request.hpp"

#include <chrono>

namespace diorama::cli {

class Console {
public:
    explicit Console(bool quiet) : quiet_{quiet} {}

    enum class Progress { frames, baking, files };

    bool found_faults = false; ///< The command ran, and its verdict is bad.

    /// It refers to this console.
    Observer observer(Progress kind = Progress::frames);
    const std::vector<Diagnostic>& warnings() const { return warnings_; }

    /// Adds the line's end. Fails when standard output is closed or full.
    static Result<> print(const std::string& line);
    /// The same for text with colour codes, whose parts from files are `core::printable` already.
    static Result<> print_styled(const std::string& text);
    static Result<> flush();
    /// To standard error.
    void say(const std::string& line);

    /// The last words: the error if there was one, and one hint if files were missing. That offers
    /// an installed game which is not among the `data` layers.
    void close(const Result<>& outcome, const std::vector<std::string>& data = {});
    /// For a command that tells of missing files in its own way: one file that lacked some, or
    /// an empty name if it cannot say which.
    void note_lack(std::string_view file) { lacking_.emplace_back(file); }

private:
    void warn(const Diagnostic& warning);
    void show_progress(Progress kind, std::size_t done, std::size_t total);

    bool quiet_;
    bool bar_shown_ = false;
    std::chrono::steady_clock::time_point last_progress_ = std::chrono::steady_clock::now();
    std::vector<Diagnostic> warnings_;
    std::vector<std::string> lacking_;
};

} // namespace diorama::cli
