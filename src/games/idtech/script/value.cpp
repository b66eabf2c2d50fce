#include "games/idtech/script/value.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace diorama::idtech::script {
namespace {

std::string text_of(float number) {
    if (std::isnan(number)) {
        return "nan";
    }
    // Adding zero drops the sign of a negative zero.
    return fmt::format("{:.{}f}", number + 0.0F, number == std::trunc(number) ? 0 : 6);
}

std::string short_text_of(float number) {
    std::string text = text_of(number);
    if (text.find('.') != std::string::npos) {
        text.erase(text.find_last_not_of('0') + 1);
        text.erase(text.find_last_not_of('.') + 1);
    }
    return text == "-0" ? "0" : text;
}

std::string text_of(const Value& value) {
    if (const auto* number = std::get_if<float>(&value)) {
        return text_of(*number);
    }
    if (const auto* v = std::get_if<Vec3>(&value)) {
        return short_text_of(v->x) + ' ' + short_text_of(v->y) + ' ' + short_text_of(v->z);
    }
    return as<std::string>(value);
}

float combine_numbers(Operator what, float a, float b) {
    constexpr float quotient_by_zero = 1e30F;
    switch (what) {
    case Operator::multiply:
        return a * b;
    case Operator::divide:
        return b == 0 ? quotient_by_zero : a / b;
    case Operator::remainder:
        if (const std::int64_t divisor = to_integer(b); divisor != 0) {
            return static_cast<float>(to_integer(a) % divisor);
        }
        return a;
    case Operator::bit_and:
        return static_cast<float>(to_integer(a) & to_integer(b));
    case Operator::bit_or:
        return static_cast<float>(to_integer(a) | to_integer(b));
    case Operator::add:
        return a + b;
    case Operator::subtract:
        return a - b;
    case Operator::less:
        return from_bool(a < b);
    case Operator::at_most:
        return from_bool(a <= b);
    case Operator::greater:
        return from_bool(a > b);
    case Operator::at_least:
        return from_bool(a >= b);
    default:
        return 0;
    }
}

Vec3 spread(const Value& value) {
    const auto* number = std::get_if<float>(&value);
    return number ? Vec3{*number, *number, *number} : as<Vec3>(value);
}

} // namespace

std::string_view name_of(Kind kind) {
    switch (kind) {
    case Kind::number:
        return "float";
    case Kind::boolean:
        return "boolean";
    case Kind::string:
        return "string";
    case Kind::vector:
        return "vector";
    case Kind::entity:
        return "entity";
    default:
        return "void";
    }
}

Kind kind_of_letter(char letter) {
    return letter == 'E' ? Kind::entity : static_cast<Kind>(letter);
}

Kind kind_of(const Value& value) {
    constexpr std::array kinds{Kind::nothing, Kind::number, Kind::string, Kind::vector,
                               Kind::entity};
    return kinds[value.index()];
}

Kind held_as(Kind kind) {
    return kind == Kind::boolean ? Kind::number : kind;
}

Value zero_of(Kind kind) {
    switch (held_as(kind)) {
    case Kind::number:
        return 0.0F;
    case Kind::string:
        return std::string{};
    case Kind::vector:
        return Vec3{};
    case Kind::entity:
        return EntityId::none;
    default:
        return {};
    }
}

std::int32_t to_integer(float number) {
    return std::isnan(number)
               ? 0
               : static_cast<std::int32_t>(std::clamp<double>(number, INT32_MIN, INT32_MAX));
}

bool is_convertible(Kind from, Kind to) {
    return held_as(from) == held_as(to) ||
           (to == Kind::string && (held_as(from) == Kind::number || from == Kind::vector));
}

Value convert(const Value& value, Kind to) {
    if (to == Kind::string) {
        return text_of(value).substr(0, longest_string);
    }
    if (to == Kind::boolean) {
        return from_bool(as<float>(value) != 0);
    }
    return kind_of(value) == to ? value : zero_of(to);
}

bool is_true(const Value& value) {
    const auto* number = std::get_if<float>(&value);
    return number ? *number != 0 : value != zero_of(kind_of(value));
}

std::optional<Kind> result_of(Operator what, Kind left, Kind right) {
    left = held_as(left);
    right = held_as(right);
    const auto when = [](bool fits, Kind kind) {
        return fits ? std::optional{kind} : std::nullopt;
    };
    if (left == Kind::nothing || right == Kind::nothing) {
        return std::nullopt;
    }
    if (left == Kind::number && right == Kind::number) {
        return Kind::number;
    }
    const bool vectors = left == Kind::vector && right == Kind::vector;
    switch (what) {
    case Operator::multiply:
        return vectors ? Kind::number
                       : when((left == Kind::vector && right == Kind::number) ||
                                  (left == Kind::number && right == Kind::vector),
                              Kind::vector);
    case Operator::add:
        if (left == Kind::string || right == Kind::string) {
            return when(left != Kind::entity && right != Kind::entity, Kind::string);
        }
        [[fallthrough]];
    case Operator::subtract:
        return when(vectors, Kind::vector);
    case Operator::equal:
    case Operator::unequal:
        return when(left == right, Kind::number);
    default:
        return when(what == Operator::both || what == Operator::either, Kind::number);
    }
}

bool divides_by_zero(Operator what, const Value& right) {
    return (what == Operator::divide && as<float>(right) == 0) ||
           (what == Operator::remainder && to_integer(as<float>(right)) == 0);
}

Value combine(Operator what, const Value& left, const Value& right) {
    if (what == Operator::equal || what == Operator::unequal) {
        return from_bool((left == right) == (what == Operator::equal));
    }
    if (what == Operator::both || what == Operator::either) {
        return from_bool(what == Operator::both ? is_true(left) && is_true(right)
                                                : is_true(left) || is_true(right));
    }
    if (kind_of(left) == Kind::number && kind_of(right) == Kind::number) {
        return combine_numbers(what, as<float>(left), as<float>(right));
    }
    if (kind_of(left) == Kind::string || kind_of(right) == Kind::string) {
        return (text_of(left) + text_of(right)).substr(0, longest_string);
    }
    const Vec3 a = spread(left);
    const Vec3 b = spread(right);
    const Vec3 each{combine_numbers(what, a.x, b.x), combine_numbers(what, a.y, b.y),
                    combine_numbers(what, a.z, b.z)};
    if (what == Operator::multiply && kind_of(left) == kind_of(right)) {
        return each.x + each.y + each.z;
    }
    return each;
}

} // namespace diorama::idtech::script
