#include "games/wow/format/m2_fixtures.hpp"

namespace diorama::wow::m2 {
namespace {

using core::ByteReader;
using std::uint16_t;

/// Each of its keys is a value and two tangents.
template <class T>
Track<T> spline(ListReader& lists, ByteReader& record) {
    constexpr uint16_t bezier = 2;
    constexpr uint16_t hermite = 3;
    const auto interpolation = record.peek<uint16_t>();
    auto keys = lists.track<std::array<T, 3>>(record);
    Track<T> made{keys.stepped, keys.global_loop, std::move(keys.ranges), std::move(keys.times_ms)};
    for (const auto& [value, in, out] : keys.values) {
        made.values.push_back(value);
        if (interpolation == bezier) {
            made.handles.push_back({in, out});
        } else if (interpolation == hermite) {
            made.handles.push_back({value - in / 3.0F, value + out / 3.0F});
        }
    }
    return made;
}

} // namespace

std::vector<Light> read_lights(ListReader& lists, ByteReader& header) {
    return lists.records(header, 16 + 7 * lists.track_size(), [&](ByteReader& record) {
        return Light{.directional = record.read<uint16_t>() == 0,
                     .bone = record.read<uint16_t>(),
                     .position = record.read<glm::vec3>(),
                     .ambient_color = lists.track<glm::vec3>(record),
                     .ambient_intensity = lists.track<float>(record),
                     .color = lists.track<glm::vec3>(record),
                     .intensity = lists.track<float>(record),
                     .attenuation_start = lists.track<float>(record),
                     .attenuation_end = lists.track<float>(record),
                     .visible = lists.stepped_track<std::uint8_t>(record)};
    });
}

std::vector<Camera> read_cameras(ListReader& lists, ByteReader& header) {
    const bool zooms = lists.version() > split_version;
    const std::size_t size =
        36 + 3 * lists.track_size() + (zooms ? lists.track_size() : sizeof(float));
    return lists.records(header, size, [&](ByteReader& record) {
        return Camera{.type = record.read<std::int32_t>(),
                      .diagonal_radians = zooms ? 0 : record.read<float>(),
                      .far_clip = record.read<float>(),
                      .near_clip = record.read<float>(),
                      .eye_offset = spline<glm::vec3>(lists, record),
                      .eye = record.read<glm::vec3>(),
                      .target_offset = spline<glm::vec3>(lists, record),
                      .target = record.read<glm::vec3>(),
                      .roll = spline<float>(lists, record),
                      .field_of_view = zooms ? spline<float>(lists, record) : Track<float>{}};
    });
}

std::vector<Ribbon> read_ribbons(ListReader& lists, ByteReader& header) {
    const std::size_t size = (lists.split() ? 56 : 52) + 6 * lists.track_size();
    return lists.records(header, size, [&](ByteReader& record) {
        record.read<std::uint32_t>(); // An id that nothing uses.
        return Ribbon{.bone = record.read<std::uint32_t>(),
                      .position = record.read<glm::vec3>(),
                      .textures = lists.items<uint16_t>(record),
                      .materials = lists.items<uint16_t>(record),
                      .tint = {lists.track<glm::vec3>(record), lists.fixed_track(record)},
                      .height_above = lists.track<float>(record),
                      .height_below = lists.track<float>(record),
                      .edges_a_second = record.read<float>(),
                      .life_s = record.read<float>(),
                      .gravity = record.read<float>(),
                      .rows = record.read<uint16_t>(),
                      .columns = record.read<uint16_t>(),
                      .cell = lists.stepped_track<uint16_t>(record),
                      .visible = lists.stepped_track<std::uint8_t>(record)};
    });
}

} // namespace diorama::wow::m2
