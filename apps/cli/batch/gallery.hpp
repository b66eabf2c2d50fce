// A batch's results as static pages: an index, in pieces so that none of it has to stay in memory,
// and a page for each asset. Whatever names hold shows as plain text.
#pragma once

#include "cli/batch/gallery_files.hpp"
#include "cli/batch/template.hpp"

namespace diorama::batch {

struct GalleryOptions {
    const Request& request;
    PlayerFiles player; ///< Empty without --viewer.
};

class Gallery {
public:
    struct Shown {
        std::string card; ///< The next piece of the index.
        std::string page;
    };

    /// It adds to `files` what all pages load.
    static Result<Gallery> create(const GalleryOptions& options, GalleryFiles& files);

    std::string index_start() const;
    /// For a line of the manifest and its entry's report, which may be empty. `users` are the names
    /// of the models that use a texture.
    Shown show(const Json& line, const Json& report, std::span<const std::string> users);
    std::string index_end() const;

private:
    Gallery();

    Template card_;
    Template page_;
    Json shared_; ///< The values that all pages have.
    std::size_t cards_ = 0;
};

} // namespace diorama::batch
