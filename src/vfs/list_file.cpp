#include "vfs/list_file.hpp"

#include "core/hash.hpp"
#include "core/sizes.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

std::string_view unquoted(std::string_view field) {
    field = core::trim(field);
    return field.size() >= 2 && field.front() == '"' && field.back() == '"'
               ? field.substr(1, field.size() - 2)
               : field;
}

constexpr std::string_view id_prefix = "id:";

std::string key_of(std::string_view path) {
    return fold(clean(path).text);
}

} // namespace

std::string path_for_id(std::uint32_t id) {
    return std::string{id_prefix} + std::to_string(id);
}

std::optional<std::uint32_t> id_in(std::string_view path) {
    return core::starts_ignoring_case(path, id_prefix)
               ? core::parse_number<std::uint32_t>(path.substr(id_prefix.size()))
               : std::nullopt;
}

ListFile::ListFile(core::ByteView bytes) : text_{core::decode_text(bytes)} {
    for (std::size_t start = 0; start < text_.size();) {
        const std::size_t end = std::min(text_.find('\n', start), text_.size());
        const std::string_view line = std::string_view{text_}.substr(start, end - start);
        const std::size_t separator = line.find_first_of(";,\t");
        const auto id = core::parse_number<std::uint32_t>(unquoted(line.substr(0, separator)));
        if (id && separator != std::string_view::npos) {
            entries_.emplace_back(*id, start + separator + 1);
        }
        start = end + 1;
    }
    if (!std::ranges::is_sorted(entries_)) {
        std::ranges::sort(entries_);
    }
}

std::string_view ListFile::path_of(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(entries_, std::pair{id, std::size_t{0}});
    return found == entries_.end() || found->first != id ? "" : path_at(found->second);
}

std::string_view ListFile::path_at(std::size_t offset) const {
    const std::string_view rest = std::string_view{text_}.substr(offset);
    const std::string_view field = rest.substr(0, rest.find('\n'));
    // A spreadsheet leaves separators for its empty columns.
    return unquoted(field.substr(0, field.find_last_not_of(";,\t\r ") + 1));
}

std::optional<std::uint32_t> ListFile::id_of(std::string_view path) const {
    std::call_once(hashed_, [this] {
        by_hash_.reserve(entries_.size());
        for (const auto& [id, offset] : entries_) {
            by_hash_.emplace_back(core::stable_hash(key_of(path_at(offset))), id);
        }
        std::ranges::sort(by_hash_);
    });
    const std::string key = key_of(path);
    for (const auto& [hash, id] :
         std::ranges::equal_range(by_hash_, core::stable_hash(key), {}, &Hashed::first)) {
        if (!key.empty() && key_of(path_of(id)) == key) {
            return id;
        }
    }
    return std::nullopt;
}

const ListFile& LazyListFile::get() const {
    std::call_once(parsed_, [this] {
        const Result<core::Bytes> bytes = file_.read(0, core::to_size(file_.size()));
        list_.emplace(bytes ? *bytes : core::ByteView{});
    });
    return *list_; // NOLINT(bugprone-unchecked-optional-access)
}

} // namespace diorama::vfs
