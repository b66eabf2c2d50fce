#include "vfs/member_index.hpp"

#include "vfs/path.hpp"

#include <algorithm>
#include <array>

namespace diorama::vfs {

namespace {

/// A DOS page has pieces of boxes where the Windows page beside it has letters.
bool has_box_drawing(std::string_view text) {
    return std::ranges::any_of(
        std::array{"\xE2\x94", "\xE2\x95", "\xE2\x96"},
        [&](const char* lead) { return text.find(lead) != std::string_view::npos; });
}

} // namespace

void MemberIndex::add(std::string_view stored, std::uint64_t size, std::size_t number) {
    std::string shown = code_page_.to_utf8(stored);
    std::string other = dos_page_.to_utf8(stored);
    // A page that was not given is a guess. It is then the one in which a model's names are read,
    // so that the same bytes are the same name.
    if (code_page_.is_given() && !has_box_drawing(other)) {
        std::swap(shown, other);
    }
    const std::string path = clean(shown).text;
    if (path.empty() || shown.ends_with('/') || shown.ends_with('\\') ||
        !by_spelling_.try_emplace(path, entries_.size()).second) {
        return;
    }
    by_folded_path_.try_emplace(fold(path), entries_.size());
    if (!core::is_ascii(stored)) {
        for (const std::string& reading : {other, std::string{stored}}) {
            by_folded_path_.try_emplace(fold(clean(reading).text), entries_.size());
        }
    }
    const bool is_guess = !code_page_.is_given() && shown != stored;
    entries_.push_back({{.path = path, .size = size, .is_name_guessed = is_guess}, number});
}

std::vector<Member> MemberIndex::members() const {
    std::vector<Member> members;
    std::ranges::transform(entries_, std::back_inserter(members), &Entry::member);
    return members;
}

const MemberIndex::Entry* MemberIndex::find(std::string_view path) const {
    if (const auto exact = by_spelling_.find(core::CodePage{}.to_utf8(path));
        exact != by_spelling_.end()) {
        return &entries_[exact->second];
    }
    const auto found = by_folded_path_.find(fold(path));
    return found == by_folded_path_.end() ? nullptr : &entries_[found->second];
}

} // namespace diorama::vfs
