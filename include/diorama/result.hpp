// A value, or the diagnostic that says why there is none.
#pragma once

#include "diorama/diagnostic.hpp"

#include <concepts>
#include <optional>
#include <utility>
#include <variant>

namespace diorama {

/// Test it before use: reading the side that is absent throws std::bad_variant_access.
template <class T = void>
class [[nodiscard]] Result {
public:
    template <std::convertible_to<T> U = T>
    Result(U&& value) : state_{std::in_place_index<0>, std::forward<U>(value)} {}
    Result(Diagnostic error) : state_{std::in_place_index<1>, std::move(error)} {}

    explicit operator bool() const { return state_.index() == 0; }

    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T&& operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &std::get<0>(state_); }
    const T* operator->() const { return &std::get<0>(state_); }

    const Diagnostic& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Diagnostic> state_;
};

/// Success, written `return {};`, or an error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Diagnostic error) : error_{std::move(error)} {}

    explicit operator bool() const { return !error_; }
    const Diagnostic& error() const { return error_.value(); }

private:
    std::optional<Diagnostic> error_;
};

} // namespace diorama
