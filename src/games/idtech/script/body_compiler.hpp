// Compiles one function's body. Its parts are in statements.cpp, expressions.cpp and calls.cpp.
#pragma once

#include "games/idtech/script/parser.hpp"

namespace diorama::idtech::script {

class BodyCompiler {
public:
    BodyCompiler(Cursor& words, const Program& program, const Function& function);

    /// The parameters come first, in order.
    std::size_t declare(Position at, const std::string& name, const Type& type);
    /// Reads statements up to a closing brace or the end, and leaves that unread.
    Body compile();

private:
    /// What an expression yields. A variable stays unread until it is known not to be assigned to.
    struct Operand {
        Type type;
        std::optional<Instruction> unread; ///< What would load it.
        bool is_literal = false;
    };

    /// Jumps that wait for their targets.
    struct Loop {
        std::vector<std::size_t> breaks;
        std::vector<std::size_t> continues;
    };

    void statement();
    void declaration(const Type& type);
    void if_statement();
    void while_statement();
    void do_statement();
    void for_statement();
    void loop_jump();
    void return_statement();
    void discarded_expression();
    void discarded_list(std::string_view closer);
    /// These two give the jump that is taken when the condition fails.
    std::size_t condition();
    std::size_t enclosed_condition();
    Loop loop_body();
    void close_loop(const Loop& loop, std::size_t again);

    Operand expression();
    Operand expression(int loosest);
    Operand assignment(const Operand& target, const Word& sign, Operator with);
    Operand postfix();
    Operand term();
    Operand prefixed();
    Operand named();
    Operand member(const Operand& owner);
    std::optional<Operand> variable(Storage storage, std::optional<std::size_t> object_type,
                                    std::string_view name, Position at) const;
    Type read(const Operand& operand);
    /// Reads an expression, and converts it for `purpose`.
    void value_of_type(const Type& type, std::string_view purpose);
    void convert_top(const Type& from, const Type& to, Position at, std::string_view purpose);
    void hold(Kind kind);
    void push_self(Position at);

    Operand named_call(const std::string& name, Position at);
    /// For these two, any target is on the stack already.
    Operand function_call(std::size_t index, Call::To to, Position at);
    std::optional<Operand> event_call(const std::string& name, bool has_target, Position at);
    Operand finish_call(Call call, const Signature& signature, Position at);
    Operand thread_start();
    void call_inherited(std::string_view method);
    void emit_call(Call call, Position at);

    std::size_t emit(Op op, Position at, std::size_t index = 0);
    void emit_constant(Value value, Position at, Op op = Op::constant);
    /// Aims a jump at the next instruction.
    void land(std::size_t jump) { body_.code[jump].index = body_.code.size(); }
    Position here() const { return words_.peek().at; }

    Cursor& words_;
    const Program& program_;
    const Function& function_;
    std::string_view scope_;
    Body body_;
    ByName<std::size_t> locals_;
    std::vector<Kind> pending_;
    std::vector<Loop> loops_;
    std::vector<std::size_t> returns_; ///< Jumps to the end of a function that has no result.
    std::uint32_t written_calls_ = 0;
};

} // namespace diorama::idtech::script
