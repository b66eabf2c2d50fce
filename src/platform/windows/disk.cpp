#include "platform/disk.hpp"

#include "platform/windows/system.hpp"

#include <fmt/core.h>

#include <thread>

namespace diorama::platform {
namespace {

using namespace std::chrono_literals;
using std::filesystem::file_type;
using std::filesystem::path;

/// With these before it, a path is taken letter by letter, and may be 32,767 long.
constexpr std::wstring_view literal = LR"(\\?\)";
constexpr std::wstring_view literal_share = LR"(\\?\UNC\)";
constexpr std::wstring_view device = LR"(\\.\)";

path without_prefix(const std::wstring& text) {
    if (text.starts_with(literal_share)) {
        return LR"(\\)" + text.substr(literal_share.size());
    }
    const bool is_drive = text.starts_with(literal) && text.find(L':') == literal.size() + 1;
    return is_drive ? text.substr(literal.size()) : text;
}

/// Other reparse points, such as the files that OneDrive has yet to fetch, are no links.
file_type type_of(DWORD attributes, DWORD reparse_tag) {
    const bool is_link = (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 &&
                         (reparse_tag == 0 || IsReparseTagNameSurrogate(reparse_tag) != 0);
    return is_link                                        ? file_type::symlink
           : (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? file_type::directory
                                                          : file_type::regular;
}

/// Of a file that could not be opened. None can have a name that Windows forbids.
FileStatus failed_status() {
    const DWORD code = GetLastError();
    const std::error_code cause = error_of(code);
    const bool is_absent = cause == std::errc::no_such_file_or_directory ||
                           cause == std::errc::not_a_directory || code == ERROR_INVALID_NAME;
    return {.type = is_absent ? file_type::not_found : file_type::none, .failure = cause};
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

std::chrono::microseconds since_1970(FILETIME time) {
    constexpr std::chrono::seconds from_1601 = 11'644'473'600s;
    const std::chrono::microseconds since_1601(joined(time.dwHighDateTime, time.dwLowDateTime) /
                                               10);
    return since_1601 - from_1601;
}

bool is_read_only(const path& file) {
    return (GetFileAttributesW(system_path(file).c_str()) & FILE_ATTRIBUTE_READONLY) != 0;
}

bool is_device(const path& path) {
    return system_path(path).native().starts_with(device);
}

} // namespace

FileStatus status_of(const path& path) {
    if (is_device(path)) {
        return {.type = file_type::unknown};
    }
    const Handle file = open_shared(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) {
        return failed_status();
    }
    return {.type = type_of(facts.dwFileAttributes & ~FILE_ATTRIBUTE_REPARSE_POINT, 0),
            .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow),
            .written = since_1970(facts.ftLastWriteTime)};
}

file_type own_type_of(const path& path) {
    if (is_device(path)) {
        return file_type::unknown;
    }
    const DWORD attributes = GetFileAttributesW(system_path(path).c_str());
    if (attributes == INVALID_FILE_ATTRIBUTES) {
        return failed_status().type;
    }
    FILE_ATTRIBUTE_TAG_INFO tag{};
    if ((attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
        const Handle file = open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING,
                                        FILE_FLAG_BACKUP_SEMANTICS | FILE_FLAG_OPEN_REPARSE_POINT);
        GetFileInformationByHandleEx(file.get(), FileAttributeTagInfo, &tag, sizeof tag);
    }
    return type_of(attributes, tag.ReparseTag);
}

std::string change_stamp(const path& path) {
    const Handle file = open_shared(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) {
        return {};
    }
    FILE_BASIC_INFO times{};
    GetFileInformationByHandleEx(file.get(), FileBasicInfo, &times, sizeof times);
    return fmt::format("{} {} {} {}", joined(facts.nFileIndexHigh, facts.nFileIndexLow),
                       joined(facts.nFileSizeHigh, facts.nFileSizeLow),
                       times.LastWriteTime.QuadPart, times.ChangeTime.QuadPart);
}

path absolute(const path& path) {
    return without_prefix(text_from([&path](wchar_t* text, DWORD size) {
        return path.empty() ? 0 : GetFullPathNameW(path.c_str(), size, text, nullptr);
    }));
}

path real_path(const path& path) {
    const Handle file = is_device(path) ? nullptr : open_shared(path, FILE_READ_ATTRIBUTES);
    if (!file) {
        return {};
    }
    const std::wstring real = text_from([&file](wchar_t* text, DWORD size) {
        return GetFinalPathNameByHandleW(file.get(), text, size, VOLUME_NAME_DOS);
    });
    // Some virtual disks cannot tell it.
    const std::filesystem::path whole =
        real.empty() ? platform::absolute(path) : without_prefix(real);
    return whole.has_filename() ? whole : whole.parent_path();
}

path system_path(const path& path) {
    std::wstring whole = platform::absolute(path).native();
    if (whole.empty() || whole.starts_with(device) || whole.starts_with(literal)) {
        return whole;
    }
    return whole.starts_with(LR"(\\)") ? std::wstring{literal_share} + whole.substr(2)
                                       : std::wstring{literal} + whole;
}

path temporary_folder() {
    return path{text_from([](wchar_t* text, DWORD size) { return GetTempPathW(size, text); })}
        .parent_path();
}

FolderListing list_folder(const path& folder) {
    WIN32_FIND_DATAW found{};
    HANDLE search = folder.empty()
                        ? INVALID_HANDLE_VALUE
                        : FindFirstFileExW((system_path(folder) / L"*").c_str(), FindExInfoBasic,
                                           &found, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty disk has not even a ".".
        const DWORD code = folder.empty() ? ERROR_PATH_NOT_FOUND : GetLastError();
        return {.failure = code == ERROR_FILE_NOT_FOUND ? std::error_code{} : error_of(code)};
    }
    FolderListing listing;
    do {
        if (std::string name = narrow(found.cFileName); name != "." && name != "..") {
            listing.entries.push_back(
                {std::move(name), type_of(found.dwFileAttributes, found.dwReserved0)});
        }
    } while (FindNextFileW(search, &found) != 0);
    listing.failure = error_unless(GetLastError() == ERROR_NO_MORE_FILES);
    FindClose(search);
    return listing;
}

std::error_code make_folders(const path& folder) {
    const path whole = platform::absolute(folder);
    const FileStatus status = status_of(whole);
    if (status.type == file_type::directory) {
        return {};
    }
    if (status.type != file_type::not_found || !whole.has_relative_path()) {
        return status.failure ? status.failure : make_error_code(std::errc::not_a_directory);
    }
    if (const std::error_code cause = make_folders(whole.parent_path())) {
        return cause;
    }
    const std::error_code cause =
        error_unless(CreateDirectoryW(system_path(whole).c_str(), nullptr) != 0);
    return cause && is_folder(whole) ? std::error_code{} : cause;
}

std::error_code rename(const path& from, const path& to) {
    // With the second, it replaces even a file that is open, where the disk is NTFS.
    constexpr DWORD replace_if_exists = 1;
    constexpr DWORD posix_semantics = 2;
    // A virus scanner or an indexer holds each new file for a moment.
    for (auto pause = 10ms;; pause *= 2) {
        if (const Handle file = open_shared(from, DELETE);
            file && !rename_open(file.get(), to, replace_if_exists | posix_semantics)) {
            return {};
        }
        const std::error_code cause =
            error_unless(MoveFileExW(system_path(from).c_str(), system_path(to).c_str(),
                                     MOVEFILE_REPLACE_EXISTING) != 0);
        const std::error_code busy = make_error_code(std::errc::device_or_resource_busy);
        if (cause != busy && cause != std::errc::permission_denied) {
            return cause;
        }
        if (pause > 500ms) {
            // Windows also denies access to a file that is merely open.
            return is_file(to) && !is_read_only(to) &&
                           (open_shared(to, DELETE) || last_error() == busy)
                       ? busy
                       : cause;
        }
        std::this_thread::sleep_for(pause);
    }
}

bool remove_file(const path& path) {
    // A link to a folder goes as a folder does.
    return DeleteFileW(system_path(path).c_str()) != 0 ||
           (own_type_of(path) == file_type::symlink &&
            RemoveDirectoryW(system_path(path).c_str()) != 0);
}

void remove_empty_folder(const path& path) {
    if (own_type_of(path) == file_type::directory) {
        RemoveDirectoryW(system_path(path).c_str());
    }
}

bool is_lack_of_room(std::error_code cause) {
    return cause == std::errc::no_space_on_device || cause == std::errc::file_too_large;
}

} // namespace diorama::platform
