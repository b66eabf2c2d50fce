#include "games/idtech/format/map.hpp"

#include "core/text.hpp"
#include "games/idtech/format/lexer.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech {
namespace {

using Kind = Token::Kind;

bool is_class(const MapEntity& entity, std::string_view classname) {
    return core::equal_ignoring_case(entity.args.text("classname"), classname);
}

class MapReader {
public:
    MapReader(const vfs::File& file, core::Warnings& warnings)
        : file_{file}, warnings_{warnings}, text_{file.text()},
          lexer_{text_, file.name, Dialect::map} {}

    Result<Map> run() {
        if (const std::size_t nul = text_.find('\0');
            nul < text_.rfind('}') && text_.rfind('}') != std::string::npos) {
            const auto line =
                1 + static_cast<int>(std::count(text_.begin(), text_.begin() + nul, '\n'));
            warnings_.add(core::warning("map-cut-short", {.file = file_.name, .line = line},
                                        "a NUL byte ends the map here, as it does for the games"));
        }
        if (lexer_.accept("Version")) {
            map_.version = whole_number();
        }
        for (Token open = lexer_.next(); open.kind != Kind::end; open = lexer_.next()) {
            if (!open.is("{")) {
                lexer_.fail(open, "an entity must start with \"{\"");
            }
            read_entity(open);
        }
        if (lexer_.error()) {
            return *lexer_.error();
        }
        return std::move(map_);
    }

private:
    /// Whether there is more before the token that closes a list.
    bool before(std::string_view close) { return !lexer_.error() && !lexer_.accept(close); }

    int whole_number() {
        return static_cast<int>(core::clamp_finite(lexer_.next_float(), 0.0F, 1e9F));
    }

    template <int Size>
    glm::vec<Size, float> numbers(std::string_view open = "(", std::string_view close = ")") {
        glm::vec<Size, float> values{0};
        lexer_.expect(open);
        for (int i = 0; i < Size; ++i) {
            values[i] = lexer_.next_float();
        }
        lexer_.expect(close);
        return values;
    }

    std::string material() {
        // Quake's marks for liquids and animations, which RBDOOM-3-BFG drops too.
        if (!lexer_.accept("*")) {
            lexer_.accept("+");
        }
        const Token name = lexer_.next_word();
        if (name.kind == Kind::punctuation || name.kind == Kind::end) {
            lexer_.fail(name, "the name of a material belongs here");
        }
        return map_.version < 2 ? "textures/" + name.text : name.text;
    }

    void read_entity(const Token& open) {
        MapEntity& entity = map_.entities.emplace_back(MapEntity{.line = open.line});
        for (Token token = lexer_.next(); !token.is("}"); token = lexer_.next()) {
            if (token.kind == Kind::end) {
                lexer_.fail(open, "the file ends inside this entity");
                return;
            }
            if (token.is("{")) {
                read_primitive(entity);
                continue;
            }
            const Token value = lexer_.next();
            if (token.kind == Kind::punctuation || value.kind == Kind::punctuation ||
                value.starts_line) {
                lexer_.fail(token, fmt::format("\"{}\" is not a key with a value on its line",
                                               core::to_utf8(token.text)));
            }
            const auto cut = [](const std::string& text) {
                return text.substr(0, text.find_last_not_of(" \t") + 1);
            };
            entity.args.cover(cut(token.text), cut(value.text),
                              fmt::format("{}:{}", file_.location.path, token.line));
        }
    }

    void read_primitive(MapEntity& entity) {
        const glm::vec3 origin = origin_of(entity);
        if (lexer_.peek().is("(")) {
            entity.brushes.push_back(read_brush(Sides::quake, origin));
            return;
        }
        const Token word = lexer_.next();
        const std::string kind = core::lower_case(word.text);
        lexer_.expect("{");
        if (kind.starts_with("brush")) {
            const bool planes = kind == "brushdef2" || kind == "brushdef3";
            entity.brushes.push_back(read_brush(planes ? Sides::planes : Sides::points, origin));
        } else if (kind.starts_with("patch")) {
            entity.patches.push_back(read_patch(word, origin));
        } else {
            lexer_.fail(
                word, fmt::format("\"{}\" is no kind of brush or patch", core::to_utf8(word.text)));
        }
        lexer_.expect("}");
    }

    /// Editors keep pairs of their own within primitives.
    bool skip_pair() {
        if (lexer_.peek().kind != Kind::string) {
            return false;
        }
        lexer_.next();
        lexer_.next();
        return true;
    }

    glm::vec4 plane_through_points(glm::vec3 origin) {
        const glm::dvec3 first = numbers<3>() - origin;
        const glm::dvec3 second = numbers<3>() - origin;
        const glm::dvec3 third = numbers<3>() - origin;
        const glm::dvec3 across = glm::cross(first - second, third - second);
        const glm::dvec3 normal = across / std::max(glm::length(across), 1e-30);
        return {normal, -glm::dot(normal, second)};
    }

    /// Two axes with their offsets, a rotation that the axes have in them already, and two scales.
    std::array<glm::vec4, 2> read_valve_axes() {
        std::array axes{numbers<4>("[", "]"), numbers<4>("[", "]")};
        lexer_.next_float();
        for (glm::vec4& axis : axes) {
            const float scale = lexer_.next_float();
            axis = {glm::vec3{axis} / (scale == 0 ? 1 : scale), axis.w};
        }
        return axes;
    }

    enum class Sides { planes, points, quake };

    Brush read_brush(Sides sides, glm::vec3 origin) {
        constexpr float quake_scale = 1.0F / 32;
        // Each side is cut by every other.
        constexpr std::size_t most_sides = 1024;
        Brush brush;
        while (before("}")) {
            if (skip_pair()) {
                continue;
            }
            if (brush.sides.size() == most_sides) {
                lexer_.fail(lexer_.peek(), fmt::format("a brush has at most {} sides", most_sides));
            }
            Brush::Side& side = brush.sides.emplace_back();
            side.plane = sides == Sides::planes ? numbers<4>() : plane_through_points(origin);
            if (sides == Sides::quake) {
                side.texture = {{{quake_scale, 0, 0}, {0, quake_scale, 0}}};
            } else {
                lexer_.expect("(");
                side.texture = {numbers<3>(), numbers<3>()};
                lexer_.expect(")");
            }
            side.material = material();
            if (sides == Sides::quake && lexer_.peek().is("[")) {
                side.texel_axes = read_valve_axes();
            }
            for (Token rest = lexer_.peek();
                 rest.kind != Kind::end && !rest.starts_line && !rest.is("(") && !rest.is("}");
                 rest = lexer_.peek()) {
                lexer_.next();
            }
        }
        return brush;
    }

    Patch read_patch(const Token& word, glm::vec3 origin) {
        Patch patch{.material = material()};
        lexer_.expect("(");
        patch.width = whole_number();
        const std::size_t height = whole_number();
        if (core::equal_ignoring_case(word.text, "patchDef3")) {
            patch.subdivisions = {whole_number(), whole_number()};
        }
        while (before(")")) {
            lexer_.next_float();
        }
        const std::vector<Patch::Point> columns = read_points(patch.width, height, origin);
        while (skip_pair()) {
        }
        lexer_.expect("}");
        for (std::size_t i = 0; i < columns.size() && !lexer_.error(); ++i) {
            patch.points.push_back(columns[i % patch.width * height + i / patch.width]);
        }
        if (!lexer_.error() && (patch.width % 2 == 0 || height % 2 == 0)) {
            warnings_.add(core::warning("patch-size", {.file = file_.name, .line = word.line},
                                        fmt::format("a patch of {} by {} points is not made of "
                                                    "whole spans; what is over is left out",
                                                    patch.width, height)));
        }
        return patch;
    }

    /// Column by column, as the file has them.
    std::vector<Patch::Point> read_points(std::size_t width, std::size_t height, glm::vec3 origin) {
        std::vector<Patch::Point> points;
        lexer_.expect("(");
        for (std::size_t column = 0; column < width && !lexer_.error(); ++column) {
            lexer_.expect("(");
            for (std::size_t row = 0; row < height && !lexer_.error(); ++row) {
                lexer_.expect("(");
                const glm::vec3 position{lexer_.next_float(), lexer_.next_float(),
                                         lexer_.next_float()};
                points.push_back({position - origin, {lexer_.next_float(), lexer_.next_float()}});
                lexer_.expect(")");
            }
            lexer_.expect(")");
        }
        lexer_.expect(")");
        return points;
    }

    const vfs::File& file_;
    core::Warnings& warnings_;
    std::string text_;
    Lexer lexer_;
    Map map_;
};

void override_material(MapEntity& entity, const std::string& material) {
    for (Brush& brush : entity.brushes) {
        for (Brush::Side& side : brush.sides) {
            side.material = material;
        }
    }
    for (Patch& patch : entity.patches) {
        patch.material = material;
    }
}

void move_primitives(MapEntity& group, MapEntity& world) {
    const glm::vec3 origin = origin_of(group);
    for (Brush& brush : group.brushes) {
        for (Brush::Side& side : brush.sides) {
            side.plane.w -= glm::dot(glm::vec3{side.plane}, origin);
        }
        world.brushes.push_back(std::move(brush));
    }
    for (Patch& patch : group.patches) {
        for (Patch::Point& point : patch.points) {
            point.position += origin;
        }
        world.patches.push_back(std::move(patch));
    }
}

/// The world itself always stays.
void remove_classes(Map& map, const std::set<std::string>& lower_case_names) {
    const auto unwanted = [&](const MapEntity& entity) {
        return lower_case_names.contains(core::lower_case(entity.args.text("classname")));
    };
    map.entities.erase(std::remove_if(map.entities.begin() + 1, map.entities.end(), unwanted),
                       map.entities.end());
}

} // namespace

glm::vec3 origin_of(const MapEntity& entity) {
    return is_class(entity, "worldspawn") ? glm::vec3{0}
                                          : core::to_glm(entity.args.vector("origin"));
}

bool is_map(core::ByteView bytes) {
    const std::string start = start_of(bytes);
    Lexer lexer{start, "", Dialect::map};
    if (lexer.accept("Version")) {
        return lexer.next().kind == Kind::number &&
               (lexer.peek().is("{") || lexer.peek().kind == Kind::end);
    }
    if (!lexer.accept("{")) {
        return false;
    }
    return lexer.accept("{") ||
           (lexer.next().kind == Kind::string && lexer.next().kind == Kind::string);
}

Result<Map> read_map(const vfs::File& file, core::Warnings& warnings) {
    return MapReader{file, warnings}.run();
}

std::set<std::string> materials_of(const Map& map) {
    std::set<std::string> names;
    for (const MapEntity& entity : map.entities) {
        for (const Brush& brush : entity.brushes) {
            for (const Brush::Side& side : brush.sides) {
                names.insert(side.material);
            }
        }
        for (const Patch& patch : entity.patches) {
            names.insert(patch.material);
        }
    }
    return names;
}

void apply_world_keys(Map& map) {
    if (map.entities.empty()) {
        return;
    }
    const Args keys = map.entities.front().args;
    std::set<std::string> unwanted;
    for (const auto& arg : keys.with_prefix("removeEntities")) {
        unwanted.insert(core::lower_case(arg->value));
    }
    remove_classes(map, unwanted);
    const std::string material{keys.text("overrideMaterial")};
    for (std::size_t i = 0; i < map.entities.size(); ++i) {
        MapEntity& entity = map.entities[i];
        if (!material.empty()) {
            override_material(entity, material);
        }
        if (i > 0 && keys.flag("forceEntityNames") && entity.args.find("name") == nullptr) {
            entity.args.set("name", fmt::format("{}{}", entity.args.text("classname"), i),
                            "forceEntityNames at " + keys.find("forceEntityNames")->origin);
        }
        if (i > 0 && keys.flag("moveFuncGroups") && is_class(entity, "func_group")) {
            move_primitives(entity, map.entities.front());
        }
    }
    if (keys.flag("moveFuncGroups")) {
        remove_classes(map, {"func_group"});
    }
}

} // namespace diorama::idtech
