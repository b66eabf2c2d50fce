#include "platform/file.hpp"

#include "platform/disk.hpp"
#include "platform/windows/system.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <vector>

namespace diorama::platform {
namespace {

using std::filesystem::path;

constexpr std::size_t longest_transfer = std::size_t{1} << 26;

OVERLAPPED at(std::uint64_t offset) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(offset >> 32);
    return place;
}

/// `create` is given names in the folder until one is free.
template <class Create>
Handle create_in(const path& folder, const Create& create) {
    static std::atomic<unsigned> serial;
    while (true) {
        Handle file = create(folder / wide(fmt::format(".diorama-{}-scratch{}.tmp",
                                                       GetCurrentProcessId(), serial++)));
        if (file || GetLastError() != ERROR_FILE_EXISTS) {
            return file;
        }
    }
}

bool set_to_vanish(HANDLE file, bool vanishes) {
    FILE_DISPOSITION_INFO disposition{static_cast<BOOLEAN>(vanishes)};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition,
                                      sizeof disposition) != 0;
}

} // namespace

std::optional<FileId> identify(const path& path) {
    const Handle file = open_shared(path, FILE_READ_ATTRIBUTES);
    BY_HANDLE_FILE_INFORMATION facts{};
    if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) {
        return std::nullopt;
    }
    const std::uint64_t number = std::uint64_t{facts.nFileIndexHigh} << 32 | facts.nFileIndexLow;
    // Some shares and virtual disks number no file.
    const bool is_numbered = number != 0 && number != ~std::uint64_t{0};
    return FileId{facts.dwVolumeSerialNumber, is_numbered ? number : hash_value(real_path(path))};
}

std::error_code File::adopt(int descriptor) {
    const std::error_code cause = error_unless(descriptor != -1);
    abandon();
    descriptor_ = descriptor;
    return cause;
}

std::error_code File::open_to_read(const path& path) {
    // A folder is not opened. Windows keeps its names in a journal, so they need no flushing.
    return adopt(descriptor_of(open_shared(path, GENERIC_READ, OPEN_EXISTING, 0)));
}

std::error_code File::open_to_append(const path& path) {
    // A lock needs the right to read.
    return adopt(descriptor_of(open_shared(path, GENERIC_READ | FILE_APPEND_DATA, OPEN_ALWAYS, 0)));
}

std::error_code File::create(const path& path) {
    return adopt(descriptor_of(open_shared(path, GENERIC_WRITE, CREATE_NEW, 0)));
}

// A file that is set to vanish still has a name, but none that it can be opened by.
std::error_code File::create_nameless(const path& folder) {
    path name;
    std::error_code cause = adopt(descriptor_of(create_in(folder, [&name](const path& free) {
        return open_shared(name = free, GENERIC_READ | GENERIC_WRITE | DELETE, CREATE_NEW, 0);
    })));
    // Not every disk lets that be taken back, so it is tried first.
    for (const bool vanishes : {true, false, true}) {
        if (!cause && !set_to_vanish(handle_of(descriptor_), vanishes)) {
            cause = last_error();
            abandon();
            remove_file(name);
        }
    }
    return cause;
}

std::error_code File::create_in_memory() {
    return adopt(descriptor_of(create_in(temporary_folder(), [](const path& name) {
        return open_shared(name, GENERIC_READ | GENERIC_WRITE, CREATE_NEW,
                           FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE);
    })));
}

std::error_code File::give_name(const path& path) const {
    HANDLE file = handle_of(descriptor_);
    const std::error_code cause =
        set_to_vanish(file, false) ? rename_open(file, path) : last_error();
    if (cause) {
        set_to_vanish(file, true);
    }
    return cause;
}

std::uint64_t File::size() const {
    LARGE_INTEGER size{};
    GetFileSizeEx(handle_of(descriptor_), &size);
    return size.QuadPart;
}

std::error_code File::read(std::uint64_t offset, std::span<std::uint8_t>& bytes) const {
    for (std::size_t done = 0; done < bytes.size();) {
        OVERLAPPED place = at(offset + done);
        const auto wanted = static_cast<DWORD>(std::min(bytes.size() - done, longest_transfer));
        DWORD got = 0;
        if (ReadFile(handle_of(descriptor_), &bytes[done], wanted, &got, &place) == 0 &&
            GetLastError() != ERROR_HANDLE_EOF) {
            return last_error();
        }
        done += got;
        bytes = got == 0 ? bytes.first(done) : bytes;
    }
    return {};
}

std::error_code File::write(core::ByteView bytes) const {
    constexpr std::uint64_t the_end = ~std::uint64_t{0};
    while (!bytes.empty()) {
        OVERLAPPED place = at(the_end);
        DWORD written = 0;
        if (WriteFile(handle_of(descriptor_), bytes.data(),
                      static_cast<DWORD>(std::min(bytes.size(), longest_transfer)), &written,
                      &place) == 0) {
            return last_error();
        }
        bytes = bytes.subspan(written);
    }
    return {};
}

void File::take_mode_of(const path& other) const {
    const std::wstring name = system_path(other).native();
    DWORD size = 0;
    GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> rights(size);
    if (size == 0 || GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, rights.data(), size,
                                      &size) == 0) {
        return;
    }
    // A file that is set to vanish cannot be opened again.
    HANDLE file = handle_of(descriptor_);
    FILE_STANDARD_INFO state{};
    GetFileInformationByHandleEx(file, FileStandardInfo, &state, sizeof state);
    const bool vanishes = state.DeletePending != 0 && set_to_vanish(file, false);
    if (const Handle again = owned(ReOpenFile(
            file, WRITE_DAC, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, 0))) {
        SetKernelObjectSecurity(again.get(), DACL_SECURITY_INFORMATION, rights.data());
    }
    if (vanishes) {
        set_to_vanish(file, true);
    }
}

std::error_code File::flush() const {
    // Some file systems have nothing to flush, and say so with an error.
    return error_unless(descriptor_ == -1 || FlushFileBuffers(handle_of(descriptor_)) != 0 ||
                        GetLastError() == ERROR_INVALID_FUNCTION ||
                        GetLastError() == ERROR_NOT_SUPPORTED);
}

void File::lock() const {
    // A lock keeps others from the bytes that it covers, so it lies far past any.
    OVERLAPPED place = at(std::uint64_t{1} << 62);
    LockFileEx(handle_of(descriptor_), LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, &place);
}

std::error_code File::close() {
    return error_unless(descriptor_ == -1 ||
                        CloseHandle(handle_of(std::exchange(descriptor_, -1))) != 0);
}

void File::abandon() {
    if (descriptor_ != -1) {
        CloseHandle(handle_of(std::exchange(descriptor_, -1)));
    }
}

ScratchFile::~ScratchFile() {
    file_.abandon();
    if (!path_.empty()) {
        remove_file(wide(path_));
    }
}

// A program of the C library cannot open a file that is set to vanish, so this is a plain one.
std::error_code ScratchFile::create(const path& /*folder*/) {
    const path folder = temporary_folder() / L"Diorama";
    if (const std::error_code cause = make_folders(folder)) {
        return cause;
    }
    // What a killed process has left. A file that is in use cannot be deleted.
    for (const auto& [name, type] : list_folder(folder).entries) {
        if (name.starts_with(".diorama-") && name.ends_with(".tmp")) {
            remove_file(folder / wide(name));
        }
    }
    return file_.adopt(descriptor_of(create_in(folder, [this](const path& name) {
        Handle file = owned(CreateFileW(system_path(name).c_str(), GENERIC_READ | GENERIC_WRITE,
                                        FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, CREATE_NEW,
                                        FILE_ATTRIBUTE_TEMPORARY, nullptr));
        if (file) {
            path_ = narrow(name.native());
        }
        return file;
    })));
}

} // namespace diorama::platform
