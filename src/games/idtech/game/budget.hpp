// The bound on the memory that a level takes as it plays. It counts by rule and never asks the
// allocator, so that a script is stopped at the same point on every machine.
#pragma once

#include "core/diagnostics.hpp"

namespace diorama::idtech {

struct EntityState;

class Budget {
public:
    Budget(const Limits& limits, core::Warnings& warnings);

    /// Until this, nothing is refused. What is held by then is the map's or the save's, and is
    /// allowed besides the limit.
    void start();

    /// Ask before anything grows. A refusal warns, and is counted.
    bool has_room();
    std::size_t refusals() const { return refusals_; }
    Diagnostic refusal() const;

    /// Counts the entity as it is now, with its keys, its model and its script object.
    void weigh(EntityState& entity);
    void add(EntityState& entity, std::size_t bytes);
    void release(EntityState& entity);

    /// Unless there is no room for it.
    void set_key(EntityState& entity, std::string key, std::string value, std::string origin);

    /// Whether a model or a sound may be loaded by this name. What is loaded stays for good, even
    /// when it is not found, so `note_loaded` counts it once.
    bool may_load(const std::string& name) { return loaded_.contains(name) || has_room(); }
    void note_loaded(const std::string& name, std::size_t bytes);

private:
    void set_weight(EntityState& entity, std::size_t bytes);

    std::size_t limit_;
    core::Warnings& warnings_;
    std::optional<std::size_t> held_at_start_;
    std::size_t held_ = 0;
    std::size_t refusals_ = 0;
    std::set<std::string> loaded_;
};

} // namespace diorama::idtech
