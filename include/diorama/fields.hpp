// The named values that one class of entity keeps in a save.
#pragma once

#include "diorama/geometry.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <variant>
#include <vector>

namespace diorama {

/// Classes use the writer and the reader below, and never this.
struct Fields {
    using Integers = std::vector<std::int64_t>;
    using Floats = std::vector<double>;
    using Texts = std::vector<std::string>;

    std::uint32_t version = 1;
    std::map<std::string, std::variant<Integers, Floats, Texts>, std::less<>> values;

    template <class T>
    static constexpr bool is_floats =
        std::same_as<T, Vec3> || std::same_as<T, Color> || std::same_as<T, Mat4>;
    template <class T>
    using FloatsOf = std::array<float, sizeof(T) / sizeof(float)>;
    template <class T>
    using ListOf = std::conditional_t<std::same_as<T, std::string>, Texts,
                                      std::conditional_t<std::floating_point<T>, Floats, Integers>>;
};

/// A field is a number, an enum, an id, a Time or a string; a vector of those; or a Vec3, Color or
/// Mat4.
class FieldWriter {
public:
    explicit FieldWriter(Fields& fields) : fields_{fields} {}

    template <class T>
    void operator()(std::string_view name, const T& value) {
        if constexpr (Fields::is_floats<T>) {
            write<float>(name, std::bit_cast<Fields::FloatsOf<T>>(value));
        } else {
            write<T>(name, {&value, 1});
        }
    }

    template <class T>
    void operator()(std::string_view name, const std::vector<T>& values) {
        write<T>(name, values);
    }

private:
    template <class T>
    void write(std::string_view name, std::span<const T> values) {
        Fields::ListOf<T> list;
        for (const T& value : values) {
            if constexpr (std::same_as<T, Time>) {
                list.push_back(value.count());
            } else {
                list.push_back(static_cast<typename Fields::ListOf<T>::value_type>(value));
            }
        }
        fields_.values[std::string{name}] = std::move(list);
    }

    Fields& fields_;
};

/// A field that the save lacks, or holds as another type, keeps the value that it has.
class FieldReader {
public:
    explicit FieldReader(const Fields& fields) : fields_{fields} {}

    /// That of the class when it was saved, which is never above its present one.
    std::uint32_t version() const { return fields_.version; }

    template <class T>
    void operator()(std::string_view name, T& value) const {
        if constexpr (Fields::is_floats<T>) {
            std::vector<float> read;
            (*this)(name, read);
            if (Fields::FloatsOf<T> floats; read.size() == floats.size()) {
                std::copy(read.begin(), read.end(), floats.begin());
                value = std::bit_cast<T>(floats);
            }
        } else {
            std::vector<T> read;
            (*this)(name, read);
            value = read.empty() ? value : static_cast<T>(read.front());
        }
    }

    template <class T>
    void operator()(std::string_view name, std::vector<T>& values) const {
        const auto found = fields_.values.find(name);
        if (found == fields_.values.end() ||
            !std::holds_alternative<Fields::ListOf<T>>(found->second)) {
            return;
        }
        values.clear();
        for (const auto& stored : std::get<Fields::ListOf<T>>(found->second)) {
            if constexpr (std::same_as<T, Time>) {
                // Sums of times must not overflow, whatever a save holds.
                constexpr std::int64_t longest = std::int64_t{1} << 56;
                values.emplace_back(std::clamp(stored, -longest, longest));
            } else {
                values.push_back(static_cast<T>(stored));
            }
        }
    }

private:
    const Fields& fields_;
};

} // namespace diorama
