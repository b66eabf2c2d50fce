// RAR and 7z archives, through libarchive. Their members are often packed as one stream, so it
// reads them only from the first to the last.
#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "platform/utf8_locale.hpp"
#include "vfs/archive_layer.hpp"
#include "vfs/member_index.hpp"
#include "vfs/rar_headers.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <limits>

namespace diorama::vfs {
namespace {

/// To reach a member may be to unpack all before it, so all of them together may hold only this
/// many times the limit on one file.
constexpr std::uint64_t most_files_worth = 16;

/// Windows has no locale of UTF-8, so there a name that is Unicode can be had only in wide letters.
std::string name_of(archive_entry* entry) {
    if (const char* bytes = archive_entry_pathname(entry)) {
        return bytes;
    }
    const wchar_t* wide = archive_entry_pathname_w(entry);
    return wide != nullptr && sizeof(wchar_t) == 2 ? core::text_of(wide) : "";
}

/// One pass over the members.
class Cursor {
public:
    explicit Cursor(SourceFile file) : file_{std::move(file)} {
        archive_read_support_format_7zip(handle_.get());
        archive_read_support_format_rar(handle_.get());
        archive_read_support_format_rar5(handle_.get());
        archive_read_set_read_callback(handle_.get(), read_block);
        archive_read_set_seek_callback(handle_.get(), seek);
        archive_read_set_callback_data(handle_.get(), this);
        is_open_ = archive_read_open1(handle_.get()) == ARCHIVE_OK;
    }
    Cursor(const Cursor&) = delete;
    Cursor& operator=(const Cursor&) = delete;
    ~Cursor() = default;

    /// How many members it has reached.
    std::size_t reached() const { return reached_; }

    /// Null after the last.
    Result<archive_entry*> next() {
        const platform::Utf8Locale names_in_utf8;
        archive_entry* entry = nullptr;
        const int status =
            is_open_ ? archive_read_next_header(handle_.get(), &entry) : ARCHIVE_FATAL;
        if (status < ARCHIVE_WARN) {
            return failure(file_.name());
        }
        ++reached_;
        return status == ARCHIVE_EOF ? nullptr : entry;
    }

    /// The member that was reached last. It grows as the bytes arrive, so that a false size costs
    /// no memory.
    Result<core::Bytes> unpack(std::uint64_t size, const std::string& name) {
        constexpr std::size_t step = std::size_t{1} << 20;
        core::Bytes bytes;
        la_ssize_t count = 0;
        do {
            // It asks for a byte too many, since a checksum is compared only at the end.
            const std::size_t done = bytes.size();
            bytes.resize(core::to_size(done + std::min<std::uint64_t>(step, size + 1 - done)));
            count = archive_read_data(handle_.get(), &bytes[done], bytes.size() - done);
            bytes.resize(done + std::max<la_ssize_t>(count, 0));
        } while (count > 0 && bytes.size() <= size);
        if (count != 0 || bytes.size() != size) {
            return failure(name);
        }
        return bytes;
    }

private:
    Diagnostic failure(const std::string& name) {
        if (read_error_) {
            return *read_error_;
        }
        const char* said = archive_error_string(handle_.get());
        const std::string_view cause = said != nullptr ? said : "it is cut off or damaged";
        // When no format has claimed the file, libarchive would ask one from beyond its table.
        if (is_open_ && archive_read_has_encrypted_entries(handle_.get()) > 0) {
            return locked_archive(name);
        }
        return core::error("archive-damaged", {name},
                           fmt::format("it cannot be unpacked: {}", cause),
                           "if another program can unpack it, name the folder that comes out");
    }

    static la_ssize_t read_block(archive* /*handle*/, void* state, const void** block) {
        constexpr std::size_t block_size = std::size_t{64} << 10;
        auto& self = *static_cast<Cursor*>(state);
        Result<core::Bytes> bytes = self.file_.read(self.position_, block_size);
        if (!bytes) {
            self.read_error_ = bytes.error();
            return ARCHIVE_FATAL;
        }
        self.block_ = *std::move(bytes);
        self.position_ += self.block_.size();
        *block = self.block_.data();
        return std::ssize(self.block_);
    }

    static la_int64_t seek(archive* /*handle*/, void* state, la_int64_t offset, int whence) {
        auto& self = *static_cast<Cursor*>(state);
        const std::uint64_t base = whence == SEEK_CUR   ? self.position_
                                   : whence == SEEK_END ? self.file_.size()
                                                        : 0;
        const std::uint64_t target = base + static_cast<std::uint64_t>(offset);
        if (target > self.file_.size()) {
            return ARCHIVE_FATAL;
        }
        self.position_ = target;
        return static_cast<la_int64_t>(target);
    }

    SourceFile file_;
    std::uint64_t position_ = 0;
    core::Bytes block_;
    std::optional<Diagnostic> read_error_;
    std::size_t reached_ = 0;
    bool is_open_ = false;
    std::unique_ptr<archive, int (*)(archive*)> handle_{archive_read_new(), archive_read_free};
};

/// Reading in order takes one pass. Once a reader has gone back, the members that are passed are
/// kept, so that reading in any order takes two. It keeps as much as one file may hold.
class SolidLayer final : public ArchiveLayer {
public:
    SolidLayer(const SourceFile& file, std::string format, MemberIndex index)
        : ArchiveLayer{file}, file_{file}, format_{std::move(format)}, index_{std::move(index)} {}

    std::optional<std::string> find(std::string_view path) const override {
        const Entry* entry = index_.find(path);
        return entry != nullptr ? std::optional{entry->member.path} : std::nullopt;
    }

    Result<core::Bytes> read(const std::string& path, const Limits& limits) const override {
        const Entry* wanted = index_.find(path);
        if (wanted == nullptr) {
            return missing(path);
        }
        DIORAMA_TRY(check_size(path, wanted->member.size, limits));
        const std::scoped_lock lock{mutex_};
        if (const auto kept = kept_.find(wanted); kept != kept_.end()) {
            return kept->second;
        }
        if (!cursor_ || cursor_->reached() > wanted->number) {
            keeps_ = keeps_ || cursor_.has_value();
            cursor_.emplace(file_);
        }
        for (const Entry* entry = first_to_keep(wanted, limits); entry != wanted; ++entry) {
            if (!kept_.contains(entry) && !unpack(*entry, limits)) {
                break;
            }
        }
        return unpack(*wanted, limits);
    }

    ArchiveContents contents() const override { return {format_, index_.members()}; }

private:
    using Entry = MemberIndex::Entry;

    /// The members from it to `wanted` lie ahead of the cursor, and fit in what is kept.
    const Entry* first_to_keep(const Entry* wanted, const Limits& limits) const {
        const Entry* first = wanted;
        std::uint64_t size = wanted->member.size;
        while (keeps_ && first != index_.entries().data() &&
               first[-1].number >= cursor_->reached()) {
            size += first[-1].member.size;
            if (size > limits.file_bytes) {
                break;
            }
            --first;
        }
        return first;
    }

    Result<core::Bytes> unpack(const Entry& entry, const Limits& limits) const {
        Result<core::Bytes> bytes = reach(entry).and_then(
            [&] { return cursor_->unpack(entry.member.size, name_of(entry.member.path)); });
        if (!bytes) {
            cursor_.emplace(file_); // libarchive does not go on after every failure.
        } else if (keeps_) {
            kept_size_ += bytes->size();
            while (kept_size_ > limits.file_bytes) {
                drop_farthest_from(&entry);
            }
            kept_.emplace(&entry, *bytes);
        }
        return bytes;
    }

    Result<> reach(const Entry& entry) const {
        while (cursor_->reached() <= entry.number) {
            const Result<archive_entry*> next = cursor_->next();
            DIORAMA_TRY(next);
            if (*next == nullptr) {
                return missing(entry.member.path);
            }
        }
        return {};
    }

    void drop_farthest_from(const Entry* entry) const {
        const auto first = kept_.begin();
        const auto last = std::prev(kept_.end());
        const auto farthest = entry - first->first >= last->first - entry ? first : last;
        kept_size_ -= farthest->second.size();
        kept_.erase(farthest);
    }

    SourceFile file_;
    std::string format_;
    MemberIndex index_;
    mutable std::mutex mutex_;
    mutable std::optional<Cursor> cursor_;
    mutable bool keeps_ = false;
    mutable std::map<const Entry*, core::Bytes> kept_;
    mutable std::uint64_t kept_size_ = 0;
};

} // namespace

Result<Archive> open_solid(const SourceFile& file, std::string format, const FileSystem& files) {
    DIORAMA_TRY(format == "rar" ? check_rar(file) : Result<>{});
    const Limits& limits = files.limits();
    const platform::Utf8Locale names_in_utf8;
    MemberIndex index{files.code_page()};
    std::uint64_t shares = 0; // The sum of the sizes over `most_files_worth`, which cannot wrap.
    for (Cursor cursor{file};;) {
        const Result<archive_entry*> entry = cursor.next();
        DIORAMA_TRY(entry);
        if (*entry == nullptr) {
            return std::make_shared<SolidLayer>(file, std::move(format), std::move(index));
        }
        const auto size = static_cast<std::uint64_t>(archive_entry_size(*entry));
        shares += size / most_files_worth;
        if (shares > limits.file_bytes) {
            Diagnostic error =
                core::over_limit(file.name(), limits, &Limits::file_bytes, core::to_size(shares));
            error.message = fmt::format("it unpacks to over {} times the limit file_bytes, of {}",
                                        most_files_worth, limits.file_bytes);
            return error;
        }
        // Some writers give a file no type, and a lone file no name.
        if (const auto type = archive_entry_filetype(*entry); type == AE_IFREG || type == 0) {
            const std::size_t number = cursor.reached() - 1;
            std::string name = name_of(*entry);
            name = name.empty() ? fmt::format("File{:08}.xxx", number) : name;
            // libarchive has made a slash of each backslash, also of one that is half of a letter.
            std::ranges::replace(name, '/', '\\');
            index.add(name, size, number);
        }
    }
}

} // namespace diorama::vfs
