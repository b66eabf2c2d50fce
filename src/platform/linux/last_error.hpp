// Why the last system call failed. For this folder alone.
#pragma once

#include <cerrno>
#include <system_error>

namespace diorama::platform {

inline std::error_code last_error() {
    return {errno, std::generic_category()};
}

inline std::error_code error_unless(bool succeeded) {
    return succeeded ? std::error_code{} : last_error();
}

} // namespace diorama::platform
