// The names of an archive's members, by which a path finds one.
#pragma once

#include "core/code_page.hpp"
#include "vfs/archive.hpp"

#include <unordered_map>

namespace diorama::vfs {

class MemberIndex {
public:
    struct Entry {
        Member member;
        std::size_t number = 0; ///< Its place in the archive, where folders count too.
    };

    explicit MemberIndex(core::CodePage code_page)
        : code_page_{std::move(code_page)}, dos_page_{code_page_.for_dos()} {}

    /// A name that is not UTF-8 is in the code page or, from Windows, in its DOS counterpart, and
    /// is found as either. Folders and repeated names are passed over.
    void add(std::string_view stored, std::uint64_t size, std::size_t number);

    /// In the order that they were added.
    const std::vector<Entry>& entries() const { return entries_; }
    std::vector<Member> members() const;

    /// An exact spelling wins over one in another case. Null when there is neither.
    const Entry* find(std::string_view path) const;

private:
    core::CodePage code_page_;
    core::CodePage dos_page_;
    std::vector<Entry> entries_;
    std::unordered_map<std::string, std::size_t> by_spelling_;
    std::unordered_map<std::string, std::size_t> by_folded_path_;
};

} // namespace diorama::vfs
