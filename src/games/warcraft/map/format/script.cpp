#include "games/warcraft/map/format/script.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace diorama::warcraft::w3x {
namespace {

struct Token {
    enum class Kind { word, number, string, id, sign };
    Kind kind = Kind::sign;
    int line = 0;
    std::string_view text; ///< Without its quotes, and with its escapes.

    bool is(std::string_view spelling) const { return kind != Kind::string && text == spelling; }
};

using Tokens = std::span<const Token>;

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_letter(char c) {
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

class Lexer {
public:
    Lexer(std::string_view text, Language language)
        : rest_{text}, is_lua_{language == Language::lua} {
        while (!rest_.empty()) {
            step();
        }
    }

    std::vector<Token> tokens;

private:
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest_.substr(0, count);
        rest_.remove_prefix(taken.size());
        line_ += static_cast<int>(std::ranges::count(taken, '\n'));
        return taken;
    }

    std::string_view take_while(auto belongs) {
        return take(std::find_if_not(rest_.begin() + 1, rest_.end(), belongs) - rest_.begin());
    }

    std::string_view take_quoted() {
        const char quote = take(1)[0];
        std::size_t end = 0;
        while (end < rest_.size() && rest_[end] != quote) {
            end += rest_[end] == '\\' ? 2 : 1;
        }
        const std::string_view inside = take(end);
        take(1);
        return inside;
    }

    /// Lua's [[ ]] or [==[ ]==], if one begins here.
    std::optional<std::string_view> take_bracketed() {
        const std::size_t second =
            is_lua_ && rest_.starts_with('[') ? rest_.find_first_not_of('=', 1) : rest_.size();
        if (second >= rest_.size() || rest_[second] != '[') {
            return std::nullopt;
        }
        take(second + 1);
        const std::string_view inside = take(rest_.find(']' + std::string(second - 1, '=') + ']'));
        take(second + 1);
        return inside;
    }

    void step() {
        using enum Token::Kind;
        const char first = rest_[0];
        const int line = line_;
        if (rest_.starts_with(is_lua_ ? "--" : "//")) {
            take(2);
            if (!take_bracketed()) {
                take(rest_.find('\n'));
            }
        } else if (const std::optional<std::string_view> inside = take_bracketed()) {
            tokens.push_back({string, line, *inside});
        } else if (first == '"' || first == '\'') {
            tokens.push_back({first == '"' || is_lua_ ? string : id, line, take_quoted()});
        } else if (rest_.starts_with("..")) {
            tokens.push_back({sign, line, take(2)});
        } else if (is_digit(first) || first == '$' ||
                   (first == '.' && rest_.size() > 1 && is_digit(rest_[1]))) {
            tokens.push_back(
                {number, line, take_while([](char c) { return is_letter(c) || c == '.'; })});
        } else if (is_letter(first)) {
            tokens.push_back({word, line, take_while(is_letter)});
        } else if (const std::string_view one = take(1); static_cast<unsigned char>(first) > ' ') {
            tokens.push_back({sign, line, one});
        }
    }

    std::string_view rest_;
    bool is_lua_;
    int line_ = 1;
};

std::string unescaped(std::string_view text) {
    std::string plain;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const bool is_escape = text[i] == '\\' && i + 1 < text.size() && !is_letter(text[i + 1]);
        plain += text[is_escape ? ++i : i];
    }
    return plain;
}

/// Of the call whose name is the first token. There are none when it is too long to be written out.
std::vector<Tokens> arguments_of(Tokens call) {
    constexpr std::size_t longest = 64;
    std::vector<Tokens> arguments;
    for (std::size_t i = 2, start = 2, depth = 0;
         i < std::min(call.size(), longest) && call[1].is("("); ++i) {
        if (depth == 0 && (call[i].is(",") || call[i].is(")"))) {
            arguments.push_back(call.subspan(start, i - start));
            start = i + 1;
            if (call[i].is(")")) {
                return arguments;
            }
        }
        depth += call[i].is("(") ? 1 : 0;
        depth -= call[i].is(")") ? 1 : 0;
    }
    return {};
}

std::optional<double> number_in(Tokens argument) {
    const bool is_negative = argument.size() == 2 && argument[0].is("-");
    if (argument.size() != (is_negative ? 2 : 1) || argument.back().kind != Token::Kind::number) {
        return std::nullopt;
    }
    const std::string_view text = argument.back().text;
    const std::size_t prefix = text.starts_with('$')                    ? 1
                               : core::starts_ignoring_case(text, "0x") ? 2
                                                                        : 0;
    std::uint32_t whole = 0;
    std::from_chars(text.data() + prefix, text.data() + text.size(), whole, 16);
    const std::optional<double> value = prefix > 0 ? whole : core::parse_number<double>(text);
    return value && *value < 1e10 ? std::optional{is_negative ? -*value : *value} : std::nullopt;
}

/// All of them, or none.
std::vector<float> numbers_in(std::span<const Tokens> arguments) {
    std::vector<float> numbers;
    for (const Tokens argument : arguments) {
        const std::optional<double> number = number_in(argument);
        if (!number) {
            return {};
        }
        numbers.push_back(static_cast<float>(*number));
    }
    return numbers;
}

/// Empty when it is not written out.
std::string id_in(Tokens argument) {
    if (const std::optional<double> number = number_in(argument)) {
        std::string id;
        for (const int shift : {24, 16, 8, 0}) {
            id += static_cast<char>(static_cast<std::int64_t>(*number) >> shift);
        }
        return id;
    }
    const std::string_view text =
        argument.size() == 4 && argument[0].is("FourCC")              ? argument[2].text
        : argument.size() == 1 && argument[0].kind == Token::Kind::id ? argument[0].text
                                                                      : "";
    return std::string{text.size() == 4 ? text : ""};
}

/// Of `Player(...)` at the start of the tokens.
int player_in(Tokens call) {
    const std::vector<Tokens> arguments = arguments_of(call);
    const std::optional<double> number = arguments.empty() ? std::nullopt : number_in(arguments[0]);
    return static_cast<int>(
        std::clamp<double>(number.value_or(Placement::neutral), 0, Placement::neutral));
}

class Scanner {
public:
    Script script;

    void read_calls(Tokens body) {
        players_.clear();
        for (std::size_t i = 0; i + 1 < body.size(); ++i) {
            if (body[i].kind != Token::Kind::word || !body[i + 1].is("(")) {
                continue;
            }
            if (body[i].is("Player") && i >= 2 && body[i - 1].is("=")) {
                players_[body[i - 2].text] = player_in(body.subspan(i));
            } else if (body[i].text.starts_with("Set")) {
                read_setting(body[i].text, arguments_of(body.subspan(i)));
            } else if (body[i].is("CreateUnit") || body[i].is("BlzCreateUnitWithSkin")) {
                read_creation(arguments_of(body.subspan(i)), false);
            } else if (body[i].is("CreateItem") || body[i].is("BlzCreateItemWithSkin")) {
                read_creation(arguments_of(body.subspan(i)), true);
            }
        }
    }

    void read_literals(Tokens all) {
        const auto joins = [&](std::size_t i) {
            return i < all.size() && (all[i].is("+") || all[i].is(".."));
        };
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (all[i].kind == Token::Kind::string) {
                script.literals.push_back(
                    {unescaped(all[i].text), all[i].line, i > 0 && joins(i - 1), joins(i + 1),
                     std::string{i >= 2 && all[i - 1].is("(") ? all[i - 2].text : ""}});
            }
        }
    }

private:
    void read_setting(std::string_view name, const std::vector<Tokens>& arguments) {
        const std::vector<float> numbers = numbers_in(arguments);
        if (name == "SetTerrainFogEx" && numbers.size() == 7) {
            script.fog = {static_cast<MapFog::Style>(std::clamp(numbers[0], 0.0F, 2.0F)),
                          numbers[1],
                          numbers[2],
                          numbers[3],
                          {numbers[4], numbers[5], numbers[6]}};
        } else if (name == "SetDayNightModels" && arguments.size() == 2 &&
                   arguments[1].size() == 1 && arguments[1][0].kind == Token::Kind::string) {
            script.light_model = unescaped(arguments[1][0].text);
        } else if (name == "SetTimeOfDay" && numbers.size() == 1) {
            script.hour = numbers[0];
        }
    }

    void read_creation(std::span<const Tokens> arguments, bool is_item) {
        const std::size_t type = is_item ? 0 : 1;
        const std::size_t count = is_item ? 2 : 3;
        if (arguments.size() <= type + count) {
            return;
        }
        const std::vector<float> numbers = numbers_in(arguments.subspan(type + 1, count));
        Placement one{id_in(arguments[type]), id_in(arguments.back())};
        if (one.type.empty() || numbers.empty()) {
            return;
        }
        one.skin = arguments.size() > type + count + 1 && !one.skin.empty() ? one.skin : one.type;
        one.position = {numbers[0], numbers[1], 0};
        one.angle = (is_item ? 270 : numbers[2]) * core::radians_per_degree;
        one.is_item = is_item;
        if (const Tokens owner = arguments[0]; !is_item && !owner.empty()) {
            const auto known = players_.find(owner[0].text);
            one.player = known != players_.end() ? known->second : player_in(owner);
        }
        script.units.push_back(std::move(one));
    }

    std::map<std::string_view, int> players_; ///< By the variables that hold them.
};

/// The bodies of JASS's `main`, and of all the functions that it leads to.
std::vector<Tokens> reached_from_main(Tokens all) {
    std::map<std::string_view, Tokens> bodies;
    for (std::size_t i = 0, start = 0; i < all.size(); ++i) {
        if (i >= 2 && all[i].is("takes") && all[i - 2].is("function")) {
            start = i;
        } else if (all[i].is("endfunction") && start > 0) {
            bodies[all[start - 1].text] = all.subspan(start, i - start);
            start = 0;
        }
    }
    std::vector<Tokens> reached;
    const auto reach = [&](std::string_view name) {
        if (const auto body = bodies.extract(name)) {
            reached.push_back(body.mapped());
        }
    };
    reach("main");
    for (std::size_t next = 0; next < reached.size();) {
        const Tokens body = reached[next++];
        for (std::size_t i = 0; i + 2 < body.size(); ++i) {
            if (body[i].is("call") || body[i].is("ExecuteFunc")) {
                reach(body[i + (body[i].is("call") ? 1 : 2)].text);
            }
        }
    }
    return reached;
}

} // namespace

Script read_script(std::string_view text, Language language) {
    const std::vector<Token> tokens = Lexer{text, language}.tokens;
    Scanner scanner;
    scanner.read_literals(tokens);
    for (const Tokens body :
         language == Language::lua ? std::vector<Tokens>{tokens} : reached_from_main(tokens)) {
        scanner.read_calls(body);
    }
    return std::move(scanner.script);
}

} // namespace diorama::warcraft::w3x
