#include "games/wow/format/lightmap_file.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

#include <memory>

namespace diorama::wow {
namespace {

constexpr core::Tag signature = core::tag("DLMP");
constexpr std::size_t checksum_offset = 8;
constexpr std::size_t body_offset = 12;

template <class... Lists>
std::uint32_t checksum(const Lists&... lists) {
    std::uint32_t sum = 0;
    const auto add = [&](auto bytes) {
        sum = bytes.empty() ? sum : libdeflate_crc32(sum, bytes.data(), bytes.size());
    };
    (add(std::as_bytes(std::span{lists})), ...);
    return sum;
}

template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*release)(T*)) {
    if (made == nullptr) {
        throw std::bad_alloc{};
    }
    return {made, release};
}

core::Bytes read_sized(core::ByteReader& reader) {
    return reader.read_array<std::uint8_t>(reader.read<std::uint32_t>());
}

void write_sized(core::ByteWriter& writer, core::ByteView bytes) {
    writer.write(static_cast<std::uint32_t>(bytes.size()));
    writer.write_bytes(bytes);
}

} // namespace

std::uint32_t source_checksum(core::ByteView bytes) {
    return std::max(checksum(bytes), 1U);
}

std::uint32_t lightmap_fingerprint(const wmo::Root& root) {
    return checksum(root.groups, root.lights, root.doodads);
}

std::uint32_t lightmap_fingerprint(const wmo::Group& group) {
    return checksum(
        group.positions, group.normals, group.indices, group.wide_indices, group.batches,
        group.color_sets.empty() ? std::span<const wmo::Bgra>{} : std::span{group.color_sets[0]});
}

std::string lightmap_path(std::string_view root_path) {
    return fmt::format("{}.lightmap", root_path);
}

core::Bytes pack_corners(const std::vector<LightmapCorner>& corners) {
    const auto packer = owned(libdeflate_alloc_compressor(6), libdeflate_free_compressor);
    const std::size_t size = std::span{corners}.size_bytes();
    core::Bytes packed(size == 0 ? 0 : libdeflate_deflate_compress_bound(packer.get(), size));
    if (size > 0) {
        packed.resize(libdeflate_deflate_compress(packer.get(), corners.data(), size, packed.data(),
                                                  packed.size()));
    }
    return packed;
}

std::optional<std::vector<LightmapCorner>> unpack_corners(core::ByteView packed,
                                                          std::size_t count) {
    const auto unpacker = owned(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    std::vector<LightmapCorner> corners(count);
    const bool whole = count == 0 || packed.empty()
                           ? count == packed.size()
                           : libdeflate_deflate_decompress(
                                 unpacker.get(), packed.data(), packed.size(), corners.data(),
                                 std::span{corners}.size_bytes(), nullptr) == LIBDEFLATE_SUCCESS;
    return whole ? std::optional{std::move(corners)} : std::nullopt;
}

Result<Lightmaps> read_lightmaps(core::ByteView bytes, std::string_view name) {
    core::ByteReader reader{bytes};
    if (reader.read<core::Tag>() != signature) {
        return core::error("bad-header", {name, 0}, "this is not a file of lightmaps");
    }
    const auto version = reader.read<std::uint32_t>();
    if ((version == 0 || version > Lightmaps::version) && !reader.failed()) {
        return core::error("unknown-version", {name, 4},
                           fmt::format("version {} is from a newer Diorama", version));
    }
    const auto [sum, fingerprint, pages, groups] = reader.read<std::array<std::uint32_t, 4>>();
    Lightmaps lightmaps{fingerprint};
    while (lightmaps.pages.size() < pages && !reader.failed()) {
        lightmaps.pages.push_back(read_sized(reader));
    }
    while (lightmaps.groups.size() < groups && !reader.failed()) {
        lightmaps.groups.push_back(
            {reader.read<std::uint32_t>(), reader.read<std::uint32_t>(), read_sized(reader)});
    }
    for (auto left = version < 2 ? 0 : reader.read<std::uint32_t>(); left > 0 && !reader.failed();
         --left) {
        std::optional<std::uint32_t>& source =
            lightmaps.sources[std::string{core::as_text(read_sized(reader))}];
        if (const auto stored = reader.read<std::uint32_t>(); stored != 0) {
            source = stored;
        }
    }
    if (reader.failed()) {
        return core::error("cut-off", {name, reader.offset()}, "the lightmaps are cut off");
    }
    if (sum != checksum(bytes.subspan(body_offset))) {
        return core::error("bad-checksum", {name, checksum_offset},
                           "the lightmaps are damaged: their checksum is wrong");
    }
    return lightmaps;
}

core::Bytes write_lightmaps(const Lightmaps& lightmaps) {
    core::ByteWriter body;
    body.write(lightmaps.fingerprint);
    body.write(static_cast<std::uint32_t>(lightmaps.pages.size()));
    body.write(static_cast<std::uint32_t>(lightmaps.groups.size()));
    for (const core::Bytes& page : lightmaps.pages) {
        write_sized(body, page);
    }
    for (const GroupLightmap& group : lightmaps.groups) {
        body.write(group.fingerprint);
        body.write(group.page);
        write_sized(body, group.corners);
    }
    body.write(static_cast<std::uint32_t>(lightmaps.sources.size()));
    for (const auto& [source, sum] : lightmaps.sources) {
        write_sized(body, core::as_bytes(source));
        body.write(sum.value_or(0));
    }
    const core::Bytes rest = body.finish();
    core::ByteWriter writer;
    writer.write(signature);
    writer.write(Lightmaps::version);
    writer.write(checksum(rest));
    writer.write_bytes(rest);
    return writer.finish();
}

} // namespace diorama::wow
