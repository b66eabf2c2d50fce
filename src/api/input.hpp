// Mounting what a request names, and passing on what was wrong with it.
#pragma once

#include "asset/document.hpp"
#include "diorama/request.hpp"

namespace diorama::api {

/// The data layers, without the file's own. When the file is a game's folder or its main file, the
/// game is mounted too, and `file` becomes the main file's path in it.
Result<Files> mount_data(const InputRequest& input, std::string& file,
                         std::shared_ptr<vfs::SharedFiles> shared = {});

/// A request's file, read, for a tool that parses it by itself.
struct Opened {
    Opened(vfs::File read, vfs::FileSystem layers, const StageOptions& options);

    vfs::File file;
    asset::Loader loader;
};

Result<std::unique_ptr<Opened>> open_input(const Request& request);

/// A request's file, parsed. A stage may go on to share its loader.
struct Parsed {
    std::shared_ptr<asset::Loader> loader;
    std::unique_ptr<asset::Document> document;
};

/// With `whole_archive`, an archive is the file itself unless the request names a member. The
/// observer hears only of the warnings that lead up to an error.
Result<Parsed> parse_input(const Request& request, const Observer& observer = {},
                           bool whole_archive = false);

/// Tells the observer each warning. A strict input fails when one is of a lacking dependency,
/// or is an error.
Result<> report(const std::vector<Diagnostic>& warnings, const InputRequest& input,
                const Observer& observer);

} // namespace diorama::api
