// Writing the manifest and the gallery, and telling them from a user's files of the same names.
#pragma once

#include "cli/batch/hash.hpp"
#include "core/json.hpp"
#include "output/file.hpp"

namespace diorama::batch {

class Listings {
public:
    /// Fails when either name is taken by a file that no batch wrote, or that was edited since.
    static Result<> check_places(const std::filesystem::path& folder);

    /// No other may be open in that folder.
    static Result<Listings> create(const std::filesystem::path& folder);

    /// For a line of the manifest.
    void add(const Json& entry);
    Result<> commit();

private:
    void add_to_page(std::string_view text);

    std::unique_ptr<output::PendingFile> manifest_;
    std::unique_ptr<output::PendingFile> page_;
    Hash page_hash_;
};

} // namespace diorama::batch
