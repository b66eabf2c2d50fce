// Changing a JSON file that a person edits too, without losing their changes or their comments.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama::wow::json {

struct Merged {
    std::string text;
    /// Where both sides changed one thing in different ways, such as `lights "hearth" color`.
    std::vector<std::string> conflicts;
};

/// A three-way merge of JSON objects, in which `theirs` wins a conflict. The entries of a list at
/// the top are merged one by one; a deeper list is one value. All three are as our writers spell
/// them.
Merged merge(std::string_view base, std::string_view ours, std::string_view theirs);

/// Edits `text`, which means `before`, so that it means `after`. What does not change keeps its
/// spelling, and no comment is lost. `text` must be valid JSON, but for its comments.
std::string rewrite(std::string_view text, std::string_view before, std::string_view after);

} // namespace diorama::wow::json
