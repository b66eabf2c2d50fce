// The expressions in materials, and the tables that they and particles look values up in.
#pragma once

#include "games/idtech/format/decls.hpp"
#include "games/idtech/format/lexer.hpp"

#include <array>
#include <span>

namespace diorama::idtech {

constexpr int parm_count = 12;
using Globals = std::array<float, 8>;

struct Table {
    std::vector<float> values;
    bool snaps = false;
    bool clamps = false;

    /// With fewer than two values it is 1 everywhere.
    float at(float place) const;
};

/// One that is not declared is empty, unless it is the games' sine or cosine.
Table read_table(std::string_view name, const Decls& decls);

/// What an expression can read.
struct Terms {
    float seconds = 0;
    std::span<const float> parms; ///< With none, the colour is white and the others are zero.
    const Globals* globals = nullptr;

    float parm(std::size_t index) const {
        return index < parms.size() ? parms[index] : index < 4 ? 1 : 0;
    }
};

class Expression {
public:
    Expression() : Expression{0} {}
    explicit Expression(float constant) : steps_{{Op::number, constant}} {}
    static Expression parm(int index);
    /// A word that it does not know counts as 1.
    static Expression read(Lexer& lexer, const Decls& decls);

    bool is_constant() const;
    float at(const Terms& terms) const;

private:
    enum class Op {
        number,
        time,
        parm,
        global,
        table,
        multiply,
        divide,
        remainder,
        add,
        subtract,
        greater,
        less,
        at_least,
        at_most,
        equal,
        unequal,
        both,
        either
    };
    struct Step {
        Op op;
        float number = 0; ///< Or the index of a parm, a global or a table.
    };
    class Reader;

    static float apply(Op op, float a, float b);

    std::vector<Step> steps_; ///< In postfix order.
    std::vector<Table> tables_;
};

} // namespace diorama::idtech
