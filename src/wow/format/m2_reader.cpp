#include "wow/format/m2.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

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
constexpr uint32_t narrow_blend_version = 262;
constexpr uint32_t split_version = 264; ///< Skins are files, and each sequence has its own keys.
constexpr uint32_t last_version = 274;

constexpr uint32_t keys_inside = 0x20;
constexpr uint32_t is_alias = 0x40;
constexpr uint32_t packed_gravity = 0x800000;
constexpr uint32_t packed_textures = 0x10000000;

/// Lists may overlap, so that a small file could ask for any amount. Real ones read each byte once.
constexpr std::size_t most_rereads = 8;

struct List {
    uint32_t count = 0;
    uint32_t offset = 0;
};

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

/// A value over a particle's life, from 0 to 1.
template <class T>
struct LifeCurve {
    std::vector<uint16_t> times;
    std::vector<T> values;

    std::size_t size() const { return std::min(times.size(), values.size()); }
    float time(std::size_t key) const { return static_cast<float>(times[key]) / 32767; }

    template <class Value>
    Value at(float share, Value none) const {
        Value value = size() == 0 ? none : Value(values[0]);
        for (std::size_t key = 1; key < size() && share > time(key - 1); ++key) {
            const float span = std::max(time(key) - time(key - 1), 1e-6F);
            value = glm::mix(Value(values[key - 1]), Value(values[key]),
                             std::min((share - time(key - 1)) / span, 1.0F));
        }
        return value;
    }
};

class Reader {
public:
    Reader(ByteView file, std::string_view name, const CompanionReader& companion,
           core::Warnings& warnings)
        : name_{name}, companion_{companion}, warnings_{warnings}, image_{file},
          budget_{most_rereads * file.size()} {
        if (ByteReader{file}.read<core::Tag>() != core::tag("MD20")) {
            chunks_ = chunks_of(file);
            image_ = chunks_[core::tag("MD21")];
        }
    }

    Result<Model> read();

private:
    bool split() const { return model_.version >= split_version; }

    ByteView bytes_of(List list, std::size_t size, ByteView source) {
        const std::size_t total = list.count * size;
        if (total > 0 && (list.offset > source.size() ||
                          total > std::min(source.size() - list.offset, budget_))) {
            warnings_.add_once(
                name_, core::warning("cut-off", {name_, list.offset},
                                     fmt::format("a list of {} records does not fit in its file",
                                                 list.count)));
            return {};
        }
        budget_ -= total;
        return total == 0 ? ByteView{} : source.subspan(list.offset, total);
    }

    template <class T>
    std::vector<T> items(List list, ByteView source) {
        const ByteView bytes = bytes_of(list, sizeof(T), source);
        return ByteReader{bytes}.read_array<T>(bytes.size() / sizeof(T));
    }

    template <class T>
    std::vector<T> items(ByteReader& record) {
        return items<T>(record.read<List>(), image_);
    }

    /// What `parse` makes of each record, given a reader over that record alone.
    template <class Parse>
    auto records(List list, std::size_t size, ByteView source, const Parse& parse) {
        std::vector<std::invoke_result_t<Parse, ByteReader&>> parsed;
        for (ByteReader all{bytes_of(list, size, source)}; all.remaining() > 0;) {
            ByteReader one = all.section(size);
            parsed.push_back(parse(one));
        }
        return parsed;
    }

    template <class Parse>
    auto records(ByteReader& header, std::size_t size, const Parse& parse) {
        return records(header.read<List>(), size, image_, parse);
    }

    std::string text(ByteReader& record) {
        const std::string_view whole = core::as_text(bytes_of(record.read<List>(), 1, image_));
        return std::string{whole.substr(0, whole.find('\0'))};
    }

    core::Bytes companion(const Companion& wanted) {
        core::Bytes bytes = companion_(wanted);
        budget_ += most_rereads * bytes.size();
        return bytes;
    }

    std::size_t track_size() const { return split() ? 20 : 28; }
    template <class Stored, class Convert = std::identity>
    auto track(ByteReader& record, const Convert& convert = {});
    TransformTracks transform_tracks(ByteReader& record, bool packed);

    Sequence sequence(ByteReader& record) const;
    void fetch_animations();
    Bone bone(ByteReader& record);
    Emitter emitter(ByteReader& record);
    void old_emitter_look(ByteReader& record, Emitter& emitter);
    void new_emitter_look(ByteReader& record, Emitter& emitter);
    void read_skin(ByteView source, std::size_t offset);
    void read_appearance(ByteReader& header);

    std::string_view name_;
    const CompanionReader& companion_;
    core::Warnings& warnings_;
    Chunks chunks_;
    ByteView image_;
    std::size_t budget_;
    Model model_;
    std::vector<core::Bytes> animation_files_;
    std::vector<ByteView> key_sources_; ///< By sequence, from version 264.
};

template <class Stored, class Convert>
auto Reader::track(ByteReader& record, const Convert& convert) {
    Track<std::remove_cvref_t<std::invoke_result_t<Convert, Stored>>> made{
        record.read<uint16_t>() == 0, record.read<int16_t>()};
    const auto append = [&](List time_list, List value_list, ByteView source) {
        const std::vector<uint32_t> times = items<uint32_t>(time_list, source);
        const std::vector<Stored> values = items<Stored>(value_list, source);
        const KeyRange range{static_cast<uint32_t>(made.values.size()),
                             static_cast<uint32_t>(std::min(times.size(), values.size()))};
        made.times_ms.insert(made.times_ms.end(), times.begin(), times.begin() + range.count);
        std::transform(values.begin(), values.begin() + range.count,
                       std::back_inserter(made.values), convert);
        return range;
    };
    if (split()) {
        const std::vector<List> times = items<List>(record);
        const std::vector<List> values = items<List>(record);
        for (std::size_t i = 0; i < std::min(times.size(), values.size()); ++i) {
            const ByteView source =
                made.global_loop < 0 && i < key_sources_.size() ? key_sources_[i] : image_;
            made.ranges.push_back(source.empty() ? KeyRange{}
                                                 : append(times[i], values[i], source));
        }
        return made;
    }
    const auto ends = items<std::array<uint32_t, 2>>(record);
    const auto times = record.read<List>();
    const KeyRange all = append(times, record.read<List>(), image_);
    if (ends.empty() || made.global_loop >= 0) {
        made.ranges = {all};
        return made;
    }
    for (const auto& [first, last] : ends) {
        const bool sound = first <= last && first < all.count;
        made.ranges.push_back(sound ? KeyRange{first, std::min(last, all.count - 1) - first + 1}
                                    : all);
    }
    return made;
}

TransformTracks Reader::transform_tracks(ByteReader& record, bool packed) {
    const auto unpack = [](std::array<uint16_t, 4> q) {
        return glm::vec4{q[0], q[1], q[2], q[3]} * (2.0F / 65535) - 1.0F;
    };
    return {track<glm::vec3>(record),
            packed ? track<std::array<uint16_t, 4>>(record, unpack) : track<glm::vec4>(record),
            track<glm::vec3>(record)};
}

Sequence Reader::sequence(ByteReader& record) const {
    Sequence made{record.read<uint16_t>(), record.read<uint16_t>(),
                  split() ? 0 : record.read<uint32_t>()};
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
    const std::vector<AnimationId> ids = chunk_items<AnimationId>(chunks_, "AFID");
    animation_files_.reserve(model_.sequences.size());
    for (std::size_t i = 0; i < model_.sequences.size(); ++i) {
        Sequence& one = model_.sequences[i];
        const bool aliased =
            split() && (one.flags & is_alias) != 0 && (one.flags & keys_inside) == 0;
        one.alias = aliased ? one.alias : static_cast<uint16_t>(i);
        if (aliased || !split() || (one.flags & keys_inside) != 0) {
            key_sources_.push_back(aliased ? ByteView{} : image_);
            continue;
        }
        const auto listed = std::ranges::find_if(ids, [&](const AnimationId& entry) {
            return entry.id == one.id && entry.variation == one.variation;
        });
        const ByteView file = animation_files_.emplace_back(
            companion({listed == ids.end() ? 0 : listed->file_id,
                       fmt::format("{:04}-{:02}.anim", one.id, one.variation)}));
        const bool chunked = ByteReader{file}.read<core::Tag>() == core::tag("AFM2");
        key_sources_.push_back(chunked ? chunks_of(file)[core::tag("AFM2")] : file);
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

/// Moves on to an offset within an emitter's record, which is read in order.
void skip_to(ByteReader& record, std::size_t start, std::size_t offset) {
    record.take(start + offset - record.offset());
}

void Reader::old_emitter_look(ByteReader& record, Emitter& emitter) {
    const std::size_t start = record.offset() - 0x14C;
    emitter.middle = record.read<float>();
    for (glm::vec4& color : emitter.colors) {
        const auto [b, g, r, a] = record.read<std::array<std::uint8_t, 4>>();
        color = glm::vec4{r, g, b, a} / 255.0F;
    }
    emitter.sizes = record.read<std::array<float, 3>>();
    emitter.cells = record.read<std::array<CellRange, 2>>();
    skip_to(record, start, 0x194);
    emitter.drag = record.read<float>();
    emitter.spin = record.read<float>();
    skip_to(record, start, 0x1DC);
}

void Reader::new_emitter_look(ByteReader& record, Emitter& emitter) {
    const std::size_t start = record.offset() - 0x104;
    const LifeCurve<glm::vec3> color{items<uint16_t>(record), items<glm::vec3>(record)};
    const LifeCurve<int16_t> alpha{items<uint16_t>(record), items<int16_t>(record)};
    const LifeCurve<glm::vec2> size{items<uint16_t>(record), items<glm::vec2>(record)};
    skip_to(record, start, 0x13C);
    const LifeCurve<uint16_t> cell{items<uint16_t>(record), items<uint16_t>(record)};

    // Nearly every curve has three keys. A longer one is taken at the peak of its alpha.
    if (alpha.size() > 2) {
        const auto inner = std::span{alpha.values}.subspan(1, alpha.size() - 2);
        emitter.middle = alpha.time(1 + (std::ranges::max_element(inner) - inner.begin()));
    }
    const std::array shares{0.0F, emitter.middle, 1.0F};
    for (std::size_t i = 0; i < shares.size(); ++i) {
        emitter.colors[i] = {color.at(shares[i], glm::vec3{255}) / 255.0F,
                             alpha.at(shares[i], 32767.0F) / 32767};
        emitter.sizes[i] = size.at(shares[i], glm::vec2{1}).x;
    }
    const auto cell_at = [&](std::size_t i) {
        return static_cast<uint16_t>(cell.at(shares[i], 0.0F));
    };
    emitter.cells = {{{cell_at(0), cell_at(1)}, {cell_at(1), cell_at(2)}}};

    skip_to(record, start, 0x174);
    emitter.drag = record.read<float>();
    emitter.spin = record.read<glm::vec4>()[2];
    skip_to(record, start, 0x1C8);
}

Emitter Reader::emitter(ByteReader& record) {
    record.read<uint32_t>(); // Its id.
    Emitter made{record.read<uint32_t>(), record.read<glm::vec3>(), record.read<uint16_t>(),
                 record.read<uint16_t>()};
    made.texture &= split() && (made.flags & packed_textures) != 0 ? 0x1F : 0xFFFF;
    record.take(2 * sizeof(List)); // The names of spawned models.
    const auto kinds = record.read<std::array<std::uint8_t, 6>>();
    made.blend = kinds[0];
    made.shape = kinds[model_.version < narrow_blend_version ? 2 : 1];
    made.priority = record.read<int16_t>();
    made.rows = record.read<uint16_t>();
    made.columns = record.read<uint16_t>();

    for (Track<float>* field :
         {&made.speed, &made.speed_spread, &made.polar_range, &made.azimuth_range}) {
        *field = track<float>(record);
    }
    // Packed gravity is a lean in two bytes, and then a signed strength, positive upwards.
    const auto unpack = [](std::array<int16_t, 2> halves) {
        return static_cast<float>(halves[1]) * -0.04238648F;
    };
    made.gravity = split() && (made.flags & packed_gravity) != 0
                       ? track<std::array<int16_t, 2>>(record, unpack)
                       : track<float>(record);
    for (Track<float>* field : {&made.life_s, &made.rate}) {
        *field = track<float>(record);
        record.take(split() ? sizeof(float) : 0); // Its spread.
    }
    made.length = track<float>(record);
    made.width = track<float>(record);
    record.take(track_size()); // The source of its Z direction.

    (this->*(split() ? &Reader::new_emitter_look : &Reader::old_emitter_look))(record, made);
    made.enabled =
        track<std::uint8_t>(record, [](std::uint8_t on) { return static_cast<float>(on); });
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
    const std::vector<uint16_t> lookup = items<uint16_t>(lookup_list, source);
    model_.indices = items<uint16_t>(indices, source);
    for (uint16_t& index : model_.indices) {
        index = index < lookup.size() ? lookup[index] : UINT16_MAX;
    }
    const std::size_t size = model_.version < packed_rotation_version ? 32 : 48;
    model_.submeshes = records(submeshes, size, source, [](ByteReader& record) {
        const auto [id, level, first_vertex, vertex_count, first, count] =
            record.read<std::array<uint16_t, 6>>();
        return Submesh{first + (uint32_t{level} << 16), count};
    });
    model_.batches = items<Batch>(batches, source);
}

/// The header from the colours to the last lookup.
void Reader::read_appearance(ByteReader& header) {
    model_.colors = records(header, 2 * track_size(), [&](ByteReader& record) {
        return ColorTracks{track<glm::vec3>(record), track<int16_t>(record, from_fixed)};
    });
    model_.textures = records(header, 16, [&](ByteReader& record) {
        return Texture{record.read<uint32_t>(), record.read<uint32_t>(), text(record)};
    });
    const std::vector<uint32_t> texture_ids = chunk_items<uint32_t>(chunks_, "TXID");
    for (std::size_t i = 0; i < std::min(texture_ids.size(), model_.textures.size()); ++i) {
        model_.textures[i].file_id = texture_ids[i];
    }
    model_.opacities = records(header, track_size(), [&](ByteReader& record) {
        return track<int16_t>(record, from_fixed);
    });
    header.take(split() ? 0 : sizeof(List)); // Flipbooks.
    model_.uv_transforms = records(header, 3 * track_size(), [&](ByteReader& record) {
        return transform_tracks(record, false);
    });
    header.read<List>(); // The lookup of replaceable textures.
    model_.materials = items<Material>(header);
    header.read<List>(); // The lookup of bones.
    for (auto* lookup : {&model_.texture_lookup, &model_.uv_set_lookup, &model_.opacity_lookup,
                         &model_.uv_transform_lookup}) {
        *lookup = items<int16_t>(header);
    }
}

Result<Model> Reader::read() {
    constexpr std::size_t smallest_header = 0x130;
    ByteReader header{image_};
    if (header.read<core::Tag>() != core::tag("MD20") || image_.size() < smallest_header) {
        return core::error("bad-header", {name_, 0},
                           "the MD20 header of an M2 model is missing or cut off");
    }
    model_.version = header.read<uint32_t>();
    if (model_.version < first_version || model_.version > last_version) {
        return core::error(
            "unknown-version", {name_, 4},
            fmt::format("this is M2 version {}; 256 to 274 are read", model_.version));
    }
    if (chunks_.contains(core::tag("SKID"))) {
        warnings_.add(
            core::warning("external-skeleton", {name_},
                          "its bones are in a .skel file, which is not read; it does not move"));
    }
    model_.name = text(header);
    header.read<uint32_t>(); // Its flags.
    model_.global_loops_ms = items<uint32_t>(header);
    model_.sequences =
        records(header, split() ? 64 : 68, [&](ByteReader& record) { return sequence(record); });
    fetch_animations();
    header.take((split() ? 1 : 2) * sizeof(List)); // Lookups of sequences.
    const std::size_t bone_size =
        (model_.version < packed_rotation_version ? 24 : 28) + 3 * track_size();
    model_.bones = records(header, bone_size, [&](ByteReader& record) { return bone(record); });
    header.read<List>(); // The lookup of key bones.
    model_.vertices = items<Vertex>(header);

    const List views{header.read<uint32_t>(), split() ? 0 : header.read<uint32_t>()};
    if (views.count > 0 && !split()) {
        read_skin(image_, views.offset);
    } else if (views.count > 0) {
        const std::vector<uint32_t> ids = chunk_items<uint32_t>(chunks_, "SFID");
        const core::Bytes skin = companion({ids.empty() ? 0 : ids[0], "00.skin"});
        read_skin(skin,
                  ByteReader{skin}.read<core::Tag>() == core::tag("SKIN") ? sizeof(core::Tag) : 0);
    }
    read_appearance(header);

    header.take(2 * 7 * sizeof(float)); // The authored bounds, which are measured instead.
    model_.collision_indices = items<uint16_t>(header);
    model_.collision_positions = items<glm::vec3>(header);
    header.take(7 * sizeof(List)); // Collision normals, attachments, events, lights and cameras.
    model_.ribbon_count = header.read<List>().count;
    const std::size_t emitter_size = !split() ? 504 : model_.version == split_version ? 476 : 492;
    model_.emitters =
        records(header, emitter_size, [&](ByteReader& record) { return emitter(record); });
    return std::move(model_);
}

} // namespace

bool is_m2(ByteView bytes) {
    const auto tag = ByteReader{bytes}.read<core::Tag>();
    return tag == core::tag("MD20") || tag == core::tag("MD21");
}

Result<Model> read_model(ByteView bytes, std::string_view name, const CompanionReader& companion,
                         core::Warnings& warnings) {
    return Reader{bytes, name, companion, warnings}.read();
}

} // namespace diorama::wow::m2
