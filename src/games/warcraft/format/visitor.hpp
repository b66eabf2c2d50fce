// The vocabulary in which layout.hpp describes records, and what readers and writers share.
#pragma once

#include "games/warcraft/format/records.hpp"

#include <concepts>
#include <utility>

namespace diorama::warcraft::mdx {

/// The first version with each change of layout.
namespace version {
constexpr std::uint32_t classic = 800;
constexpr std::uint32_t reforged = 900;
constexpr std::uint32_t fresnel = 1000;
constexpr std::uint32_t texture_lists = 1100;
constexpr std::uint32_t shadow_intensity = 1200;
constexpr std::uint32_t shadow_range = 1300;
constexpr std::uint32_t lens_tracks = 1300; ///< Inferred: they are known from 1800 only.
constexpr std::uint32_t wide_skin = 1400;   ///< Inferred: it is known by 1600.
constexpr std::uint32_t light_falloff = 1600;
constexpr std::uint32_t camera_header = 1800;
constexpr std::uint32_t latest = 1800;
} // namespace version

constexpr std::size_t name_width = 80;
constexpr std::size_t path_width = 260;

/// A camera's size shares its four bytes with Camera::header.
constexpr int camera_size_bits = 24;

/// A colour marked `bgr` is reversed in MDL text and in the keys of MDX, but not in its static
/// value there.
enum class Channels { as_stored, bgr };

struct FieldName {
    consteval FieldName(const char* mdl_keyword, Channels order = Channels::as_stored)
        : keyword{mdl_keyword}, channels{order} {}

    std::string_view keyword;
    Channels channels;
};

struct TrackName : FieldName {
    consteval TrackName(const char* mdx_tag, const char* mdl_keyword,
                        Channels order = Channels::as_stored)
        : FieldName{mdl_keyword, order}, tag{core::tag(mdx_tag)} {}

    core::Tag tag;
};

/// Every step that a description can take, each doing nothing. A visitor derives from this and
/// hides the steps that concern it.
struct Visitor {
    std::uint32_t version = version::latest;

    /// A value with a place in MDX and a keyword in MDL.
    void field(const FieldName& /*name*/, auto& /*value*/) {}
    void text(const FieldName& /*name*/, auto& /*text*/, std::size_t /*width*/) {}

    /// One of the tracks that fill the rest of an MDX record, in any order.
    void track(const TrackName& /*name*/, auto& /*track*/) {}

    /// The remaining steps concern MDX alone. This one is a plain value or a nested record.
    void stored(auto& /*value*/) {}
    void elements(auto& /*list*/, std::uint32_t /*count*/) {}
    void marker(core::Tag /*tag*/) {}

    /// A marker that may be absent; returns whether it is there.
    bool optional_marker(core::Tag /*tag*/, auto& /*listed*/, bool /*needed*/) { return false; }
    void inline_track(core::Tag /*tag*/, auto& /*track*/) {}
    void skin(auto& /*geoset*/) {}
};

/// T or const T, so that one description serves readers and writers.
template <class R, class T>
concept Is = std::same_as<std::remove_const_t<R>, T>;

/// A record that starts with its own size and ends with tracks or unread bytes.
template <class R>
concept Sized = Is<R, Node> || requires(R& record) { record.unread; };

template <Sized R>
auto& unread_of(R& record) {
    if constexpr (Is<R, Node>) {
        return record.tracks.unread;
    } else {
        return record.unread;
    }
}

inline bool has_tangents(Interpolation interpolation) {
    return interpolation > Interpolation::linear;
}

/// Turns R, G, B into B, G, R or back, where `channels` asks for it.
template <class T>
void reorder([[maybe_unused]] T& value, [[maybe_unused]] Channels channels) {
    if constexpr (Is<T, glm::vec3>) {
        if (channels == Channels::bgr) {
            std::swap(value.x, value.z);
        }
    }
}

} // namespace diorama::warcraft::mdx
