#include "games/idtech/game/timers.hpp"

namespace diorama::idtech {
namespace {

struct Columns {
    std::vector<Time> scheduled;
    std::vector<EntityId> owners;
    std::vector<std::string> names;
    std::vector<EntityId> activators;

    void fields(auto& field) {
        field("due", scheduled);
        field("owner", owners);
        field("name", names);
        field("activator", activators);
    }
};

} // namespace

void Timers::set(Time scheduled_event, Timer timer) {
    cancel(timer.owner, timer.name);
    const Key key{scheduled_event, serial_++};
    keys_[{timer.owner, timer.name}] = key;
    queue_[key] = std::move(timer);
}

void Timers::cancel(EntityId owner, const std::string& name) {
    if (const auto found = keys_.extract({owner, name})) {
        queue_.erase(found.mapped());
    }
}

void Timers::cancel_all(EntityId owner) {
    auto next = keys_.lower_bound({owner, ""});
    for (; next != keys_.end() && next->first.first == owner; next = keys_.erase(next)) {
        queue_.erase(next->second);
    }
}

void Timers::save(FieldWriter& out) const {
    Columns columns;
    for (const auto& [key, timer] : queue_) {
        columns.scheduled.push_back(key.first);
        columns.owners.push_back(timer.owner);
        columns.names.push_back(timer.name);
        columns.activators.push_back(timer.activator);
    }
    columns.fields(out);
}

void Timers::restore(const FieldReader& in) {
    Columns columns;
    columns.fields(in);
    const std::size_t count = std::min({columns.scheduled.size(), columns.owners.size(),
                                        columns.names.size(), columns.activators.size()});
    for (std::size_t i = 0; i < count; ++i) {
        set(columns.scheduled[i], {columns.owners[i], columns.names[i], columns.activators[i]});
    }
}

} // namespace diorama::idtech
