// One job of a batch, from its input to its line in the journal.
#pragma once

#include "diorama/renderer.hpp"
#include "tools/batch/jobs.hpp"
#include "tools/json.hpp"

namespace diorama::tools {

/// With no outputs and no diagnostics yet.
Json entry_for(const Job& job, std::string_view status);

/// Each worker has its own copy, and so its own renderer.
class Painter {
public:
    /// All of them must outlive it.
    Painter(const Request& request, const BatchOptions& options, const Jobs& jobs,
            const Files& data, const std::filesystem::path& folder)
        : request_{request}, options_{options}, jobs_{jobs}, data_{data}, folder_{folder} {}

    /// Its status is "ok", "failed", or "machine" when no other job would fare better.
    Json paint(const Job& job, const std::function<void()>& progress);

private:
    /// Sequences, and the names of their outputs.
    Result<std::vector<std::pair<std::string, std::string>>> shots_of(const Job& job,
                                                                      const Request& request) const;
    Result<> paint(const Job& job, Request& request, const std::function<void()>& progress,
                   Json& entry);

    const Request& request_;
    const BatchOptions& options_;
    const Jobs& jobs_;
    const Files& data_;
    const std::filesystem::path& folder_;
    std::optional<Renderer> renderer_;
};

} // namespace diorama::tools
