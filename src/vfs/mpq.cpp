// MPQ archives, and so Warcraft III maps and campaigns, through StormLib.
#include "core/text.hpp"
#include "core/try.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/mpq_member.hpp"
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

/// StormLib keeps its tables and its last error in globals, so one lock guards all archives.
std::unique_lock<std::mutex> lock_storm() {
    static std::mutex mutex;
    return std::unique_lock{mutex};
}

/// StormLib opens a member whose name is lost as "File", its index, and any extension.
bool is_made_up(std::string_view name) {
    return name.size() > 12 && core::equal_ignoring_case(name.substr(0, 4), "File") &&
           core::parse_number<unsigned>(name.substr(4, 8)) && name[12] == '.';
}

const char* guess_extension(core::ByteView start) {
    static constexpr auto known = std::to_array<std::pair<std::string_view, const char*>>({
        {"MDLX", "mdx"},
        {"BLP", "blp"},
        {"DDS ", "dds"},
        {"RIFF", "wav"},
        {"ID3", "mp3"},
        {"ID;P", "slk"},
        {"HM3W", "w3x"},
        {"MPQ\x1A", "mpq"},
    });
    for (const auto& [signature, extension] : known) {
        if (core::as_text(start).starts_with(signature)) {
            return extension;
        }
    }
    return "xxx";
}

template <class T = DWORD>
T info_of(HANDLE handle, SFileInfoClass what) {
    T value = 0;
    SFileGetFileInfo(handle, what, &value, sizeof value, nullptr);
    return value;
}

class MpqLayer final : public ArchiveLayer {
public:
    MpqLayer(const DiskFile& original, DiskFile file, HANDLE archive, const Limits& limits)
        : ArchiveLayer{original}, file_{std::move(file)}, archive_{archive} {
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
        const std::optional<MpqMember> member = stored ? look_up(*stored) : std::nullopt;
        if (!member) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, member->size, limits));
        return unpack(file_, *member, name_of(path));
    }

    ArchiveContents contents() const override {
        const auto lock = lock_storm();
        ArchiveContents contents{"mpq"};
        std::set<DWORD> named_blocks;
        for (const auto& [key, stored] : listed_) {
            if (const std::optional<MpqMember> member = look_up(stored)) {
                named_blocks.insert(member->block);
                contents.members.push_back({clean(stored).text, member->size});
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
    std::optional<MpqMember> look_up(const std::string& stored) const {
        HANDLE opened = nullptr;
        if (!SFileOpenFileEx(archive_, stored.c_str(), SFILE_OPEN_FROM_MPQ, &opened)) {
            return std::nullopt;
        }
        const auto offset = info_of<ULONGLONG>(archive_, SFileMpqHeaderOffset) +
                            info_of<ULONGLONG>(opened, SFileInfoByteOffset);
        const bool classic = info_of(archive_, SFileMpqHeaderSize) < MPQ_HEADER_SIZE_V2;
        const MpqMember member{.block = info_of(opened, SFileInfoFileIndex),
                               .offset = classic ? static_cast<DWORD>(offset) : offset,
                               .packed_size = info_of(opened, SFileInfoCompressedSize),
                               .size = info_of(opened, SFileInfoFileSize),
                               .flags = info_of(opened, SFileInfoFlags),
                               .key = info_of(opened, SFileInfoEncryptionKey),
                               .sector_size = info_of(archive_, SFileMpqSectorSize)};
        SFileCloseFile(opened);
        return member;
    }

    std::optional<Member> unlisted_member(DWORD block) const {
        constexpr std::size_t largest_guessed = std::size_t{64} << 20;
        const std::string stem = fmt::format("File{:08}.", block);
        const std::optional<MpqMember> member = look_up(stem + "xxx");
        if (!member) {
            return std::nullopt;
        }
        const Result<core::Bytes> start =
            member->size <= largest_guessed ? unpack(file_, *member, stem, 1) : core::Bytes{};
        return Member{stem + guess_extension(start ? *start : core::ByteView{}), member->size,
                      false};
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

    DiskFile file_;
    HANDLE archive_;
    std::map<std::string, std::string> listed_; ///< Stored names, by folded path.
};

} // namespace

Result<Archive> open_mpq(const DiskFile& file, const Limits& limits) {
    // StormLib aborts on a later version's header that does not add up. So, as Warcraft III does,
    // it reads only the first version's fields, unless the archive is as large as a game's own.
    constexpr std::uint64_t game_sized = std::uint64_t{1} << 30;
    const DWORD flags = MPQ_OPEN_READ_ONLY | MPQ_OPEN_NO_LISTFILE | MPQ_OPEN_NO_ATTRIBUTES |
                        (file.size() < game_sized ? MPQ_OPEN_FORCE_MPQ_V1 : 0);
    DIORAMA_TRY(check_mpq_tables(file));
    auto own = DiskFile::open(file.plain_path(), file.name());
    DIORAMA_TRY(own);
    HANDLE archive = nullptr;
    // StormLib gives "http:", "map:" and '*' in a path meanings of their own.
    if (const auto lock = lock_storm();
        !SFileOpenArchive(file.plain_path().c_str(), 0, flags, &archive)) {
        return core::error("archive-damaged", {file.name()},
                           "the tables of the MPQ archive are cut off or damaged");
    }
    return std::make_shared<MpqLayer>(file, *std::move(own), archive, limits);
}

} // namespace diorama::vfs
