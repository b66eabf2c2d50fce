#include "api/c/boundary.hpp"

#include "core/diagnostics.hpp"
#include "core/json.hpp"
#include "diorama/version.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace diorama::c_api {
namespace {

/// It owns the texts that its base points to.
struct OwnedError : diorama_error {
    explicit OwnedError(const Diagnostic& error)
        : diorama_error{.blame = static_cast<std::int32_t>(error.blame),
                        .line = error.line.value_or(0),
                        .offset = error.offset ? static_cast<std::int64_t>(*error.offset) : -1},
          texts{core::to_utf8(to_string(error)), error.code, core::to_utf8(error.message),
                core::to_utf8(error.advice), core::to_utf8(error.file)} {
        text = texts[0].c_str();
        code = texts[1].c_str();
        message = texts[2].c_str();
        advice = texts[3].c_str();
        file = texts[4].c_str();
    }

    std::array<std::string, 5> texts;
};

static_assert(static_cast<int>(Blame::input) == DIORAMA_BLAME_INPUT &&
              static_cast<int>(Blame::caller) == DIORAMA_BLAME_CALLER &&
              static_cast<int>(Blame::machine) == DIORAMA_BLAME_MACHINE);

/// To give it takes no memory, and it is never freed.
diorama_error* out_of_memory() {
    static diorama_error error{.text = "error: the memory ran out [out-of-memory]",
                               .code = "out-of-memory",
                               .message = "the memory ran out",
                               .advice = "",
                               .file = "",
                               .blame = DIORAMA_BLAME_MACHINE,
                               .offset = -1};
    return &error;
}

Result<> outcome_of(const std::function<Result<>()>& work) {
    try {
        return work();
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& failure) {
        return core::machine_error("system-failure", {}, failure.what());
    }
}

} // namespace

diorama_error* run_guarded(const std::function<Result<>()>& work) noexcept {
    try {
        const Result<> outcome = outcome_of(work);
        return outcome ? nullptr : new OwnedError{outcome.error()};
    } catch (...) {
        return out_of_memory();
    }
}

Diagnostic misuse(std::string message, std::string advice) {
    return core::caller_error("usage", {}, std::move(message), std::move(advice));
}

Result<> require(const void* argument, std::string_view name) {
    return argument != nullptr ? Result<>{} : misuse(fmt::format("`{}` is a null pointer", name));
}

Result<> check_size(std::size_t size, std::string_view name) {
    constexpr std::size_t largest = 1024;
    // Every struct has more than its size. So much is what `sizeof` gives for a pointer to one.
    if (size <= sizeof size || size > largest || size % alignof(void*) != 0) {
        return misuse(fmt::format("the size of `{}` is {}", name, size),
                      "set its first field to the struct's own size");
    }
    return {};
}

Result<> read_struct(const void* given, void* whole, std::size_t whole_size,
                     std::string_view name) {
    if (given == nullptr) {
        return {};
    }
    const std::size_t size = *static_cast<const std::size_t*>(given);
    DIORAMA_TRY(check_size(size, name));
    const std::span bytes{static_cast<const std::uint8_t*>(given), size};
    const std::size_t known = std::min(size, whole_size);
    if (std::ranges::any_of(bytes.subspan(known), std::identity{})) {
        return misuse(fmt::format("`{}` sets a field that Diorama {} does not have", name,
                                  DIORAMA_VERSION_TEXT),
                      "use a library that is as new as the header");
    }
    std::memcpy(whole, given, known);
    return {};
}

void give_report(const Json& json, char** report) {
    if (report != nullptr) {
        const std::string text = core::to_line(json);
        *report = new char[text.size() + 1];
        std::memcpy(*report, text.c_str(), text.size() + 1);
    }
}

} // namespace diorama::c_api

const char* diorama_version() {
    return DIORAMA_VERSION_TEXT;
}

// NOLINTNEXTLINE(readability-non-const-parameter): as `free` takes it.
void diorama_text_free(char* text) {
    delete[] text;
}

void diorama_error_free(diorama_error* error) {
    if (error != diorama::c_api::out_of_memory()) {
        delete static_cast<diorama::c_api::OwnedError*>(error);
    }
}
