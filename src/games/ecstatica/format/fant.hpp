// An Ecstatica FANT file as it is stored, in any version, with nothing lost.
#pragma once

#include "core/bytes.hpp"
#include "core/diagnostics.hpp"
#include "games/ecstatica/format/event_classes.hpp"

#include <vector>

namespace diorama::ecstatica {

enum class StreamKind { actions, actors, spare, scenes, repertoires };
constexpr std::array stream_names{"actions", "actors", "spare", "scenes", "repertoires"};

struct Stream {
    std::vector<Event> events;
    std::array<std::int16_t, 4> terminator{}; ///< Its fields may hold junk.
};

struct CodeBlock {
    std::int16_t id = 0;
    std::vector<std::uint16_t> tokens; ///< With their raw text, and without the closing zero.
    std::vector<std::string> lines;
};

struct SoundRecord {
    std::uint8_t marker = 'S';
    std::int16_t id = 0;
    std::uint16_t flags = 0;
    std::uint16_t stated_rate = 0;
    std::uint16_t volume = 0; ///< From version 27.
    core::Bytes data;         ///< A 32-byte header, then unsigned 8-bit samples.
};

struct TextureRecord {
    std::uint8_t marker = 'T';
    std::int16_t id = 0;
    std::uint16_t flags = 0;
    std::uint16_t width = 0;
    std::uint16_t height = 0;
    core::Bytes texels; ///< Palette indices.
};

struct Fant {
    static constexpr std::size_t title_size = 26;

    std::uint16_t version = 30;
    std::uint16_t bare = 0; ///< Unless zero there are no names, and ids are the game's own.
    std::string title;      ///< Without its trailing zeros.
    std::array<std::vector<std::string>, table_count> names;
    std::array<Stream, stream_names.size()> streams;
    std::vector<CodeBlock> codes;
    std::vector<SoundRecord> sounds;
    std::vector<TextureRecord> textures;
    std::uint16_t has_map = 0;
    core::Bytes rest; ///< The map, if there is one, and whatever follows; see map.hpp.

    const std::vector<std::string>& table(Table which) const {
        return names[static_cast<std::size_t>(which)];
    }
    const std::vector<Event>& events(StreamKind kind) const {
        return streams[static_cast<std::size_t>(kind)].events;
    }

    bool has(Table table) const;
    bool has(StreamKind kind) const;
    bool has_title() const { return version >= 23; }
    bool may_be_bare() const { return version >= 26; }
    bool has_codes() const { return version >= 6; }
    bool has_sounds() const { return version >= 16; }
    bool has_volumes() const { return version >= 27; }
    bool has_textures() const { return version >= 38; }
    bool has_map_flag() const { return version >= 9; }
};

/// Whether a label follows this event in this stream.
inline bool has_label(StreamKind stream, const Event& event) {
    return stream == StreamKind::scenes && event.kind == Class::next_scene && event.index() != 0;
}

bool is_fant(core::ByteView bytes);
Result<Fant> read_fant(core::ByteView bytes, std::string_view name);
/// One of an archive's run of files. It leaves the reader before the map, and `rest` empty.
Result<Fant> read_blob(core::ByteReader& reader, std::string_view name);
core::Bytes write_fant(const Fant& fant);

/// The text form is JSON; docs/ecstatica.md describes it.
bool is_fant_text(core::ByteView bytes);
Result<Fant> read_fant_text(core::ByteView bytes, std::string_view name);
std::string write_fant_text(const Fant& fant);

/// Refuses an id that its table lacks, a part that is its own ancestor, and an event where its
/// stream has no place for it.
Result<> validate(const Fant& fant, std::string_view name);

} // namespace diorama::ecstatica
