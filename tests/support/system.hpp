// What differs between the systems that the tests run on.
#pragma once

#include <gtest/gtest.h>

#include <optional>
#include <string>

/// Ends a test that cannot apply to Windows, or to Wine, and says why.
#define DIORAMA_SKIP_ON_WINDOWS(reason)                                                            \
    if (::diorama::test::on_windows())                                                             \
    GTEST_SKIP() << (reason)

namespace diorama::test {

inline constexpr const char* needs_links = "Wine cannot make or tell symbolic links";
inline constexpr const char* needs_sh = "it puts a shell script in the place of a program";

/// Whether what is tested is a Windows program: this one, or the command that it drives. A test on
/// Linux drives the diorama.exe that DIORAMA_EXE names, under Wine.
bool on_windows();

/// What a shell is to run for the command, given the one that was built with the tests.
std::string command_or_wine(const char* built);

/// An environment variable, until this ends.
class Variable {
public:
    Variable(const char* name, const std::string& value);
    ~Variable();
    Variable(const Variable&) = delete;
    Variable& operator=(const Variable&) = delete;

private:
    const char* name_;
    std::optional<std::string> earlier_;
};

} // namespace diorama::test
