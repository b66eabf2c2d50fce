#include "games/idtech/script/body_compiler.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::idtech::script {
namespace {

/// From the tightest to the loosest. This is not C's order.
enum Rank { products, sums, comparisons, assignments, logic };

struct Infix {
    std::string_view sign;
    Rank rank;
    Operator what;
};

constexpr auto infixes = std::to_array<Infix>({
    {"*", products, Operator::multiply},      {"/", products, Operator::divide},
    {"%", products, Operator::remainder},     {"&", products, Operator::bit_and},
    {"|", products, Operator::bit_or},        {"+", sums, Operator::add},
    {"-", sums, Operator::subtract},          {"==", comparisons, Operator::equal},
    {"!=", comparisons, Operator::unequal},   {"<", comparisons, Operator::less},
    {"<=", comparisons, Operator::at_most},   {">", comparisons, Operator::greater},
    {">=", comparisons, Operator::at_least},  {"=", assignments, Operator::none},
    {"+=", assignments, Operator::add},       {"-=", assignments, Operator::subtract},
    {"*=", assignments, Operator::multiply},  {"/=", assignments, Operator::divide},
    {"%=", assignments, Operator::remainder}, {"&=", assignments, Operator::bit_and},
    {"|=", assignments, Operator::bit_or},    {"&&", logic, Operator::both},
    {"||", logic, Operator::either},
});

std::string misfit(const Word& sign, Kind left, Kind right) {
    return fmt::format("there is no {} {} {}", name_of(left), sign.text, name_of(right));
}

Part part_named_by(std::string_view name) {
    return name.ends_with("_x")   ? Part::x
           : name.ends_with("_y") ? Part::y
           : name.ends_with("_z") ? Part::z
                                  : Part::whole;
}

} // namespace

Type BodyCompiler::read(const Operand& operand) {
    if (operand.unread) {
        body_.code.push_back(*operand.unread);
    }
    return operand.type;
}

void BodyCompiler::hold(Kind kind) {
    constexpr std::size_t most_pending = 255;
    if (pending_.size() == most_pending) {
        words_.fail(here(), "this expression is too involved");
    }
    pending_.push_back(held_as(kind));
}

void BodyCompiler::push_self(Position at) {
    emit(Op::load, at, 0);
}

void BodyCompiler::convert_top(const Type& from, const Type& to, Position at,
                               std::string_view purpose) {
    if (!is_convertible(from.kind, to.kind)) {
        words_.fail(at, fmt::format("{} must be of type {}, not {}", purpose, program_.describe(to),
                                    program_.describe(from)));
    } else if (to.object && !program_.derives(from.object, *to.object)) {
        emit(Op::cast, at, *to.object);
    } else if (to.kind == Kind::string && from.kind != Kind::string) {
        emit(from.kind == Kind::boolean ? Op::to_word : Op::to_string, at);
    } else if (to.kind == Kind::boolean && from.kind != Kind::boolean) {
        emit(Op::to_boolean, at);
    }
}

void BodyCompiler::value_of_type(const Type& type, std::string_view purpose) {
    const Position at = here();
    convert_top(read(expression()), type, at, purpose);
}

BodyCompiler::Operand BodyCompiler::expression() {
    return expression(logic);
}

BodyCompiler::Operand BodyCompiler::expression(int loosest) {
    const Cursor::Level level{words_};
    Operand left = postfix();
    while (true) {
        const auto infix = std::ranges::find_if(
            infixes, [&](const Infix& one) { return words_.peek().is(one.sign); });
        if (infix == infixes.end() || infix->rank > loosest) {
            return left;
        }
        const Word& sign = words_.next();
        if (infix->rank == assignments) {
            left = assignment(left, sign, infix->what);
            continue;
        }
        hold(read(left).kind);
        const Type right = read(expression(infix->rank - 1));
        pending_.pop_back();
        const auto result = result_of(infix->what, left.type.kind, right.kind);
        if (!result) {
            words_.fail(sign.at, misfit(sign, left.type.kind, right.kind));
        }
        body_.code.push_back({.op = Op::combine, .with = infix->what, .at = sign.at});
        left = {{result.value_or(Kind::nothing)}};
    }
}

BodyCompiler::Operand BodyCompiler::assignment(const Operand& target, const Word& sign,
                                               Operator with) {
    if (!target.unread) {
        // The games store into the place of a result, which nothing reads again.
        emit(Op::pop, sign.at);
        const Type value = read(expression(assignments));
        if (target.type.kind == Kind::nothing || !is_convertible(value.kind, target.type.kind) ||
            target.is_literal) {
            words_.fail(sign.at, fmt::format("the left side of {} is not a variable", sign.text));
        }
        return {value};
    }
    Instruction store = *target.unread;
    const std::size_t held = pending_.size();
    if (store.storage == Storage::field) {
        hold(Kind::entity);
    }
    const Type value = read(expression(assignments));
    pending_.resize(held);

    const Kind kind = target.type.kind;
    const Operator checked = with == Operator::divide ? Operator::multiply : with;
    if (with == Operator::none) {
        convert_top(value, target.type, sign.at, "the right side");
    } else if (kind == Kind::string || result_of(checked, kind, value.kind) != kind ||
               (kind == Kind::number && held_as(value.kind) != kind)) {
        words_.fail(sign.at, misfit(sign, kind, value.kind));
    }
    store.op = with == Operator::none ? Op::store : Op::update;
    store.with = with;
    body_.code.push_back(store);
    return {with == Operator::none ? target.type : value};
}

BodyCompiler::Operand BodyCompiler::postfix() {
    Operand operand = term();
    while (words_.accept(".")) {
        operand = member(operand);
    }
    if (!words_.peek().is("++") && !words_.peek().is("--")) {
        return operand;
    }
    const Word& sign = words_.next();
    if (!operand.unread || operand.type.kind != Kind::number) {
        words_.fail(sign.at, fmt::format("{} needs a float variable", sign.text));
        return {};
    }
    Instruction step = *operand.unread;
    step.op = Op::store;
    step.with = sign.is("++") ? Operator::add : Operator::subtract;
    emit_constant(1.0F, sign.at);
    body_.code.push_back(step);
    return {operand.type};
}

BodyCompiler::Operand BodyCompiler::term() {
    const Position at = here();
    if (auto literal = accept_literal(words_)) {
        const Kind kind = kind_of(*literal);
        emit_constant(*std::move(literal), at);
        return {.type = {kind}, .is_literal = true};
    }
    if (words_.accept("(")) {
        const Operand inner = expression();
        words_.expect(")");
        return inner;
    }
    if (words_.accept("$")) {
        if (words_.at_end() || words_.peek().kind == Token::Kind::punctuation) {
            words_.miss("the name of an entity");
        }
        if (words_.accept("null_entity")) {
            emit_constant(EntityId::none, at);
        } else {
            emit_constant(words_.next().text, at, Op::find);
        }
        return {{Kind::entity}};
    }
    if (words_.accept("int")) {
        words_.expect("(");
        value_of_type({Kind::number}, "the operand of int");
        words_.expect(")");
        emit(Op::truncate, at);
        return {{Kind::number}};
    }
    if (words_.accept("thread")) {
        return thread_start();
    }
    return words_.peek().is_name() ? named() : prefixed();
}

/// These operators take all that follows, as far as and with any comparison.
BodyCompiler::Operand BodyCompiler::prefixed() {
    const Word& sign = words_.peek();
    if (!words_.accept("!") && !words_.accept("~") && !words_.accept("-")) {
        words_.miss("a value");
        return {};
    }
    const Kind kind = held_as(read(expression(comparisons)).kind);
    const bool fits = kind == Kind::number || (sign.is("-") && kind == Kind::vector) ||
                      (sign.is("!") && kind != Kind::nothing);
    if (!fits) {
        words_.fail(sign.at, fmt::format("there is no {}{}", sign.text, name_of(kind)));
    }
    emit(sign.is("!") ? Op::invert : sign.is("~") ? Op::complement : Op::negate, sign.at);
    return {{sign.is("-") ? kind : Kind::number}};
}

BodyCompiler::Operand BodyCompiler::named() {
    const Position at = here();
    if (words_.accept("sys")) {
        words_.expect(".");
        const Word& name = words_.next();
        const auto result = event_call(name.text, false, name.at);
        if (!result) {
            words_.fail(name.at, fmt::format("sys has no event called '{}'", name.text));
        }
        return result.value_or(Operand{});
    }
    const std::string name = read_path(words_);
    if (words_.peek().is("(")) {
        return named_call(name, at);
    }
    for (const Storage storage : {Storage::local, Storage::global, Storage::field}) {
        if (const auto found = variable(storage, function_.owner, name, at)) {
            if (storage == Storage::field) {
                push_self(at);
            }
            return *found;
        }
    }
    words_.findings().lack(at, name,
                           fmt::format("no variable called {} is declared before this", name));
    return {};
}

BodyCompiler::Operand BodyCompiler::member(const Operand& owner) {
    const Type type = read(owner);
    if (!words_.peek().is_name()) {
        words_.miss("the name of a field, a method or an event");
    }
    const Word& name = words_.next();
    const bool called = words_.peek().is("(");
    std::optional<Operand> found;
    if (!called) {
        found = variable(Storage::field, type.object, name.text, name.at);
    } else if (const auto method = program_.member(Symbol::Is::function, type.object, name.text)) {
        found = function_call(*method, Call::To::method, name.at);
    } else if (type.kind == Kind::entity) {
        found = event_call(name.text, true, name.at);
    }
    if (!found) {
        words_.fail(name.at,
                    fmt::format("the type {} has no {} called '{}'", program_.describe(type),
                                called ? "method or event" : "field", name.text),
                    type.kind == Kind::vector ? "the parts of a vector v are v_x, v_y and v_z"
                                              : "");
    }
    return found.value_or(Operand{});
}

std::optional<BodyCompiler::Operand> BodyCompiler::variable(Storage storage,
                                                            std::optional<std::size_t> object_type,
                                                            std::string_view name,
                                                            Position at) const {
    const auto find = [&](std::string_view wanted) -> std::optional<Operand> {
        const auto operand = [&](const auto& all, std::size_t index) {
            return Operand{
                all[index].type,
                Instruction{.op = Op::load, .storage = storage, .index = index, .at = at}};
        };
        if (storage == Storage::local) {
            if (const auto found = locals_.find(wanted); found != locals_.end()) {
                return operand(body_.locals, found->second);
            }
        } else if (storage == Storage::field) {
            if (const auto found = program_.member(Symbol::Is::field, object_type, wanted)) {
                return operand(program_.fields, *found);
            }
        } else if (const auto found = program_.find(Symbol::Is::global, wanted,
                                                    function_.owner ? scope_of(scope_) : scope_)) {
            return operand(program_.globals, *found);
        }
        return std::nullopt;
    };
    std::optional<Operand> found = find(name);
    if (found || part_named_by(name) == Part::whole) {
        return found;
    }
    found = find(name.substr(0, name.size() - 2));
    if (!found || found->type.kind != Kind::vector) {
        return std::nullopt;
    }
    found->type = {Kind::number};
    found->unread->part = part_named_by(name);
    return found;
}

} // namespace diorama::idtech::script
