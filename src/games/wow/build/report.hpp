// Where a build's findings go.
#pragma once

#include "core/diagnostics.hpp"
#include "games/wow/build/layout.hpp"

namespace diorama::wow::build {

struct Report {
    std::string_view file;
    core::Warnings& warnings;
    std::vector<Layout::Mark>& marks;

    void warn(std::string code, std::string message, std::string advice = {}) const {
        warnings.add(core::warning(std::move(code), {file}, std::move(message), std::move(advice)));
    }
    /// For a finding that the editor can show.
    void warn(Layout::Mark mark) const {
        warn(mark.code, mark.message, mark.advice);
        marks.push_back(std::move(mark));
    }
};

} // namespace diorama::wow::build
