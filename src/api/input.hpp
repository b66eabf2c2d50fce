// Mounting what a request names, and passing on what was wrong with it.
#pragma once

#include "asset/loader.hpp"
#include "diorama/request.hpp"

namespace diorama::api {

/// The data layers, without the file's own. When the file is an Ecstatica game's folder or its code
/// file, the game is mounted too, and `file` becomes the code file's path in it.
Result<Files> mount_data(const InputRequest& input, std::string& file,
                         std::shared_ptr<vfs::SharedFiles> shared = {});

/// A request's file, read, for a tool that needs no stage.
struct Opened {
    Opened(vfs::File read, vfs::FileSystem layers, const StageOptions& options);

    vfs::File file;
    asset::Loader loader;
};

/// With `whole_archive`, an archive is the file itself unless the request names a member.
Result<std::unique_ptr<Opened>> open_input(const Request& request, bool whole_archive = false);

/// Whether the file at that path can be read, and is a level.
bool is_level(const Files& files, const std::string& path);

/// Tells the observer each warning. A strict input fails when one is of a lacking dependency,
/// or is an error.
Result<> report(const std::vector<Diagnostic>& warnings, const InputRequest& input,
                const Observer& observer);

} // namespace diorama::api
