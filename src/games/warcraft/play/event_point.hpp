// EVTS: a node with keys, and what each of the five families does when one is crossed.
#pragma once

#include "games/warcraft/play/event_tables.hpp"
#include "games/warcraft/play/skeleton.hpp"

namespace diorama::warcraft {

/// "SPNxHBL0 " is family "SPN" and row "HBL0".
struct EventName {
    std::string family; ///< In upper case.
    std::string row;

    explicit EventName(std::string_view name);

    /// None unless the family leaves a decal.
    std::optional<DecalTable> decal_table() const;
};

class EventPoint {
public:
    EventPoint(const mdx::EventObject& record, const Skeleton& skeleton,
               const LoadContext& context);

    std::size_t node() const { return node_; }
    /// Sorted, and each once.
    std::span<const Time> keys() const { return keys_; }
    std::optional<Time> global() const { return global_; }

    /// Reports the event, and starts its effect at the node's frame in the world. Sizes and
    /// distances from the tables scale with the instance, and not with the node.
    void dispatch(const effects::DecalSpot& spot, core::Random random, const vfs::Location& from,
                  asset::EventContext& context) const;

private:
    std::size_t node_;
    std::string node_name_;
    EventName name_;
    std::vector<Time> keys_;
    std::optional<Time> global_;
};

/// The model at `path`, as a child of the context's instance. Null, with a warning, when it is
/// missing or would be nested too deep.
std::shared_ptr<const asset::Asset> nested_model(std::string_view path, const vfs::Location& from,
                                                 asset::EventContext& context);

} // namespace diorama::warcraft
