// MPQ archives, and so Warcraft III maps and campaigns, through StormLib.
#include "core/text.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/mpq_tables.hpp"
#include "vfs/path.hpp"

#include <StormLib.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

namespace diorama::vfs {
namespace {

using Handle = std::unique_ptr<void, bool (*)(HANDLE)>;

/// StormLib keeps its tables and its last error in globals, so one lock guards all archives.
std::unique_lock<std::mutex> lock_storm() {
    static std::mutex mutex;
    return std::unique_lock{mutex};
}

std::string last_cause() {
    switch (GetLastError()) {
    case ERROR_UNKNOWN_FILE_KEY:
        return "it is encrypted, and its name is needed to read it";
    case ERROR_NOT_ENOUGH_MEMORY:
        return "it states an impossible size";
    default:
        return "the data is cut off or damaged";
    }
}

/// StormLib calls a member whose name is lost "File", its index, and a guessed extension.
bool is_made_up(std::string_view name) {
    return name.size() > 12 && core::equal_ignoring_case(name.substr(0, 4), "File") &&
           core::parse_number<unsigned>(name.substr(4, 8)) && name[12] == '.';
}

DWORD info_of(HANDLE handle, SFileInfoClass what) {
    DWORD value = 0;
    SFileGetFileInfo(handle, what, &value, sizeof value, nullptr);
    return value;
}

/// Null when there is no such member, or when StormLib would overrun its buffers to read it.
Handle open_member(HANDLE archive, const std::string& name) {
    HANDLE opened = nullptr;
    if (!SFileOpenFileEx(archive, name.c_str(), SFILE_OPEN_FROM_MPQ, &opened)) {
        return {nullptr, SFileCloseFile};
    }
    Handle file{opened, SFileCloseFile};
    const DWORD flags = info_of(opened, SFileInfoFlags);
    const bool overruns =
        (flags & (MPQ_FILE_SINGLE_UNIT | MPQ_FILE_COMPRESS_MASK)) == MPQ_FILE_SINGLE_UNIT &&
        info_of(opened, SFileInfoCompressedSize) != info_of(opened, SFileInfoFileSize);
    if (overruns || (flags & MPQ_FILE_PATCH_FILE) != 0) {
        file.reset();
    }
    return file;
}

class MpqLayer final : public ArchiveLayer {
public:
    MpqLayer(std::string name, HANDLE archive, const Limits& limits)
        : ArchiveLayer{std::move(name)}, archive_{archive} {
        read_names(limits);
    }

    ~MpqLayer() override {
        const auto lock = lock_storm();
        SFileCloseArchive(archive_);
    }

    std::optional<std::string> find(std::string_view path) const override {
        const auto lock = lock_storm();
        const std::optional<std::string> stored = stored_name(path);
        if (!stored) {
            return std::nullopt;
        }
        if (listed_.contains(fold(path))) {
            return clean(*stored).text;
        }
        // Only a hash of the name is stored, so one spelling has to stand for all.
        std::string spelling = core::lower_case(path);
        return is_made_up(spelling) ? 'F' + spelling.substr(1) : spelling;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        const auto lock = lock_storm();
        const std::optional<std::string> stored = stored_name(path);
        if (!stored) {
            return missing(path);
        }
        const Handle file = open_member(archive_, *stored);
        if (!file) {
            return damaged(path, "its entry in the block table is damaged, or is only a patch");
        }
        const DWORD size = info_of(file.get(), SFileInfoFileSize);
        if (const auto fits = check_size(path, size, limits); !fits) {
            return fits.error();
        }
        auto bytes = unpack(size, [&](std::span<std::uint8_t> part) {
            DWORD got = 0;
            SFileReadFile(file.get(), part.data(), static_cast<DWORD>(part.size()), &got, nullptr);
            return got == part.size();
        });
        if (!bytes) {
            return damaged(path, last_cause());
        }
        return *std::move(bytes);
    }

    ArchiveContents contents() const override {
        const auto lock = lock_storm();
        ArchiveContents contents{"mpq"};
        std::set<DWORD> named_blocks;
        for (const auto& [key, stored] : listed_) {
            if (const Handle file = open_member(archive_, stored)) {
                named_blocks.insert(info_of(file.get(), SFileInfoFileIndex));
                contents.members.push_back(
                    {clean(stored).text, info_of(file.get(), SFileInfoFileSize)});
            }
        }
        const DWORD blocks = info_of(archive_, SFileMpqFileTableSize);
        for (DWORD block = 0; block < blocks; ++block) {
            if (auto member =
                    named_blocks.contains(block) ? std::nullopt : unlisted_member(block)) {
                contents.members.push_back(*std::move(member));
            }
        }
        return contents;
    }

private:
    /// StormLib knows its name if it was opened by name before, and otherwise makes one up.
    std::optional<Member> unlisted_member(DWORD block) const {
        const std::string by_index = fmt::format("File{:08}.xxx", block);
        const Handle file = open_member(archive_, by_index);
        if (!file) {
            return std::nullopt;
        }
        std::array<char, MAX_PATH> buffer{};
        const bool has_name = SFileGetFileName(file.get(), buffer.data()) && buffer[0] != 0;
        const std::string name = has_name ? buffer.data() : by_index;
        return Member{clean(name).text, info_of(file.get(), SFileInfoFileSize), !is_made_up(name)};
    }

    /// A list that is missing or unreadable, as in a protected map, leaves the members unnamed.
    void read_names(const Limits& limits) {
        for (const char* internal : {LISTFILE_NAME, ATTRIBUTES_NAME, SIGNATURE_NAME}) {
            listed_.try_emplace(internal, internal);
        }
        if (const auto list = read(LISTFILE_NAME, limits)) {
            for (const std::string_view stored : core::split(core::as_text(*list), "\r\n;")) {
                if (const std::string path = clean(stored).text;
                    !path.empty() && stored.size() < MAX_PATH) {
                    listed_.try_emplace(fold(path), stored);
                }
            }
        }
    }

    /// The name whose hash the archive has. The hash ignores case, but not slashes or code pages.
    std::optional<std::string> stored_name(std::string_view path) const {
        const auto listed = listed_.find(fold(path));
        if (listed != listed_.end() && SFileHasFile(archive_, listed->second.c_str())) {
            return listed->second;
        }
        std::string backslashed{path};
        std::ranges::replace(backslashed, '/', '\\');
        for (const std::string& name :
             {backslashed, core::to_utf8(backslashed), std::string{path}}) {
            if (SFileHasFile(archive_, name.c_str())) {
                return name;
            }
        }
        return std::nullopt;
    }

    HANDLE archive_;
    std::map<std::string, std::string> listed_; ///< Stored names, by folded path.
};

} // namespace

Result<Archive> open_mpq(const DiskFile& file, const Limits& limits) {
    constexpr DWORD flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES;
    if (const auto tables = check_mpq_tables(file); !tables) {
        return tables.error();
    }
    HANDLE archive = nullptr;
    // StormLib gives "http:", "map:" and '*' in a path meanings of their own.
    if (const auto lock = lock_storm();
        !SFileOpenArchive(file.plain_path().c_str(), 0, flags, &archive)) {
        return core::error("archive-damaged", {file.name()},
                           "the MPQ archive cannot be opened: " + last_cause());
    }
    return std::make_shared<MpqLayer>(file.name(), archive, limits);
}

} // namespace diorama::vfs
