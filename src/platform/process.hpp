// This process, and the machine that it runs on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace diorama::platform {

int process_id();
/// The running program's file; empty when that cannot be told.
std::filesystem::path own_program();
/// The file of a program that is installed with this one. `name` has no extension.
std::filesystem::path program_beside(std::string_view name);
/// Replaces this process with the program `words[0]`, and so answers only with why it could not.
/// On Windows this process waits for the program, and ends as that does.
std::error_code exec(std::vector<std::string> words);

/// The words after the program's name, in UTF-8.
std::vector<std::string> command_line(int count, char** words);

std::optional<std::string> environment(const char* name);
/// The paths of a variable such as PATH, which are parted by ':', or on Windows by ';'.
std::vector<std::string> paths_in_environment(const char* name);
/// Leaves a variable that the user has set. Call it before any thread starts.
void suggest_environment(const char* name, const std::string& value);

/// For a program's start, whatever its parent left it with. A write to a closed pipe then fails,
/// where it would end the process; a child's status can be learned; and no file takes the place of
/// a standard stream that was closed. On Windows the streams become binary, and a program that has
/// no console gets its parent's.
void settle_inheritance();

/// Lets the heap keep some tens of megabytes, so that each picture does not fault in fresh pages.
/// Those that it does fault in are huge ones, where the system has them.
void keep_freed_memory();
/// For a thread that would only wait: has the system clear as much of that memory now as a first
/// picture takes. It does nothing where none is kept.
void fault_in_kept_memory();

/// Those that this process may use, which under a job scheduler are not all.
std::size_t core_count();
std::string processor_name();

/// A shared library, which stays loaded until the process ends.
class SharedLibrary {
public:
    explicit SharedLibrary(const char* name);

    bool loaded() const { return handle_ != nullptr; }
    /// Null when the library or the function is absent.
    template <class Function>
    Function* find(const char* name) const {
        return reinterpret_cast<Function*>(address_of(name));
    }

private:
    void* address_of(const char* name) const;

    void* handle_;
};

} // namespace diorama::platform
