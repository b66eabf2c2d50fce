#include "games/idtech/game/class_table.hpp"

#include "core/diagnostics.hpp"

#include <fmt/core.h>

namespace diorama::idtech {

ClassTable::ClassTable(std::span<const EntityClass> classes) {
    std::map<std::type_index, const EntityClass*> by_type;
    for (const EntityClass& one : classes) {
        by_type.emplace(one.type, &one);
    }
    for (const EntityClass& one : classes) {
        Chain chain{&one};
        while (by_type.contains(chain.front()->parent)) {
            chain.insert(chain.begin(), by_type.at(chain.front()->parent));
        }
        if (chain.front()->parent != typeid(void)) {
            faults_.push_back(core::caller_error(
                "class-without-parent", {},
                fmt::format("the class that {} derives from was not added", chain.front()->name)));
            continue;
        }
        chains_[one.name] = std::move(chain);
        for (const auto& [name, event] : one.events) {
            if (signatures_.emplace(name, event.signature).first->second != event.signature) {
                faults_.push_back(core::caller_error(
                    "event-signature", {},
                    fmt::format("the event {} of {} has another signature in an earlier class",
                                name, one.name)));
            }
        }
    }
}

const Chain* ClassTable::find(std::string_view name) const {
    const auto found = chains_.find(name);
    return found == chains_.end() ? nullptr : &found->second;
}

std::vector<ScriptEvent> ClassTable::events() const {
    std::vector<ScriptEvent> events;
    events.reserve(signatures_.size());
    for (const auto& [name, signature] : signatures_) {
        events.push_back({std::string{name}, std::string{signature}});
    }
    return events;
}

const EntityClass::Handler* ClassTable::handler(const Chain& chain, std::string_view event) const {
    for (std::size_t i = chain.size(); i-- > 0;) {
        const auto found = chain[i]->events.find(event);
        if (found != chain[i]->events.end() && found->second.signature == signatures_.at(event)) {
            return &found->second;
        }
    }
    return nullptr;
}

} // namespace diorama::idtech
