#include "games/ecstatica/format/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace diorama::ecstatica {
namespace {

using Json = nlohmann::ordered_json;

/// A byte becomes the character of the same number, so that any name comes back as it was.
Json widened(std::string_view bytes) {
    std::string text;
    for (const std::uint8_t byte : core::as_bytes(bytes)) {
        if (byte >= 0x80) {
            text += static_cast<char>(0xC0 | byte >> 6);
        }
        text += static_cast<char>(byte < 0x80 ? byte : byte & 0xBF);
    }
    return text;
}

Json widened(const std::vector<std::string>& strings) {
    Json list = Json::array();
    for (const std::string& one : strings) {
        list.push_back(widened(one));
    }
    return list;
}

Json hex(const core::Bytes& bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

class Ids {
public:
    explicit Ids(const Fant& fant) : fant_{fant} {
        for (std::size_t table = 0; table < table_count; ++table) {
            std::set<std::string_view> seen;
            for (const std::string& name : fant.names[table]) {
                is_first_[table].push_back(seen.insert(name).second);
            }
        }
    }

    /// A name where it leads back to the same id, null for none, and otherwise the number.
    Json value(const Field& field, std::int16_t stored) const {
        const int id = stored - field.bias;
        const std::vector<bool>& is_first = is_first_[static_cast<std::size_t>(*field.table)];
        if (id >= 0 && id < std::ssize(is_first) && is_first[id]) {
            return widened(fant_.table(*field.table)[id]);
        }
        return id == -1 ? Json() : Json(id);
    }

private:
    const Fant& fant_;
    std::array<std::vector<bool>, table_count> is_first_;
};

Json event_value(const Fant& fant, const Ids& ids, const Event& event) {
    const EventClass& kind = class_of(event.kind);
    const std::array<Field, 4> fields = fields_of(event, fant.version);
    Json value{{"class", kind.name}};
    for (std::size_t i = 0; i < (kind.has_vector() ? 1 : fields.size()); ++i) {
        const std::int16_t stored = event.fields[i];
        if (fields[i].table) {
            value[text::key_of(fields[i], i)] = ids.value(fields[i], stored);
        } else if (!fields[i].name.empty() || stored != 0) {
            value[text::key_of(fields[i], i)] =
                fields[i].is_unsigned ? static_cast<std::uint16_t>(stored) : stored;
        }
    }
    if (kind.has_vector()) {
        value[text::key_of(fields[1], 1)] = {event.a(), event.b(), event.c()};
    }
    if (!event.label.empty()) {
        value["label"] = widened(event.label);
    }
    return value;
}

void add_media(const Fant& fant, const Ids& ids, Json& root) {
    const auto id = [&](Table table, std::int16_t stored) {
        return ids.value({"", table}, stored);
    };
    for (const CodeBlock& block : fant.codes) {
        root["codes"].push_back({{"code", id(Table::code, block.id)},
                                 {"lines", widened(block.lines)},
                                 {"tokens", block.tokens}});
    }
    for (const SoundRecord& one : fant.sounds) {
        root["sounds"].push_back({{"sound", id(Table::sound, one.id)},
                                  {"marker", one.marker},
                                  {"flags", one.flags},
                                  {"stated_rate", one.stated_rate},
                                  {"volume", one.volume},
                                  {"data", hex(one.data)}});
    }
    for (const TextureRecord& one : fant.textures) {
        root["textures"].push_back({{"texture", id(Table::texture, one.id)},
                                    {"marker", one.marker},
                                    {"flags", one.flags},
                                    {"width", one.width},
                                    {"height", one.height},
                                    {"texels", hex(one.texels)}});
    }
    if (fant.has_map != 0) {
        root["has_map"] = fant.has_map;
    }
    if (!fant.rest.empty()) {
        root["rest"] = hex(fant.rest);
    }
}

std::string one_line(const Json& value) {
    if (!value.is_structured()) {
        return value.dump();
    }
    std::vector<std::string> pieces;
    for (const auto& entry : value.items()) {
        pieces.push_back((value.is_object() ? Json(entry.key()).dump() + ": " : "") +
                         one_line(entry.value()));
    }
    return fmt::format("{}{}{}", value.is_object() ? '{' : '[', fmt::join(pieces, ", "),
                       value.is_object() ? '}' : ']');
}

/// An entry a line, down to `depth`.
std::string laid_out(const Json& value, int depth, const std::string& indent) {
    if (depth == 0 || !value.is_structured() || value.empty()) {
        return one_line(value);
    }
    std::vector<std::string> lines;
    for (const auto& entry : value.items()) {
        lines.push_back(indent + "  " + (value.is_object() ? Json(entry.key()).dump() + ": " : "") +
                        laid_out(entry.value(), depth - 1, indent + "  "));
    }
    return fmt::format("{}\n{}\n{}{}", value.is_object() ? '{' : '[', fmt::join(lines, ",\n"),
                       indent, value.is_object() ? '}' : ']');
}

} // namespace

std::string write_fant_text(const Fant& fant) {
    Json root{
        {"format", text::format_name}, {"text_version", text::version}, {"version", fant.version}};
    if (fant.bare != 0) {
        root["bare"] = fant.bare;
    }
    if (!fant.title.empty()) {
        root["title"] = widened(fant.title);
    }
    for (std::size_t table = 0; table < table_count; ++table) {
        if (!fant.names[table].empty()) {
            root["names"][std::string{name_of(static_cast<Table>(table))}] =
                widened(fant.names[table]);
        }
    }
    const Ids ids{fant};
    for (std::size_t i = 0; i < stream_names.size(); ++i) {
        const Stream& stream = fant.streams[i];
        for (const Event& event : stream.events) {
            root[stream_names[i]].push_back(event_value(fant, ids, event));
        }
        if (stream.terminator != Stream{}.terminator) {
            root[stream_names[i]].push_back(
                event_value(fant, ids, {Class::no_event, stream.terminator}));
        }
    }
    add_media(fant, ids, root);
    return laid_out(root, 2, "") + "\n";
}

} // namespace diorama::ecstatica
