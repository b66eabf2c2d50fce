// This process, and the machine that it runs on.
#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace diorama::platform {

int process_id();
/// The running program's file; empty when that cannot be told.
std::filesystem::path own_program();
/// Replaces this process with the program `words[0]`, and so answers only with why it could not.
std::error_code exec(std::vector<std::string> words);

/// Leaves a variable that the user has set. Call it before any thread starts.
void suggest_environment(const char* name, const std::string& value);

/// For a program's start, whatever its parent left it with. A write to a closed pipe then fails,
/// where it would end the process; a child's status can be learned; and no file takes the place of
/// a standard stream that was closed.
void settle_inheritance();
bool is_terminal(std::FILE* stream);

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
