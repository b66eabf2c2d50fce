// The three-way merge of json_edits.hpp, and the pairing of entries that it rests on.
#include "games/wow/format/json_edits.hpp"
#include "games/wow/format/json_entries.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <set>

namespace diorama::wow::json {
namespace {

using Json = nlohmann::json;
using Origins = std::vector<std::optional<std::size_t>>;

std::string name_of(const Json& entry) {
    const auto name = entry.find("name");
    return name != entry.end() && name->is_string() ? name->get<std::string>() : "";
}

std::set<std::string> keys_of(std::initializer_list<const Json*> objects) {
    std::set<std::string> keys;
    for (const Json* object : objects) {
        for (const auto& member : object->items()) {
            keys.insert(member.key());
        }
    }
    return keys;
}

/// Pairs those of the entries still unpaired that have the same label, in order. An empty label
/// pairs nothing.
template <class Label>
void pair_by(const Json& after, const Json& before, Origins& origins, const Label& label_of) {
    std::vector<bool> taken(before.size());
    for (const std::optional<std::size_t> origin : origins) {
        if (origin) {
            taken[*origin] = true;
        }
    }
    std::map<std::string, std::deque<std::size_t>> free;
    for (std::size_t i = 0; i < before.size(); ++i) {
        if (!taken[i]) {
            free[label_of(before[i])].push_back(i);
        }
    }
    free.erase("");
    for (std::size_t i = 0; i < after.size(); ++i) {
        const auto found = origins[i] ? free.end() : free.find(label_of(after[i]));
        if (found != free.end() && !found->second.empty()) {
            origins[i] = found->second.front();
            found->second.pop_front();
        }
    }
}

class Merger {
public:
    std::vector<std::string> conflicts;

    /// Null stands for what is absent.
    Json merge(const Json& base, const Json& ours, const Json& theirs, const std::string& place,
               int depth) {
        if (ours == base || ours == theirs) {
            return theirs;
        }
        if (theirs == base) {
            return ours;
        }
        if (base.is_object() && ours.is_object() && theirs.is_object()) {
            Json merged = Json::object();
            for (const std::string& key : keys_of({&ours, &theirs})) {
                Json value = merge(member_of(base, key), member_of(ours, key),
                                   member_of(theirs, key), within(place, key), depth + 1);
                if (!value.is_null()) {
                    merged[key] = std::move(value);
                }
            }
            return merged;
        }
        if (depth == 1 && base.is_array() && ours.is_array() && theirs.is_array()) {
            return merge_lists(base, ours, theirs, place);
        }
        conflicts.push_back(place);
        return theirs;
    }

private:
    static std::string within(const std::string& place, const std::string& part) {
        return place.empty() ? part : place + ' ' + part;
    }

    static std::string place_of(const std::string& list, const Json& entry, std::size_t index) {
        const std::string name = name_of(entry);
        return name.empty() ? fmt::format("{}[{}]", list, index) : within(list, Json(name).dump());
    }

    /// Their entries keep their order, and those that we added follow.
    Json merge_lists(const Json& base, const Json& ours, const Json& theirs,
                     const std::string& place) {
        std::vector<Json> ours_by_origin(base.size());
        Json added = Json::array();
        const Origins our_origins = origins_of(ours, base);
        for (std::size_t i = 0; i < ours.size(); ++i) {
            (our_origins[i] ? ours_by_origin[*our_origins[i]] : added.emplace_back()) = ours[i];
        }
        std::set<std::string> they_added;
        const auto identity = [](const Json& entry) {
            return name_of(entry).empty() ? entry.dump() : name_of(entry);
        };
        Json merged = Json::array();
        const Origins their_origins = origins_of(theirs, base);
        for (std::size_t i = 0; i < theirs.size(); ++i) {
            Json entry = theirs[i];
            if (const std::optional<std::size_t> origin = their_origins[i]) {
                entry = merge(base[*origin], std::exchange(ours_by_origin[*origin], Json{}), entry,
                              place_of(place, entry, i), 2);
            } else {
                they_added.insert(identity(entry));
            }
            if (!entry.is_null()) {
                merged.push_back(std::move(entry));
            }
        }
        for (std::size_t i = 0; i < base.size(); ++i) {
            if (!ours_by_origin[i].is_null() && ours_by_origin[i] != base[i]) {
                conflicts.push_back(place_of(place, base[i], i)); // They removed what we changed.
            }
        }
        const std::set<Json> all_theirs(theirs.begin(), theirs.end());
        for (const Json& entry : added) {
            if (!they_added.contains(identity(entry))) {
                merged.push_back(entry);
            } else if (!all_theirs.contains(entry)) {
                conflicts.push_back(place_of(place, entry, merged.size()));
            }
        }
        return merged;
    }
};

} // namespace

const Json& member_of(const Json& object, const std::string& key) {
    static const Json absent;
    const auto found = object.find(key);
    return found == object.end() ? absent : *found;
}

Origins origins_of(const Json& after, const Json& before) {
    Origins origins(after.size());
    pair_by(after, before, origins, [](const Json& entry) { return entry.dump(); });
    const auto pair_without = [&](const std::string& key) {
        pair_by(after, before, origins, [&](Json entry) {
            const bool has_rest = entry.is_object() && entry.erase(key) > 0 && !entry.empty();
            return has_rest ? entry.dump() : "";
        });
    };
    std::set<std::string> keys;
    for (const Json& entry : before) {
        keys.merge(entry.is_object() ? keys_of({&entry}) : std::set<std::string>{});
    }
    keys.erase("name");
    std::ranges::for_each(keys, pair_without);
    pair_by(after, before, origins, name_of);
    pair_without("name");
    return origins;
}

Merged merge(std::string_view base, std::string_view ours, std::string_view theirs) {
    Merger merger;
    const Json merged =
        merger.merge(Json::parse(base), Json::parse(ours), Json::parse(theirs), "", 0);
    return {merged.dump(), std::move(merger.conflicts)};
}

} // namespace diorama::wow::json
