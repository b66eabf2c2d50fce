// Writing the manifest and the gallery, and telling them from a user's files of the same names.
#pragma once

#include "cli/batch/gallery.hpp"
#include "cli/batch/jobs.hpp"
#include "output/file.hpp"

namespace diorama::batch {

class Listings {
public:
    /// Fails when a name is taken by something that no batch wrote, or that was edited since.
    static Result<> check_places(const std::filesystem::path& folder);
    /// While it stays the same, so does the answer of `check_places`.
    static std::string stamp_of(const std::filesystem::path& folder);

    /// The options and the observer must outlive it.
    Listings(std::filesystem::path folder, const GalleryOptions& options, const Observer& observer);

    /// Its places must have been checked, and no other may be open in that folder.
    Result<> open();

    /// For the entry of each extra job, before any is added.
    void expect_texture(const Json& entry);
    /// In the order of the jobs.
    Result<> add(const Job& job, const Json& entry);
    /// It deletes what only an earlier gallery had, but none of `inputs`.
    Result<> commit(const std::set<std::string>& inputs);

private:
    struct Texture {
        Json item; ///< As the lines of its models have it.
        std::vector<std::string> users;
    };

    void add_to_index(std::string_view text);

    std::filesystem::path folder_;
    const GalleryOptions& options_;
    GalleryFiles files_;
    std::optional<Gallery> gallery_;
    std::map<std::string, Texture> textures_; ///< By a report's `file`.
    std::unique_ptr<output::PendingFile> manifest_;
    std::unique_ptr<output::PendingFile> index_;
    Hash index_hash_;
};

} // namespace diorama::batch
