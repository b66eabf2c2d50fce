#include "games/wow/format/list_file.hpp"

#include "core/text.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

std::string_view unquoted(std::string_view field) {
    field = core::trim(field);
    return field.size() >= 2 && field.front() == '"' && field.back() == '"'
               ? field.substr(1, field.size() - 2)
               : field;
}

} // namespace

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
    if (found == entries_.end() || found->first != id) {
        return {};
    }
    const std::string_view rest = std::string_view{text_}.substr(found->second);
    const std::string_view field = rest.substr(0, rest.find('\n'));
    // A spreadsheet leaves separators for its empty columns.
    return unquoted(field.substr(0, field.find_last_not_of(";,\t\r ") + 1));
}

} // namespace diorama::wow
