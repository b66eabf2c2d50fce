// Reading and writing the JSON files that people edit: a building's lights, and its project.
#pragma once

#include "core/math.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/format/json_edits.hpp"
#include "games/wow/format/light_sources.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace diorama::wow::json {

using Json = nlohmann::json;

constexpr float huge = 1e9F;

/// Thrown only within `read_file`, since a fault may be found at any depth.
struct Fault : std::runtime_error {
    using runtime_error::runtime_error;
};

/// An object whose keys are taken one by one, so that a misspelt one is never passed over.
class Fields {
public:
    Fields(Json object, std::string place) : object_(std::move(object)), place_{std::move(place)} {
        require(object_.is_object(), "an object in braces is needed");
    }

    const std::string& place() const { return place_; }

    void require(bool holds, std::string_view cause) const {
        if (!holds) {
            throw Fault{fmt::format("{}{}", place_, cause)};
        }
    }

    /// Null when it is absent.
    Json take(const char* key) {
        Json value = std::move(object_[key]);
        object_.erase(key);
        return value;
    }

    Json list(const char* key) {
        Json value = take(key);
        require(value.is_null() || value.is_array(), fmt::format("\"{}\" must be a list", key));
        return value;
    }

    std::string text(const char* key) {
        const Json value = take(key);
        require(value.is_null() || value.is_string(), fmt::format("\"{}\" must be text", key));
        return value.is_null() ? std::string{} : value.get<std::string>();
    }

    void read(const char* key, float& number, float low, float high) {
        if (const Json value = take(key); !value.is_null()) {
            number = checked(key, value, low, high);
        }
    }

    void read(const char* key, glm::vec3& vector, float low) {
        if (const Json value = take(key); !value.is_null()) {
            vector = triple(key, value, low, "must be a list of three numbers");
        }
    }

    /// It stays empty when the key is absent.
    template <class T>
    void read(const char* key, std::optional<T>& value, auto... limits) {
        T given{};
        const bool is_given = !object_[key].is_null();
        read(key, given, limits...);
        value = is_given ? given : value;
    }

    std::optional<bool> flag(const char* key) {
        const Json value = take(key);
        require(value.is_null() || value.is_boolean(),
                fmt::format("\"{}\" must be true or false", key));
        return value.is_null() ? std::nullopt : std::optional{value.get<bool>()};
    }

    std::vector<glm::vec3> points(const char* key) {
        std::vector<glm::vec3> all;
        for (const Json& value : list(key)) {
            all.push_back(
                triple(key, value, -huge, "must be a list of points, such as [[1, 2, 3]]"));
        }
        return all;
    }

    void finish() const {
        for (const auto& entry : object_.items()) {
            require(false, fmt::format("\"{}\" means nothing here", entry.key()));
        }
    }

private:
    glm::vec3 triple(const char* key, const Json& value, float low, std::string_view need) const {
        require(value.is_array() && value.size() == 3, fmt::format("\"{}\" {}", key, need));
        return {checked(key, value[0], low, huge), checked(key, value[1], low, huge),
                checked(key, value[2], low, huge)};
    }

    float checked(const char* key, const Json& value, float low, float high) const {
        require(value.is_number() && value.get<double>() >= low && value.get<double>() <= high,
                fmt::format("\"{}\" needs numbers from {} to {}", key, low, high));
        return value.get<float>();
    }

    Json object_;
    std::string place_;
};

inline std::string text_in(core::ByteView file) {
    return core::to_utf8(core::decode_text(file));
}

/// Without the library's own code for it.
inline std::string cause_of(const Json::exception& fault) {
    const std::string_view cause = fault.what();
    return core::to_utf8(cause.substr(cause.find(' ') + 1));
}

/// Checks the file's format and version, and leaves the rest to `read`. A fault is the error
/// `code`.
template <class T, class Read>
Result<T> read_file(core::ByteView bytes, std::string_view name, std::string_view format,
                    std::uint64_t newest, const std::string& code, const Read& read) {
    const std::string text = text_in(bytes);
    try {
        Fields root{Json::parse(text, nullptr, true, true), ""};
        root.require(root.text("format") == format,
                     fmt::format(R"("format" must be "{}")", format));
        const Json version = root.take("version");
        root.require(version.is_number_unsigned(),
                     "\"version\" must be a whole number, with no point and no quotes");
        if (version.get<std::uint64_t>() > newest) {
            return core::error("unknown-version", {name},
                               fmt::format("version {} is from a newer Diorama", version.dump()));
        }
        return read(root);
    } catch (const Fault& fault) {
        return core::error(code, {name}, fault.what());
    } catch (const Json::exception& fault) {
        return core::error(code, {name}, cause_of(fault));
    }
}

/// Makes in a person's file the changes that lead from `base` to `ours`.
template <class T>
Result<MergedFile<T>> merge_into(core::ByteView file, std::string_view name, const T& base,
                                 const T& ours, Result<T> (*read)(core::ByteView, std::string_view),
                                 core::Bytes (*write)(const T&)) {
    const Result<T> theirs = read(file, name);
    DIORAMA_TRY(theirs);
    const core::Bytes before = write(*theirs);
    Merged merged =
        merge(core::as_text(write(base)), core::as_text(write(ours)), core::as_text(before));
    Result<T> contents = read(core::as_bytes(merged.text), name);
    DIORAMA_TRY(contents);
    const core::Bytes after = write(*contents);
    const std::string text =
        after == before ? std::string{core::as_text(file)}
                        : rewrite(text_in(file), core::as_text(before), core::as_text(after));
    return MergedFile<T>{
        *std::move(contents), {text.begin(), text.end()}, std::move(merged.conflicts)};
}

inline std::string in_quotes(std::string_view text) {
    return Json(core::to_utf8(text)).dump(-1, ' ', false, Json::error_handler_t::replace);
}

/// What is written can always be read.
inline float bounded(float number, float low = 0, float high = huge) {
    return core::clamp_finite(number, low, high) + 0.0F;
}

inline std::string listed(glm::vec3 v, float low = 0) {
    return fmt::format("[{}, {}, {}]", bounded(v.x, low), bounded(v.y, low), bounded(v.z, low));
}

LightSource read_light(Fields fields);
/// Without its braces.
std::string line_of(const LightSource& light);

} // namespace diorama::wow::json
