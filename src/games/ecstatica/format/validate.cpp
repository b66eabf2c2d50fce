#include "games/ecstatica/format/fant.hpp"

#include <fmt/core.h>

#include <map>

namespace diorama::ecstatica {
namespace {

struct Fault {
    std::string code;
    std::string cause;
};

std::optional<Fault> check_ids(const Fant& fant, const Event& event) {
    // Obsolete classes never run, and old files name repertoires that they lack.
    if ((event.kind >= Class::move_act && event.kind <= Class::rand_info) ||
        (event.kind == Class::actor_rep && fant.version < 18)) {
        return std::nullopt;
    }
    const std::array<Field, 4> fields = fields_of(event, fant.version);
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const int id = event.fields[i] - fields[i].bias;
        const std::optional<Table> table = fields[i].table;
        if (table && fant.has(*table) && id >= std::ssize(fant.table(*table))) {
            return Fault{"bad-id",
                         fmt::format("has {} {}, and the file names only {} {}", fields[i].name, id,
                                     fant.table(*table).size(), name_of(*table))};
        }
    }
    return std::nullopt;
}

/// Follows one stream's structure.
class Structure {
public:
    explicit Structure(StreamKind stream) : stream_{stream} {}

    std::optional<Fault> check(const Event& event) {
        constexpr std::array openers{Class::pseudo_action, Class::add_thing, Class::no_event,
                                     Class::pseudo_scene, Class::pseudo_rep};
        const Class opener = openers[static_cast<std::size_t>(stream_)];
        if (event.kind == opener) {
            *this = Structure{stream_};
            opened_ = true;
            return std::nullopt;
        }
        if (!opened_) {
            return Fault{"misplaced-event",
                         fmt::format("comes before any {}", class_of(opener).name)};
        }
        if (stream_ == StreamKind::repertoires && event.kind != Class::rep_entry) {
            return Fault{"misplaced-event", "is among repertoires, where only REP_ENTRY may be"};
        }
        return stream_ == StreamKind::actors ? check_parent(event) : check_key(event);
    }

private:
    std::optional<Fault> check_parent(const Event& event) {
        if (event.kind != Class::add_part) {
            return std::nullopt;
        }
        // No more parts than this are played, and a longer chain would take quadratic time.
        constexpr int deepest = 1024;
        int above = event.index();
        for (int depth = 0; above >= 0 && depth < deepest; ++depth) {
            if (above == event.a()) {
                return Fault{"parent-cycle", fmt::format("makes part {} its own ancestor", above)};
            }
            const auto parent = parents_.find(above);
            above = parent == parents_.end() ? -1 : parent->second;
        }
        parents_.emplace(event.a(), event.index());
        return std::nullopt;
    }

    std::optional<Fault> check_key(const Event& event) {
        in_script_ = in_script_ || event.kind == Class::pseudo_script;
        in_key_ =
            event.kind == Class::pseudo_key || (in_key_ && event.kind != Class::pseudo_script);
        if (in_key_ && stream_ == StreamKind::scenes && !in_script_) {
            return Fault{"misplaced-event", "comes before any PSEUDO_SCRIPT"};
        }
        if (!in_key_ && !class_of(event.kind).pseudo) {
            return Fault{"misplaced-event", "comes before any PSEUDO_KEY"};
        }
        return std::nullopt;
    }

    StreamKind stream_;
    bool opened_ = false;
    bool in_script_ = false;
    bool in_key_ = false;
    std::map<int, int> parents_;
};

} // namespace

Result<> validate(const Fant& fant, std::string_view name) {
    using enum StreamKind;
    for (const StreamKind stream : {actions, actors, scenes, repertoires}) {
        Structure structure{stream};
        const std::vector<Event>& events = fant.events(stream);
        for (const Event& event : events) {
            std::optional<Fault> fault = check_ids(fant, event);
            fault = fault ? fault : structure.check(event);
            if (fault) {
                return core::error(fault->code, {name, event.offset},
                                   fmt::format("{}[{}], of class {}, {}",
                                               stream_names[static_cast<std::size_t>(stream)],
                                               &event - events.data(), class_of(event.kind).name,
                                               fault->cause));
            }
        }
    }
    return {};
}

} // namespace diorama::ecstatica
