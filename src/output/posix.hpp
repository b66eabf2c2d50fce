// The system calls behind writing files and feeding other programs.
#pragma once

#include "core/bytes.hpp"

#include <filesystem>
#include <system_error>
#include <utility>

namespace diorama::output {

/// Makes an empty, hidden file of a new name in `folder`, and sets `path` to it.
std::error_code create_unique_file(const std::filesystem::path& folder,
                                   std::filesystem::path& path);

/// Replaces the contents of a file that exists.
std::error_code overwrite(const std::filesystem::path& path, core::ByteView bytes);

/// Does nothing to a folder that holds anything, or to a file.
void remove_empty_folder(const std::filesystem::path& path);

bool error_stream_is_terminal();

/// The running program's file; empty when that cannot be told.
std::filesystem::path own_program();
/// Replaces this process with the program `words[0]`, and so answers only with why it could not.
std::error_code become(std::vector<std::string> words);

/// Sets a variable that the user has not set. Call it before any thread starts.
void suggest_environment(const char* name, const std::string& value);

class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_{number} {}
    Descriptor(Descriptor&& other) noexcept : number_{other.release()} {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_;
};

/// A program that is fed through its standard input. Destroyed while it runs, it is killed.
class Program {
public:
    /// The descriptor on which the program can read its side input.
    static constexpr int side_descriptor = 3;

    Program() = default;
    ~Program();
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;

    /// Seeks `arguments[0]` on the PATH. No shell is involved.
    std::error_code start(std::vector<std::string> arguments, core::ByteView side_input);

    /// False when the program reads no longer. It never raises SIGPIPE.
    bool feed(core::ByteView bytes);

    /// Ends the input and waits. Empty after a success; otherwise how the program ended, and the
    /// start of what it printed.
    std::string finish();

private:
    int wait();

    int process_ = 0;
    Descriptor input_;
    Descriptor log_;
};

} // namespace diorama::output
