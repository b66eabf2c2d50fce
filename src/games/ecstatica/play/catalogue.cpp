#include "games/ecstatica/play/catalogue.hpp"

#include "core/text.hpp"
#include "core/wav.hpp"

#include <algorithm>

namespace diorama::ecstatica {
namespace {

constexpr int repertoire_slots = 208;
constexpr int usual_volume = 75;

int as_word(int field) {
    return static_cast<std::uint16_t>(field);
}

std::string_view without_trailing_spaces(std::string_view name) {
    return name.substr(0, name.find_last_not_of(' ') + 1);
}

/// Old files mean something else by a few fields.
void fix_up(Event& event, StreamKind stream, int version, bool is_sequel) {
    auto& [index, a, b, c] = event.fields;
    const bool builds = stream == StreamKind::actors;
    if (event.kind == Class::thing_flags && version < 49 && (builds || c == 0)) {
        // With no mask it sets every flag; only while building does it also set the state.
        c = builds ? -1 : INT16_MAX;
        b = builds && version < 33 ? std::int16_t{0} : b;
    } else if (event.kind == Class::flags) {
        b = builds && version < 2 ? std::int16_t{-1} : b;
        b &= builds && version < 39 ? ~0x800 : ~0;
        b &= version < 31 && (a & 0x40) != 0 ? ~0x40 : ~0;
        a &= version < 31 ? ~0x40 : ~0; // It meant "fixed" before it meant smoke.
    } else if (event.kind == Class::thing_code && is_sequel && version < 44) {
        a = b = c = -1;
    }
}

void fix_up(Repertoire& slots, int version) {
    const auto copy = [&](int from, int to) {
        if (slots.contains(from)) {
            slots[to] = slots[from];
        } else {
            slots.erase(to);
        }
    };
    for (int k = 0; k < 3 && version == 13; ++k) {
        copy(6, 36 + k);
        copy(8, 39 + k);
    }
    for (int slot = 12; slot <= 17 && version == 13; ++slot) {
        copy(slot, slot + 18);
        copy(slot - 9, slot);
        copy(slot + 6, slot + 12);
    }
    for (int k = 0; k < 27; ++k) {
        if (version >= 14 && version <= 41 && slots.contains(33 + k % 3)) {
            slots[50 + k] = slots[80 + k] = slots[33 + k % 3];
        } else if (version >= 42 && version <= 49) {
            slots.erase(80 + k);
        }
    }
    if (version == 13) {
        slots.erase(6);
        slots.erase(8);
    }
}

/// Takes what belongs to an action's keys.
void add_to_keys(const Event& event, Action& action) {
    if (event.kind == Class::pseudo_key) {
        action.keys.push_back({as_word(event.a())});
        action.ticks = action.has(Action::in_ticks) ? std::max(action.ticks, as_word(event.a()))
                                                    : action.ticks;
    } else if (!class_of(event.kind).pseudo) {
        action.keys.back().events.push_back(event);
    }
}

void put_in_order(Action& action) {
    std::ranges::stable_sort(action.keys, {}, &Key::position);
    for (Key& key : action.keys) {
        std::ranges::stable_sort(key.events, std::greater{},
                                 [](const Event& event) { return class_of(event.kind).priority; });
    }
}

/// Calls `take` with each run of events that starts with an `opener`.
template <class Take>
void for_each_record(const std::vector<Event>& events, Class opener, const Take& take) {
    for (auto first = events.begin(); first != events.end();) {
        const auto end = std::ranges::find(first + 1, events.end(), opener, &Event::kind);
        take(*first, std::span{first + 1, end});
        first = end;
    }
}

Sample sample_of(const SoundRecord& record, std::string name, int version) {
    constexpr std::size_t header_size = 32;
    core::ByteReader reader{record.data};
    core::ByteReader header = reader.section(header_size);
    header.take(16);
    const auto rate = header.read<std::uint16_t>();
    return {std::make_shared<Sound>(
                Sound{std::move(name), core::mono_wav(rate == 0 ? 11'025 : rate, 8,
                                                      reader.take(reader.remaining()))}),
            std::min(static_cast<float>(version >= 53 ? record.volume : usual_volume) / 100, 1.5F)};
}

} // namespace

int SceneRecord::ticks() const {
    int longest = 0;
    for (const Script& script : scripts) {
        longest = std::max(longest, script.action.has(Action::disabled) ? 0 : script.action.ticks);
    }
    return longest;
}

std::string Catalogue::name(Table table, int id) const {
    return id >= 0 && id < std::ssize(names(table)) ? core::to_utf8(names(table)[id])
                                                    : std::to_string(id);
}

int Catalogue::find(Table table, std::string_view name) const {
    const auto& ids = ids_[static_cast<std::size_t>(table)];
    const auto found = ids.find(without_trailing_spaces(name));
    return found == ids.end() ? -1 : found->second;
}

void Catalogue::add_names(const Fant& fant) {
    for (std::size_t table = 0; table < table_count; ++table) {
        // The first file's positions are the ids that files with no names use, repeats and all.
        const bool is_first = names_[table].empty();
        for (const std::string& stored : fant.names[table]) {
            const std::string name{without_trailing_spaces(stored)};
            if (names_[table].size() < INT16_MAX &&
                (ids_[table].emplace(name, names_[table].size()).second || is_first)) {
                names_[table].push_back(name);
            }
        }
    }
}

int Catalogue::global(const Fant& fant, Table table, int id) const {
    if (id < 0 || !fant.has(table)) {
        return std::max(id, -1);
    }
    return id < std::ssize(fant.table(table)) ? find(table, fant.table(table)[id]) : -1;
}

std::vector<Event> Catalogue::globalised(const Fant& fant, StreamKind stream) const {
    constexpr int newest = INT16_MAX;
    std::vector<Event> events = fant.events(stream);
    for (Event& event : events) {
        const std::array<Field, 4> fields = fields_of(event, fant.version);
        const std::array<Field, 4> meant = fields_of(event, newest);
        for (std::size_t i = 0; i < fields.size(); ++i) {
            const int id = event.fields[i] - meant[i].bias;
            const bool is_junk = meant[i].table && fields[i].name.empty();
            event.fields[i] =
                static_cast<std::int16_t>(is_junk           ? -1
                                          : fields[i].table ? global(fant, *fields[i].table, id)
                                                            : id);
        }
        fix_up(event, stream, fant.version, is_sequel);
    }
    return events;
}

/// The record to fill: `spare`, which is thrown away, when the id is defined already.
template <class T>
T& Catalogue::define(std::map<int, T>& records, Table table, int id, T& spare) {
    if (id < 0 || records.contains(id)) {
        return spare;
    }
    order.emplace_back(table, id);
    return records[id];
}

void Catalogue::add_actions(const std::vector<Event>& events) {
    for_each_record(events, Class::pseudo_action,
                    [&](const Event& opener, std::span<const Event> body) {
                        Action spare;
                        Action& action = define(actions, Table::action, opener.index(), spare);
                        action = {as_word(opener.a()), as_word(opener.b()) & ~0x1000};
                        for (const Event& event : body) {
                            action.following =
                                event.kind == Class::pseudo_action_2 ? event.a() : action.following;
                            add_to_keys(event, action);
                        }
                        put_in_order(action);
                    });
}

void Catalogue::add_scenes(const std::vector<Event>& events) {
    for_each_record(
        events, Class::pseudo_scene, [&](const Event& opener, std::span<const Event> body) {
            SceneRecord spare;
            SceneRecord& scene = define(scenes, Table::scene, opener.index(), spare);
            scene = {opener.a(), opener.c()};
            for (const Event& event : body) {
                if (event.kind == Class::pseudo_scene_2) {
                    scene.frame_code = event.a();
                } else if (event.kind == Class::next_scene) {
                    scene.next.insert(scene.next.end(), event.a() >= 0 ? 1 : 0, event.a());
                } else if (event.kind == Class::pseudo_script) {
                    scene.scripts.push_back(
                        {event.c(), {as_word(event.a()), as_word(event.b()) | Action::in_ticks}});
                } else if (!scene.scripts.empty()) {
                    add_to_keys(event, scene.scripts.back().action);
                }
            }
            for (Script& script : scene.scripts) {
                put_in_order(script.action);
            }
        });
}

void Catalogue::add_actors(const std::vector<Event>& events, int version) {
    for_each_record(events, Class::add_thing,
                    [&](const Event& opener, std::span<const Event> body) {
                        ActorRecord spare;
                        define(actors, Table::actor, opener.a(),
                               spare) = {{body.begin(), body.end()}, version < 22};
                    });
}

void Catalogue::add_repertoires(const std::vector<Event>& events, int version) {
    for_each_record(events, Class::pseudo_rep,
                    [&](const Event& opener, std::span<const Event> body) {
                        Repertoire slots;
                        for (const Event& entry : body) {
                            if (entry.a() >= 0 && entry.a() < repertoire_slots) {
                                slots[entry.a()] = entry.b();
                            }
                        }
                        std::erase_if(slots, [](const auto& slot) { return slot.second < 0; });
                        fix_up(slots, version);
                        repertoires.emplace(opener.index(), std::move(slots));
                    });
}

void Catalogue::add(const Fant& fant) {
    add_names(fant);
    add_actions(globalised(fant, StreamKind::actions));
    add_actors(globalised(fant, StreamKind::actors), fant.version);
    add_scenes(globalised(fant, StreamKind::scenes));
    add_repertoires(globalised(fant, StreamKind::repertoires), fant.version);
    for (const SoundRecord& record : fant.sounds) {
        const int id = global(fant, Table::sound, record.id);
        sounds.emplace(id, sample_of(record, name(Table::sound, id), fant.version));
    }
    for (const TextureRecord& record : fant.textures) {
        textures.emplace(global(fant, Table::texture, record.id), record);
    }
    if (const std::optional<Map> map = cameras.empty() ? read_map(fant) : std::nullopt) {
        cameras = map->cameras;
    }
}

} // namespace diorama::ecstatica
