// The types of the script language, and what its operators and conversions make of values.
#pragma once

#include "diorama/script.hpp"

#include <optional>
#include <string_view>

namespace diorama::idtech::script {

using Value = ScriptValue;

constexpr std::size_t longest_string = 127;

/// The letters are those of an event's signature, and of a save.
enum class Kind : char {
    nothing = '-',
    number = 'f',
    boolean = 'b',
    string = 's',
    vector = 'v',
    entity = 'e',
};

struct Type {
    Kind kind = Kind::nothing;
    std::optional<std::size_t> object; ///< For an entity: the object type that it must have.

    bool operator==(const Type&) const = default;
};

/// As scripts write it.
std::string_view name_of(Kind kind);
Kind kind_of_letter(char letter);
/// Never boolean, which is held as a number.
Kind kind_of(const Value& value);
Kind held_as(Kind kind);
Value zero_of(Kind kind);

/// Zero, empty or null when it holds something else.
template <class T>
T as(const Value& value) {
    const T* held = std::get_if<T>(&value);
    return held ? *held : T{};
}

inline float from_bool(bool truth) {
    return truth ? 1.0F : 0.0F;
}

/// Towards zero, and defined for every float.
std::int32_t to_integer(float number);

bool is_convertible(Kind from, Kind to);
/// Gives zero where there is no conversion, and cuts a string to its greatest length.
Value convert(const Value& value, Kind to);
bool is_true(const Value& value);

enum class Operator : std::uint8_t {
    none,
    multiply,
    divide,
    remainder,
    bit_and,
    bit_or,
    add,
    subtract,
    equal,
    unequal,
    less,
    at_most,
    greater,
    at_least,
    both,
    either,
};

/// None when the operator does not take these.
std::optional<Kind> result_of(Operator what, Kind left, Kind right);
bool divides_by_zero(Operator what, const Value& right);
Value combine(Operator what, const Value& left, const Value& right);

} // namespace diorama::idtech::script
