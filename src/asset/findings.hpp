// What a document finds wrong with its file, and what it repairs.
#pragma once

#include "core/bytes.hpp"
#include "diorama/finding.hpp"

namespace diorama::asset {

class Findings {
public:
    struct Entry {
        std::string code; ///< One of its game's.
        Subject subject;
        std::string message;
    };

    void add(std::string code, Subject subject, std::string message) {
        all_.push_back({std::move(code), std::move(subject), std::move(message)});
    }
    const std::vector<Entry>& all() const { return all_; }

private:
    std::vector<Entry> all_;
};

/// Each message says what was done about the fault.
struct Repaired {
    Findings changes; ///< These may change how it plays.
    core::Bytes changed;
    Findings clean_ups;  ///< These must not, which `check` confirms.
    core::Bytes cleaned; ///< With both.
};

inline Subject at_line(int line) {
    return {Subject::Kind::line, "line", static_cast<std::size_t>(line)};
}

} // namespace diorama::asset
