#include "games/wow/format/m2_emitter.hpp"

#include <glm/common.hpp>

namespace diorama::wow::m2 {
namespace {

using core::ByteReader;
using std::int16_t;
using std::uint16_t;
using std::uint32_t;

constexpr uint32_t narrow_blend_version = 262;
constexpr uint32_t packed_gravity = 0x800000;
constexpr uint32_t packed_textures = 0x10000000;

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

/// Moves on to an offset within an emitter's record, which is read in order.
void skip_to(ByteReader& record, std::size_t start, std::size_t offset) {
    record.take(start + offset - record.offset());
}

void read_old_look(ByteReader& record, Emitter& emitter) {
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

void read_new_look(ListReader& lists, ByteReader& record, Emitter& emitter) {
    const std::size_t start = record.offset() - 0x104;
    const LifeCurve<glm::vec3> color{lists.items<uint16_t>(record), lists.items<glm::vec3>(record)};
    const LifeCurve<int16_t> alpha{lists.items<uint16_t>(record), lists.items<int16_t>(record)};
    const LifeCurve<glm::vec2> size{lists.items<uint16_t>(record), lists.items<glm::vec2>(record)};
    skip_to(record, start, 0x13C);
    const LifeCurve<uint16_t> cell{lists.items<uint16_t>(record), lists.items<uint16_t>(record)};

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

} // namespace

std::size_t emitter_size(uint32_t version) {
    return version < split_version ? 504 : version == split_version ? 476 : 492;
}

Emitter read_emitter(ListReader& lists, ByteReader& record) {
    record.read<uint32_t>(); // Its id.
    Emitter made{record.read<uint32_t>(), record.read<glm::vec3>(), record.read<uint16_t>(),
                 record.read<uint16_t>()};
    made.texture &= lists.split() && (made.flags & packed_textures) != 0 ? 0x1F : 0xFFFF;
    record.take(2 * sizeof(List)); // The names of spawned models.
    const auto kinds = record.read<std::array<std::uint8_t, 6>>();
    made.blend = kinds[0];
    made.shape = kinds[lists.version() < narrow_blend_version ? 2 : 1];
    made.has_tail = kinds[5] != 0;
    made.priority = record.read<int16_t>();
    made.rows = record.read<uint16_t>();
    made.columns = record.read<uint16_t>();

    for (Track<float>* field :
         {&made.speed, &made.speed_spread, &made.polar_range, &made.azimuth_range}) {
        *field = lists.track<float>(record);
    }
    // Packed gravity is a lean in two bytes, and then a signed strength, positive upwards.
    const auto unpack = [](std::array<int16_t, 2> halves) {
        return static_cast<float>(halves[1]) * -0.04238648F;
    };
    made.gravity = lists.split() && (made.flags & packed_gravity) != 0
                       ? lists.track<std::array<int16_t, 2>>(record, unpack)
                       : lists.track<float>(record);
    for (Track<float>* field : {&made.life_s, &made.rate}) {
        *field = lists.track<float>(record);
        record.take(lists.split() ? sizeof(float) : 0); // Its spread.
    }
    made.length = lists.track<float>(record);
    made.width = lists.track<float>(record);
    record.take(lists.track_size()); // The source of its Z direction.

    if (lists.split()) {
        read_new_look(lists, record, made);
    } else {
        read_old_look(record, made);
    }
    made.enabled =
        lists.track<std::uint8_t>(record, [](std::uint8_t on) { return static_cast<float>(on); });
    return made;
}

} // namespace diorama::wow::m2
