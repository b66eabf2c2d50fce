#include "games/warcraft/format/slk_cells.hpp"

#include "core/text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace diorama::warcraft {
namespace {

constexpr std::size_t none = std::string_view::npos;

/// Removes and returns the text before `end`, and drops the separator there.
std::string_view take_until(std::string_view& text, std::size_t end) {
    const std::string_view taken = text.substr(0, end);
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

/// The quote that closes the string at the start of `text`. Not every tool doubles the quotes
/// inside a string, so it is the first one that the end of the record or another field follows.
std::size_t closing_quote(std::string_view text) {
    for (std::size_t at = text.find('"', 1); at != none; at = text.find('"', at + 1)) {
        const std::string_view after = core::trim(text.substr(at + 1));
        const bool field_follows = after.size() > 1 && after[1] >= 'A' && after[1] <= 'Z';
        if (after.empty() || after == ";" || (after[0] == ';' && field_follows)) {
            return at;
        }
    }
    return none;
}

std::string undouble(std::string_view text) {
    std::string single;
    for (std::size_t i = 0; i < text.size(); ++i) {
        single += text[i];
        if ((text[i] == '"' || text[i] == ';') && text.substr(i + 1).starts_with(text[i])) {
            ++i;
        }
    }
    return single;
}

/// Removes and returns the next field. A doubled `;` belongs to it.
std::string_view take_field(std::string_view& record) {
    std::size_t end = record.find(';');
    while (end != none && record.substr(end).starts_with(";;")) {
        end = record.find(';', end + 2);
    }
    return take_until(record, end);
}

/// Spreadsheets never group the digits of a stored number, so its comma is a decimal one.
std::string with_decimal_point(std::string_view value) {
    std::string number{value};
    std::ranges::replace(number, ',', '.');
    return core::parse_number<double>(number) ? number : undouble(value);
}

class CellReader {
public:
    CellReader(std::string_view name, core::Warnings& warnings)
        : name_{name}, warnings_{warnings} {}

    std::vector<SlkCell> read(std::string_view text) {
        if (!read_records(text)) {
            warnings_.add(
                core::warning("cut-off", {.file = name_, .line = cursor_.line},
                              "the table has no closing E record, so rows may be missing"));
        }
        // Without the row of names no other has a meaning, so it loses only its broken cell.
        if (!cells_.empty()) {
            broken_rows_.erase(std::ranges::min_element(cells_, {}, &SlkCell::row)->row);
        }
        std::erase_if(cells_, [&](const SlkCell& cell) { return broken_rows_.contains(cell.row); });
        return std::move(cells_);
    }

private:
    /// The row or column after one that has no valid number, until a record names the next.
    static constexpr std::uint32_t unknown = 0;

    /// Whether they end with an E record.
    bool read_records(std::string_view text) {
        while (!text.empty()) {
            ++cursor_.line;
            std::string_view record = core::trim(take_until(text, text.find('\n')));
            const std::string_view type = core::trim(take_until(record, record.find(';')));
            if (type == "E") {
                return true;
            }
            if (type == "C" || type == "F") {
                read_fields(record, type == "C");
            }
        }
        return false;
    }

    void read_fields(std::string_view record, bool is_cell) {
        std::optional<std::string> value;
        std::string fault;
        while (!record.empty()) {
            if (is_cell && record.starts_with("K\"")) {
                record.remove_prefix(1);
                const std::size_t end = closing_quote(record);
                if (end == none) {
                    fault = "a string has no closing quote";
                    break;
                }
                value = undouble(core::trim(take_until(record, end).substr(1)));
                take_until(record, record.find(';'));
                continue;
            }
            const std::string_view field = core::trim(take_field(record));
            if (is_cell && field.starts_with('K')) {
                value = with_decimal_point(core::trim(field.substr(1)));
            } else if (field.starts_with('X') || field.starts_with('Y')) {
                std::uint32_t& place = field[0] == 'X' ? cursor_.column : cursor_.row;
                place = core::parse_number<std::uint32_t>(field.substr(1)).value_or(unknown);
                if (place == unknown) {
                    fault = fmt::format("'{}' is not a row or column number from 1 up",
                                        core::printable(field));
                }
            }
        }
        if (!fault.empty()) {
            broken_rows_.insert(cursor_.row);
            warnings_.add(core::warning(
                "damaged-record", {.file = name_, .line = cursor_.line},
                fmt::format("{}, so the row of line {} is lost", fault, cursor_.line)));
        } else if (value && cursor_.row != unknown && cursor_.column != unknown) {
            cells_.push_back({cursor_.row, cursor_.column, cursor_.line, std::move(*value)});
        }
    }

    std::string_view name_;
    core::Warnings& warnings_;
    SlkCell cursor_;
    std::vector<SlkCell> cells_;
    std::set<std::uint32_t> broken_rows_;
};

} // namespace

std::vector<SlkCell> read_slk_cells(std::string_view text, std::string_view name,
                                    core::Warnings& warnings) {
    return CellReader{name, warnings}.read(text);
}

} // namespace diorama::warcraft
