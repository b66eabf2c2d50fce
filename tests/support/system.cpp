#include "support/system.hpp"

#include <cstdlib>

namespace diorama::test {
namespace {

#ifdef _WIN32
constexpr bool built_for_windows = true;

void set_variable(const char* name, const std::optional<std::string>& value) {
    _putenv_s(name, value.value_or("").c_str());
}
#else
constexpr bool built_for_windows = false;

void set_variable(const char* name, const std::optional<std::string>& value) {
    if (value) {
        setenv(name, value->c_str(), 1);
    } else {
        unsetenv(name);
    }
}
#endif

} // namespace

bool on_windows() {
    return built_for_windows || std::getenv("DIORAMA_EXE") != nullptr;
}

std::string command_or_wine(const char* built) {
    return on_windows() ? DIORAMA_WINE_WRAPPER : built;
}

Variable::Variable(const char* name, const std::string& value) : name_{name} {
    if (const char* earlier = std::getenv(name)) {
        earlier_ = earlier;
    }
    set_variable(name, value);
}

Variable::~Variable() {
    set_variable(name_, earlier_);
}

} // namespace diorama::test
