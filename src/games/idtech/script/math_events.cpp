// The events of `sys` that work on numbers, vectors and strings.
#include "core/math.hpp"
#include "core/text.hpp"
#include "games/idtech/script/sys_events.hpp"

#include <algorithm>
#include <utility>

namespace diorama::idtech::script {
namespace {

using In = const Request&;

/// The part of the first argument that lies in this range.
Value cut(In in, std::int64_t first, std::int64_t count) {
    const std::string& text = in.text(0);
    return text.substr(std::clamp<std::int64_t>(first, 0, std::ssize(text)),
                       std::max<std::int64_t>(count, 0));
}

Value right_part(In in) {
    const std::int64_t count = to_integer(in.number(1));
    return cut(in, std::ssize(in.text(0)) - count, count);
}

Value to_float(In in) {
    float number = 0;
    core::read_floats(in.text(0), {&number, 1});
    return number;
}

/// Whole right angles come out exact.
float sine(double degrees) {
    const double turned = std::remainder(degrees, 360);
    return std::abs(turned) == 180 ? 0
                                   : static_cast<float>(std::sin(turned * std::numbers::pi / 180));
}

float cosine(double degrees) {
    return sine(degrees + 90);
}

float in_degrees(double radians) {
    return static_cast<float>(radians * 180 / std::numbers::pi);
}

glm::vec3 vec(In in, std::size_t i) {
    return core::to_glm(in.vector(i));
}

/// Forward, right and up, for pitch, yaw and roll.
std::array<Vec3, 3> axes_of(Vec3 angles) {
    const float sp = sine(angles.x);
    const float cp = cosine(angles.x);
    const float sy = sine(angles.y);
    const float cy = cosine(angles.y);
    const float sr = sine(angles.z);
    const float cr = cosine(angles.z);
    return {{{cp * cy, cp * sy, -sp},
             {cr * sy - sr * sp * cy, -sr * sp * sy - cr * cy, -sr * cp},
             {cr * sp * cy + sr * sy, cr * sp * sy - sr * cy, cr * cp}}};
}

Value to_angles(In in) {
    const Vec3 way = in.vector(0);
    const double level = std::hypot(double{way.x}, double{way.y});
    const float yaw = level == 0 ? 0 : in_degrees(std::atan2(double{way.y}, double{way.x}));
    const float rise =
        level == 0 && way.z <= 0 ? -90 : in_degrees(std::atan2(double{way.z}, level));
    return Vec3{-(rise < 0 ? rise + 360 : rise), yaw < 0 ? yaw + 360 : yaw, 0};
}

double ratio(In in) {
    return core::clamp_finite(in.number(0), -1.0F, 1.0F);
}

/// The arguments after the two strings: whether case counts, and where to begin and end.
Value find(In in) {
    const auto spelled = [&](std::size_t i) {
        return in.number(2) != 0 ? in.text(i) : core::lower_case(in.text(i));
    };
    const std::string text =
        spelled(0).substr(0, static_cast<std::size_t>(to_integer(in.number(4))));
    const std::size_t place = text.find(spelled(1), std::max(to_integer(in.number(3)), 0));
    return place == std::string::npos ? -1.0F : static_cast<float>(place);
}

Value replaced(In in, std::string_view by) {
    std::string text = in.text(0);
    const std::string& old = in.text(1);
    for (std::size_t at = text.find(old);
         !old.empty() && at < std::min(text.size(), longest_string);
         at = text.find(old, at + by.size())) {
        text.replace(at, old.size(), by);
    }
    return text;
}

Value rotated(In in) {
    const auto [forward, right, up] = axes_of(in.vector(1));
    return core::plain(glm::mat3{core::to_glm(forward), -core::to_glm(right), core::to_glm(up)} *
                       vec(in, 0));
}

Value is_in_bounds(In in) {
    return from_bool(vec(in, 0) == glm::min(glm::max(vec(in, 0), vec(in, 1)), vec(in, 2)));
}

constexpr auto events = std::to_array<SysEvent>({
    {"strLength", "fs", [](In in) -> Value { return static_cast<float>(in.text(0).size()); }},
    {"strLeft", "ssf", [](In in) { return cut(in, 0, to_integer(in.number(1))); }},
    {"strRight", "ssf", right_part},
    {"strSkip", "ssf", [](In in) { return cut(in, to_integer(in.number(1)), longest_string); }},
    {"strMid", "ssff",
     [](In in) { return cut(in, to_integer(in.number(1)), to_integer(in.number(2))); }},
    {"strToFloat", "fs", to_float},

    {"random", "ff", [](In in) -> Value { return in.runtime.memory.random.unit() * in.number(0); }},
    {"sin", "ff", [](In in) -> Value { return sine(in.number(0)); }},
    {"cos", "ff", [](In in) -> Value { return cosine(in.number(0)); }},
    {"asin", "ff", [](In in) -> Value { return in_degrees(std::asin(ratio(in))); }},
    {"acos", "ff", [](In in) -> Value { return in_degrees(std::acos(ratio(in))); }},
    {"sqrt", "ff", [](In in) -> Value { return std::sqrt(std::max(in.number(0), 0.0F)); }},
    {"pow", "fff", [](In in) -> Value { return std::pow(in.number(0), in.number(1)); }},
    {"log", "ff", [](In in) -> Value { return std::log(in.number(0)); }},
    {"floor", "ff", [](In in) -> Value { return std::floor(in.number(0)); }},
    {"ceil", "ff", [](In in) -> Value { return std::ceil(in.number(0)); }},
    {"min", "fff", [](In in) -> Value { return std::min(in.number(0), in.number(1)); }},
    {"max", "fff", [](In in) -> Value { return std::max(in.number(0), in.number(1)); }},

    {"vecLength", "fv", [](In in) -> Value { return glm::length(vec(in, 0)); }},
    {"vecNormalize", "vv",
     [](In in) -> Value { return core::plain(core::unit_or(vec(in, 0), {})); }},
    {"DotProduct", "fvv", [](In in) -> Value { return glm::dot(vec(in, 0), vec(in, 1)); }},
    {"CrossProduct", "vvv",
     [](In in) -> Value { return core::plain(glm::cross(vec(in, 0), vec(in, 1))); }},
    {"angToForward", "vv", [](In in) -> Value { return axes_of(in.vector(0))[0]; }},
    {"angToRight", "vv", [](In in) -> Value { return axes_of(in.vector(0))[1]; }},
    {"angToUp", "vv", [](In in) -> Value { return axes_of(in.vector(0))[2]; }},
    {"VecToAngles", "vv", to_angles},
    {"VecRotate", "vvv", rotated},
    {"rotateVector", "vvv", rotated},
    {"pointIsInBounds", "fvvv", is_in_bounds},
    {"randomInt", "ff",
     [](In in) -> Value {
         return std::trunc(in.runtime.memory.random.unit() * std::trunc(in.number(0)));
     }},
    {"strToInt", "fs", [](In in) -> Value { return std::trunc(as<float>(to_float(in))); }},
    {"strFind", "fssfff", find},
    {"strRemove", "sss", [](In in) { return replaced(in, ""); }},
    {"strReplace", "ssss", [](In in) { return replaced(in, in.text(2)); }},
    {"translate", "ss", [](In in) -> Value { return in.text(0); }},
    {"isClient", "f", [](In) -> Value { return 0.0F; }},
    {"isMultiplayer", "f", [](In) -> Value { return 0.0F; }},
});

} // namespace

std::span<const SysEvent> math_events() {
    return events;
}

} // namespace diorama::idtech::script
