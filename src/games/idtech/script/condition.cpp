#include "games/idtech/script/condition.hpp"

#include <algorithm>
#include <array>

namespace diorama::idtech::script {
namespace {

/// Wide enough for the product of two values, which are kept to 32 bits.
using Whole = std::int64_t;

struct Binary {
    std::string_view sign;
    int strength;
    Whole (*apply)(Whole, Whole);
};

constexpr auto binaries = std::to_array<Binary>({
    {"||", 1, [](Whole a, Whole b) -> Whole { return a != 0 || b != 0; }},
    {"&&", 2, [](Whole a, Whole b) -> Whole { return a != 0 && b != 0; }},
    {"|", 3, [](Whole a, Whole b) { return a | b; }},
    {"^", 4, [](Whole a, Whole b) { return a ^ b; }},
    {"&", 5, [](Whole a, Whole b) { return a & b; }},
    {"==", 6, [](Whole a, Whole b) -> Whole { return a == b; }},
    {"!=", 6, [](Whole a, Whole b) -> Whole { return a != b; }},
    {"<", 7, [](Whole a, Whole b) -> Whole { return a < b; }},
    {"<=", 7, [](Whole a, Whole b) -> Whole { return a <= b; }},
    {">", 7, [](Whole a, Whole b) -> Whole { return a > b; }},
    {">=", 7, [](Whole a, Whole b) -> Whole { return a >= b; }},
    {"<<", 8, [](Whole a, Whole b) { return a << (b & 31); }},
    {">>", 8, [](Whole a, Whole b) { return a >> (b & 31); }},
    {"+", 9, [](Whole a, Whole b) { return a + b; }},
    {"-", 9, [](Whole a, Whole b) { return a - b; }},
    {"*", 10, [](Whole a, Whole b) { return a * b; }},
    {"/", 10, [](Whole a, Whole b) { return b == 0 ? 0 : a / b; }},
    {"%", 10, [](Whole a, Whole b) { return b == 0 ? 0 : a % b; }},
});

// In these three, `counts` is false on a side that cannot change the result.
Whole read_choice(Cursor& words, bool counts);

Whole read_term(Cursor& words, bool counts) {
    const Cursor::Level level{words};
    if (words.accept("(")) {
        const Whole value = read_choice(words, counts);
        words.expect(")");
        return value;
    }
    const Word& word = words.peek();
    if (word.is("!") || word.is("~") || word.is("-") || word.is("+")) {
        words.next();
        const Whole value = read_term(words, counts);
        return word.is("!") ? value == 0 : word.is("~") ? ~value : word.is("-") ? -value : value;
    }
    if (word.kind != Token::Kind::number && !word.is_name()) {
        words.miss("a number");
    }
    return static_cast<Whole>(std::min<double>(words.next().number, INT32_MAX));
}

Whole read_binary(Cursor& words, int weakest, bool counts) {
    Whole left = read_term(words, counts);
    while (true) {
        const auto binary = std::ranges::find_if(
            binaries, [&](const Binary& one) { return words.peek().is(one.sign); });
        if (binary == binaries.end() || binary->strength < weakest) {
            return left;
        }
        const Word& sign = words.next();
        const bool settled = left == 0 ? sign.is("&&") : sign.is("||");
        const Whole right = read_binary(words, binary->strength + 1, counts && !settled);
        if (counts && right == 0 && (sign.is("/") || sign.is("%"))) {
            words.fail(sign.at, "this divides by zero");
        }
        left = static_cast<std::int32_t>(binary->apply(left, right));
    }
}

Whole read_choice(Cursor& words, bool counts) {
    const Cursor::Level level{words};
    const Whole test = read_binary(words, 0, counts);
    if (!words.accept("?")) {
        return test;
    }
    const Whole first = read_choice(words, counts && test != 0);
    words.expect(":");
    const Whole second = read_choice(words, counts && test == 0);
    return test != 0 ? first : second;
}

} // namespace

bool holds(Cursor& line, const Macros& macros) {
    Words words;
    while (!line.at_end()) {
        Word word = line.next();
        if (word.is("defined")) {
            const bool enclosed = line.accept("(");
            if (!line.peek().is_name()) {
                line.miss("the name of a macro");
            }
            word.kind = Token::Kind::number;
            word.number = macros.contains(line.next().text) ? 1 : 0;
            if (enclosed) {
                line.expect(")");
            }
        }
        words.push_back(std::move(word));
    }
    words = expand(std::move(words), macros, line.findings());
    Cursor cursor{words, line.peek().at, line.findings()};
    const Whole value = read_choice(cursor, true);
    if (!cursor.at_end()) {
        cursor.miss("an operator");
    }
    return value != 0;
}

} // namespace diorama::idtech::script
