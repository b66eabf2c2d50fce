// A level's classes by name, each with its chain of ancestors.
#pragma once

#include "diorama/classes.hpp"
#include "games/idtech/script/script_event.hpp"

namespace diorama::idtech {

/// From the root down to the class itself.
using Chain = std::vector<const EntityClass*>;

class ClassTable {
public:
    /// The classes must outlive it.
    explicit ClassTable(std::span<const EntityClass> classes);

    /// Null when it is unknown. Case counts.
    const Chain* find(std::string_view name) const;
    /// Each once.
    std::vector<ScriptEvent> events() const;
    /// That of the lowest class in the chain that has it; null when none does.
    const EntityClass::Handler* handler(const Chain& chain, std::string_view event) const;

    /// Of the classes and events that had to be left out.
    const std::vector<Diagnostic>& faults() const { return faults_; }

private:
    std::map<std::string_view, Chain> chains_;
    std::map<std::string_view, std::string_view> signatures_;
    std::vector<Diagnostic> faults_;
};

} // namespace diorama::idtech
