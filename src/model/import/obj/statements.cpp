#include "model/import/obj/statements.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::importing::obj {

void for_each_statement(const vfs::File& file, const std::function<bool(const Statement&)>& visit) {
    const std::string text = file.text();
    std::string joined;
    Statement statement;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find('\n', start), text.size());
        std::string_view line = core::trim(std::string_view{text}.substr(start, end - start));
        start = end + 1;
        ++statement.line;
        if (joined.empty() && (line.empty() || line.starts_with('#'))) {
            continue;
        }
        // In some code pages, a name's last letter may end in the byte of a backslash.
        if (line.ends_with('\\') && (line.size() < 2 || (line[line.size() - 2] & 0x80) == 0) &&
            start < text.size()) {
            joined.append(line.substr(0, line.size() - 1)).push_back(' ');
            continue;
        }
        line = joined.empty() ? line : core::trim(joined.append(line));
        const std::size_t gap = std::min(line.find_first_of(" \t"), line.size());
        statement.keyword = core::lower_case(line.substr(0, gap));
        statement.rest = core::trim(line.substr(gap));
        if (!visit(statement)) {
            return;
        }
        joined.clear();
    }
}

std::vector<std::string_view> words_of(std::string_view text) {
    return core::split(text.substr(0, text.find('#')), " \t");
}

std::vector<std::string> numbers_in(std::string_view text) {
    std::vector<std::string> numbers;
    for (std::string_view word : words_of(text)) {
        std::string number{word.ends_with(',') ? word.substr(0, word.size() - 1) : word};
        std::ranges::replace(number, ',', '.');
        if (!std::isfinite(core::parse_number<float>(number).value_or(NAN))) {
            break;
        }
        numbers.push_back(std::move(number));
    }
    return numbers;
}

std::string_view unquoted(std::string_view name) {
    const bool is_quoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
    return is_quoted ? name.substr(1, name.size() - 2) : name;
}

} // namespace diorama::importing::obj
