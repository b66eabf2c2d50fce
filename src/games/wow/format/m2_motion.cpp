#include "games/wow/format/m2_motion.hpp"

namespace diorama::wow::m2 {
namespace {

using core::ByteReader;
using core::ByteView;
using std::uint16_t;
using std::uint32_t;

constexpr uint32_t keys_inside = 0x20;
constexpr uint32_t is_alias = 0x40;

/// What a model takes from the parent of its skeleton.
class Inheritance {
public:
    /// Appends the parent's global loops, and those of its sequences that the model lacks.
    Inheritance(Model& model, const Model& parent)
        : own_sequences_{model.sequences.size()}, own_loops_{model.global_loops_ms.size()} {
        std::map<std::pair<uint16_t, uint16_t>, std::size_t> places;
        for (std::size_t i = 0; i < own_sequences_; ++i) {
            places.try_emplace({model.sequences[i].id, model.sequences[i].variation}, i);
        }
        std::vector<std::size_t> place_of;
        for (const Sequence& one : parent.sequences) {
            const auto [place, is_new] =
                places.try_emplace({one.id, one.variation}, model.sequences.size());
            if (is_new) {
                taken_.push_back(place_of.size());
                model.sequences.push_back(one);
            }
            place_of.push_back(place->second);
        }
        for (Sequence& one : std::span{model.sequences}.subspan(own_sequences_)) {
            one.alias = one.alias < place_of.size() ? static_cast<uint16_t>(place_of[one.alias])
                                                    : UINT16_MAX;
        }
        model.global_loops_ms.insert(model.global_loops_ms.end(), parent.global_loops_ms.begin(),
                                     parent.global_loops_ms.end());
    }

    template <class T>
    void extend(Track<T>& own, const Track<T>& parent) const {
        if (parent.values.empty() ||
            (!own.values.empty() && std::max(own.global_loop, parent.global_loop) >= 0)) {
            return;
        }
        if (parent.global_loop >= 0) {
            own = parent;
            own.global_loop = static_cast<std::int16_t>(own_loops_ + parent.global_loop);
            return;
        }
        if (own.values.empty()) {
            own = {parent.stepped};
        }
        own.ranges.resize(own_sequences_);
        for (const std::size_t sequence : taken_) {
            KeyRange& range = own.ranges.emplace_back(
                sequence < parent.ranges.size() ? parent.ranges[sequence] : KeyRange{});
            range.first += static_cast<uint32_t>(own.values.size());
        }
        own.times_ms.insert(own.times_ms.end(), parent.times_ms.begin(), parent.times_ms.end());
        own.values.insert(own.values.end(), parent.values.begin(), parent.values.end());
    }

private:
    std::size_t own_sequences_;
    std::size_t own_loops_;
    std::vector<std::size_t> taken_; ///< Of the parent's sequences.
};

void inherit(Model& model, const Model& parent) {
    // Each track gets a range for each sequence. The largest real skeletons need a tenth of this.
    constexpr std::uint64_t most_ranges = 1 << 22;
    if (model.bones.empty()) {
        model.bones = parent.bones;
        for (Bone& bone : model.bones) {
            bone.tracks = {};
        }
    }
    if (model.attachments.empty()) {
        model.attachments = parent.attachments;
        for (Attachment& attachment : model.attachments) {
            attachment.visible = {};
        }
    }
    const std::size_t bones = std::min(model.bones.size(), parent.bones.size());
    if (std::uint64_t{bones} * (model.sequences.size() + parent.sequences.size()) > most_ranges) {
        return;
    }
    const Inheritance inheritance{model, parent};
    for (std::size_t i = 0; i < bones; ++i) {
        TransformTracks& own = model.bones[i].tracks;
        inheritance.extend(own.translation, parent.bones[i].tracks.translation);
        inheritance.extend(own.rotation, parent.bones[i].tracks.rotation);
        inheritance.extend(own.scale, parent.bones[i].tracks.scale);
    }
}

} // namespace

Chunks chunks_of(ByteView bytes) {
    Chunks chunks;
    for (ByteReader reader{bytes}; reader.remaining() >= 8;) {
        const auto tag = reader.read<core::Tag>();
        const std::size_t size = reader.read<uint32_t>();
        chunks.emplace(tag, reader.take(std::min(size, reader.remaining())));
    }
    return chunks;
}

ByteView MotionReader::companion(const Companion& wanted) {
    const auto [place, is_new] = companions_.try_emplace(
        wanted.file_id == 0 ? wanted.suffix : std::to_string(wanted.file_id));
    if (is_new) {
        place->second = companion_(wanted);
        lists_.allow(place->second.size());
    }
    return place->second;
}

Sequence MotionReader::sequence(ByteReader& record) const {
    Sequence made{record.read<uint16_t>(), record.read<uint16_t>(),
                  lists_.split() ? 0 : record.read<uint32_t>()};
    made.length_ms = std::max(record.read<uint32_t>(), made.start_ms) - made.start_ms;
    made.move_speed = record.read<float>();
    made.flags = record.read<uint32_t>();
    record.take(record.remaining() - sizeof(uint16_t));
    made.alias = record.read<uint16_t>();
    return made;
}

/// It leaves in each `alias` the sequence whose keys that one plays.
void MotionReader::read_sequences(ByteReader& header, const Chunks& chunks, Model& model,
                                  bool is_inherited) {
    struct AnimationId {
        uint16_t id;
        uint16_t variation;
        uint32_t file_id;
    };
    model.global_loops_ms = lists_.items<uint32_t>(header);
    model.sequences = lists_.records(header, lists_.split() ? 64 : 68,
                                     [&](ByteReader& record) { return sequence(record); });
    std::map<std::pair<uint16_t, uint16_t>, uint32_t> ids;
    for (const AnimationId& entry : chunk_items<AnimationId>(chunks, "AFID")) {
        ids.try_emplace({entry.id, entry.variation}, entry.file_id);
    }
    key_files_.assign(model.sequences.size(), std::nullopt);
    for (std::size_t i = 0; i < model.sequences.size(); ++i) {
        Sequence& one = model.sequences[i];
        const bool lacks_keys = lists_.split() && (one.flags & keys_inside) == 0;
        if (lacks_keys && (one.flags & is_alias) != 0) {
            key_files_[i] = ByteView{};
            continue;
        }
        one.alias = static_cast<uint16_t>(i);
        if (lacks_keys) {
            key_files_[i] =
                companion({ids[{one.id, one.variation}],
                           fmt::format("{:04}-{:02}.anim", one.id, one.variation), is_inherited});
        }
    }
}

void MotionReader::read_from(ByteView image, std::string_view key_chunk) {
    constexpr std::array chunk_tags{core::tag("AFM2"), core::tag("AFSA"), core::tag("AFSB")};
    std::map<const void*, ByteView> by_file;
    std::vector<ByteView> sources;
    for (const std::optional<ByteView>& file : key_files_) {
        const auto [keys, is_new] =
            by_file.try_emplace(file.value_or(image).data(), file.value_or(image));
        if (is_new && file &&
            std::ranges::count(chunk_tags, ByteReader{*file}.read<core::Tag>()) > 0) {
            keys->second = chunks_of(*file)[core::tag(key_chunk)];
        }
        sources.push_back(keys->second);
    }
    lists_.read_from(image, std::move(sources));
}

TransformTracks MotionReader::transform_tracks(ByteReader& record, bool packed) {
    const auto unpack = [](std::array<uint16_t, 4> q) {
        return glm::vec4{q[0], q[1], q[2], q[3]} * (2.0F / 65535) - 1.0F;
    };
    return {lists_.track<glm::vec3>(record),
            packed ? lists_.track<std::array<uint16_t, 4>>(record, unpack)
                   : lists_.track<glm::vec4>(record),
            lists_.track<glm::vec3>(record)};
}

std::vector<Bone> MotionReader::bones(ByteReader& header) {
    const bool packed = lists_.version() >= packed_rotation_version;
    return lists_.records(
        header, (packed ? 28 : 24) + 3 * lists_.track_size(), [&](ByteReader& record) {
            record.read<uint32_t>(); // Its key bone id.
            Bone made{record.read<uint32_t>(), record.read<std::int16_t>()};
            record.take(packed ? 6 : 2); // A spare field, and the hash of its name.
            made.tracks = transform_tracks(record, packed);
            made.pivot = record.read<glm::vec3>();
            return made;
        });
}

std::vector<Attachment> MotionReader::attachments(ByteReader& header) {
    return lists_.records(header, 20 + lists_.track_size(), [&](ByteReader& record) {
        return Attachment{record.read<uint32_t>(), record.read<std::array<uint16_t, 2>>()[0],
                          record.read<glm::vec3>(), lists_.stepped_track<std::uint8_t>(record)};
    });
}

void MotionReader::read_one_skeleton(Chunks chunks, bool is_inherited, Model& model) {
    const auto open = [&](std::string_view tag, std::string_view key_chunk) {
        read_from(chunks[core::tag(tag)], key_chunk);
        return ByteReader{chunks[core::tag(tag)]};
    };
    ByteReader header = open("SKS1", "AFM2");
    read_sequences(header, chunks, model, is_inherited);
    header = open("SKB1", "AFSB");
    model.bones = bones(header);
    header = open("SKA1", "AFSA");
    model.attachments = attachments(header);
}

void MotionReader::read_skeleton(uint32_t file_id, Model& model) {
    constexpr std::size_t parent_field = 2;
    const Chunks own = chunks_of(companion({file_id, ".skel"}));
    const std::vector<uint32_t> link = chunk_items<uint32_t>(own, "SKPD");
    Model parent;
    if (link.size() > parent_field && link[parent_field] != 0) {
        read_one_skeleton(chunks_of(companion({link[parent_field], ".skel", true})), true, parent);
    }
    // The model's own comes last, since its other tracks go by these sequences.
    read_one_skeleton(own, false, model);
    inherit(model, parent);
}

} // namespace diorama::wow::m2
