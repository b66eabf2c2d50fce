// What every caller of Windows needs: its text, its handles and its errors.
#pragma once

#include <windows.h>

#include <filesystem>
#include <memory>
#include <string>
#include <system_error>

namespace diorama::platform {

std::wstring wide(std::string_view utf8);
std::string narrow(std::wstring_view text);

/// The text from a function such as GetTempPathW, which is given a buffer and its size, and answers
/// with the size that it needs when that is too small. Empty when it fails.
template <class Ask>
std::wstring text_from(const Ask& ask) {
    for (std::wstring text(MAX_PATH, L'\0');;) {
        const DWORD size = ask(text.data(), static_cast<DWORD>(text.size()));
        const bool fits = size < text.size();
        text.resize(fits ? size : 2 * std::size_t{size});
        if (fits) {
            return text;
        }
    }
}

/// A `std::errc` where there is one of the same meaning.
std::error_code error_of(DWORD code);

inline std::error_code last_error() {
    return error_of(GetLastError());
}

inline std::error_code error_unless(bool succeeded) {
    return succeeded ? std::error_code{} : last_error();
}

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null for either of the values by which Windows tells of a failure.
inline Handle owned(HANDLE handle) {
    return Handle{handle == INVALID_HANDLE_VALUE ? nullptr : handle};
}

/// Between a handle and what a File keeps of it. No handle is -1.
inline HANDLE handle_of(int descriptor) {
    return LongToHandle(descriptor);
}
inline int descriptor_of(Handle handle) {
    return handle ? HandleToLong(handle.release()) : -1;
}

/// Opens a file or a folder. Others may meanwhile read, write, rename and delete it, as on Linux.
Handle open_shared(const std::filesystem::path& path, DWORD access, DWORD creation = OPEN_EXISTING,
                   DWORD flags = FILE_FLAG_BACKUP_SEMANTICS);

/// Gives an open file, which has the right DELETE, another name. It takes `flags` from those of
/// FileRenameInfoEx, which not every disk has.
std::error_code rename_open(HANDLE file, const std::filesystem::path& to, DWORD flags = 0);

/// The file of a program or a DLL; with null, that of the running program.
std::filesystem::path file_of(HMODULE module);

} // namespace diorama::platform
