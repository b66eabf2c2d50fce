#include "platform/windows/system.hpp"

#include "platform/disk.hpp"

#include <cstring>
#include <vector>

namespace diorama::platform {

std::wstring wide(std::string_view utf8) {
    std::wstring text(utf8.size(), L'\0');
    text.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), static_cast<int>(utf8.size()),
                                    text.data(), static_cast<int>(text.size())));
    return text;
}

std::string narrow(std::wstring_view text) {
    std::string utf8(3 * text.size(), '\0');
    utf8.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                    utf8.data(), static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

std::error_code error_of(DWORD code) {
    using enum std::errc;
    constexpr DWORD disk_quota_exceeded = 1295; // MinGW has no name for it.
    switch (code) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        return make_error_code(no_such_file_or_directory);
    case ERROR_DIRECTORY:
        return make_error_code(not_a_directory);
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS:
        return make_error_code(file_exists);
    case ERROR_ACCESS_DENIED:
        return make_error_code(permission_denied);
    case ERROR_WRITE_PROTECT:
        return make_error_code(read_only_file_system);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case disk_quota_exceeded:
        return make_error_code(no_space_on_device);
    case ERROR_FILE_TOO_LARGE:
        return make_error_code(file_too_large);
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        return make_error_code(device_or_resource_busy);
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA:
        return make_error_code(broken_pipe);
    default:
        return {static_cast<int>(code), std::system_category()};
    }
}

Handle open_shared(const std::filesystem::path& path, DWORD access, DWORD creation, DWORD flags) {
    return owned(CreateFileW(system_path(path).c_str(), access,
                             FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                             creation, flags, nullptr));
}

std::error_code rename_open(HANDLE file, const std::filesystem::path& to, DWORD flags) {
    constexpr auto with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22); // FileRenameInfoEx.
    const std::wstring name = system_path(to).native();
    const auto name_bytes = static_cast<DWORD>(name.size() * sizeof(wchar_t));
    std::vector<std::byte> record(sizeof(FILE_RENAME_INFO) + name_bytes);
    std::memcpy(record.data(), &flags, sizeof flags);
    std::memcpy(&record[offsetof(FILE_RENAME_INFO, FileNameLength)], &name_bytes,
                sizeof name_bytes);
    std::memcpy(&record[offsetof(FILE_RENAME_INFO, FileName)], name.data(), name_bytes);
    return error_unless(SetFileInformationByHandle(file, flags == 0 ? FileRenameInfo : with_flags,
                                                   record.data(),
                                                   static_cast<DWORD>(record.size())) != 0);
}

std::filesystem::path file_of(HMODULE module) {
    return text_from(
        [module](wchar_t* text, DWORD size) { return GetModuleFileNameW(module, text, size); });
}

} // namespace diorama::platform
