#include "games/idtech/script/body_compiler.hpp"
#include "games/idtech/script/compiler.hpp"
#include "games/idtech/script/preprocessor.hpp"

#include <fmt/core.h>

namespace diorama::idtech::script {

BodyCompiler::BodyCompiler(Cursor& words, const Program& program, const Function& function)
    : words_{words}, program_{program}, function_{function}, scope_{scope_of(function.name)},
      body_{.name = function.name,
            .result = function.signature.result.kind,
            .is_method = function.owner.has_value()} {
    if (function.owner) {
        declare(here(), "self", {Kind::entity, function.owner});
    }
}

std::size_t BodyCompiler::declare(Position at, const std::string& name, const Type& type) {
    if (type.kind == Kind::nothing) {
        words_.fail(at, "a variable cannot be void");
    } else if (!locals_.emplace(name, body_.locals.size()).second) {
        words_.fail(at, fmt::format("{} is declared twice", name),
                    "a local variable lasts to the end of its function");
    }
    body_.locals.push_back({name, type});
    return body_.locals.size() - 1;
}

Body BodyCompiler::compile() {
    call_inherited("init");
    while (!words_.at_end() && !words_.peek().is("}")) {
        statement();
    }
    for (const std::size_t jump : returns_) {
        land(jump);
    }
    call_inherited("destroy");
    emit_constant(zero_of(body_.result), here());
    emit(Op::leave, here());
    return std::move(body_);
}

std::size_t BodyCompiler::emit(Op op, Position at, std::size_t index) {
    body_.code.push_back({.op = op, .index = index, .at = at});
    return body_.code.size() - 1;
}

void BodyCompiler::emit_constant(Value value, Position at, Op op) {
    emit(op, at, body_.constants.size());
    body_.constants.push_back(std::move(value));
}

void BodyCompiler::statement() {
    const Cursor::Level level{words_};
    if (words_.accept("{")) {
        while (!words_.at_end() && !words_.peek().is("}")) {
            statement();
        }
        words_.expect("}");
    } else if (words_.accept("if")) {
        if_statement();
    } else if (words_.accept("while")) {
        while_statement();
    } else if (words_.accept("do")) {
        do_statement();
    } else if (words_.accept("for")) {
        for_statement();
    } else if (words_.peek().is("break") || words_.peek().is("continue")) {
        loop_jump();
    } else if (words_.peek().is("return")) {
        return_statement();
    } else if (const auto type = accept_type(words_, program_, scope_)) {
        declaration(*type);
    } else if (const Word& word = words_.peek();
               word.is_name() && !word.is("thread") && words_.peek(1).is_name()) {
        words_.findings().lack(word.at, word.text, fmt::format("{:.40} is no type", word.text));
    } else if (!words_.accept(";")) {
        discarded_expression();
        words_.expect(";");
    }
}

void BodyCompiler::declaration(const Type& type) {
    do {
        const Position at = here();
        const std::string name = read_name(words_);
        const std::size_t index = declare(at, name, type);
        if (words_.accept("=")) {
            value_of_type(type, name);
            emit(Op::store, at, index);
            emit(Op::pop, at);
        }
    } while (words_.accept(","));
    words_.expect(";");
}

void BodyCompiler::discarded_expression() {
    const Position at = here();
    read(expression());
    emit(Op::pop, at);
}

void BodyCompiler::discarded_list(std::string_view closer) {
    if (!words_.accept(closer)) {
        do {
            discarded_expression();
        } while (words_.accept(","));
        words_.expect(closer);
    }
}

std::size_t BodyCompiler::condition() {
    const Position at = here();
    if (read(expression()).kind == Kind::nothing) {
        words_.fail(at, "this condition has no value");
    }
    return emit(Op::jump_unless, at);
}

std::size_t BodyCompiler::enclosed_condition() {
    words_.expect("(");
    const std::size_t jump = condition();
    words_.expect(")");
    return jump;
}

/// A chain of "else if" is read in a loop, so that its length is not nesting.
void BodyCompiler::if_statement() {
    std::vector<std::size_t> exits;
    while (true) {
        const std::size_t skip = enclosed_condition();
        statement();
        if (!words_.accept("else")) {
            land(skip);
            break;
        }
        exits.push_back(emit(Op::jump, here()));
        land(skip);
        if (!words_.accept("if")) {
            statement();
            break;
        }
    }
    for (const std::size_t jump : exits) {
        land(jump);
    }
}

BodyCompiler::Loop BodyCompiler::loop_body() {
    loops_.emplace_back();
    statement();
    Loop loop = std::move(loops_.back());
    loops_.pop_back();
    return loop;
}

void BodyCompiler::close_loop(const Loop& loop, std::size_t again) {
    emit(Op::jump, body_.code[again].at, again);
    for (const std::size_t jump : loop.continues) {
        body_.code[jump].index = again;
    }
    for (const std::size_t jump : loop.breaks) {
        land(jump);
    }
}

void BodyCompiler::while_statement() {
    const std::size_t test = body_.code.size();
    const std::size_t exit = enclosed_condition();
    close_loop(loop_body(), test);
    land(exit);
}

void BodyCompiler::do_statement() {
    const std::size_t start = body_.code.size();
    const Loop loop = loop_body();
    words_.expect("while");
    const std::size_t exit = enclosed_condition();
    words_.expect(";");
    close_loop(loop, start);
    land(exit);
}

void BodyCompiler::for_statement() {
    words_.expect("(");
    if (const Position at = here(); accept_type(words_, program_, scope_)) {
        words_.fail(at, "a for loop cannot declare a variable", "declare it before the loop");
    }
    discarded_list(";");
    const std::size_t test = body_.code.size();
    const std::size_t exit = condition();
    words_.expect(";");
    const std::size_t enter = emit(Op::jump, here());
    discarded_list(")");
    emit(Op::jump, body_.code[test].at, test);
    land(enter);
    close_loop(loop_body(), enter + 1);
    land(exit);
}

void BodyCompiler::loop_jump() {
    const Word& word = words_.next();
    if (loops_.empty()) {
        return words_.fail(word.at, fmt::format("this {} is in no loop", word.text));
    }
    Loop& loop = loops_.back();
    (word.is("break") ? loop.breaks : loop.continues).push_back(emit(Op::jump, word.at));
    words_.expect(";");
}

void BodyCompiler::return_statement() {
    const Position at = words_.next().at;
    if (body_.result != Kind::nothing || !words_.peek().is(";")) {
        value_of_type(function_.signature.result, "the result");
        emit(body_.result == Kind::nothing ? Op::pop : Op::leave, at);
    }
    if (body_.result == Kind::nothing) {
        returns_.push_back(emit(Op::jump, at));
    }
    words_.expect(";");
}

std::shared_ptr<const Body> compile_statements(std::string_view text, const Program& program,
                                               Findings& findings) {
    Words words = preprocess(text, program.macros, findings);
    const Position end = words.empty() ? Position{} : words.back().at;
    words.push_back({.kind = Token::Kind::punctuation, .text = ";", .at = end});
    Cursor cursor{words, end, findings};
    const Function function{.name = "statements"};
    Body body = BodyCompiler{cursor, program, function}.compile();
    if (!cursor.at_end()) {
        cursor.miss("a statement");
    }
    body.statements = text;
    return std::make_shared<const Body>(std::move(body));
}

} // namespace diorama::idtech::script
