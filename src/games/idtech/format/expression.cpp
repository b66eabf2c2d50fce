#include "games/idtech/format/expression.hpp"

#include "core/math.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::idtech {
namespace {

/// It bounds the depth of reading, and the stack of values.
constexpr std::size_t most_terms = 64;

Table sine_table(float turns_ahead) {
    constexpr int count = 256;
    Table table;
    for (int i = 0; i < count; ++i) {
        table.values.push_back(
            std::sin(2 * core::pi * (static_cast<float>(i) / count + turns_ahead)));
    }
    return table;
}

} // namespace

float Table::at(float place) const {
    if (values.size() < 2) {
        return 1;
    }
    const auto count = static_cast<float>(values.size());
    const float at = clamps ? core::clamp_finite(place, 0.0F, 1.0F) * (count - 1)
                            : core::clamp_finite(place - std::floor(place), 0.0F, 1.0F) * count;
    const auto below = static_cast<std::size_t>(at);
    const float first = values[below % values.size()];
    return snaps ? first
                 : std::lerp(first, values[(below + 1) % values.size()], at - std::floor(at));
}

Table read_table(std::string_view name, const Decls& decls) {
    const Decl* decl = decls.find(DeclType::table, name);
    if (decl == nullptr) {
        return core::equal_ignoring_case(name, "sinTable")   ? sine_table(0)
               : core::equal_ignoring_case(name, "cosTable") ? sine_table(0.25F)
                                                             : Table{};
    }
    Table table;
    Lexer lexer{decl->body, "", Dialect::decl};
    float sign = 1;
    for (Token token = lexer.next(); token.kind != Token::Kind::end; token = lexer.next()) {
        if (token.kind == Token::Kind::number) {
            table.values.push_back(sign * static_cast<float>(std::min(token.number, 1e9)));
        }
        sign = token.is("-") ? -1 : 1;
        table.snaps = table.snaps || core::equal_ignoring_case(token.text, "snap");
        table.clamps = table.clamps || core::equal_ignoring_case(token.text, "clamp");
    }
    return table;
}

class Expression::Reader {
public:
    Reader(Lexer& lexer, const Decls& decls, Expression& made)
        : lexer_{lexer}, decls_{decls}, made_{made} {}

    /// Ranks count from the tightest, and equal ones group from the right.
    void read(int rank = 4) {
        if (rank == 0) {
            return term();
        }
        read(rank - 1);
        for (const auto& [sign, its_rank, op] : signs) {
            if (its_rank == rank && terms_ < most_terms && lexer_.accept(sign)) {
                read(rank);
                made_.steps_.push_back({op});
                return;
            }
        }
    }

private:
    static constexpr auto signs = std::to_array<std::tuple<std::string_view, int, Op>>({
        {"*", 1, Op::multiply},
        {"/", 1, Op::divide},
        {"%", 1, Op::remainder},
        {"+", 2, Op::add},
        {"-", 2, Op::subtract},
        {">", 3, Op::greater},
        {"<", 3, Op::less},
        {">=", 3, Op::at_least},
        {"<=", 3, Op::at_most},
        {"==", 3, Op::equal},
        {"!=", 3, Op::unequal},
        {"&&", 4, Op::both},
        {"||", 4, Op::either},
    });

    void term() {
        if (++terms_ >= most_terms || lexer_.peek().is("}")) {
            return made_.steps_.push_back({Op::number, 1});
        }
        if (lexer_.accept("(")) {
            read();
            lexer_.accept(")");
            return;
        }
        const float sign = lexer_.accept("-") ? -1 : 1;
        const Token token = lexer_.next();
        if (token.kind == Token::Kind::number) {
            made_.steps_.push_back(
                {Op::number, sign * static_cast<float>(std::min(token.number, 1e9))});
        } else if (lexer_.accept("[")) {
            read();
            lexer_.accept("]");
            made_.steps_.push_back({Op::table, static_cast<float>(made_.tables_.size())});
            made_.tables_.push_back(read_table(token.text, decls_));
        } else {
            made_.steps_.push_back(named(core::lower_case(token.text)));
        }
    }

    static Step named(std::string_view word) {
        for (const auto& [prefix, op, count] :
             {std::tuple{std::string_view{"parm"}, Op::parm, std::size_t{parm_count}},
              {"global", Op::global, Globals{}.size()}}) {
            if (const auto index = word.starts_with(prefix)
                                       ? core::parse_number<std::size_t>(word.substr(prefix.size()))
                                       : std::nullopt;
                index && *index < count) {
                return {op, static_cast<float>(*index)};
            }
        }
        return word == "time" ? Step{Op::time} : Step{Op::number, word == "sound" ? 0.5F : 1.0F};
    }

    Lexer& lexer_;
    const Decls& decls_;
    Expression& made_;
    std::size_t terms_ = 0;
};

Expression Expression::parm(int index) {
    Expression made;
    made.steps_ = {{Op::parm, static_cast<float>(index)}};
    return made;
}

Expression Expression::read(Lexer& lexer, const Decls& decls) {
    Expression made;
    made.steps_.clear();
    Reader{lexer, decls, made}.read();
    return made;
}

bool Expression::is_constant() const {
    return std::ranges::none_of(steps_, [](const Step& step) {
        return step.op == Op::time || step.op == Op::parm || step.op == Op::global;
    });
}

float Expression::apply(Op op, float a, float b) {
    switch (op) {
    case Op::multiply:
        return a * b;
    case Op::divide:
        return a / b;
    case Op::remainder:
        return std::fmod(std::trunc(a), std::trunc(b) == 0 ? 1 : std::trunc(b));
    case Op::add:
        return a + b;
    case Op::subtract:
        return a - b;
    case Op::greater:
        return static_cast<float>(a > b);
    case Op::less:
        return static_cast<float>(a < b);
    case Op::at_least:
        return static_cast<float>(a >= b);
    case Op::at_most:
        return static_cast<float>(a <= b);
    case Op::equal:
        return static_cast<float>(a == b);
    case Op::unequal:
        return static_cast<float>(a != b);
    case Op::both:
        return static_cast<float>(a != 0 && b != 0);
    default:
        return static_cast<float>(a != 0 || b != 0);
    }
}

float Expression::at(const Terms& terms) const {
    std::array<float, most_terms + 1> stack{};
    std::size_t size = 0;
    for (const auto& [op, number] : steps_) {
        const std::size_t index = op == Op::number ? 0 : static_cast<std::size_t>(number);
        if (op == Op::table) {
            stack[size - 1] = tables_[index].at(stack[size - 1]);
        } else if (op > Op::table) {
            --size;
            stack[size - 1] = apply(op, stack[size - 1], stack[size]);
        } else {
            stack[size++] = op == Op::number ? number
                            : op == Op::time ? terms.seconds
                            : op == Op::parm ? terms.parm(index)
                            : terms.globals  ? (*terms.globals)[index]
                                             : 0;
        }
    }
    return std::isfinite(stack[0]) ? stack[0] : 0;
}

} // namespace diorama::idtech
