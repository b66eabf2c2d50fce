// What a format finds wrong with a file, and what it repairs. The tools say what each code means.
#pragma once

#include "core/bytes.hpp"

#include <string>
#include <vector>

namespace diorama::asset {

struct Finding {
    std::string code;
    std::string where; ///< Such as `bone "Head"` or `line 12`; empty for the whole file.
    std::string message;
};

class Findings {
public:
    void add(std::string code, std::string where, std::string message) {
        all_.push_back({std::move(code), std::move(where), std::move(message)});
    }
    const std::vector<Finding>& all() const { return all_; }

private:
    std::vector<Finding> all_;
};

/// Each message says what was done about the fault.
struct Repaired {
    Findings changes; ///< These may change how it plays.
    core::Bytes changed;
    Findings clean_ups;  ///< These must not, which the tools confirm.
    core::Bytes cleaned; ///< With both.
};

} // namespace diorama::asset
