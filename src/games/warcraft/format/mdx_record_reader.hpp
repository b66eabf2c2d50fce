// Reading one binary record, by walking its description in layout.hpp.
#pragma once

#include "core/diagnostics.hpp"
#include "core/sizes.hpp"
#include "games/warcraft/format/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace diorama::warcraft::mdx {

/// What the reading of every record of a file shares.
struct ReadContext {
    std::string_view file;
    std::size_t file_size = 0;
    std::uint32_t version = version::classic;
    core::Tag chunk{};
    core::Warnings warnings{Limits{}.warnings};
    std::string fault; ///< Why the last record failed, unless it simply ran out of bytes.
    std::size_t record_warnings = 0; ///< Repeated ones too.

    /// Returns the warning that it adds. A file is cut off only once, whoever notices.
    Diagnostic warn(std::string code, std::size_t offset, const std::string& message) {
        Diagnostic warning = core::warning(std::move(code), {file, offset}, message);
        warnings.add_once(warning.code == "cut-off" ? "" : message, warning);
        return warning;
    }

    Diagnostic warn_record(std::string code, std::size_t offset, std::string_view cause) {
        ++record_warnings;
        return warn(std::move(code), offset,
                    fmt::format("a record in {} {}", core::to_string(chunk), cause));
    }

    /// Warns of a record that needs more bytes than there are before `limit`.
    Diagnostic warn_overrun(std::size_t offset, std::size_t limit) {
        return limit == file_size
                   ? warn_record("cut-off", offset, "is cut off by the end of the file")
                   : warn_record("damaged-record", offset, "needs more bytes than it has");
    }

    void fail(core::ByteReader& in, std::string cause) {
        if (!in.failed()) {
            fault = std::move(cause);
            in.take(std::numeric_limits<std::size_t>::max());
        }
    }
};

inline void keep_rest(core::ByteReader& in, core::Bytes& unread) {
    const core::ByteView rest = in.take(in.remaining());
    unread.insert(unread.end(), rest.begin(), rest.end());
}

/// Leaves `in` failed when the record is unusable.
template <class R>
void read_record(ReadContext& context, core::ByteReader& in, R& record);

/// Copies one value from each key, where keys are `stride` bytes apart.
template <class T>
void gather(core::ByteView keys, std::size_t offset, std::size_t stride, std::vector<T>& values,
            Channels channels) {
    values.resize(keys.size() / stride);
    for (T& value : values) {
        std::memcpy(static_cast<void*>(&value), keys.data() + offset, sizeof(T));
        reorder(value, channels);
        offset += stride;
    }
}

/// Reads what follows a track's tag.
template <class T>
Track<T> read_track(core::ByteReader& in, Channels channels) {
    Track<T> track;
    const std::size_t count = in.read<std::uint32_t>();
    track.interpolation = in.read<Interpolation>();
    track.global_sequence = in.read<std::int32_t>();
    const bool tangents = has_tangents(track.interpolation);
    constexpr std::size_t time_size = sizeof(std::int32_t);
    const std::size_t stride = time_size + sizeof(T) * (tangents ? 3 : 1);
    const core::ByteView keys = in.take(core::size_product(count, stride));
    gather(keys, 0, stride, track.times_ms, channels);
    gather(keys, time_size, stride, track.values, channels);
    if (tangents) {
        gather(keys, time_size + sizeof(T), stride, track.in_tangents, channels);
        gather(keys, time_size + 2 * sizeof(T), stride, track.out_tangents, channels);
    }
    return track;
}

/// Reads the part of a record that has a fixed order.
class FieldReader : public Visitor {
public:
    FieldReader(ReadContext& context, core::ByteReader& in)
        : Visitor{context.version}, context_{context}, in_{in} {}

    void field(const FieldName& /*name*/, auto& value) { stored(value); }

    void text(const FieldName& /*name*/, Text& text, std::size_t width) {
        static constexpr std::array<char, path_width> zeros{};
        std::string_view rest = core::as_text(in_.take(width));
        text.value = rest.substr(0, rest.find('\0'));
        rest.remove_prefix(text.value.size());
        if (rest != std::string_view{zeros.data(), rest.size()}) {
            text.after_end = rest.substr(1, rest.find_last_not_of('\0'));
        }
    }

    template <class T>
    void stored(T& value) {
        if constexpr (core::Plain<T>) {
            value = in_.read<T>();
        } else {
            read_record(context_, in_, value);
        }
    }

    template <class T>
    void elements(std::vector<T>& list, std::uint32_t count) {
        if constexpr (core::Plain<T>) {
            list = in_.read_array<T>(count);
        } else {
            while (list.size() < count && !in_.failed()) {
                stored(list.emplace_back());
            }
        }
    }

    void marker(core::Tag tag) {
        if (const auto found = in_.read<core::Tag>(); found != tag) {
            context_.fail(in_, fmt::format("has {} where {} belongs", core::to_string(found),
                                           core::to_string(tag)));
        }
    }

    bool optional_marker(core::Tag tag, bool& listed, bool /*needed*/) {
        listed = skip(tag);
        return listed;
    }

    template <class T>
    void inline_track(core::Tag tag, MaybeTrack<T>& track) {
        if (skip(tag)) {
            track = read_track<T>(in_, Channels::as_stored);
        }
    }

    /// The version that widened the numbers is uncertain, so the place of the next tag decides.
    void skin(Geoset& geoset) {
        constexpr std::size_t per_vertex = sizeof(SkinWeights) / sizeof(std::uint16_t);
        const std::size_t count = in_.read<std::uint32_t>();
        core::ByteReader narrow = in_;
        const core::ByteView bytes = narrow.take(count);
        if (narrow.peek<core::Tag>() != core::tag("UVAS")) {
            geoset.skin_width = SkinWidth::bits_16;
            geoset.skin = in_.read_array<SkinWeights>(count / per_vertex);
            return;
        }
        geoset.skin_width = SkinWidth::bits_8;
        geoset.skin.resize(count / per_vertex);
        const std::uint8_t* next = bytes.data();
        for (SkinWeights& vertex : geoset.skin) {
            std::copy_n(next, vertex.bones.size(), vertex.bones.begin());
            std::copy_n(next + vertex.bones.size(), vertex.weights.size(), vertex.weights.begin());
            next += per_vertex;
        }
        in_ = narrow;
    }

private:
    bool skip(core::Tag tag) {
        return in_.peek<core::Tag>() == tag && in_.read<core::Tag>() == tag;
    }

    ReadContext& context_;
    core::ByteReader& in_;
};

/// Reads tracks for as long as the next tag is one of the record's own.
class TrackReader : public Visitor {
public:
    explicit TrackReader(ReadContext& context) : Visitor{context.version}, context_{context} {}

    /// Stops at a track that is unknown or incomplete, and returns whether it was known.
    bool read(core::ByteReader& in, auto& record) {
        while (in.remaining() > 0) {
            ahead_ = in;
            tag_ = ahead_.read<core::Tag>();
            known_ = false;
            describe(*this, record);
            if (!known_ || ahead_.failed()) {
                return known_;
            }
            in = ahead_;
        }
        return true;
    }

    template <class T>
    void track(const TrackName& name, MaybeTrack<T>& track) {
        if (name.tag == tag_) {
            known_ = true;
            fill(track, name.channels);
        }
    }

private:
    template <class T>
    void fill(MaybeTrack<T>& track, Channels channels) {
        const std::size_t offset = ahead_.offset() - sizeof(tag_);
        Track<T> found = read_track<T>(ahead_, channels);
        if (ahead_.failed()) {
            return;
        }
        if (track) {
            context_.warn_record(
                "repeated-track", offset,
                fmt::format("has two {} tracks; the last is used", core::to_string(tag_)));
        }
        found.order = order_++;
        track = std::move(found);
    }

    ReadContext& context_;
    core::ByteReader ahead_{{}};
    core::Tag tag_{};
    bool known_ = false;
    std::uint8_t order_ = 0;
};

/// Reads the rest of a record: its `body`, then any of its tracks that its size left in `after`.
template <Sized R>
void read_tracks(ReadContext& context, core::ByteReader& body, core::ByteReader& after, R& record) {
    TrackReader tracks{context};
    const bool known = tracks.read(body, record);
    if (body.remaining() > 0) {
        const std::string tag = core::to_string(body.peek<core::Tag>());
        if (known || body.remaining() < sizeof(core::Tag)) {
            context.warn_overrun(body.offset(), after.offset());
        } else {
            context.warn_record(
                "unknown-track", body.offset(),
                fmt::format("has an unknown track {}; the rest of it is skipped", tag));
        }
        keep_rest(body, unread_of(record));
    } else if (after.peek<char>() == 'K') {
        const std::size_t end = after.offset();
        tracks.read(after, record);
        if (after.offset() != end) {
            context.warn_record("wrong-size", end, "has a size that leaves out its tracks");
        }
    }
}

template <Sized R>
void read_sized_record(ReadContext& context, core::ByteReader& in, R& record) {
    const std::size_t start = in.offset();
    auto size = in.read<std::uint32_t>();
    if constexpr (Is<R, Camera>) {
        record.header = static_cast<std::uint8_t>(size >> camera_size_bits);
        size &= (1U << camera_size_bits) - 1;
    } else if constexpr (Is<R, Layer>) {
        record.textures.resize(context.version < version::texture_lists ? 1 : 0);
    }
    if (size < sizeof(size)) {
        context.fail(in, fmt::format("has a size of {}", size));
        return;
    }
    core::ByteReader body = in.section(std::min(size - sizeof(size), in.remaining()));
    FieldReader fields{context, body};
    describe(fields, record);
    if (body.failed()) {
        context.fail(in, context.fault);
        return;
    }
    if (in.offset() < start + size) {
        context.warn_overrun(start, in.offset());
    }
    read_tracks(context, body, in, record);
}

template <class R>
void read_record(ReadContext& context, core::ByteReader& in, R& record) {
    if constexpr (Sized<R>) {
        read_sized_record(context, in, record);
    } else {
        FieldReader fields{context, in};
        describe(fields, record);
    }
}

} // namespace diorama::warcraft::mdx
