#include "games/warcraft/format/write.hpp"

#include "games/warcraft/format/layout.hpp"
#include "games/warcraft/format/versions.hpp"

#include <algorithm>
#include <map>

namespace diorama::warcraft::mdx {
namespace {

constexpr std::uint8_t stock_camera_header = 3;

template <class T>
void write_track(core::ByteWriter& out, core::Tag tag, const Track<T>& track, Channels channels) {
    const std::size_t count = std::min(track.times_ms.size(), track.values.size());
    out.write(tag);
    out.write(static_cast<std::uint32_t>(count));
    out.write(track.interpolation);
    out.write(track.global_sequence);
    for (std::size_t key = 0; key < count; ++key) {
        const auto write_from = [&](const std::vector<T>& values) {
            T value = key < values.size() ? values[key] : T{};
            reorder(value, channels);
            out.write(value);
        };
        out.write(track.times_ms[key]);
        write_from(track.values);
        if (has_tangents(track.interpolation)) {
            write_from(track.in_tangents);
            write_from(track.out_tangents);
        }
    }
}

/// Writes the fields of one record as they come, and holds its tracks back to follow them.
class RecordWriter : public Visitor {
public:
    RecordWriter(std::uint32_t file_version, core::ByteWriter& out)
        : Visitor{file_version}, out_{out} {}

    void field(const FieldName& /*name*/, const auto& value) { stored(value); }

    void text(const FieldName& /*name*/, const Text& text, std::size_t width) {
        std::string padded = text.value.size() > width ? text.value.substr(0, width - 1)
                                                       : text.value + '\0' + text.after_end;
        padded.resize(width);
        out_.write_bytes(core::as_bytes(padded));
    }

    template <class T>
    void track(const TrackName& name, const MaybeTrack<T>& track) {
        if (track) {
            core::ByteWriter bytes;
            write_track(bytes, name.tag, *track, name.channels);
            tracks_.emplace(track->order, bytes.finish());
        }
    }

    template <class T>
    void stored(const T& value) {
        if constexpr (core::Plain<T>) {
            out_.write(value);
        } else if constexpr (Is<T, Material>) {
            RecordWriter{version, out_}.write_sized(in_form_of(version, value));
        } else if constexpr (Sized<T>) {
            RecordWriter{version, out_}.write_sized(value);
        } else {
            describe(*this, value);
        }
    }

    template <class T>
    void elements(const std::vector<T>& list, std::uint32_t /*count*/) {
        if constexpr (core::Plain<T>) {
            out_.write_array(list);
        } else {
            for (const T& element : list) {
                stored(element);
            }
        }
    }

    void marker(core::Tag tag) { out_.write(tag); }

    bool optional_marker(core::Tag tag, bool listed, bool needed) {
        if (listed || needed) {
            marker(tag);
        }
        return listed || needed;
    }

    template <class T>
    void inline_track(core::Tag tag, const MaybeTrack<T>& track) {
        if (track) {
            write_track(out_, tag, *track, Channels::as_stored);
        }
    }

    void skin(const Geoset& geoset) {
        std::vector<std::uint16_t> numbers;
        for (const SkinWeights& vertex : geoset.skin) {
            numbers.insert(numbers.end(), vertex.bones.begin(), vertex.bones.end());
            numbers.insert(numbers.end(), vertex.weights.begin(), vertex.weights.end());
        }
        const bool is_wide = geoset.skin_width == SkinWidth::by_version
                                 ? version >= version::wide_skin
                                 : geoset.skin_width == SkinWidth::bits_16;
        const auto fits_a_byte = [](std::uint16_t number) { return number <= UINT8_MAX; };
        out_.write(static_cast<std::uint32_t>(numbers.size()));
        if (is_wide || !std::ranges::all_of(numbers, fits_a_byte)) {
            out_.write_array(numbers);
        } else {
            out_.write_array(core::Bytes(numbers.begin(), numbers.end()));
        }
    }

private:
    template <Sized R>
    void write_sized(const R& record) {
        const std::size_t start = out_.size();
        out_.write(std::uint32_t{0});
        describe(*this, record);
        for (const auto& [order, bytes] : tracks_) {
            out_.write_bytes(bytes);
        }
        out_.write_bytes(unread_of(record));
        auto size = static_cast<std::uint32_t>(out_.size() - start);
        if constexpr (Is<R, Camera>) {
            const std::uint8_t usual = version >= version::camera_header ? stock_camera_header : 0;
            size |= std::uint32_t{record.header.value_or(usual)} << camera_size_bits;
        }
        out_.patch(start, size);
    }

    core::ByteWriter& out_;
    std::multimap<std::uint8_t, core::Bytes> tracks_;
};

/// The model's own chunks, and those that its records need besides, each at its usual place.
std::vector<Chunk> chunks_to_write(const Model& model) {
    std::vector<Chunk> chunks = model.chunks;
    std::ptrdiff_t place = 0;
    const auto offer = [&](core::Tag tag, bool needed) {
        const auto listed = std::ranges::find(chunks, tag, &Chunk::tag);
        if (listed != chunks.end()) {
            place = listed - chunks.begin() + 1;
        } else if (needed) {
            chunks.insert(chunks.begin() + place++, Chunk{tag, 1});
        }
    };
    const bool is_from_mdx = std::ranges::count(chunks, version_tag, &Chunk::tag) > 0;
    offer(version_tag, true);
    offer(model_tag, !is_from_mdx || !model.name.value.empty());
    for_each_list(model, [&](core::Tag tag, const auto& list, std::uint32_t first_version) {
        offer(tag, !list.empty() && std::max(model.version, version::classic) >= first_version);
    });
    return chunks;
}

class MdxWriter {
public:
    explicit MdxWriter(const Model& model) : model_{model} {}

    core::Bytes write() {
        const std::vector<Chunk> chunks = chunks_to_write(model_);
        for (const Chunk& chunk : chunks) {
            ++progress_[chunk.tag].chunks_left;
        }
        out_.write(file_tag);
        for (const Chunk& chunk : chunks) {
            out_.write(chunk.tag);
            out_.write(std::uint32_t{0});
            const std::size_t start = out_.size();
            write_records(chunk);
            out_.write_bytes(chunk.unread);
            const auto size = static_cast<std::uint32_t>(out_.size() - start);
            out_.patch(start - sizeof(size), size);
        }
        out_.write_bytes(model_.unread);
        return out_.finish();
    }

private:
    struct Progress {
        std::size_t chunks_left = 0;
        std::size_t records_written = 0;
    };

    void write_records(const Chunk& chunk) {
        RecordWriter records{model_.version, out_};
        if (chunk.tag == version_tag && chunk.records > 0) {
            out_.write(model_.wrong_version.value_or(model_.version));
        } else if (chunk.tag == model_tag && chunk.records > 0) {
            describe(records, model_);
        }
        for_each_list(model_, [&](core::Tag tag, const auto& list, std::uint32_t) {
            if (tag == chunk.tag) {
                write_share(records, chunk, list);
            }
        });
    }

    /// The last chunk of a tag takes all the records that are left.
    template <class R>
    void write_share(RecordWriter& records, const Chunk& chunk, const std::vector<R>& list) {
        Progress& progress = progress_[chunk.tag];
        const std::size_t left = list.size() - progress.records_written;
        const std::size_t count =
            --progress.chunks_left == 0 ? left : std::min(chunk.records, left);
        if constexpr (Is<R, BindPose>) {
            out_.write(static_cast<std::uint32_t>(count));
        }
        for (std::size_t i = 0; i < count; ++i) {
            records.stored(list[progress.records_written++]);
        }
    }

    const Model& model_;
    core::ByteWriter out_;
    std::map<core::Tag, Progress> progress_;
};

} // namespace

core::Bytes write_mdx(const Model& model) {
    return MdxWriter{model}.write();
}

} // namespace diorama::warcraft::mdx
