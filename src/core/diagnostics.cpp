#include "core/diagnostics.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace diorama {

const char* to_string(Severity severity) {
    switch (severity) {
    case Severity::note:
        return "note";
    case Severity::warning:
        return "warning";
    case Severity::error:
        break;
    }
    return "error";
}

std::string to_string(const Diagnostic& diagnostic) {
    std::string text = diagnostic.file.empty() ? "" : diagnostic.file + ": ";
    if (diagnostic.line && diagnostic.column) {
        text += fmt::format("line {}, column {}: ", *diagnostic.line, *diagnostic.column);
    } else if (diagnostic.line) {
        text += fmt::format("line {}: ", *diagnostic.line);
    } else if (diagnostic.offset) {
        text += fmt::format("offset {}: ", *diagnostic.offset);
    }
    text += fmt::format("{}: {}", to_string(diagnostic.severity), diagnostic.message);
    if (!diagnostic.advice.empty()) {
        text += "; " + diagnostic.advice;
    }
    return core::printable(fmt::format("{} [{}]", text, diagnostic.code));
}

} // namespace diorama

namespace diorama::core {

Diagnostic error(std::string code, const Position& place, std::string message, std::string advice) {
    return {.code = std::move(code),
            .file = std::string{place.file},
            .offset = place.offset,
            .line = place.line,
            .message = std::move(message),
            .advice = std::move(advice)};
}

Diagnostic warning(std::string code, const Position& place, std::string message,
                   std::string advice) {
    return as_warning(error(std::move(code), place, std::move(message), std::move(advice)));
}

Diagnostic caller_error(std::string code, std::string_view file, std::string message,
                        std::string advice) {
    Diagnostic made = error(std::move(code), {file}, std::move(message), std::move(advice));
    made.blame = Blame::caller;
    return made;
}

Diagnostic machine_error(std::string code, std::string_view file, std::string message,
                         std::string advice) {
    Diagnostic made = error(std::move(code), {file}, std::move(message), std::move(advice));
    made.blame = Blame::machine;
    return made;
}

Diagnostic as_warning(Diagnostic diagnostic) {
    diagnostic.severity = Severity::warning;
    return diagnostic;
}

void Warnings::add(Diagnostic diagnostic) {
    const std::string key = diagnostic.file + '\n' + diagnostic.message;
    add_once(key, std::move(diagnostic));
}

void Warnings::add_once(std::string_view key, Diagnostic diagnostic) {
    std::string full_key = fmt::format("{}\n{}", diagnostic.code, key);
    if (overflowed_ || seen_.contains(full_key)) {
        return;
    }
    if (seen_.size() >= capacity_) {
        overflowed_ = true;
        kept_.push_back(
            warning("warnings-full", {},
                    fmt::format("{} warnings were given; the rest are dropped", capacity_),
                    "raise the limit with --limit warnings=N"));
        return;
    }
    seen_.insert(std::move(full_key));
    kept_.push_back(std::move(diagnostic));
}

void Warnings::add_to_list(const std::string& code, std::string name,
                           const std::function<Diagnostic(const std::vector<std::string>&)>& make) {
    if (seen_.size() >= capacity_ || !seen_.insert(fmt::format("{}\n{}", code, name)).second) {
        return;
    }
    std::vector<std::string>& names = lists_[code];
    names.push_back(std::move(name));
    std::erase_if(kept_, [&](const Diagnostic& one) { return one.code == code; });
    kept_.push_back(make(names));
}

std::vector<Diagnostic> Warnings::take() {
    lists_.clear();
    return std::exchange(kept_, {});
}

void Warnings::start_scope() {
    seen_.clear();
    overflowed_ = false;
}

} // namespace diorama::core
