#include "output/file_set.hpp"

#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::output {
namespace {

namespace fs = std::filesystem;

Diagnostic in_the_way(const fs::path& path, bool edited) {
    return core::caller_error("output-taken", core::text_of(path),
                              edited ? "it has been edited, and the output would overwrite it"
                                     : "the output would overwrite this file, which was not "
                                       "written for it",
                              "move the file away, or choose another name or folder");
}

/// A folder that may be written but not read, such as a drop box, cannot be flushed.
Result<> flush_folder(const fs::path& path) {
    platform::File folder;
    if (folder.open_to_read(path)) {
        return {};
    }
    const std::error_code cause = folder.flush();
    return cause ? write_error(path, cause) : Result<>{};
}

} // namespace

FileSet::FileSet(Gate gate, std::optional<Receipt> receipt, std::string command)
    : gate_{std::move(gate)}, has_receipt_{receipt.has_value()},
      earlier_{std::move(receipt).value_or(Receipt{})}, receipt_{earlier_},
      command_{std::move(command)},
      tag_{fmt::format("{:x}",
                       digest_of(core::as_bytes(core::text_of(receipt_.path().filename()))))} {}

FileSet::~FileSet() {
    // Last first, since an earlier file may have made the folder of a later one.
    while (!pending_.empty()) {
        pending_.pop_back();
    }
}

Result<> FileSet::add(const fs::path& path, core::ByteView bytes, Replaces replaces) {
    if (!folded_paths_.insert(vfs::fold(core::text_of(core::normal(path)))).second) {
        return core::caller_error("output-twice", core::text_of(path),
                                  "two outputs would have this name",
                                  "rename one of their inputs, or take them one by one");
    }
    paths_.push_back(core::text_of(path));
    const Target target{path, replaces == Replaces::input ? Gate{} : gate_};
    const Digest digest = digest_of(bytes);
    const std::optional<Digest> present = digest_of(path);
    if (Result<> admitted = target.gate.admit(path);
        !admitted && (present != digest || replaces != Replaces::own)) {
        return admitted;
    }
    if (present && present != digest && replaces == Replaces::own &&
        !earlier_.lists(path, *present)) {
        if (!earlier_.lists(path, digest)) {
            return in_the_way(path, earlier_.lists(path));
        }
        notes_.push_back(core::warning("edit-kept", {core::text_of(path)},
                                       "it has been edited, and is left as it is",
                                       "delete it to have it made again"));
        notes_.back().severity = Severity::note;
        return {};
    }
    receipt_.record(path, digest);
    sweep_beside(receipt_.path());
    sweep_beside(path);
    return present == digest ? Result<>{} : start(target, bytes);
}

void FileSet::sweep_beside(const fs::path& path) {
    const fs::path folder = platform::real_path_so_far(path).parent_path();
    if (has_receipt_ && swept_.insert(folder).second) {
        remove_leftovers(folder, tag_);
    }
}

Result<> FileSet::start(const Target& target, core::ByteView bytes) {
    constexpr std::size_t most_kept_open = 256; // A process may have only 1,024.
    auto created = PendingFile::create(target, tag_);
    DIORAMA_TRY(created);
    PendingFile& file = *pending_.emplace_back(*std::move(created));
    file.append(bytes);
    return pending_.size() > most_kept_open ? file.seal() : Result<>{};
}

void FileSet::record_text(const fs::path& path, std::string text) {
    receipt_.record_text(path, std::move(text));
}

void FileSet::drop(const fs::path& path) {
    const std::optional<Digest> present = digest_of(path);
    if (present && earlier_.lists(path, *present) && gate_.admit(path)) {
        dropped_.push_back(path);
        receipt_.forget(path);
    }
}

std::vector<std::string> FileSet::untouched() const {
    if (!has_receipt_) {
        return {};
    }
    std::vector<std::string> names = receipt_.names();
    std::erase_if(names, [this](const std::string& name) {
        const fs::path path = core::resolved(core::path_of(name), receipt_.path().parent_path());
        return folded_paths_.contains(vfs::fold(core::text_of(path))) || !platform::exists(path);
    });
    return names;
}

Result<> FileSet::commit() {
    const bool writes_receipt = has_receipt_ && !(paths_.empty() && dropped_.empty());
    if (writes_receipt) {
        DIORAMA_TRY(start({receipt_.path()}, receipt_.write()));
        DIORAMA_TRY(
            start({receipt_.unfinished_path()}, receipt_.write_unfinished(earlier_, command_)));
    }
    std::set<fs::path> folders;
    for (const auto& file : pending_) {
        folders.insert(file->folder());
        DIORAMA_TRY(file->seal());
    }
    if (writes_receipt) {
        // The mark of an unfinished set is on the disk before any file changes.
        DIORAMA_TRY(pending_.back()->commit());
        DIORAMA_TRY(flush_folder(pending_.back()->folder()));
        pending_.pop_back();
    }
    for (const auto& file : pending_) {
        DIORAMA_TRY(file->commit());
    }
    for (const fs::path& path : dropped_) {
        platform::remove_file(path);
    }
    if (writes_receipt) {
        for (const fs::path& folder : folders) {
            DIORAMA_TRY(flush_folder(folder));
        }
        platform::remove_file(receipt_.unfinished_path());
    }
    return {};
}

} // namespace diorama::output
