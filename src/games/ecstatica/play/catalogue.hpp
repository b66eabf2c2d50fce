// Everything that a set of FANT files defines, under one set of ids.
#pragma once

#include "diorama/sound.hpp"
#include "games/ecstatica/format/fant.hpp"
#include "games/ecstatica/format/map.hpp"

#include <map>

namespace diorama::ecstatica {

/// The values to be reached at a position.
struct Key {
    int position = 0;
    std::vector<Event> events; ///< By falling priority.
};

struct Action {
    static constexpr int loops = 0x1;
    static constexpr int in_ticks = 0x2; ///< Otherwise a position is a share of 65536.
    static constexpr int rebases = 0x4;
    static constexpr int disabled = 0x20;

    int ticks = 0;
    int flags = 0;
    int following = -1;
    std::vector<Key> keys; ///< By rising position.

    bool has(int flag) const { return (flags & flag) != 0; }
};

struct Script {
    int actor = -1;
    Action action;
};

struct SceneRecord {
    int camera = -1;
    int end_code = -1;
    int frame_code = -1;
    std::vector<Script> scripts;
    std::vector<int> next; ///< The scenes that it links to.

    int ticks() const;
};

struct ActorRecord {
    std::vector<Event> events;
    bool holds_alike = false; ///< The file is too old to tell the left hand from the right.
};

/// From a behaviour's slot to an action.
using Repertoire = std::map<int, int>;

struct Sample {
    std::shared_ptr<const Sound> sound;
    float volume = 1;
};

/// Every id in it is global, and -1 for none, whatever bias its field has in a file.
class Catalogue {
public:
    /// Merges a file's names: a known one keeps its id, and a new one is appended.
    void add_names(const Fant& fant);
    /// The same, and then what the file defines; the first definition of an id stays. The file must
    /// have been validated.
    void add(const Fant& fant);

    const std::vector<std::string>& names(Table table) const {
        return names_[static_cast<std::size_t>(table)];
    }
    /// As UTF-8; its number when it has no name.
    std::string name(Table table, int id) const;
    /// -1 when there is none.
    int find(Table table, std::string_view name) const;

    /// Ecstatica II differs in its tick and in a few rules of loading. Set it before adding.
    bool is_sequel = false;
    int ticks_a_second() const { return is_sequel ? 70 : 60; }

    std::map<int, ActorRecord> actors;
    std::map<int, Action> actions;
    std::map<int, SceneRecord> scenes;
    std::map<int, Repertoire> repertoires;
    std::map<int, Sample> sounds;
    std::map<int, TextureRecord> textures;
    std::vector<MapCamera> cameras;
    /// Actors, actions and scenes, in the order in which they were added.
    std::vector<std::pair<Table, int>> order;

private:
    int global(const Fant& fant, Table table, int id) const;
    std::vector<Event> globalised(const Fant& fant, StreamKind stream) const;
    void add_actions(const std::vector<Event>& events);
    void add_scenes(const std::vector<Event>& events);
    void add_actors(const std::vector<Event>& events, int version);
    void add_repertoires(const std::vector<Event>& events, int version);

    template <class T>
    T& define(std::map<int, T>& records, Table table, int id, T& spare);

    std::array<std::vector<std::string>, table_count> names_;
    std::array<std::map<std::string, int, std::less<>>, table_count> ids_;
};

} // namespace diorama::ecstatica
