#include "games/wow/format/m2.hpp"
#include "games/wow/format/m2_emitter.hpp"
#include "games/wow/format/m2_fixtures.hpp"
#include "games/wow/format/m2_motion.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::m2 {
namespace {

static_assert(sizeof(Vertex) == 48 && sizeof(Batch) == 24);

using core::ByteReader;
using core::ByteView;
using std::int16_t;
using std::uint16_t;
using std::uint32_t;

constexpr uint32_t first_version = 256;
constexpr uint32_t last_version = 274;

constexpr uint32_t has_combiners = 0x8; ///< In the header's flags.

class Reader {
public:
    Reader(Chunks chunks, ByteView image, uint32_t version, std::string_view name,
           const CompanionReader& companion, core::Warnings& warnings)
        : name_{name}, warnings_{warnings}, chunks_{std::move(chunks)}, image_{image},
          lists_{image, version, name, warnings}, motion_{lists_, companion}, model_{version} {
        lists_.allow(image.size());
    }

    Model read();

private:
    void read_motion(ByteReader& header);
    void read_skin(ByteView source, std::size_t offset);
    void read_appearance(ByteReader& header);
    void read_fixtures(ByteReader& header);

    std::string_view name_;
    core::Warnings& warnings_;
    Chunks chunks_;
    ByteView image_;
    ListReader lists_;
    MotionReader motion_;
    Model model_;
};

/// The header from the global loops to the lookup of key bones.
void Reader::read_motion(ByteReader& header) {
    motion_.read_sequences(header, chunks_, model_);
    motion_.read_from(image_, "AFM2");
    header.take((lists_.split() ? 1 : 2) * sizeof(List)); // Lookups of sequences.
    model_.bones = motion_.bones(header);
    header.read<List>();
    if (const std::vector<uint32_t> ids = chunk_items<uint32_t>(chunks_, "SKID");
        !ids.empty() && ids[0] != 0) {
        motion_.read_skeleton(ids[0], model_);
        motion_.read_from(image_, "AFM2");
    }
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
        return Submesh{id, first + (uint32_t{level} << 16), count};
    });
    model_.batches = lists_.items<Batch>(batches, source);
}

/// The header from the colours to the last lookup.
void Reader::read_appearance(ByteReader& header) {
    model_.colors = lists_.records(header, 2 * lists_.track_size(), [&](ByteReader& record) {
        return ColorTracks{lists_.track<glm::vec3>(record), lists_.fixed_track(record)};
    });
    model_.textures = lists_.records(header, 16, [&](ByteReader& record) {
        return Texture{record.read<uint32_t>(), record.read<uint32_t>(), lists_.text(record)};
    });
    const std::vector<uint32_t> texture_ids = chunk_items<uint32_t>(chunks_, "TXID");
    for (std::size_t i = 0; i < std::min(texture_ids.size(), model_.textures.size()); ++i) {
        model_.textures[i].file_id = texture_ids[i];
    }
    model_.opacities = lists_.records(header, lists_.track_size(), [&](ByteReader& record) {
        return lists_.fixed_track(record);
    });
    header.take(lists_.split() ? 0 : sizeof(List)); // Flipbooks.
    model_.uv_transforms = lists_.records(header, 3 * lists_.track_size(), [&](ByteReader& record) {
        return motion_.transform_tracks(record, false);
    });
    header.read<List>(); // The lookup of replaceable textures.
    model_.materials = lists_.items<Material>(header);
    header.read<List>(); // The lookup of bones.
    for (auto* lookup : {&model_.texture_lookup, &model_.uv_set_lookup, &model_.opacity_lookup,
                         &model_.uv_transform_lookup}) {
        *lookup = lists_.items<int16_t>(header);
    }
}

/// The header from the attachments to the emitters.
void Reader::read_fixtures(ByteReader& header) {
    if (std::vector<Attachment> own = motion_.attachments(header); !own.empty()) {
        model_.attachments = std::move(own);
    }
    header.read<List>(); // Their lookup.
    model_.event_count = header.read<List>().count;
    model_.lights = read_lights(lists_, header);
    model_.cameras = read_cameras(lists_, header);
    header.read<List>(); // Their lookup.
    model_.ribbons = read_ribbons(lists_, header);
    model_.emitters = lists_.records(header, emitter_size(model_.version), [&](ByteReader& record) {
        return read_emitter(lists_, record);
    });
}

Model Reader::read() {
    ByteReader header{image_};
    header.take(2 * sizeof(uint32_t)); // Its tag and version.
    model_.name = lists_.text(header);
    const auto flags = header.read<uint32_t>();
    read_motion(header);
    model_.vertices = lists_.items<Vertex>(header);

    const List views{header.read<uint32_t>(), lists_.split() ? 0 : header.read<uint32_t>()};
    if (views.count > 0 && !lists_.split()) {
        read_skin(image_, views.offset);
    } else if (views.count > 0) {
        const std::vector<uint32_t> ids = chunk_items<uint32_t>(chunks_, "SFID");
        const ByteView skin = motion_.companion({ids.empty() ? 0 : ids[0], "00.skin"});
        read_skin(skin,
                  ByteReader{skin}.read<core::Tag>() == core::tag("SKIN") ? sizeof(core::Tag) : 0);
    }
    read_appearance(header);

    header.take(2 * 7 * sizeof(float)); // The authored bounds, which are measured instead.
    model_.collision_indices = lists_.items<uint16_t>(header);
    model_.collision_positions = lists_.items<glm::vec3>(header);
    header.read<List>(); // Their normals.
    read_fixtures(header);
    if ((flags & has_combiners) != 0) {
        model_.combiners = lists_.items<uint16_t>(header);
    }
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
    return Reader{std::move(chunks), image, version, name, companion, warnings}.read();
}

} // namespace diorama::wow::m2
