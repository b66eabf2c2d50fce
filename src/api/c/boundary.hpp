// What every function of the C API does at its edge: errors, structs of any version, and reports.
#pragma once

#include "core/try.hpp"
#include "diorama.h"
#include "diorama/result.hpp"

#include <nlohmann/json_fwd.hpp>

#include <functional>
#include <string_view>

namespace diorama::c_api {

/// Does the work, and turns its error, or whatever it throws, into one for the caller to free.
diorama_error* run_guarded(const std::function<Result<>()>& work) noexcept;

/// The same, without a copy of the work, which could throw.
template <class Work>
diorama_error* guarded(const Work& work) noexcept {
    return run_guarded(std::cref(work));
}

/// The error for an argument that makes no sense.
Diagnostic misuse(std::string message, std::string advice = {});
Result<> require(const void* argument, std::string_view name);

/// Sets the results that the caller asks for to null, as a call that fails must leave them.
template <class... T>
void clear(T**... results) noexcept {
    ((results != nullptr ? void(*results = nullptr) : void()), ...);
}

inline std::string text_or_empty(const char* text) {
    return text != nullptr ? text : "";
}

/// Of the first field of a struct.
Result<> check_size(std::size_t size, std::string_view name);

/// Copies as much of a struct as its first field says that it has. A longer one, from a later
/// version, must leave the fields at zero that this one does not know. So that padding is never
/// taken for a field, a version's first new field must be aligned like a pointer.
Result<> read_struct(const void* given, void* whole, std::size_t whole_size, std::string_view name);

/// What `given` lacks is zero, and so is all of it when it is null.
template <class Struct>
Result<Struct> whole(const Struct* given, std::string_view name) {
    Struct value{};
    DIORAMA_TRY(read_struct(given, &value, sizeof value, name));
    return value;
}

/// Does nothing when the caller wants no report.
void give_report(const nlohmann::ordered_json& json, char** report);

} // namespace diorama::c_api
