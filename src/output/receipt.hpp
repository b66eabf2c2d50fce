// A record of the files that a command wrote, by which a later run tells them from a user's.
//
// NAME.files is JSON: "format" is "diorama-files" and "version" is 1. "files" maps each path, from
// the receipt's folder, to "hashes" of the bytes that were written there and, for a file that
// people edit, to its "text" as it was generated. While the files take their names, NAME.unfinished
// holds the same for the old and the new files together, and the "command" that is at work.
#pragma once

#include "core/bytes.hpp"
#include "diorama/result.hpp"

#include <filesystem>
#include <map>
#include <set>

namespace diorama::output {

/// The NAME of the receipt for a whole folder.
constexpr std::string_view folder_receipt_name = ".diorama";

using Digest = std::uint64_t;

Digest digest_of(core::ByteView bytes);
/// None when there is no such file. One that cannot be read has a digest that nothing else has.
std::optional<Digest> digest_of(const std::filesystem::path& file);

/// No file is ever written or removed by a path that comes from a receipt.
class Receipt {
public:
    /// Of NAME.unfinished if a run was cut short, else of NAME.files, else empty.
    static Result<Receipt> open(const std::filesystem::path& name);

    std::filesystem::path path() const;
    std::filesystem::path unfinished_path() const;
    /// The command that was cut short; empty when the last one ended.
    const std::string& unfinished() const { return unfinished_; }

    /// Of its files, from its own folder.
    std::vector<std::string> names() const;
    bool lists(const std::filesystem::path& file) const;
    bool lists(const std::filesystem::path& file, Digest digest) const;
    /// Empty when none was recorded.
    std::string_view text_of(const std::filesystem::path& file) const;

    void record(const std::filesystem::path& file, Digest digest);
    void record_text(const std::filesystem::path& file, std::string text);
    void forget(const std::filesystem::path& file);

    core::Bytes write() const;
    /// With the hashes of the files that are being replaced, since any of them may still be there.
    core::Bytes write_unfinished(const Receipt& earlier, std::string_view command) const;

private:
    struct Entry {
        std::set<Digest> digests;
        std::string text;
    };

    std::string key_of(const std::filesystem::path& file) const;
    Result<> read(const std::filesystem::path& file);

    std::filesystem::path name_;
    std::string unfinished_;
    std::map<std::string, Entry> entries_;
};

} // namespace diorama::output
