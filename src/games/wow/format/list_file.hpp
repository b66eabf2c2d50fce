// The community's list of `id;path` lines, which names the files that newer ones know by number.
#pragma once

#include "core/bytes.hpp"

namespace diorama::wow {

class ListFile {
public:
    /// Lines that do not start with a number and a separator (';', ',' or a tab) are passed over.
    explicit ListFile(core::ByteView bytes);

    /// Empty when the id is not listed.
    std::string_view path_of(std::uint32_t id) const;

private:
    std::string text_;
    std::vector<std::pair<std::uint32_t, std::size_t>>
        entries_; ///< Sorted ids, and their paths' offsets.
};

} // namespace diorama::wow
