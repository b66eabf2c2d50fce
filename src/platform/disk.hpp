// Names on a disk. These stand in for the operations of std::filesystem, which on Windows know
// neither links, long paths, network shares nor fractions of a second.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <system_error>
#include <vector>

namespace diorama::platform {

struct FileStatus {
    /// `not_found` when there is no such file, and `none` when that cannot be told.
    std::filesystem::file_type type = std::filesystem::file_type::none;
    std::uint64_t size = 0;
    std::chrono::microseconds written{}; ///< Since 1970.
    std::error_code failure;
};

/// Of what a path leads to, past any link.
FileStatus status_of(const std::filesystem::path& path);
/// `symlink` for a link, which on Windows may be a junction.
std::filesystem::file_type own_type_of(const std::filesystem::path& path);

bool exists(const std::filesystem::path& path);
bool is_file(const std::filesystem::path& path);
bool is_folder(const std::filesystem::path& path);
/// False when either is absent.
bool is_same_file(const std::filesystem::path& one, const std::filesystem::path& other);

/// Differs after any write to the file that a path leads to, and when another file takes its
/// place, even one of the same size and modification time. Empty when the path leads nowhere.
std::string change_stamp(const std::filesystem::path& path);

/// Empty for an empty path.
std::filesystem::path absolute(const std::filesystem::path& path);
/// Absolute, and with no link on its way. Empty when the path leads nowhere.
std::filesystem::path real_path(const std::filesystem::path& path);
/// The real path of as much as exists, and then the rest.
std::filesystem::path real_path_so_far(const std::filesystem::path& path);
/// In the form that the system opens whatever its length, for a stream or another library.
std::filesystem::path system_path(const std::filesystem::path& path);
std::filesystem::path temporary_folder();

struct FolderEntry {
    std::string name;
    std::filesystem::file_type type; ///< As `own_type_of` gives it.
};

struct FolderListing {
    std::vector<FolderEntry> entries; ///< In no order. After a failure, those read before it.
    std::error_code failure;
};

FolderListing list_folder(const std::filesystem::path& folder);

/// With all that are missing above it.
std::error_code make_folders(const std::filesystem::path& folder);
/// In one step, in place of any file that has the name `to`.
std::error_code rename(const std::filesystem::path& from, const std::filesystem::path& to);
/// A file or a link. False when it removes nothing.
bool remove_file(const std::filesystem::path& path);
/// Does nothing to a folder that holds anything, or to a file.
void remove_empty_folder(const std::filesystem::path& path);
/// As much as it can. It follows no link.
void remove_tree(const std::filesystem::path& path);

/// Whether a failure means that the disk, a quota or the greatest size of a file is used up.
bool is_lack_of_room(std::error_code cause);

} // namespace diorama::platform
