// The build for Windows includes this before each of the library's files. There, a path that is
// made straight from a string takes UTF-8 for a code page, so that is an error: use core::path_of.
#pragma once

#include <filesystem>

#define DIORAMA_NO_PATH_FROM(Text)                                                                 \
    template <>                                                                                    \
    std::filesystem::path::path(Text const&, format) = delete;                                     \
    template <>                                                                                    \
    std::filesystem::path& std::filesystem::path::operator=(Text const&) = delete;                 \
    template <>                                                                                    \
    std::filesystem::path& std::filesystem::path::operator/=(Text const&) = delete;                \
    template <>                                                                                    \
    std::filesystem::path& std::filesystem::path::operator+=(Text const&) = delete

DIORAMA_NO_PATH_FROM(std::string);
DIORAMA_NO_PATH_FROM(std::string_view);
#undef DIORAMA_NO_PATH_FROM
