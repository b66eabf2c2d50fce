// MDL text as it is written: numbers, lists, tracks and blocks.
#pragma once

#include "games/warcraft/format/layout.hpp"
#include "games/warcraft/format/mdl_words.hpp"

#include <fmt/core.h>

namespace diorama::warcraft::mdx::mdl {

/// Statements, each of whole lines.
using Lines = std::string;

/// The shortest that reads back exactly, without an exponent, which some tools cannot read.
std::string text_of(float number);
/// MDL has no way to write a quote within a text.
std::string text_of(const Text& text);
std::string text_of(const CellRange& range);

template <class T>
    requires std::is_integral_v<T> || std::is_enum_v<T>
std::string text_of(T number) {
    return std::to_string(static_cast<std::int64_t>(number));
}

template <class T>
std::string joined(std::span<const T> numbers) {
    std::string text;
    for (const T& number : numbers) {
        text += (text.empty() ? "" : ", ") + text_of(number);
    }
    return text;
}

template <int N>
std::string text_of(const glm::vec<N, float>& vector) {
    return "{ " + joined(std::span<const float>{&vector.x, N}) + " }";
}

template <class T, std::size_t N>
std::string text_of(const std::array<T, N>& numbers) {
    return "{ " + joined<T>(numbers) + " }";
}

Lines block(std::string_view head, const Lines& inside);
Lines flags_of(std::uint32_t flags, std::span<const words::Flag> known);

inline Lines statement(std::string_view keyword, const auto& value) {
    return fmt::format("{} {},\n", keyword, text_of(value));
}

/// A value that has no word gets the first.
template <class Enum>
std::string word_for(Enum value, std::span<const std::string_view> names) {
    const auto index = static_cast<std::size_t>(value);
    return std::string{names[index < names.size() ? index : 0]};
}

template <class T>
Lines rows_of(const std::vector<T>& list) {
    Lines rows;
    for (const T& row : list) {
        rows += text_of(row) + ",\n";
    }
    return rows;
}

template <class T>
Lines list_of(std::string_view keyword, const std::vector<T>& list) {
    return block(fmt::format("{} {}", keyword, list.size()), rows_of(list));
}

template <class T>
Lines track_of(std::string_view keyword, const Track<T>& track,
               Channels channels = Channels::as_stored) {
    const auto value = [channels](T one) {
        reorder(one, channels);
        return text_of(one);
    };
    Lines keys = word_for(track.interpolation, words::interpolations) + ",\n";
    keys += track.global_sequence == no_id ? "" : statement("GlobalSeqId", track.global_sequence);
    for (std::size_t i = 0; i < track.times_ms.size(); ++i) {
        keys += fmt::format("{}: {},\n", track.times_ms[i], value(track.values[i]));
        if (i < track.in_tangents.size() && track.interpolation <= Interpolation::bezier) {
            keys += fmt::format("\tInTan {},\n\tOutTan {},\n", value(track.in_tangents[i]),
                                value(track.out_tangents[i]));
        }
    }
    return block(fmt::format("{} {}", keyword, track.times_ms.size()), keys);
}

/// The statements that a record's description yields, which its writer may then rearrange.
class Statements : public Visitor {
public:
    Statements(std::uint32_t file_version, const auto& record) : Visitor{file_version} {
        describe(*this, record);
    }

    void field(const FieldName& name, auto value) {
        reorder(value, name.channels);
        list_.emplace_back(name.keyword, statement(name.keyword, value));
    }

    void text(const FieldName& name, const Text& text, std::size_t /*width*/) { field(name, text); }

    /// A field of the same name is its fixed value.
    void track(const TrackName& name, const auto& track) {
        put_track(name.keyword, track ? track_of(name.keyword, *track, name.channels) : "");
    }

    /// Removes statements, and gives them in the order asked for.
    Lines take(std::initializer_list<std::string_view> keywords);
    /// Removes those whose value is written like this.
    void omit(std::string_view value, std::initializer_list<std::string_view> keywords);
    Lines rest() const;

private:
    void put_track(std::string_view keyword, Lines track);

    std::vector<std::pair<std::string_view, Lines>> list_;
};

} // namespace diorama::warcraft::mdx::mdl
