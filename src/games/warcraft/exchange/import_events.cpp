// The keys that an event's name asks for, as in "SNDxDFOO@Death:300@Attack".
#include "asset/names.hpp"
#include "core/listing.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/exchange/importing.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

/// Those that are called so now, or whose clips were. A number is a part of a name only if given.
std::vector<mdx::Sequence> sequences_called(std::string_view name, const Importing& importing) {
    const bool has_number = name.find_first_of("0123456789") != std::string_view::npos;
    const auto matches = [&](const mdx::Sequence& one) {
        return has_number ? core::lower_case(one.name.value) == core::lower_case(name)
                          : asset::words_of(one.name.value) == asset::words_of(name);
    };
    const std::vector<mdx::Sequence> clips = importing.timeline.sequences();
    std::vector<mdx::Sequence> found;
    std::ranges::copy_if(
        importing.out.sequences, std::back_inserter(found), [&](const mdx::Sequence& sequence) {
            const auto clip = std::ranges::find(clips, sequence.start_ms, &mdx::Sequence::start_ms);
            return matches(sequence) || (clip != clips.end() && matches(*clip));
        });
    return found;
}

void add_keys(mdx::EventObject& event, std::string_view key, Importing& importing) {
    const std::size_t colon = std::min(key.find(':'), key.size());
    const std::optional<std::uint32_t> ms =
        colon == key.size() ? 0 : core::parse_number<std::uint32_t>(key.substr(colon + 1));
    const auto lose = [&](std::string_view why) {
        importing.losses.insert(
            fmt::format(R"(the key "{}" of "{}", {})", key, event.node.name.value, why));
    };
    const std::vector<mdx::Sequence> sequences = sequences_called(key.substr(0, colon), importing);
    if (!ms) {
        return lose("whose time is no number of milliseconds");
    }
    if (sequences.empty()) {
        std::set<std::string> names;
        for (const mdx::Sequence& sequence : importing.out.sequences) {
            names.insert(sequence.name.value);
        }
        lose("which names none of " + core::some_of(names, 12));
    }
    for (const mdx::Sequence& sequence : sequences) {
        const std::uint32_t length = sequence.end_ms - sequence.start_ms;
        if (*ms > length) {
            lose("which lay after its sequence and is now at the end");
        }
        event.times_ms.push_back(
            static_cast<std::int32_t>(sequence.start_ms + std::min(*ms, length)));
    }
}

} // namespace

void key_named_events(Importing& importing, const Rig& rig) {
    mdx::Model& out = importing.out;
    for (const auto& [place, name] : rig.named_events) {
        mdx::EventObject& event = out.events.at(place);
        const std::vector<std::string_view> parts = core::split(name, "@");
        for (const std::string_view key : std::span{parts}.subspan(1)) {
            add_keys(event, key, importing);
        }
        std::set<std::int32_t> times{event.times_ms.begin(), event.times_ms.end()};
        times.erase(unplayed_ms);
        event.times_ms.assign(times.begin(), times.end());
        if (times.empty()) {
            importing.losses.insert(fmt::format(
                R"(the event "{0}", which has no key: call it "{0}@Attack:300", for one)",
                event.node.name.value));
            out.helpers.push_back(event.node);
            out.helpers.back().flags &= ~mdx::Node::is_event;
        }
    }
    if (std::erase_if(out.events, [](const auto& event) { return event.times_ms.empty(); }) > 0) {
        Findings unsaid;
        renumber(out, unsaid);
    }
}

} // namespace diorama::warcraft
