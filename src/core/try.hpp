// Passing an error on to the caller.
#pragma once

/// Leaves the function with the error of a Result that has failed.
#define DIORAMA_TRY(...)                                                                           \
    do {                                                                                           \
        if (const auto& tried = (__VA_ARGS__); !tried) {                                           \
            return tried.error();                                                                  \
        }                                                                                          \
    } while (false)
