#include "games/idtech/script/parser.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::idtech::script {
namespace {

constexpr std::size_t longest_name = 255;

constexpr auto keywords = std::to_array<std::string_view>(
    {"boolean", "break", "continue", "do",        "else",   "entity", "float",
     "for",     "if",    "int",      "namespace", "object", "return", "scriptEvent",
     "string",  "sys",   "thread",   "vector",    "void",   "while"});

Vec3 read_vector(Cursor& words, float sign) {
    const Word& word = words.next();
    std::array<float, 3> parts{NAN, NAN, NAN};
    core::read_floats(word.text, parts);
    if (std::isnan(parts[2])) {
        words.fail(word.at, "a vector is three numbers, as in '1 0 -2'",
                   "a string goes in double quotes");
    }
    return {sign * parts[0], sign * parts[1], sign * parts[2]};
}

} // namespace

std::string read_name(Cursor& words) {
    const Word& word = words.peek();
    if (!word.is_name() || std::ranges::find(keywords, word.text) != keywords.end()) {
        words.miss("a name");
    } else if (word.text.size() > longest_name) {
        words.fail(word.at, "this name is too long");
    }
    return words.next().text;
}

std::string read_path(Cursor& words) {
    std::string path = read_name(words);
    while (words.accept("::")) {
        path.append("::").append(read_name(words));
    }
    return path;
}

std::optional<Type> accept_type(Cursor& words, const Program& program, std::string_view scope) {
    for (const Kind kind :
         {Kind::nothing, Kind::number, Kind::boolean, Kind::string, Kind::vector, Kind::entity}) {
        if (words.accept(name_of(kind))) {
            return Type{kind};
        }
    }
    std::string path = words.peek().text;
    std::size_t length = 1;
    for (; words.peek(length).is("::"); length += 2) {
        path.append("::").append(words.peek(length + 1).text);
    }
    // A variable may share the name of a type, so a declaration is told by the name that follows.
    const Word& after = words.peek(length);
    if (!words.peek().is_name() || !(after.is_name() || after.is(",") || after.is(")"))) {
        return std::nullopt;
    }
    const auto object = program.find(Symbol::Is::object_type, path, scope);
    if (!object) {
        return std::nullopt;
    }
    read_path(words);
    return Type{Kind::entity, object};
}

std::optional<Value> accept_literal(Cursor& words) {
    if (words.peek().kind == Token::Kind::string) {
        return words.next().text.substr(0, longest_string);
    }
    const Token::Kind kind = words.peek(words.peek().is("-") ? 1 : 0).kind;
    if (kind != Token::Kind::number && kind != Token::Kind::literal) {
        return std::nullopt;
    }
    const float sign = words.accept("-") ? -1 : 1;
    if (kind == Token::Kind::literal) {
        return read_vector(words, sign);
    }
    constexpr double greatest = std::numeric_limits<float>::max();
    return sign * static_cast<float>(std::min(words.next().number, greatest));
}

} // namespace diorama::idtech::script
