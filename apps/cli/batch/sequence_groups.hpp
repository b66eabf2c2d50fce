// Sorts a model's sequences into groups, such as Stand and Attack, by their names.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace diorama::batch {

struct SequenceGroup {
    std::string name;
    std::vector<std::size_t> sequences;
};

/// The usual actions come first, wherever their word stands in a name. The rest are grouped by
/// their first word, and those that share it with none come last, as "Other".
std::vector<SequenceGroup> group_sequences(std::span<const std::string> names);

} // namespace diorama::batch
