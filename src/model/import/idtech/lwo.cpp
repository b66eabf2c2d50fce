#include "model/import/idtech/lwo.hpp"

#include <algorithm>

namespace diorama::importing {
namespace {

using Polygons = std::vector<std::vector<std::size_t>>;

/// Reads big-endian fields, and zeros past the end.
struct Fields {
    std::string_view take(std::size_t count) {
        const std::string_view taken = rest.substr(0, count);
        rest.remove_prefix(taken.size());
        return taken;
    }

    std::size_t number(std::size_t bytes) {
        std::size_t value = 0;
        for (const char byte : take(bytes)) {
            value = value << 8 | static_cast<std::uint8_t>(byte);
        }
        return value;
    }

    /// Two bytes, or a byte of all ones and then three.
    std::size_t index() { return rest.starts_with('\xFF') ? number(4) & 0xFFFFFF : number(2); }

    std::string_view rest;
};

void read_polygons(Fields chunk, Polygons& polygons) {
    constexpr std::size_t count_mask = 0x3FF;
    chunk.take(4);
    while (!chunk.rest.empty()) {
        std::vector<std::size_t>& corners = polygons.emplace_back();
        for (std::size_t left = chunk.number(2) & count_mask; left > 0 && !chunk.rest.empty();
             --left) {
            corners.push_back(chunk.index());
        }
    }
}

bool names_real_corners(Fields chunk, const Polygons& polygons) {
    chunk.take(4);
    const std::size_t floats = chunk.number(2);
    chunk.take((std::min(chunk.rest.find('\0'), chunk.rest.size()) + 2) / 2 * 2);
    while (!chunk.rest.empty()) {
        const std::size_t point = chunk.index();
        const std::size_t polygon = chunk.index();
        chunk.take(floats * sizeof(float));
        if (polygon < polygons.size() && std::ranges::count(polygons[polygon], point) == 0) {
            return false;
        }
    }
    return true;
}

} // namespace

Result<> check_lwo(const vfs::File& file) {
    Fields form{core::as_text(file.bytes)};
    form.take(12);
    Polygons polygons; // Those of the last POLS chunk, which a VMAD chunk counts in.
    while (!form.rest.empty()) {
        const std::size_t offset = file.bytes.size() - form.rest.size();
        const std::string_view tag = form.take(4);
        const std::size_t size = form.number(4);
        const Fields chunk{form.take(size)};
        form.take(size % 2);
        if (tag == "POLS") {
            polygons.clear();
            read_polygons(chunk, polygons);
        } else if (tag == "VMAD" && !names_real_corners(chunk, polygons)) {
            return core::error("mesh-damaged", {file.name, offset},
                               "its VMAD chunk names a corner that the polygon does not have");
        }
    }
    return {};
}

} // namespace diorama::importing
