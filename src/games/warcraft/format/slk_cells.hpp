// The records of SLK text, as a list of cells.
#pragma once

#include "core/diagnostics.hpp"

namespace diorama::warcraft {

struct SlkCell {
    std::uint32_t row = 1;
    std::uint32_t column = 1;
    int line = 0;
    std::string text; ///< Trimmed and unquoted. A bare number has a decimal point.
};

/// Every value that the text stores, in file order, but for the rows that have a broken record. Its
/// lines must end in '\n'.
std::vector<SlkCell> read_slk_cells(std::string_view text, std::string_view name,
                                    core::Warnings& warnings);

} // namespace diorama::warcraft
