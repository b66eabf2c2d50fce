#include "games/warcraft/format/slk.hpp"

#include "core/text.hpp"
#include "games/warcraft/format/slk_cells.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::warcraft {
namespace {

/// Sorts by row and column, keeps the last value given to each cell, and drops empty ones.
void settle(std::vector<SlkCell>& cells) {
    const auto place = [](const SlkCell& cell) { return std::pair{cell.row, cell.column}; };
    std::ranges::sort(cells, {},
                      [&](const SlkCell& cell) { return std::pair{place(cell), -cell.line}; });
    cells.erase(std::ranges::unique(cells, {}, place).begin(), cells.end());
    std::erase_if(cells, [](const SlkCell& cell) { return cell.text.empty(); });
}

} // namespace

bool is_slk(core::ByteView bytes) {
    constexpr std::size_t sniffed_bytes = 256;
    const std::string start = core::decode_text(bytes.first(std::min(bytes.size(), sniffed_bytes)));
    const std::string_view text = core::trim(start);
    const std::string_view first_record = core::trim(text.substr(0, text.find('\n')));
    return first_record == "ID" || first_record.starts_with("ID;P");
}

Result<Table> Table::read(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    if (!is_slk(bytes)) {
        return core::error("not-a-table", {.file = name, .line = 1},
                           "the file does not start with an SLK ID record",
                           "save it from the spreadsheet as SYLK (.slk)");
    }
    std::vector<SlkCell> cells = read_slk_cells(core::decode_text(bytes), name, warnings);
    settle(cells);

    Table table;
    std::map<std::uint32_t, std::size_t> column_at;
    std::uint32_t last_row = 0;
    for (SlkCell& cell : cells) {
        if (cell.row == cells.front().row) {
            column_at[cell.column] = table.columns_.size();
            table.column_by_name_.emplace(core::lower_case(cell.text), table.columns_.size());
            table.columns_.push_back(std::move(cell.text));
        } else if (const auto column = column_at.find(cell.column); column != column_at.end()) {
            if (std::exchange(last_row, cell.row) != cell.row) {
                table.rows_.push_back({cell.line});
            }
            table.rows_.back().cells.push_back({column->second, std::move(cell.text)});
        }
    }
    for (std::size_t row = 0; row < table.rows_.size(); ++row) {
        if (const std::string_view key = table.cell(row, 0); !key.empty()) {
            table.rows_by_key_.emplace(core::lower_case(key), row);
        }
    }
    return table;
}

std::optional<Row> Table::find(std::string_view key) const {
    key = core::trim(key);
    const auto [first, last] = rows_by_key_.equal_range(core::lower_case(key));
    if (first == last) {
        return std::nullopt;
    }
    const auto exact =
        std::find_if(first, last, [&](const auto& entry) { return cell(entry.second, 0) == key; });
    return row((exact == last ? first : exact)->second);
}

std::optional<Row> Table::find_by(std::string_view column, std::string_view value) const {
    value = core::trim(value);
    std::optional<Row> in_any_case;
    for (std::size_t index = 0; index < rows_.size() && !value.empty(); ++index) {
        const std::string_view text = row(index).text(column);
        if (text == value) {
            return row(index);
        }
        if (!in_any_case && core::equal_ignoring_case(text, value)) {
            in_any_case = row(index);
        }
    }
    return in_any_case;
}

std::string_view Table::cell(std::size_t row, std::size_t column) const {
    const std::vector<Cell>& cells = rows_[row].cells;
    const auto found = std::ranges::lower_bound(cells, column, {}, &Cell::column);
    return found != cells.end() && found->column == column ? found->text : std::string_view{};
}

std::string_view Row::key() const {
    return table_->cell(index_, 0);
}

std::string_view Row::text(std::string_view column) const {
    const auto found = table_->column_by_name_.find(core::lower_case(core::trim(column)));
    if (found == table_->column_by_name_.end()) {
        return {};
    }
    const std::string_view text = table_->cell(index_, found->second);
    return text == "_" || text == "-" ? std::string_view{} : text;
}

std::optional<float> Row::number(std::string_view column) const {
    constexpr std::size_t digits_in_a_group = 3;
    std::string value{text(column)};
    if (core::equal_ignoring_case(value, "TRUE") || core::equal_ignoring_case(value, "FALSE")) {
        return core::equal_ignoring_case(value, "TRUE") ? 1.0F : 0.0F;
    }
    // Typed as text, "1,250" may mean either of two numbers; "1,25" and "0,250" cannot.
    const std::size_t comma = value.find(',');
    if (comma != std::string::npos && (value.size() - comma - 1 != digits_in_a_group ||
                                       value.starts_with("0,") || value.starts_with("-0,"))) {
        value[comma] = '.';
    }
    const std::optional<float> number = core::parse_number<float>(value);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

int Row::line() const {
    return table_->rows_[index_].line;
}

} // namespace diorama::warcraft
