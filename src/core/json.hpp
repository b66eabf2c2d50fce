// The project's values as JSON.
#pragma once

#include "core/text.hpp"
#include "diorama/diagnostic.hpp"
#include "diorama/geometry.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace diorama {
using Json = nlohmann::ordered_json;
}

namespace diorama::core {

/// In milliseconds, and whole where it can be.
inline Json json_of(Time time) {
    return time.count() % 1000 == 0 ? Json(time.count() / 1000)
                                    : Json(static_cast<double>(time.count()) / 1000);
}

/// To four decimals, without the noise of a float's last digits.
inline Json json_of(float number) {
    return std::round(static_cast<double>(number) * 1e4) / 1e4 + 0.0;
}

inline Json json_of(Vec3 point) {
    return {json_of(point.x), json_of(point.y), json_of(point.z)};
}

inline Json json_of(const Diagnostic& diagnostic) {
    return {{"code", diagnostic.code},
            {"severity", to_string(diagnostic.severity)},
            {"file", core::to_utf8(diagnostic.file)},
            {"offset", diagnostic.offset ? Json(*diagnostic.offset) : Json()},
            {"line", diagnostic.line ? Json(*diagnostic.line) : Json()},
            {"column", diagnostic.column ? Json(*diagnostic.column) : Json()},
            {"message", core::to_utf8(diagnostic.message)},
            {"advice", core::to_utf8(diagnostic.advice)}};
}

/// On one line. It never throws, whatever bytes a string holds.
inline std::string to_line(const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace diorama::core
