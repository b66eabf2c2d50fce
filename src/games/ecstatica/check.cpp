#include "games/ecstatica/check.hpp"

#include <fmt/core.h>

#include <map>
#include <set>
#include <utility>

namespace diorama::ecstatica {
namespace {

Subject place_of(const Fant& fant, StreamKind stream, const Event& event) {
    const auto index = static_cast<std::size_t>(&event - fant.events(stream).data());
    return {.kind = Subject::Kind::record,
            .noun = "event",
            .index = index,
            .name = fmt::format("{}[{}]", stream_names[static_cast<std::size_t>(stream)], index),
            .detail = fmt::format("of class {}", class_of(event.kind).name)};
}

/// An actor is built in order, so it must have whatever an event names by then.
void check_actors(const Fant& fant, asset::Findings& findings) {
    std::map<Table, std::set<int>> made;
    for (const Event& event : fant.events(StreamKind::actors)) {
        const Subject where = place_of(fant, StreamKind::actors, event);
        const bool adds_part =
            event.kind == Class::add_part || event.kind == Class::add_part_to_thing;
        const std::optional<Table> subject = fields_of(event, fant.version)[0].table;
        if (event.kind == Class::add_thing) {
            made[Table::part].clear();
        }
        if (subject == Table::part && event.index() >= 0 &&
            !made[Table::part].contains(event.index())) {
            findings.add("part-unknown", where,
                         fmt::format("the actor has no part {} yet", event.index()));
        }
        if ((adds_part || event.kind == Class::add_thing) &&
            !made[adds_part ? Table::part : Table::actor].insert(event.a()).second) {
            findings.add(
                "defined-twice", where,
                fmt::format("{} {} is there already", adds_part ? "part" : "actor", event.a()));
        }
    }
}

void check_keys(const Fant& fant, StreamKind stream, asset::Findings& findings) {
    int last = -1;
    for (const Event& event : fant.events(stream)) {
        if (event.kind == Class::pseudo_action || event.kind == Class::pseudo_script) {
            last = -1;
        } else if (event.kind == Class::pseudo_key) {
            const int position = static_cast<std::uint16_t>(event.a());
            if (position < std::exchange(last, position)) {
                findings.add(
                    "action-keys-unsorted", place_of(fant, stream, event),
                    fmt::format("its position, {}, is below that of the key before", position));
            }
        }
    }
}

} // namespace

void check_structure(const Fant& fant, asset::Findings& findings) {
    check_actors(fant, findings);
    check_keys(fant, StreamKind::actions, findings);
    check_keys(fant, StreamKind::scenes, findings);
}

} // namespace diorama::ecstatica
