#include "games/warcraft/exchange/properties.hpp"

#include "core/code_page.hpp"
#include "core/hash.hpp"
#include "core/listing.hpp"
#include "core/text.hpp"
#include "games/warcraft/format/readers.hpp"
#include "games/warcraft/format/visitor.hpp"
#include "games/warcraft/format/write.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

using core::is_among;

constexpr std::string_view prefix = "mdx.";
constexpr std::string_view flags_keyword = "Flags"; ///< For all the statements that have no value.
constexpr std::string_view node_kinds =
    "Bone Light Helper Attachment ParticleEmitter ParticleEmitter2 ParticleEmitterPopcorn "
    "RibbonEmitter EventObject CollisionShape";
/// A record may have several of each, so their properties are numbered.
constexpr std::string_view repeated = "Anim Bitmap Duration FaceFX Layer TVertexAnim";
/// The block that each of the header's lists lies in.
constexpr auto tables =
    std::to_array<std::pair<std::string_view, std::string_view>>({{"FormatVersion", "Version"},
                                                                  {"Anim", "Sequences"},
                                                                  {"Duration", "GlobalSequences"},
                                                                  {"Bitmap", "Textures"},
                                                                  {"TVertexAnim", "TextureAnims"}});

struct Statement {
    std::string_view keyword;
    std::string_view value;
    std::string_view inside; ///< Between its outermost braces.
};

/// Of text that the MDL writer made.
std::vector<Statement> statements_in(std::string_view text) {
    std::vector<Statement> all;
    std::size_t start = 0;
    std::size_t opening = 0;
    int depth = 0;
    bool is_quoted = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char letter = text[i];
        is_quoted = is_quoted != (letter == '"');
        if (!is_quoted && letter == '{' && depth++ == 0) {
            opening = i + 1;
        }
        const bool closes = !is_quoted && letter == '}' && --depth == 0;
        if (!closes && (is_quoted || depth > 0 || letter != ',')) {
            continue;
        }
        std::string_view whole = core::trim(text.substr(start, i - start + (closes ? 1 : 0)));
        whole.remove_prefix(whole.starts_with("static ") ? whole.find(' ') + 1 : 0);
        const std::string_view keyword = whole.substr(0, whole.find(' '));
        if (!keyword.empty()) {
            all.push_back({keyword, core::trim(whole.substr(keyword.size())),
                           closes ? text.substr(opening, i - opening) : ""});
        }
        start = i + 1;
    }
    return all;
}

/// On one line and without its count. Bytes that are not UTF-8, and '%', are escaped as in a URL.
std::string text_of(std::string_view value) {
    if (const std::size_t after = value.find_first_not_of("0123456789");
        after != std::string_view::npos && value.substr(after).starts_with(" {")) {
        value.remove_prefix(after + 1);
    }
    const bool is_unicode = core::is_utf8(value);
    std::string text;
    for (const unsigned char byte : value) {
        if (byte == '%' || (byte >= 0x80 && !is_unicode)) {
            text += fmt::format("%{:02X}", byte);
        } else if (byte != '\t') {
            text += byte == '\n' ? ' ' : static_cast<char>(byte);
        }
    }
    return text;
}

std::string bytes_of(std::string_view text) {
    std::string bytes;
    for (std::size_t i = 0; i < text.size(); ++i) {
        std::uint8_t byte = text[i] == '\n' || text[i] == '\r' ? ' ' : text[i];
        const char* digits = text.data() + i + 1;
        if (std::uint8_t escaped = 0;
            byte == '%' && i + 2 < text.size() &&
            std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            byte = escaped;
            i += 2;
        }
        bytes += static_cast<char>(byte);
    }
    return bytes;
}

void add(std::span<const Statement> statements, model::Extras& extras) {
    std::size_t count = 0;
    std::string flags;
    for (const auto& [keyword, value, inside] : statements) {
        const std::string key = is_among(keyword, repeated)
                                    ? fmt::format("{}{} {}", prefix, keyword, count++)
                                    : fmt::format("{}{}", prefix, keyword);
        const std::optional<double> number = core::parse_number<double>(value);
        if (value.empty()) {
            flags += fmt::format("{}{}", flags.empty() ? "" : ", ", keyword);
        } else if (number && std::isfinite(*number)) {
            extras[key] = *number;
        } else {
            extras[key] = text_of(value);
        }
    }
    if (!flags.empty()) {
        extras[fmt::format("{}{}", prefix, flags_keyword)] = flags;
    }
}

model::Extras extras_of(const Statement& block) {
    std::vector<Statement> statements = statements_in(block.inside);
    std::erase_if(statements, [](const Statement& one) {
        return is_among(one.keyword, "ObjectId Parent GeosetId") || one.keyword.starts_with("Num");
    });
    model::Extras extras{{property::kind, std::string{block.keyword}}};
    add(statements, extras);
    return extras;
}

/// A statement on its way back, and the property that it comes from.
struct Line {
    std::string_view key;
    std::string_view keyword;
    std::size_t number = 0;
    std::string text;
};

std::vector<Line> lines_of(const model::Extras& extras) {
    std::vector<Line> lines;
    for (const auto& [key, value] : extras) {
        const std::string_view name =
            key.starts_with(prefix) ? std::string_view{key}.substr(prefix.size()) : "";
        if (name.empty() || name[0] < 'A' || name[0] > 'Z') {
            continue;
        }
        const std::string_view keyword = name.substr(0, name.find(' '));
        const double* number = std::get_if<double>(&value);
        lines.push_back(
            {key, keyword,
             core::parse_number<std::size_t>(core::trim(name.substr(keyword.size()))).value_or(0),
             fmt::format("{} {}", keyword == flags_keyword ? "" : keyword,
                         number ? fmt::format("{}", *number)
                                : bytes_of(std::get<std::string>(value)))});
    }
    std::ranges::stable_sort(lines, {}, &Line::number);
    return lines;
}

/// The statement within the blocks that make it part of a record of this kind.
std::string wrapped(const Line& line) {
    const std::span all{tables};
    const auto table =
        std::ranges::find(all, line.keyword, &std::pair<std::string_view, std::string_view>::first);
    return table != all.end()         ? fmt::format("{} {{ {}, }}", table->second, line.text)
           : line.keyword == "FaceFX" ? line.text
                                      : fmt::format("Model {{ {}, }}", line.text);
}

} // namespace

Properties properties_of(const mdx::Model& records) {
    const core::Bytes text = write_mdl(records, mdx::Dialect::game);
    Properties all{{{property::kind, "Model"}, {property::format, property::version}}};
    std::vector<Statement> faces;
    for (const Statement& block : statements_in(core::as_text(text))) {
        if (is_among(block.keyword, node_kinds)) {
            all.nodes.push_back(extras_of(block));
        } else if (block.keyword == "GeosetAnim") {
            all.geoset_animations.push_back(extras_of(block));
        } else if (block.keyword == "Camera") {
            all.cameras.push_back(extras_of(block));
        } else if (block.keyword == "Materials") {
            std::ranges::transform(statements_in(block.inside), std::back_inserter(all.materials),
                                   extras_of);
        } else if (block.keyword == "Model") {
            all.header.merge(extras_of(block));
            add(std::array{Statement{"Name",
                                     core::trim(block.value.substr(
                                         0, block.inside.data() - block.value.data() - 1))}},
                all.header);
        } else if (block.keyword == "FaceFX") {
            faces.push_back(block);
        } else if (std::ranges::count(tables, block.keyword,
                                      &std::pair<std::string_view, std::string_view>::second) > 0) {
            add(statements_in(block.inside), all.header);
        }
    }
    add(faces, all.header);
    return all;
}

Result<mdx::Model> records_in(const model::Extras& extras, std::string_view owner,
                              std::string_view file, core::Warnings& warnings) {
    const std::string_view kind = text_in(extras, property::kind);
    const bool is_header = kind == "Model";
    if (!is_header && !is_among(kind, node_kinds) &&
        !is_among(kind, "Camera GeosetAnim Material")) {
        return core::error(
            "bad-property", {file},
            fmt::format(R"(the property mdx of "{}" is "{}", which is no MDL block)", owner, kind));
    }
    const std::vector<Line> lines = lines_of(extras);
    std::map<std::string_view, std::size_t> counts;
    for (const Line& line : lines) {
        if (const std::size_t due = counts[line.keyword]++;
            is_among(line.keyword, "Bitmap Duration TVertexAnim") && line.number != due) {
            return core::error("bad-property", {file},
                               fmt::format(R"("{}" has the property {}, but no {}{} {})", owner,
                                           line.key, prefix, line.keyword, due),
                               "others name these by number, so leave no gap; one that is not used "
                               "is dropped anyway");
        }
    }
    for (const auto& [key, value] : extras) {
        if (key.starts_with(prefix) && std::ranges::count(lines, key, &Line::key) == 0 &&
            !is_among(key.substr(prefix.size()),
                      "format index bitmap shown selection_group selection_flags")) {
            warnings.add(
                core::warning("bad-property", {file},
                              fmt::format(R"(the property {} of "{}" is not known)", key, owner),
                              "MDL's keywords start with a capital"));
        }
    }
    std::string text = is_header            ? ""
                       : kind == "Material" ? "Materials { Material { "
                                            : fmt::format("{} {{ ", kind);
    for (const Line& line : lines) {
        text += is_header ? wrapped(line) + '\n' : line.text + ",\n";
    }
    text += is_header ? "" : kind == "Material" ? "} }" : "}";

    // Each line is one property.
    const auto placed = [&](Diagnostic said) {
        const std::size_t line = std::exchange(said.line, std::nullopt).value_or(1) - 1;
        said.code = "bad-property";
        said.message =
            fmt::format(R"({} of "{}": {})",
                        line < lines.size() ? fmt::format("the property {}", lines[line].key)
                                            : "the properties",
                        owner, said.message);
        return said;
    };
    core::Warnings own;
    Result<mdx::Model> records = mdx::read_mdl(core::as_bytes(text), file, own);
    for (Diagnostic& warning : own.take()) {
        warnings.add(placed(std::move(warning)));
    }
    return records ? std::move(records) : placed(records.error());
}

std::string_view text_in(const model::Extras& extras, std::string_view key) {
    const auto found = extras.find(key);
    const auto* text = found == extras.end() ? nullptr : std::get_if<std::string>(&found->second);
    return text != nullptr ? std::string_view{*text} : "";
}

std::optional<std::int32_t> number_in(const model::Extras& extras, std::string_view key) {
    const auto found = extras.find(key);
    const double* number = found == extras.end() ? nullptr : std::get_if<double>(&found->second);
    return number != nullptr && *number >= 0 && *number <= INT32_MAX
               ? std::optional{static_cast<std::int32_t>(*number)}
               : std::nullopt;
}

std::string hash_of(const Image& picture) {
    return fmt::format("{:016x}", core::stable_hash(core::as_text(picture.pixels)));
}

std::vector<std::string> clip_names(std::span<const mdx::Sequence> sequences) {
    constexpr std::size_t longest = 56; // Blender cuts a name at 63 bytes.
    std::vector<std::string> names;
    std::set<std::string> taken;
    for (const mdx::Sequence& sequence : sequences) {
        std::string own = core::to_utf8(core::trim(sequence.name.value));
        own = own.empty() || own.size() > longest ? "Sequence" : own;
        std::string name = own;
        if (taken.contains(name)) {
            name = fmt::format("{} - {}", own, names.size());
        }
        while (!taken.insert(name).second) {
            name += '0';
        }
        names.push_back(std::move(name));
    }
    return names;
}

} // namespace diorama::warcraft
