// The binary form.
#include "core/try.hpp"
#include "games/ecstatica/format/fant.hpp"

#include <fmt/core.h>

namespace diorama::ecstatica {
namespace {

using core::ByteReader;
using core::ByteWriter;
using std::uint16_t;

constexpr core::Tag signature = core::tag("FANT");
constexpr uint16_t text_token = 0xE;

constexpr uint16_t swapped(uint16_t value) {
    return static_cast<uint16_t>(value << 8 | value >> 8);
}

uint16_t read_big(ByteReader& reader) {
    return swapped(reader.read<uint16_t>());
}

void write_big(ByteWriter& writer, std::size_t value) {
    writer.write(swapped(static_cast<uint16_t>(value)));
}

std::string read_string(ByteReader& reader) {
    std::string text;
    while (const char next = reader.read<char>()) {
        text += next;
    }
    return text;
}

void write_string(ByteWriter& writer, std::string_view text) {
    writer.write_bytes(core::as_bytes(text));
    writer.write('\0');
}

/// The three streams that come before the code, in file order.
std::vector<StreamKind> leading_streams(const Fant& fant) {
    using enum StreamKind;
    std::vector<StreamKind> order =
        fant.version < 4 ? std::vector{actors, actions} : std::vector{actions, actors};
    if (fant.has(spare)) {
        order.push_back(spare);
    }
    order.push_back(scenes);
    return order;
}

Result<> read_stream(ByteReader& reader, StreamKind kind, Fant& fant, std::string_view name) {
    Stream& stream = fant.streams[static_cast<std::size_t>(kind)];
    for (;;) {
        Event event{.offset = reader.offset()};
        const uint16_t number = read_big(reader);
        if (number >= event_classes().size()) {
            return core::error("bad-class", {name, event.offset},
                               fmt::format("an event has class {}; the last is {}", number,
                                           event_classes().size() - 1));
        }
        event.kind = Class{number};
        for (std::int16_t& field : event.fields) {
            field = static_cast<std::int16_t>(read_big(reader));
        }
        if (event.kind == Class::no_event || reader.failed()) {
            stream.terminator = event.fields;
            return {};
        }
        event.label = has_label(kind, event) ? read_string(reader) : "";
        stream.events.push_back(std::move(event));
    }
}

void write_stream(ByteWriter& writer, StreamKind kind, const Fant& fant) {
    const auto put = [&](const Event& event) {
        write_big(writer, static_cast<std::size_t>(event.kind));
        for (const std::int16_t field : event.fields) {
            write_big(writer, static_cast<uint16_t>(field));
        }
        if (has_label(kind, event)) {
            write_string(writer, event.label);
        }
    };
    for (const Event& event : fant.events(kind)) {
        put(event);
    }
    put({Class::no_event, fant.streams[static_cast<std::size_t>(kind)].terminator});
}

CodeBlock read_code(ByteReader& reader) {
    CodeBlock block{static_cast<std::int16_t>(read_big(reader))};
    while (const uint16_t token = read_big(reader)) {
        block.tokens.push_back(token);
        // Raw text follows, and may hold zero words.
        for (int words = token >> 12 == text_token ? ((token & 0xFFF) + 1) / 2 : 0;
             words > 0 && !reader.failed(); --words) {
            block.tokens.push_back(read_big(reader));
        }
    }
    for (int lines = read_big(reader); lines > 0 && !reader.failed(); --lines) {
        block.lines.push_back(read_string(reader));
    }
    return block;
}

void read_head(ByteReader& reader, Fant& fant) {
    fant.version = read_big(reader);
    fant.bare = fant.may_be_bare() ? read_big(reader) : 0;
    fant.title = core::as_text(reader.take(fant.has_title() ? Fant::title_size : 0));
    fant.title.erase(fant.title.find_last_not_of('\0') + 1);
    for (std::size_t table = 0; table < table_count; ++table) {
        while (fant.has(static_cast<Table>(table)) && reader.peek<char>() != 0) {
            fant.names[table].push_back(read_string(reader));
        }
        reader.take(fant.has(static_cast<Table>(table)) ? 1 : 0);
    }
}

void read_media(ByteReader& reader, Fant& fant) {
    while (const std::uint8_t marker = fant.has_sounds() ? reader.read<std::uint8_t>() : 0) {
        SoundRecord sound{marker, reader.read<std::int16_t>(), reader.read<uint16_t>(),
                          reader.read<uint16_t>()};
        const auto length = reader.read<std::uint32_t>();
        sound.volume = fant.has_volumes() ? reader.read<uint16_t>() : 0;
        sound.data = reader.read_array<std::uint8_t>(length);
        fant.sounds.push_back(std::move(sound));
    }
    while (const std::uint8_t marker = fant.has_textures() ? reader.read<std::uint8_t>() : 0) {
        TextureRecord texture{marker, reader.read<std::int16_t>(), reader.read<uint16_t>(),
                              reader.read<uint16_t>(), reader.read<uint16_t>()};
        texture.texels =
            reader.read_array<std::uint8_t>(std::size_t{texture.width} * texture.height);
        fant.textures.push_back(std::move(texture));
    }
}

void write_media(ByteWriter& writer, const Fant& fant) {
    const auto put = [&](const auto&... values) { (writer.write(values), ...); };
    if (fant.has_sounds()) {
        for (const SoundRecord& sound : fant.sounds) {
            put(sound.marker, sound.id, sound.flags, sound.stated_rate,
                static_cast<std::uint32_t>(sound.data.size()));
            if (fant.has_volumes()) {
                put(sound.volume);
            }
            writer.write_array(sound.data);
        }
        put('\0');
    }
    if (fant.has_textures()) {
        for (const TextureRecord& texture : fant.textures) {
            put(texture.marker, texture.id, texture.flags, texture.width, texture.height);
            writer.write_array(texture.texels);
        }
        put('\0');
    }
}

void write_codes(ByteWriter& writer, const Fant& fant) {
    write_big(writer, fant.codes.size());
    for (const CodeBlock& block : fant.codes) {
        write_big(writer, static_cast<uint16_t>(block.id));
        for (const uint16_t token : block.tokens) {
            write_big(writer, token);
        }
        write_big(writer, 0);
        write_big(writer, block.lines.size());
        for (const std::string& line : block.lines) {
            write_string(writer, line);
        }
    }
}

} // namespace

bool Fant::has(Table table) const {
    constexpr std::array<int, table_count> first_versions{0, 0, 0, 0, 2, 2, 6, 12, 16, 20, 37};
    return bare == 0 && version >= first_versions[static_cast<std::size_t>(table)];
}

bool Fant::has(StreamKind kind) const {
    return kind == StreamKind::spare ? version < 3
                                     : kind != StreamKind::repertoires || version >= 13;
}

bool is_fant(core::ByteView bytes) {
    return ByteReader{bytes}.read<core::Tag>() == signature;
}

Result<Fant> read_blob(ByteReader& reader, std::string_view name) {
    if (const std::size_t start = reader.offset(); reader.read<core::Tag>() != signature) {
        return core::error("bad-header", {name, start},
                           "a FANT file starts with \"FANT\", and this does not");
    }
    Fant fant;
    read_head(reader, fant);
    for (const StreamKind kind : leading_streams(fant)) {
        DIORAMA_TRY(read_stream(reader, kind, fant, name));
    }
    for (int count = fant.has_codes() ? read_big(reader) : 0; count > 0 && !reader.failed();
         --count) {
        fant.codes.push_back(read_code(reader));
    }
    if (fant.has(StreamKind::repertoires)) {
        DIORAMA_TRY(read_stream(reader, StreamKind::repertoires, fant, name));
    }
    read_media(reader, fant);
    fant.has_map = fant.has_map_flag() ? read_big(reader) : 0;
    if (reader.failed()) {
        return core::error(
            "cut-off", {name, reader.offset()},
            fmt::format("the file ends before the last section of version {}", fant.version));
    }
    return fant;
}

Result<Fant> read_fant(core::ByteView bytes, std::string_view name) {
    ByteReader reader{bytes};
    Result<Fant> fant = read_blob(reader, name);
    if (fant) {
        fant->rest = reader.read_array<std::uint8_t>(reader.remaining());
    }
    return fant;
}

core::Bytes write_fant(const Fant& fant) {
    ByteWriter writer;
    writer.write(signature);
    write_big(writer, fant.version);
    if (fant.may_be_bare()) {
        write_big(writer, fant.bare);
    }
    std::string title = fant.title;
    title.resize(fant.has_title() ? Fant::title_size : 0);
    writer.write_bytes(core::as_bytes(title));
    for (std::size_t table = 0; table < table_count; ++table) {
        if (fant.has(static_cast<Table>(table))) {
            for (const std::string& name : fant.names[table]) {
                write_string(writer, name);
            }
            writer.write('\0');
        }
    }
    for (const StreamKind kind : leading_streams(fant)) {
        write_stream(writer, kind, fant);
    }
    if (fant.has_codes()) {
        write_codes(writer, fant);
    }
    if (fant.has(StreamKind::repertoires)) {
        write_stream(writer, StreamKind::repertoires, fant);
    }
    write_media(writer, fant);
    if (fant.has_map_flag()) {
        write_big(writer, fant.has_map);
    }
    writer.write_array(fant.rest);
    return writer.finish();
}

} // namespace diorama::ecstatica
