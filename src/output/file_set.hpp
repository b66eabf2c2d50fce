// Files that belong together, such as a building's. All are on the disk before the first takes its
// name, so a refusal or a full disk changes none.
#pragma once

#include "core/diagnostics.hpp"
#include "output/file.hpp"
#include "output/receipt.hpp"

namespace diorama::output {

/// What a file may replace.
enum class Replaces {
    own,      ///< Only what the receipt shows to be the command's own, and unedited.
    anything, ///< Anything but an input: the user asked for this very file.
    input,    ///< Even an input: the user asked for a change in place.
};

class FileSet {
public:
    /// With no receipt, nothing is the command's own. `command` is for one that is cut short.
    explicit FileSet(Gate gate, std::optional<Receipt> receipt = {}, std::string command = {});
    FileSet(FileSet&&) = default;
    ~FileSet();

    /// As the last run left it.
    const Receipt& earlier() const { return earlier_; }

    /// A file that holds these bytes already is left alone. So is one that a user has edited, when
    /// the bytes are those that the edit started from.
    Result<> add(const std::filesystem::path& path, core::ByteView bytes, Replaces replaces);
    /// Keeps the text from which a user's later edits of a file can be told.
    void record_text(const std::filesystem::path& path, std::string text);
    /// Removes a file that the set no longer has, if it is the command's own and unedited.
    void drop(const std::filesystem::path& path);

    /// The files take their names in the order of `add`. Meanwhile the receipt says that the set is
    /// unfinished.
    Result<> commit();

    /// Of all that were added, in order.
    const std::vector<std::string>& paths() const { return paths_; }
    /// The files of earlier runs that are still there, and that this one has not added.
    std::vector<std::string> untouched() const;
    /// A note for each edited file that was left alone.
    std::vector<Diagnostic> take_notes() { return std::exchange(notes_, {}); }

private:
    Result<> start(const Target& target, core::ByteView bytes);
    /// Takes away what a killed run left of this set in the file's folder, once.
    void sweep_beside(const std::filesystem::path& path);

    Gate gate_;
    bool has_receipt_;
    Receipt earlier_;
    Receipt receipt_;
    std::string command_;
    std::string tag_; ///< In the hidden names of its files.
    std::vector<std::unique_ptr<PendingFile>> pending_;
    std::set<std::filesystem::path> swept_;
    std::vector<std::filesystem::path> dropped_;
    std::vector<std::string> paths_;
    std::set<std::string> folded_paths_;
    std::vector<Diagnostic> notes_;
};

} // namespace diorama::output
