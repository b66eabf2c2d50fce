#include "cli/batch/sequence_groups.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <map>

namespace diorama::batch {
namespace {

constexpr auto actions =
    std::to_array<std::string_view>({"Stand", "Walk", "Run", "Attack", "Spell", "Birth", "Morph",
                                     "Sleep", "Death", "Decay", "Dissipate", "Portrait"});

/// Both "Stand Ready - 2" and "StandReady" have two.
std::vector<std::string_view> words_in(std::string_view name) {
    std::vector<std::string_view> words;
    for (std::string_view run : core::split(name, " \t-_,.|()0123456789")) {
        while (!run.empty()) {
            const auto* last = std::ranges::adjacent_find(
                run, [](char a, char b) { return a >= 'a' && a <= 'z' && b >= 'A' && b <= 'Z'; });
            words.push_back(run.substr(0, last - run.begin() + 1));
            run.remove_prefix(words.back().size());
        }
    }
    return words;
}

} // namespace

std::vector<SequenceGroup> group_sequences(std::span<const std::string> names) {
    std::vector<SequenceGroup> groups;
    std::map<std::string, std::size_t> by_word;
    for (const std::string_view action : actions) {
        by_word.emplace(core::lower_case(action), groups.size());
        groups.push_back({std::string{action}});
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        const std::vector<std::string_view> words = words_in(names[i]);
        const auto action = std::ranges::find_first_of(words, actions, core::equal_ignoring_case);
        const std::string_view word = action != words.end() ? *action
                                      : words.empty()       ? "Other"
                                                            : words.front();
        const auto [place, is_new] = by_word.try_emplace(core::lower_case(word), groups.size());
        if (is_new) {
            groups.push_back({std::string{word}});
        }
        groups[place->second].sequences.push_back(i);
    }
    SequenceGroup other{"Other"};
    for (SequenceGroup& group : std::span{groups}.subspan(actions.size())) {
        if (group.sequences.size() == 1 || group.name == other.name) {
            std::ranges::copy(group.sequences, std::back_inserter(other.sequences));
            group.sequences.clear();
        }
    }
    std::ranges::sort(other.sequences);
    groups.push_back(std::move(other));
    std::erase_if(groups, [](const SequenceGroup& group) { return group.sequences.empty(); });
    return groups;
}

} // namespace diorama::batch
