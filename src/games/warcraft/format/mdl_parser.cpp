#include "games/warcraft/format/mdl_parser.hpp"

#include "core/text.hpp"
#include "games/warcraft/format/mdl_words.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace diorama::warcraft::mdx {
namespace {

using Kind = Token::Kind;

constexpr const char* decimal_point_advice = "write decimals with a point, as in 0.5";

std::string quote(const Token& token) {
    constexpr std::size_t longest = 40;
    const std::string text = core::printable(token.text.substr(0, longest));
    switch (token.kind) {
    case Kind::end:
        return "the end of the file";
    case Kind::string:
        return fmt::format("\"{}\"", text);
    default:
        return fmt::format("'{}'", text);
    }
}

/// Also takes what old Windows libraries print, and numbers too large or too small for a float.
std::optional<float> parse_float(std::string_view text) {
    using Floats = std::numeric_limits<float>;
    if (const auto value = core::parse_number<float>(text)) {
        return value;
    }
    const float sign = text.starts_with('-') ? -1.0F : 1.0F;
    if (const auto wide = core::parse_number<double>(text)) {
        return sign * (std::abs(*wide) > 1 ? Floats::infinity() : 0);
    }
    if (const std::size_t mark = text.find("1.#"); mark <= 1) {
        const bool is_infinite = core::upper_case(text.substr(mark)).starts_with("1.#INF");
        return is_infinite ? sign * Floats::infinity() : Floats::quiet_NaN();
    }
    return std::nullopt;
}

} // namespace

void Parser::fail(int line, std::string message, std::string advice) {
    if (!error_) {
        error_ = core::error("mdl-syntax", {.file = file_, .line = line}, std::move(message),
                             std::move(advice));
    }
    static_cast<Lexer&>(*this) = Lexer{{}};
}

void Parser::fail_expecting(std::string_view wanted) {
    const Token found = peek();
    if (found.kind == Kind::unclosed_string) {
        fail(found.line, "a string has no closing quote");
    } else if (found.kind == Kind::unclosed_comment) {
        fail(found.line, "a comment has no closing */");
    } else {
        const bool may_be_decimals = found.kind == Kind::number && found.follows_comma;
        fail(found.line, fmt::format("expected {}, found {}", wanted, quote(found)),
             may_be_decimals ? decimal_point_advice : "");
    }
}

void Parser::warn(std::string code, int line, std::string message) {
    warnings_.add(
        core::warning(std::move(code), {.file = file_, .line = line}, std::move(message)));
}

bool Parser::keyword(std::string_view word) {
    return peek().is(word) && accept(Kind::word);
}

void Parser::skip_unknown() {
    if (!at(Kind::word)) {
        fail_expecting("a keyword");
        return;
    }
    const Token word = take();
    warn("unknown-keyword", word.line, fmt::format("{} is unknown here and skipped", quote(word)));
    const auto is_value = [&](const Token& token) {
        const bool is_word_on_its_line = token.kind == Kind::word && token.line == word.line;
        return !token.follows_comma && (is_word_on_its_line || token.kind == Kind::number ||
                                        token.kind == Kind::string || token.kind == Kind::arrow);
    };
    while (is_value(peek())) {
        take();
    }
    if (at(Kind::open)) {
        skip_block();
    }
}

void Parser::skip_block() {
    const int line = open_block();
    for (std::size_t depth = 1; depth > 0;) {
        if (close_block(line)) {
            --depth;
        } else if (at(Kind::unclosed_string) || at(Kind::unclosed_comment)) {
            fail_expecting("'}'");
        } else if (take().kind == Kind::open) {
            ++depth;
        }
    }
}

int Parser::open_block() {
    while (at(Kind::number)) {
        take();
    }
    const int line = peek().line;
    if (!accept(Kind::open)) {
        fail_expecting("'{'");
    }
    return line;
}

bool Parser::close_block(int opening_line) {
    if (at(Kind::end)) {
        fail(opening_line, "the '{' on this line is never closed",
             "add the missing '}', or get the file again if it is cut off");
        return true;
    }
    return accept(Kind::close);
}

void Parser::read(float& value) {
    const bool may_be_number = at(Kind::number) || at(Kind::word);
    if (const auto number = may_be_number ? parse_float(peek().text) : std::nullopt) {
        value = *number;
        take();
    } else {
        fail_expecting("a number");
    }
}

std::int64_t Parser::read_integer(std::size_t bytes) {
    if (bytes == sizeof(no_id) && (keyword("None") || keyword("Multiple"))) {
        return no_id;
    }
    const auto number = at(Kind::number) ? core::parse_number<double>(peek().text) : std::nullopt;
    if (!number || !std::isfinite(*number)) {
        fail_expecting("a whole number");
        return 0;
    }
    const Token token = take();
    const std::int64_t span = std::int64_t{1} << (8 * bytes);
    const double whole = std::round(*number);
    if (whole >= static_cast<double>(span) || whole < static_cast<double>(span) / -2) {
        fail(token.line, fmt::format("{} does not fit; the most is {}", quote(token), span - 1));
        return 0;
    }
    if (whole != *number) {
        warn("rounded-number", token.line, "a fraction is rounded where a whole number belongs");
    }
    return static_cast<std::int64_t>(whole);
}

void Parser::read(Text& text) {
    if (at(Kind::string)) {
        text.value = take().text;
    } else {
        fail_expecting("a string in quotes");
    }
}

void Parser::read(CellRange& range) {
    std::array<std::uint32_t, 3> numbers{};
    read(numbers);
    range = {numbers[0], numbers[1], numbers[2]};
}

void Parser::read(Shader& shader) {
    shader = std::bit_cast<Shader>(static_cast<std::uint32_t>(read_integer(sizeof(shader))));
}

void Parser::read(BindPose& pose) {
    constexpr int axes = glm::vec3::length();
    read_exactly(std::tuple_size_v<BindPose> * axes,
                 [&](int i) { read(pose[i / axes][i % axes]); });
}

void Parser::check_length(int line, int found, int wanted) {
    if (found != wanted) {
        fail(line, fmt::format("expected {} numbers in braces, found {}", wanted, found),
             found > wanted ? decimal_point_advice : "");
    }
}

bool Parser::track_follows() const {
    Lexer ahead = *this;
    ahead.take();
    if (ahead.accept(Kind::number)) {
        return ahead.at(Kind::open);
    }
    if (!ahead.accept(Kind::open)) {
        return false;
    }
    const Token first = ahead.take();
    const auto is_first = [&](std::string_view word) { return first.is(word); };
    return ahead.at(Kind::colon) || is_first("GlobalSeqId") ||
           std::ranges::any_of(words::interpolations, is_first);
}

bool Parser::read_interpolation(Interpolation& interpolation) {
    for (std::size_t i = 0; i < words::interpolations.size(); ++i) {
        if (keyword(words::interpolations[i])) {
            interpolation = static_cast<Interpolation>(i);
            return true;
        }
    }
    return false;
}

void Parser::read_time(std::int32_t& time_ms) {
    const Token time = peek();
    if (!at(Kind::number)) {
        fail_expecting("the time of a key");
    }
    read(time_ms);
    if (!accept(Kind::colon)) {
        fail(time.line, fmt::format("expected ':' after the key time {}", quote(time)),
             time.follows_comma ? decimal_point_advice : "");
    }
}

} // namespace diorama::warcraft::mdx
