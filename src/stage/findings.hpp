// What a format finds wrong with a file, and what it repairs. The tools say what each code means.
#pragma once

#include "core/bytes.hpp"

#include <string>
#include <vector>

namespace diorama::stage {

struct Fault {
    std::string code;
    std::string where; ///< Such as `bone "Head"` or `line 12`; empty for the whole file.
    std::string message;
};

class Findings {
public:
    void add(std::string code, std::string where, std::string message) {
        faults_.push_back({std::move(code), std::move(where), std::move(message)});
    }
    const std::vector<Fault>& all() const { return faults_; }

private:
    std::vector<Fault> faults_;
};

/// Each message says what was done about the fault.
struct Repaired {
    Findings changes; ///< These may change how it plays.
    core::Bytes changed;
    Findings clean_ups;  ///< These must not, which the tools confirm.
    core::Bytes cleaned; ///< With both.
};

} // namespace diorama::stage
