// What every test file uses: GoogleTest, its matchers, and helpers for results and warnings.
#pragma once

#include "core/diagnostics.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <stdexcept>

namespace diorama::test {

/// The value of a result that must be good; otherwise the test ends with the error's text.
template <class T>
    requires(!std::is_void_v<T>)
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error{to_string(result.error())};
    }
    return *std::move(result);
}

inline void must(const Result<>& result) {
    if (!result) {
        throw std::runtime_error{to_string(result.error())};
    }
}

/// The error of a result that must be bad.
template <class T>
Diagnostic failure(const Result<T>& result) {
    if (result) {
        throw std::runtime_error{"an error was expected"};
    }
    return result.error();
}

inline std::vector<std::string> codes(const std::vector<Diagnostic>& diagnostics) {
    std::vector<std::string> found;
    found.reserve(diagnostics.size());
    for (const Diagnostic& diagnostic : diagnostics) {
        found.push_back(diagnostic.code);
    }
    return found;
}

} // namespace diorama::test
