// SLK spreadsheets, in which Warcraft III keeps its tables. The first row names the columns, and
// the first column holds each row's key.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"

#include <map>

namespace diorama::warcraft {

bool is_slk(core::ByteView bytes);

class Table;

/// A view of one row, valid while its table stays where it is. Columns are named without case.
class Row {
public:
    /// The first cell, trimmed.
    std::string_view key() const;

    /// The trimmed cell; empty when it is missing or holds `_` or `-`.
    std::string_view text(std::string_view column) const;

    /// The cell as a finite number, quoted or not. TRUE is 1 and FALSE is 0.
    std::optional<float> number(std::string_view column) const;

    /// Where the row's first cell is in the file.
    int line() const;

private:
    friend class Table;
    Row(const Table& table, std::size_t index) : table_{&table}, index_{index} {}

    const Table* table_;
    std::size_t index_;
};

class Table {
public:
    /// Rows without a value, and columns without a name, are left out.
    static Result<Table> read(core::ByteView bytes, std::string_view name,
                              core::Warnings& warnings);

    const std::vector<std::string>& columns() const { return columns_; }

    /// Not counting the row of column names.
    std::size_t row_count() const { return rows_.size(); }

    /// `index` must be below row_count().
    Row row(std::size_t index) const { return {*this, index}; }

    /// The first row with that key, trimmed: in the same case if there is one, or else in any.
    std::optional<Row> find(std::string_view key) const;

    /// The same, for the value in any column. It visits every row.
    std::optional<Row> find_by(std::string_view column, std::string_view value) const;

private:
    friend class Row;

    struct Cell {
        std::size_t column = 0; ///< In `columns_`.
        std::string text;
    };

    struct StoredRow {
        int line = 0;
        std::vector<Cell> cells; ///< By column.
    };

    std::string_view cell(std::size_t row, std::size_t column) const;

    std::vector<std::string> columns_;
    std::vector<StoredRow> rows_;
    std::map<std::string, std::size_t> column_by_name_;   ///< In lower case.
    std::multimap<std::string, std::size_t> rows_by_key_; ///< In lower case.
};

} // namespace diorama::warcraft
