#include "games/ecstatica/format/text.hpp"

#include "core/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <set>

namespace diorama::ecstatica {
namespace {

using Json = nlohmann::ordered_json;

/// Thrown within this file only, since a fault may be found at any depth.
struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

void require(bool holds, const std::string& cause) {
    if (!holds) {
        throw Fault{cause};
    }
}

/// An object whose every key must be asked for, so that a misspelt one is never passed over.
class Object {
public:
    explicit Object(const Json& value) : value_{value} {
        require(value.is_object(), "an object in braces is needed here");
    }

    const Json* find(const std::string& key) {
        asked_.insert(key);
        return value_.contains(key) ? &value_[key] : nullptr;
    }

    const Json& at(const std::string& key) {
        const Json* found = find(key);
        require(found != nullptr, fmt::format("\"{}\" is missing", key));
        return *found; // NOLINT(clang-analyzer-core.uninitialized.UndefReturn)
    }

    /// Empty when it is absent.
    const Json& list(const std::string& key) {
        static const Json none = Json::array();
        const Json* found = find(key);
        require(found == nullptr || found->is_array(), fmt::format("\"{}\" must be a list", key));
        return found ? *found : none;
    }

    void finish() const {
        for (const auto& entry : value_.items()) {
            require(asked_.contains(entry.key()),
                    fmt::format("\"{}\" means nothing here", entry.key()));
        }
    }

private:
    const Json& value_;
    std::set<std::string> asked_;
};

/// Sixteen bits, signed or not. An absent number is `absent`.
std::uint16_t word(const Json* value, std::uint16_t absent = 0) {
    if (value == nullptr) {
        return absent;
    }
    const double number = value->is_number() ? value->get<double>() : 0.5;
    require(number >= -32768 && number <= 65535 && number == static_cast<int>(number),
            fmt::format("a whole number from -32768 to 65535 is needed, not {}",
                        value->is_structured() ? "a list or object" : value->dump()));
    return static_cast<std::uint16_t>(static_cast<int>(number));
}

std::string narrowed(const Json& value, bool may_hold_zero = false) {
    require(value.is_string(), "text in quotes is needed here");
    const core::ByteView text = core::as_bytes(value.get_ref<const std::string&>());
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const std::uint8_t first = text[i];
        if (first > 0xC3 || (first == 0 && !may_hold_zero)) {
            throw Fault{fmt::format("{} has a character outside Latin-1", value.dump())};
        }
        bytes += static_cast<char>(first < 0x80 ? first : (first << 6 | (text[++i] & 0x3F)));
    }
    return bytes;
}

core::Bytes from_hex(const Json& value) {
    const std::string digits = narrowed(value);
    core::Bytes bytes(digits.size() / 2);
    bool sound = digits.size() % 2 == 0;
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        const char* pair = &digits[2 * i];
        sound = sound && std::from_chars(pair, pair + 2, bytes[i], 16).ptr == pair + 2;
    }
    require(sound, "pairs of hexadecimal digits are needed here");
    return bytes;
}

class Reader {
public:
    Fant read(const Json& json) {
        Object root{json};
        require(root.at("format") == text::format_name, "\"format\" must be \"fant-text\"");
        require(word(&root.at("text_version")) == text::version,
                "its \"text_version\" is from a newer Diorama");
        fant_.version = word(&root.at("version"));
        fant_.bare = word(root.find("bare"));
        fant_.title = root.find("title") ? narrowed(root.at("title"), true) : "";
        require(fant_.title.size() <= Fant::title_size, "\"title\" is longer than 26 characters");
        fant_.has_map = word(root.find("has_map"));
        fant_.rest = root.find("rest") ? from_hex(root.at("rest")) : core::Bytes{};
        if (root.find("names") != nullptr) {
            read_names(Object{root.at("names")});
        }
        for (std::size_t i = 0; i < stream_names.size(); ++i) {
            const auto kind = static_cast<StreamKind>(i);
            each(root, stream_names[i], fant_.has(kind),
                 [&](Object& entry) { add_event(entry, kind); });
        }
        read_media(root);
        root.finish();
        require((fant_.bare == 0 || fant_.may_be_bare()) &&
                    (fant_.title.empty() || fant_.has_title()) &&
                    (fant_.has_map == 0 || fant_.has_map_flag()),
                fmt::format("version {} has no room for its \"bare\", \"title\" or \"has_map\"",
                            fant_.version));
        return std::move(fant_);
    }

    const std::string& place() const { return place_; }

private:
    template <class Read>
    void each(Object& root, const std::string& key, bool allowed, const Read& read) {
        std::size_t number = 0;
        for (const Json& value : root.list(key)) {
            place_ = fmt::format("{}[{}]: ", key, number++);
            require(allowed, fmt::format("version {} has no room for these", fant_.version));
            Object entry{value};
            read(entry);
            entry.finish();
        }
        place_.clear();
    }

    int add_name(Table table, std::string name) {
        std::vector<std::string>& names = fant_.names[static_cast<std::size_t>(table)];
        require(fant_.has(table),
                fmt::format("this file has no names of {}; give a number", name_of(table)));
        require(!name.empty() && names.size() < INT16_MAX,
                fmt::format("a name is empty, or there are too many {}", name_of(table)));
        ids_.try_emplace({table, name}, names.size());
        names.push_back(std::move(name));
        return static_cast<int>(names.size()) - 1;
    }

    void read_names(Object tables) {
        for (std::size_t i = 0; i < table_count; ++i) {
            const auto table = static_cast<Table>(i);
            for (const Json& name : tables.list(std::string{name_of(table)})) {
                add_name(table, narrowed(name));
            }
        }
        tables.finish();
    }

    /// A name that its table lacks is added to it.
    std::int16_t id(const Json* value, Table table, int bias = 0) {
        if (value == nullptr || !value->is_string()) {
            const bool none = value == nullptr || value->is_null();
            return static_cast<std::int16_t>((none ? -1 : word(value)) + bias);
        }
        const std::string name = narrowed(*value);
        const auto found = ids_.find({table, name});
        return static_cast<std::int16_t>(
            (found == ids_.end() ? add_name(table, name) : found->second) + bias);
    }

    void add_event(Object& entry, StreamKind stream) {
        const std::string name = core::upper_case(narrowed(entry.at("class")));
        const auto kind = std::ranges::find(event_classes(), name, &EventClass::name);
        require(kind != event_classes().end(), fmt::format("there is no class \"{}\"", name));
        Event event{static_cast<Class>(kind - event_classes().begin())};
        for (std::size_t i = 0; i < (kind->has_vector() ? 1 : event.fields.size()); ++i) {
            // An interaction's later fields depend on the one before.
            const Field field = fields_of(event, fant_.version)[i];
            const std::string key = text::key_of(field, i);
            const Json* value = i == 0 && field.table ? &entry.at(key) : entry.find(key);
            event.fields[i] = field.table ? id(value, *field.table, field.bias)
                                          : static_cast<std::int16_t>(word(value));
        }
        if (kind->has_vector()) {
            const Json& vector = entry.list(text::key_of(kind->fields[1], 1));
            require(vector.size() == 3,
                    fmt::format("\"{}\" needs three numbers", kind->fields[1].name));
            std::transform(vector.begin(), vector.end(), event.fields.begin() + 1,
                           [](const Json& one) { return static_cast<std::int16_t>(word(&one)); });
        }
        event.label =
            has_label(stream, event) && entry.find("label") ? narrowed(entry.at("label")) : "";

        Stream& target = fant_.streams[static_cast<std::size_t>(stream)];
        if (event.kind == Class::no_event) {
            target.terminator = event.fields;
        } else {
            target.events.push_back(std::move(event));
        }
    }

    void read_media(Object& root) {
        const auto marker = [](Object& entry, std::uint8_t usual) {
            const std::uint16_t value = word(entry.find("marker"), usual);
            require(value > 0 && value < 256, "\"marker\" is from 1 to 255");
            return static_cast<std::uint8_t>(value);
        };
        each(root, "codes", fant_.has_codes(), [&](Object& entry) {
            CodeBlock& block =
                fant_.codes.emplace_back(CodeBlock{id(&entry.at("code"), Table::code)});
            std::ranges::transform(entry.list("tokens"), std::back_inserter(block.tokens),
                                   [](const Json& one) { return word(&one); });
            std::ranges::transform(entry.list("lines"), std::back_inserter(block.lines),
                                   [](const Json& one) { return narrowed(one); });
        });
        each(root, "sounds", fant_.has_sounds(), [&](Object& entry) {
            fant_.sounds.push_back({marker(entry, SoundRecord{}.marker),
                                    id(&entry.at("sound"), Table::sound), word(entry.find("flags")),
                                    word(entry.find("stated_rate")), word(entry.find("volume")),
                                    from_hex(entry.at("data"))});
        });
        each(root, "textures", fant_.has_textures(), [&](Object& entry) {
            const TextureRecord& texture = fant_.textures.emplace_back(TextureRecord{
                marker(entry, TextureRecord{}.marker), id(&entry.at("texture"), Table::texture),
                word(entry.find("flags")), word(&entry.at("width")), word(&entry.at("height")),
                from_hex(entry.at("texels"))});
            require(texture.texels.size() == std::size_t{texture.width} * texture.height,
                    "\"texels\" is not its width times its height");
        });
    }

    Fant fant_;
    std::map<std::pair<Table, std::string>, int> ids_; ///< The first of each name.
    std::string place_;
};

/// A pass of its own that keeps nothing, since the parser takes quadratic time over a list that a
/// callback keeps.
void require_shallow(const std::string& text) {
    constexpr int deepest = 16;
    const auto drop = [](int depth, Json::parse_event_t, const Json&) {
        require(depth < deepest, "it is nested too deeply");
        return false;
    };
    std::ignore = Json::parse(text, drop, true, true);
}

} // namespace

bool is_fant_text(core::ByteView bytes) {
    const std::string start =
        core::decode_text(bytes.first(std::min<std::size_t>(bytes.size(), 1024)));
    const std::string_view first = core::trim(start);
    return (first.starts_with('{') || first.starts_with('/')) &&
           core::decode_text(bytes).find(fmt::format("\"{}\"", text::format_name)) !=
               std::string::npos;
}

Result<Fant> read_fant_text(core::ByteView bytes, std::string_view name) {
    const std::string text = core::to_utf8(core::decode_text(bytes));
    Reader reader;
    try {
        require_shallow(text);
        return reader.read(Json::parse(text, nullptr, true, true));
    } catch (const Json::parse_error& failure) {
        const std::string_view before = std::string_view{text}.substr(0, failure.byte - 1);
        const std::string_view cause = failure.what();
        return core::error(
            "text-syntax",
            {.file = name, .line = 1 + static_cast<int>(std::ranges::count(before, '\n'))},
            std::string{cause.substr(cause.find(": ") + 2)});
    } catch (const std::exception& failure) {
        return core::error("text-syntax", {name}, reader.place() + failure.what());
    }
}

} // namespace diorama::ecstatica
