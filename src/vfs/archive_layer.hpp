// Archives as layers.
#pragma once

#include "vfs/archive.hpp"
#include "vfs/layer.hpp"
#include "vfs/source_file.hpp"

#include <mutex>

namespace diorama::vfs {

class ArchiveLayer : public Layer {
public:
    explicit ArchiveLayer(const SourceFile& file) : Layer{file.name()}, path_{file.path()} {}
    /// For one that is not one file.
    explicit ArchiveLayer(std::string name) : Layer{std::move(name)} {}

    /// The members come in a fixed order.
    virtual ArchiveContents contents() const = 0;

    /// Whether a member is only a patch to the file of a lower archive, which `read` refuses.
    virtual bool is_patch(const std::string& /*path*/) const { return false; }
    /// The patch itself, of such a member.
    virtual Result<core::Bytes> read_patch(const std::string& path,
                                           const Limits& /*limits*/) const {
        return missing(path);
    }

    std::vector<std::string> files_in(std::string_view folder) const override;
    std::vector<std::filesystem::path> disk_files() const override {
        return path_.empty() ? std::vector<std::filesystem::path>{} : std::vector{path_};
    }

private:
    std::filesystem::path path_;
    mutable std::once_flag indexed_;
    mutable std::map<std::string, std::vector<std::string>, std::less<>> by_folder_;
};

using Archive = std::shared_ptr<const ArchiveLayer>;

/// In all of these, `files` gives the limits and the code page.
Result<Archive> open_mpq(const SourceFile& file, const FileSystem& files);
Result<Archive> open_zip(const SourceFile& file, const FileSystem& files);
/// `format` is "rar" or "7z".
Result<Archive> open_solid(const SourceFile& file, std::string format, const FileSystem& files);

/// The archive that a file is, by its content; null when it is none. An archive on disk or from a
/// host is read in pieces, and so may be larger than the limit `file_bytes`.
Result<Archive> open_if_archive(const SourceFile& file, const FileSystem& files);
Result<Archive> open_if_archive(const Location& location, const FileSystem& files);

/// The same, for a file that has to be an archive.
Result<Archive> open_archive(const Location& location, const FileSystem& files);

/// Turns a null archive into the error that the file of this name is none.
Result<Archive> require_archive(Result<Archive> archive, std::string_view name);

} // namespace diorama::vfs
