// Getting files out of an archive or an installed game. It is part of diorama::tools.
#pragma once

#include "diorama/request.hpp"

namespace diorama {

struct ExtractOptions {
    /// Takes only the members that match one of these, in any case. `*` is any text and `?` one
    /// letter. A pattern may match a whole path, or any run of its folders and its name.
    std::vector<std::string> only;
    bool overwrite = false; ///< Replaces files in the output folder that hold something else.
};

struct ExtractedFile {
    enum class Status { listed, written, unchanged, failed };

    std::string member;     ///< As `InputRequest::member` takes it.
    std::uint64_t size = 0; ///< In bytes.
    Status status = Status::listed;
    std::string output; ///< Where it lies now. It is empty unless it was written or was unchanged.
};

struct Extracted {
    std::vector<ExtractedFile> files;
    /// Why a file failed, or why a part of the source could not be listed.
    std::vector<Diagnostic> failures;
};

/// The request's file is an archive or a game's folder. Its members go into the folder `output`,
/// and never outside it. If the request names a member, that one becomes the file `output`.
/// A member that fails costs only itself, and the observer hears of it. The call as a whole fails
/// when the source cannot be opened or the disk cannot be written.
Result<Extracted> extract_files(const Request& request, const std::filesystem::path& output,
                                const ExtractOptions& options = {}, const Observer& observer = {});

/// The members that `extract_files` would take, with the sizes that the source states.
Result<Extracted> list_members(const Request& request, const ExtractOptions& options = {},
                               const Observer& observer = {});

const char* to_string(ExtractedFile::Status status);

} // namespace diorama
