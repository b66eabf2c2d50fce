// Reading and writing WMO files. One list of chunks for each kind of file drives both.
#include "core/extensions.hpp"
#include "core/math.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "games/wow/format/wmo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace diorama::wow::wmo {
namespace {

static_assert(sizeof(Header) == 64 && sizeof(Material) == 64 && sizeof(GroupInfo) == 32);
static_assert(sizeof(Portal) == 20 && sizeof(PortalReference) == 8 && sizeof(Light) == 48);
static_assert(sizeof(DoodadSet) == 32 && sizeof(Doodad) == 40 && sizeof(Fog) == 48);
static_assert(sizeof(AmbientVolume) == 48 && sizeof(GroupHeader) == 68 && sizeof(Batch) == 24);
static_assert(sizeof(TreeNode) == 16);

using core::ByteReader;
using core::ByteWriter;
using core::Tag;

constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t group_chunk_offset = 12;

/// Tags are stored backwards.
constexpr Tag stored(std::string_view name) {
    const std::array reversed{name[3], name[2], name[1], name[0]};
    return core::tag({reversed.data(), reversed.size()});
}

std::string spelled(Tag tag) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(tag);
    return core::to_string(stored({bytes.data(), bytes.size()}));
}

/// Whether a new file has the chunk even when it is empty.
enum class Presence { always, when_filled };

template <class File, class Visit>
    requires std::same_as<std::remove_const_t<File>, Root>
void for_each_chunk(File& root, const Visit& visit) {
    using enum Presence;
    visit("MVER", root.version, always);
    visit("MOHD", root.header, always);
    visit("MOTX", root.texture_names, always);
    visit("MOMT", root.materials, always);
    visit("MOGN", root.group_names, always);
    visit("MOGI", root.groups, always);
    visit("MOSB", root.skybox, always);
    visit("MOPV", root.portal_corners, always);
    visit("MOPT", root.portals, always);
    visit("MOPR", root.portal_references, always);
    visit("MOVV", root.block_vertices, always);
    visit("MOVB", root.blocks, always);
    visit("MOLT", root.lights, always);
    visit("MODS", root.doodad_sets, always);
    visit("MODN", root.doodad_names, always);
    visit("MODD", root.doodads, always);
    visit("MFOG", root.fogs, always);
    visit("GFID", root.group_ids, when_filled);
    visit("MODI", root.doodad_ids, when_filled);
    visit("MOSI", root.skybox_id, when_filled);
    visit("MOUV", root.scrolls, when_filled);
    visit("MDDI", root.doodad_brightness, when_filled);
    visit("MAVG", root.ambients, when_filled);
    visit("MGI2", root.groups2, when_filled);
}

template <class File, class Visit>
    requires std::same_as<std::remove_const_t<File>, Group>
void for_each_chunk(File& group, const Visit& visit) {
    using enum Presence;
    visit("MOPY", group.faces, always);
    visit("MPY2", group.wide_faces, when_filled);
    visit("MOVI", group.indices, always);
    visit("MOVX", group.wide_indices, when_filled);
    visit("MOVT", group.positions, always);
    visit("MONR", group.normals, always);
    visit("MOTV", group.uv_sets, always);
    visit("MOBA", group.batches, always);
    visit("MOLR", group.lights, when_filled);
    visit("MODR", group.doodads, when_filled);
    visit("MOBN", group.tree, when_filled);
    visit("MOBR", group.tree_faces, when_filled);
    visit("MOCV", group.color_sets, when_filled);
    visit("MLIQ", group.liquid, when_filled);
    visit("MOC2", group.layer_shares, when_filled);
    visit("MDAL", group.ambient, when_filled);
}

// A field is one record, a list, or a list for each time that its tag comes. `take` answers
// whether the field holds the chunk; `turn` counts the chunks of that tag that it holds already.

template <core::Plain T>
bool take(ByteReader& chunk, T& record, std::size_t turn) {
    const bool fits = turn == 0 && chunk.remaining() >= sizeof(T);
    record = fits ? chunk.read<T>() : record;
    return fits;
}

template <core::Plain T>
bool take(ByteReader& chunk, std::vector<T>& list, std::size_t turn) {
    if (turn == 0) {
        list = chunk.read_array<T>(chunk.remaining() / sizeof(T));
    }
    return turn == 0;
}

template <core::Plain T>
bool take(ByteReader& chunk, std::vector<std::vector<T>>& lists, std::size_t /*turn*/) {
    return take(chunk, lists.emplace_back(), 0);
}

template <core::Plain T>
void put(ByteWriter& writer, const T& record, std::size_t /*turn*/) {
    writer.write(record);
}

template <core::Plain T>
void put(ByteWriter& writer, const std::vector<T>& list, std::size_t /*turn*/) {
    writer.write_array(list);
}

template <core::Plain T>
void put(ByteWriter& writer, const std::vector<std::vector<T>>& lists, std::size_t turn) {
    if (turn < lists.size()) {
        writer.write_array(lists[turn]);
    }
}

/// How many chunks a field fills.
template <class T>
std::size_t chunks_for(const T& field) {
    if constexpr (core::Plain<T>) {
        return 1;
    } else if constexpr (core::Plain<typename T::value_type>) {
        return field.empty() ? 0 : 1;
    } else {
        return field.size();
    }
}

core::Bytes rest_of(ByteReader& reader) {
    return reader.read_array<std::uint8_t>(reader.remaining());
}

/// The payload of the chunk whose tag was just read, or as much of it as there is.
ByteReader open_chunk(ByteReader& reader, Tag tag, std::string_view name,
                      core::Warnings& warnings) {
    const std::size_t offset = reader.offset() - sizeof(Tag);
    const std::size_t size = reader.read<std::uint32_t>();
    if (size > reader.remaining()) {
        warnings.add(core::warning("cut-off", {name, offset},
                                   fmt::format("chunk {} has {} of its {} bytes", spelled(tag),
                                               reader.remaining(), size)));
    }
    return reader.section(std::min(size, reader.remaining()));
}

template <class File>
void read_chunks(ByteReader reader, File& file, std::string_view name, core::Warnings& warnings) {
    std::map<Tag, std::size_t> turns;
    // Zeros are padding, and not an endless run of empty chunks.
    while (reader.remaining() >= chunk_header_size && reader.peek<Tag>() != Tag{}) {
        Chunk& chunk = file.chunks.emplace_back(Chunk{reader.read<Tag>()});
        ByteReader payload = open_chunk(reader, chunk.tag, name, warnings);
        for_each_chunk(file, [&](std::string_view tag, auto& field, Presence) {
            if (stored(tag) == chunk.tag && take(payload, field, turns[chunk.tag])) {
                chunk.known = true;
                ++turns[chunk.tag];
            }
        });
        chunk.unread = rest_of(payload);
    }
    file.unread = rest_of(reader);
}

template <class Fill>
void write_chunk(ByteWriter& writer, Tag tag, const Fill& fill) {
    writer.write(tag);
    writer.write(std::uint32_t{0});
    const std::size_t start = writer.size();
    fill();
    writer.patch(start - sizeof(std::uint32_t), static_cast<std::uint32_t>(writer.size() - start));
}

template <class File>
void write_chunks(ByteWriter& writer, const File& file) {
    std::map<Tag, std::size_t> turns;
    for (const Chunk& chunk : file.chunks) {
        write_chunk(writer, chunk.tag, [&] {
            for_each_chunk(file, [&](std::string_view tag, const auto& field, Presence) {
                if (chunk.known && stored(tag) == chunk.tag) {
                    put(writer, field, turns[chunk.tag]++);
                }
            });
            writer.write_bytes(chunk.unread);
        });
    }
    // What no file gave a place to follows in the classic order, in which repeats come last.
    for (const std::size_t most : {std::size_t{1}, SIZE_MAX}) {
        for_each_chunk(file, [&](std::string_view tag, const auto& field, Presence presence) {
            const std::size_t least = file.chunks.empty() && presence == Presence::always ? 1 : 0;
            const std::size_t count = std::clamp(chunks_for(field), least, most);
            for (std::size_t& turn = turns[stored(tag)]; turn < count; ++turn) {
                write_chunk(writer, stored(tag), [&] { put(writer, field, turn); });
            }
        });
    }
    writer.write_bytes(file.unread);
}

Result<> check_version(core::ByteView bytes, std::string_view name) {
    if (!is_wmo(bytes)) {
        return core::error("bad-header", {name, 0},
                           "a WMO file starts with an MVER chunk, and this does not");
    }
    if (const auto found = ByteReader{bytes.subspan(chunk_header_size)}.read<std::uint32_t>();
        found != version) {
        return core::error(
            "unknown-version", {name, chunk_header_size},
            fmt::format(
                "this is WMO version {}; only version 17, which every release uses, is read",
                found));
    }
    return {};
}

bool holds(const std::vector<Chunk>& chunks, std::string_view tag) {
    return std::ranges::any_of(
        chunks, [&](const Chunk& chunk) { return chunk.known && chunk.tag == stored(tag); });
}

} // namespace

Bgra Bgra::of(glm::vec4 color) {
    const auto level = [](float part) {
        return static_cast<std::uint8_t>(std::lround(core::clamp_finite(part, 0.0F, 1.0F) * 255));
    };
    return {level(color.b), level(color.g), level(color.r), level(color.a)};
}

std::string_view name_at(std::span<const char> names, std::int64_t offset) {
    if (offset < 0 || offset >= std::ssize(names)) {
        return {};
    }
    // No path is as long as this. Many records may point into one name, and each makes a copy.
    constexpr std::size_t longest = 1024;
    const std::string_view rest =
        std::string_view{names.begin(), names.end()}.substr(core::to_size(offset), longest);
    return rest.substr(0, rest.find('\0'));
}

std::uint32_t add_name(Names& names, std::string_view name) {
    names.resize((names.size() + 3) / 4 * 4);
    const auto offset = static_cast<std::uint32_t>(names.size());
    names.insert(names.end(), name.begin(), name.end());
    names.resize((names.size() + 4) / 4 * 4);
    return offset;
}

std::span<const glm::vec3> corners_of(const Root& root, std::size_t portal) {
    const auto [first, count, plane] = root.portals[portal];
    return std::size_t{first} + count <= root.portal_corners.size()
               ? std::span{root.portal_corners}.subspan(first, count)
               : std::span<const glm::vec3>{};
}

bool Group::is_whole(std::size_t first_index) const {
    return std::uint64_t{first_index} + 3 <= index_count() &&
           std::max({index(first_index), index(first_index + 1), index(first_index + 2)}) <
               positions.size();
}

bool Group::solid(std::size_t triangle) const {
    if (triangle < wide_faces.size()) {
        return wide_faces[triangle].solid();
    }
    return triangle >= faces.size() || faces[triangle].solid();
}

std::optional<Liquid> read_liquid(const Group& group) {
    struct Point {
        std::uint32_t flow;
        float height;
    };
    ByteReader reader{group.liquid};
    const auto [across, down, columns, rows] = reader.read<std::array<std::uint32_t, 4>>();
    Liquid liquid{columns, rows, reader.read<glm::vec3>(), reader.read<std::uint16_t>()};
    for (const Point& point : reader.read_array<Point>(core::size_product(across, down))) {
        liquid.heights.push_back(point.height);
    }
    liquid.tiles = reader.read_array<std::uint8_t>(core::size_product(columns, rows));
    const bool adds_up =
        across == liquid.columns + 1 && down == liquid.rows + 1 && !liquid.tiles.empty();
    return !reader.failed() && adds_up ? std::optional{std::move(liquid)} : std::nullopt;
}

void move_liquid(Group& group, glm::vec3 step) {
    constexpr std::size_t corner_offset = 16;
    constexpr std::size_t first_height_offset = 34;
    constexpr std::size_t point_size = 8;
    if (const std::optional<Liquid> liquid = read_liquid(group)) {
        ByteWriter writer;
        writer.write_bytes(group.liquid);
        writer.patch(corner_offset, liquid->corner + step);
        for (std::size_t i = 0; i < liquid->heights.size(); ++i) {
            writer.patch(first_height_offset + i * point_size, liquid->heights[i] + step.z);
        }
        group.liquid = writer.finish();
    }
}

void settle(Group& group) {
    for (const auto& [flag, is_absent] : {std::pair{group_flag::has_tree, group.tree.empty()},
                                          {group_flag::has_lights, group.lights.empty()},
                                          {group_flag::has_doodads, group.doodads.empty()},
                                          {group_flag::has_liquid, group.liquid.empty()}}) {
        group.header.flags = is_absent ? group.header.flags & ~flag : group.header.flags | flag;
    }
    if (group.chunks.empty()) {
        return;
    }
    std::vector<Chunk>& chunks = group.chunks;
    std::ptrdiff_t place = 0;
    for_each_chunk(group, [&](std::string_view tag, const auto& field, Presence presence) {
        const auto is_one = [&](const Chunk& one) { return one.known && one.tag == stored(tag); };
        const auto present = static_cast<std::size_t>(std::ranges::count_if(chunks, is_one));
        const std::size_t least = presence == Presence::always && present > 0 ? 1 : 0;
        if (const std::size_t wanted = std::max(chunks_for(field), least); wanted != present) {
            place -= std::count_if(chunks.begin(), chunks.begin() + place, is_one);
            std::erase_if(chunks, is_one);
            for (std::size_t turn = 0; turn < wanted; ++turn) {
                chunks.insert(turn == 0 ? chunks.begin() + place : chunks.end(),
                              {stored(tag), true});
            }
        }
        if (const auto first = std::ranges::find_if(chunks, is_one); first != chunks.end()) {
            place = first - chunks.begin() + 1;
        }
    });
}

Group without_triangles(const Group& group) {
    constexpr std::uint32_t has_low_detail_batches = 0x400;
    constexpr std::uint32_t has_strips = 0x20000;
    constexpr std::array derived{stored("MOTA"), stored("MOBS"), stored("MORI"), stored("MORB"),
                                 stored("MOQG"), stored("MOGX"), stored("MOPB"), stored("MPBV"),
                                 stored("MPBP"), stored("MPBI"), stored("MPBG")};
    Group bare{.version = group.version,
               .header = group.header,
               .lights = group.lights,
               .doodads = group.doodads,
               .liquid = group.liquid,
               .ambient = group.ambient,
               .chunks = group.chunks,
               .unread = group.unread,
               .after = group.after};
    std::erase_if(bare.chunks,
                  [&](const Chunk& one) { return std::ranges::count(derived, one.tag) > 0; });
    bare.header.flags &= ~(has_low_detail_batches | has_strips);
    bare.header.transition_batches = bare.header.interior_batches = bare.header.exterior_batches =
        0;
    return bare;
}

bool is_wmo(core::ByteView bytes) {
    return bytes.size() >= group_chunk_offset && ByteReader{bytes}.read<Tag>() == stored("MVER");
}

bool is_group(core::ByteView bytes) {
    return is_wmo(bytes) &&
           ByteReader{bytes.subspan(group_chunk_offset)}.read<Tag>() == stored("MOGP");
}

Result<Root> read_root(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    DIORAMA_TRY(check_version(bytes, name));
    Root root;
    read_chunks(ByteReader{bytes}, root, name, warnings);
    for (const std::string_view needed : {"MOHD", "MOGI"}) {
        if (!holds(root.chunks, needed)) {
            return core::error(
                "bad-header", {name, bytes.size()},
                fmt::format("the file ends without the {} chunk of a building's root", needed));
        }
    }
    return root;
}

Result<Group> read_group(core::ByteView bytes, std::string_view name, core::Warnings& warnings) {
    DIORAMA_TRY(check_version(bytes, name));
    ByteReader reader{bytes};
    reader.take(group_chunk_offset);
    const Tag tag = reader.read<Tag>();
    if (tag != stored("MOGP") || reader.remaining() < sizeof(std::uint32_t) + sizeof(GroupHeader)) {
        return core::error("bad-header", {name, group_chunk_offset},
                           "a group's MOGP header is missing or cut off");
    }
    ByteReader payload = open_chunk(reader, tag, name, warnings);
    Group group{.header = payload.read<GroupHeader>()};
    if (payload.failed()) {
        return core::error("bad-header", {name, group_chunk_offset},
                           "chunk MOGP is too small for its header");
    }
    read_chunks(payload, group, name, warnings);
    group.after = rest_of(reader);
    return group;
}

core::Bytes write(const Root& root) {
    ByteWriter writer;
    write_chunks(writer, root);
    return writer.finish();
}

core::Bytes write(const Group& group) {
    ByteWriter writer;
    write_chunk(writer, stored("MVER"), [&] { writer.write(group.version); });
    write_chunk(writer, stored("MOGP"), [&] {
        writer.write(group.header);
        write_chunks(writer, group);
    });
    writer.write_bytes(group.after);
    return writer.finish();
}

std::string group_path(std::string_view root_path, std::size_t index) {
    return core::with_ending(root_path, fmt::format("_{:03}.wmo", index));
}

} // namespace diorama::wow::wmo
