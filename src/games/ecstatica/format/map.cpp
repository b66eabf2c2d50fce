#include "games/ecstatica/format/map.hpp"

#include "core/sizes.hpp"

namespace diorama::ecstatica {
namespace {

constexpr std::size_t grid_bytes = std::size_t{128} * 128 * 2;

std::size_t element_size(int version, bool is_sequel) {
    const auto from = [version](int first, std::size_t bytes) {
        return version >= first ? bytes : 0;
    };
    const std::size_t shared = 7 + from(10, 2) + from(21, 1);
    return shared +
           (is_sequel ? from(29, 1) + from(35, 6) + from(34, 4) + from(43, 14) + from(48, 1) : 0);
}

std::optional<Map> read_as(const Fant& fant, bool is_sequel) {
    core::ByteReader reader{fant.rest};
    Map map{is_sequel};
    reader.take(grid_bytes);
    for (const std::uint8_t byte : reader.read<std::array<std::uint8_t, 4>>()) {
        map.elements = map.elements << 8 | byte;
    }
    reader.take(is_sequel && fant.version >= 34 && fant.version <= 39 ? 4 : 0);
    reader.take(core::size_product(map.elements, element_size(fant.version, is_sequel)));
    for (int count = reader.read<std::uint16_t>(); count > 0 && !reader.failed(); --count) {
        map.cameras.push_back(reader.read<MapCamera>());
        reader.take(is_sequel && fant.version >= 36 ? 2 : 0); // Its top clip.
    }
    for (; fant.version >= 20 && reader.read<std::uint8_t>() != 0; ++map.areas) {
        reader.read<std::uint16_t>(); // Its id.
        reader.take(std::size_t{2} * reader.read<std::uint16_t>());
    }
    return !reader.failed() && reader.remaining() == 0 ? std::optional{std::move(map)}
                                                       : std::nullopt;
}

} // namespace

std::optional<Map> read_map(const Fant& fant) {
    if (fant.has_map == 0) {
        return std::nullopt;
    }
    std::optional<Map> map = read_as(fant, false);
    return map ? map : read_as(fant, true);
}

} // namespace diorama::ecstatica
