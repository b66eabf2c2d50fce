// Making diagnostics, and collecting warnings once each.
#pragma once

#include "diorama/limits.hpp"
#include "diorama/result.hpp"

#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace diorama::core {

/// Where in which file something is wrong.
struct Position {
    std::string_view file;
    std::optional<std::uint64_t> offset;
    std::optional<int> line;
};

Diagnostic error(std::string code, const Position& place, std::string message,
                 std::string advice = {});
Diagnostic warning(std::string code, const Position& place, std::string message,
                   std::string advice = {});
Diagnostic caller_error(std::string code, std::string_view file, std::string message,
                        std::string advice = {});
Diagnostic machine_error(std::string code, std::string_view file, std::string message,
                         std::string advice = {});

/// The same finding, from a caller that can go on without what failed.
Diagnostic as_warning(Diagnostic diagnostic);

/// Warnings and notes, each once per scope. Not safe to share between threads.
class Warnings {
public:
    explicit Warnings(std::size_t capacity = Limits{}.warnings) : capacity_{capacity} {}

    /// Keeps the diagnostic unless its code, file and message were seen before.
    void add(Diagnostic diagnostic);

    /// Keeps the diagnostic unless its code was seen before with this key. Past the capacity, one
    /// last warning says that the rest are dropped.
    void add_once(std::string_view key, Diagnostic diagnostic);

    /// For one warning that names many things. `make` gets those that are new since the last
    /// `take`.
    void add_to_list(const std::string& code, std::string name,
                     const std::function<Diagnostic(const std::vector<std::string>&)>& make);
    /// Hands over what was kept since the last call. It still counts as seen.
    std::vector<Diagnostic> take();

    /// Forgets what was seen.
    void start_scope();

private:
    std::size_t capacity_;
    bool overflowed_ = false;
    std::set<std::string> seen_;
    std::vector<Diagnostic> kept_;
    std::map<std::string, std::vector<std::string>> lists_; ///< By code.
};

} // namespace diorama::core
