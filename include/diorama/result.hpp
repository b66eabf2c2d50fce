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

    /// Gives the value to `next`, which returns a Result. An error is passed on without calling it.
    template <class Next>
    auto and_then(Next&& next) const& -> std::invoke_result_t<Next, const T&> {
        if (!*this) {
            return error();
        }
        return std::forward<Next>(next)(**this);
    }
    template <class Next>
    auto and_then(Next&& next) && -> std::invoke_result_t<Next, T> {
        if (!*this) {
            return error();
        }
        return std::forward<Next>(next)(*std::move(*this));
    }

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

    /// Calls `next`, which returns a Result. An error is passed on without calling it.
    template <class Next>
    auto and_then(Next&& next) const -> std::invoke_result_t<Next> {
        if (!*this) {
            return error();
        }
        return std::forward<Next>(next)();
    }

private:
    std::optional<Diagnostic> error_;
};

} // namespace diorama
