// Entities' named timers, in the order in which they fall due.
#pragma once

#include "diorama/event.hpp"
#include "diorama/fields.hpp"

#include <optional>

namespace diorama::idtech {

struct Timer {
    EntityId owner = EntityId::none;
    std::string name;
    EntityId activator = EntityId::none;
};

class Timers {
public:
    /// In place of the owner's timer of this name. Timers of one time keep their order.
    void set(Time scheduled_event, Timer timer);
    void cancel(EntityId owner, const std::string& name);
    void cancel_all(EntityId owner);

    /// Calls `ring` for each that is due. One that is set meanwhile waits for the next call, so
    /// long as it is not due before `now`.
    template <class Ring>
    void ring_until(Time now, const Ring& ring) {
        const Key end{now, serial_};
        while (!queue_.empty() && queue_.begin()->first < end) {
            const Timer timer = queue_.begin()->second;
            cancel(timer.owner, timer.name);
            ring(timer);
        }
    }

    void save(FieldWriter& out) const;
    void restore(const FieldReader& in);

private:
    using Key = std::pair<Time, std::uint64_t>;

    std::map<Key, Timer> queue_;
    std::map<std::pair<EntityId, std::string>, Key> keys_;
    std::uint64_t serial_ = 0;
};

} // namespace diorama::idtech
