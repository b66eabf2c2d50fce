#include "games/wow/format/m2.hpp"
#include "games/wow/format/m2_emitter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace diorama::wow::m2 {
namespace {

static_assert(sizeof(Vertex) == 48 && sizeof(Batch) == 24);

using core::ByteReader;
using core::ByteView;
using std::int16_t;
using std::uint16_t;
using std::uint32_t;

constexpr uint32_t first_version = 256;
constexpr uint32_t packed_rotation_version = 260;
constexpr uint32_t last_version = 274;

constexpr uint32_t keys_inside = 0x20;
constexpr uint32_t is_alias = 0x40;

using Chunks = std::map<core::Tag, ByteView>;

Chunks chunks_of(ByteView bytes) {
    Chunks chunks;
    for (ByteReader reader{bytes}; reader.remaining() >= 8;) {
        const auto tag = reader.read<core::Tag>();
        const std::size_t size = reader.read<uint32_t>();
        chunks.emplace(tag, reader.take(std::min(size, reader.remaining())));
    }
    return chunks;
}

template <class T>
std::vector<T> chunk_items(const Chunks& chunks, std::string_view tag) {
    const auto found = chunks.find(core::tag(tag));
    return found == chunks.end()
               ? std::vector<T>{}
               : ByteReader{found->second}.read_array<T>(found->second.size() / sizeof(T));
}

float from_fixed(int16_t value) {
    return static_cast<float>(value) / 32767;
}

class Reader {
public:
    Reader(Chunks chunks, ByteView image, uint32_t version, std::string_view name,
           const CompanionReader& companion, core::Warnings& warnings)
        : name_{name}, companion_{companion}, warnings_{warnings}, chunks_{std::move(chunks)},
          image_{image}, lists_{image, version, name, warnings}, model_{version} {
        lists_.allow(image.size());
    }

    Model read();

private:
    ByteView companion(const Companion& wanted);

    TransformTracks transform_tracks(ByteReader& record, bool packed);

    Sequence sequence(ByteReader& record) const;
    void fetch_animations();
    Bone bone(ByteReader& record);
    void read_skin(ByteView source, std::size_t offset);
    void read_appearance(ByteReader& header);

    std::string_view name_;
    const CompanionReader& companion_;
    core::Warnings& warnings_;
    Chunks chunks_;
    ByteView image_;
    ListReader lists_;
    Model model_;
    std::map<std::string, core::Bytes> companions_; ///< By file id, or else by suffix.
};

/// Each file is read once, however many sequences name it.
ByteView Reader::companion(const Companion& wanted) {
    const auto [place, is_new] = companions_.try_emplace(
        wanted.file_id == 0 ? wanted.suffix : std::to_string(wanted.file_id));
    if (is_new) {
        place->second = companion_(wanted);
        lists_.allow(place->second.size());
    }
    return place->second;
}

TransformTracks Reader::transform_tracks(ByteReader& record, bool packed) {
    const auto unpack = [](std::array<uint16_t, 4> q) {
        return glm::vec4{q[0], q[1], q[2], q[3]} * (2.0F / 65535) - 1.0F;
    };
    return {lists_.track<glm::vec3>(record),
            packed ? lists_.track<std::array<uint16_t, 4>>(record, unpack)
                   : lists_.track<glm::vec4>(record),
            lists_.track<glm::vec3>(record)};
}

Sequence Reader::sequence(ByteReader& record) const {
    Sequence made{record.read<uint16_t>(), record.read<uint16_t>(),
                  lists_.split() ? 0 : record.read<uint32_t>()};
    made.length_ms = std::max(record.read<uint32_t>(), made.start_ms) - made.start_ms;
    made.move_speed = record.read<float>();
    made.flags = record.read<uint32_t>();
    record.take(record.remaining() - sizeof(uint16_t));
    made.alias = record.read<uint16_t>();
    return made;
}

/// Finds where each sequence's keys are, and leaves in `alias` the sequence whose keys it plays.
void Reader::fetch_animations() {
    struct AnimationId {
        uint16_t id;
        uint16_t variation;
        uint32_t file_id;
    };
    std::map<std::pair<uint16_t, uint16_t>, uint32_t> ids;
    for (const AnimationId& entry : chunk_items<AnimationId>(chunks_, "AFID")) {
        ids.try_emplace({entry.id, entry.variation}, entry.file_id);
    }
    for (std::size_t i = 0; i < model_.sequences.size(); ++i) {
        Sequence& one = model_.sequences[i];
        const bool aliased =
            lists_.split() && (one.flags & is_alias) != 0 && (one.flags & keys_inside) == 0;
        one.alias = aliased ? one.alias : static_cast<uint16_t>(i);
        if (aliased || !lists_.split() || (one.flags & keys_inside) != 0) {
            lists_.add_key_source(aliased ? ByteView{} : image_);
            continue;
        }
        const ByteView file = companion(
            {ids[{one.id, one.variation}], fmt::format("{:04}-{:02}.anim", one.id, one.variation)});
        const bool chunked = ByteReader{file}.read<core::Tag>() == core::tag("AFM2");
        lists_.add_key_source(chunked ? chunks_of(file)[core::tag("AFM2")] : file);
    }
}

Bone Reader::bone(ByteReader& record) {
    record.read<uint32_t>(); // Its key bone id.
    Bone made{record.read<uint32_t>(), record.read<int16_t>()};
    const bool packed = model_.version >= packed_rotation_version;
    record.take(packed ? 6 : 2); // A spare field, and the hash of its name.
    made.tracks = transform_tracks(record, packed);
    made.pivot = record.read<glm::vec3>();
    return made;
}

void Reader::read_skin(ByteView source, std::size_t offset) {
    ByteReader view{source};
    view.take(offset);
    const auto [lookup_list, indices, bones, submeshes, batches] = view.read<std::array<List, 5>>();
    if (view.failed() && !source.empty()) {
        warnings_.add(core::warning("cut-off", {name_},
                                    "the header of its skin is cut off; its mesh is not drawn"));
    }
    const std::vector<uint16_t> lookup = lists_.items<uint16_t>(lookup_list, source);
    model_.indices = lists_.items<uint16_t>(indices, source);
    for (uint16_t& index : model_.indices) {
        index = index < lookup.size() ? lookup[index] : UINT16_MAX;
    }
    const std::size_t size = model_.version < packed_rotation_version ? 32 : 48;
    model_.submeshes = lists_.records(submeshes, size, source, [](ByteReader& record) {
        const auto [id, level, first_vertex, vertex_count, first, count] =
            record.read<std::array<uint16_t, 6>>();
        return Submesh{first + (uint32_t{level} << 16), count};
    });
    model_.batches = lists_.items<Batch>(batches, source);
}

/// The header from the colours to the last lookup.
void Reader::read_appearance(ByteReader& header) {
    model_.colors = lists_.records(header, 2 * lists_.track_size(), [&](ByteReader& record) {
        return ColorTracks{lists_.track<glm::vec3>(record),
                           lists_.track<int16_t>(record, from_fixed)};
    });
    model_.textures = lists_.records(header, 16, [&](ByteReader& record) {
        return Texture{record.read<uint32_t>(), record.read<uint32_t>(), lists_.text(record)};
    });
    const std::vector<uint32_t> texture_ids = chunk_items<uint32_t>(chunks_, "TXID");
    for (std::size_t i = 0; i < std::min(texture_ids.size(), model_.textures.size()); ++i) {
        model_.textures[i].file_id = texture_ids[i];
    }
    model_.opacities = lists_.records(header, lists_.track_size(), [&](ByteReader& record) {
        return lists_.track<int16_t>(record, from_fixed);
    });
    header.take(lists_.split() ? 0 : sizeof(List)); // Flipbooks.
    model_.uv_transforms = lists_.records(header, 3 * lists_.track_size(), [&](ByteReader& record) {
        return transform_tracks(record, false);
    });
    header.read<List>(); // The lookup of replaceable textures.
    model_.materials = lists_.items<Material>(header);
    header.read<List>(); // The lookup of bones.
    for (auto* lookup : {&model_.texture_lookup, &model_.uv_set_lookup, &model_.opacity_lookup,
                         &model_.uv_transform_lookup}) {
        *lookup = lists_.items<int16_t>(header);
    }
}

Model Reader::read() {
    ByteReader header{image_};
    header.take(2 * sizeof(uint32_t)); // Its tag and version.
    model_.name = lists_.text(header);
    header.read<uint32_t>(); // Its flags.
    model_.global_loops_ms = lists_.items<uint32_t>(header);
    model_.sequences = lists_.records(header, lists_.split() ? 64 : 68,
                                      [&](ByteReader& record) { return sequence(record); });
    fetch_animations();
    header.take((lists_.split() ? 1 : 2) * sizeof(List)); // Lookups of sequences.
    const std::size_t bone_size =
        (model_.version < packed_rotation_version ? 24 : 28) + 3 * lists_.track_size();
    model_.bones =
        lists_.records(header, bone_size, [&](ByteReader& record) { return bone(record); });
    header.read<List>(); // The lookup of key bones.
    model_.vertices = lists_.items<Vertex>(header);

    const List views{header.read<uint32_t>(), lists_.split() ? 0 : header.read<uint32_t>()};
    if (views.count > 0 && !lists_.split()) {
        read_skin(image_, views.offset);
    } else if (views.count > 0) {
        const std::vector<uint32_t> ids = chunk_items<uint32_t>(chunks_, "SFID");
        const ByteView skin = companion({ids.empty() ? 0 : ids[0], "00.skin"});
        read_skin(skin,
                  ByteReader{skin}.read<core::Tag>() == core::tag("SKIN") ? sizeof(core::Tag) : 0);
    }
    read_appearance(header);

    header.take(2 * 7 * sizeof(float)); // The authored bounds, which are measured instead.
    model_.collision_indices = lists_.items<uint16_t>(header);
    model_.collision_positions = lists_.items<glm::vec3>(header);
    const auto [normals, attachments, attachment_lookup, events, lights, cameras, camera_lookup,
                ribbons] = header.read<std::array<List, 8>>();
    model_.attachment_count = attachments.count;
    model_.event_count = events.count;
    model_.light_count = lights.count;
    model_.camera_count = cameras.count;
    model_.ribbon_count = ribbons.count;
    model_.emitters = lists_.records(header, emitter_size(model_.version), [&](ByteReader& record) {
        return read_emitter(lists_, record);
    });
    return std::move(model_);
}

} // namespace

bool is_m2(ByteView bytes) {
    const auto tag = ByteReader{bytes}.read<core::Tag>();
    return tag == core::tag("MD20") || tag == core::tag("MD21");
}

Result<Model> read_model(ByteView bytes, std::string_view name, const CompanionReader& companion,
                         core::Warnings& warnings) {
    constexpr std::size_t smallest_header = 0x130;
    const bool bare = ByteReader{bytes}.read<core::Tag>() == core::tag("MD20");
    Chunks chunks = bare ? Chunks{} : chunks_of(bytes);
    const ByteView image = bare ? bytes : chunks[core::tag("MD21")];
    ByteReader header{image};
    if (header.read<core::Tag>() != core::tag("MD20") || image.size() < smallest_header) {
        return core::error("bad-header", {name, 0},
                           "the MD20 header of an M2 model is missing or cut off");
    }
    const auto version = header.read<uint32_t>();
    if (version < first_version || version > last_version) {
        return core::error("unknown-version", {name, 4},
                           fmt::format("this is M2 version {}; 256 to 274 are read", version));
    }
    if (chunks.contains(core::tag("SKID"))) {
        warnings.add(
            core::warning("external-skeleton", {name},
                          "its bones are in a .skel file, which is not read; it does not move"));
    }
    return Reader{std::move(chunks), image, version, name, companion, warnings}.read();
}

} // namespace diorama::wow::m2
