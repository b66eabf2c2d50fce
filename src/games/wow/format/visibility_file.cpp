#include "games/wow/format/visibility_file.hpp"

#include "core/hash.hpp"
#include "core/sizes.hpp"

#include <fmt/core.h>

namespace diorama::wow {
namespace {

constexpr core::Tag signature = core::tag("DVIS");

} // namespace

std::uint64_t visibility_fingerprint(const wmo::Root& root) {
    core::ByteWriter writer;
    writer.write_array(root.groups);
    writer.write_array(root.portal_corners);
    writer.write_array(root.portals);
    writer.write_array(root.portal_references);
    writer.write_array(root.groups2);
    writer.write_array(root.group_names);
    return core::stable_hash(core::as_text(writer.finish()));
}

std::string visibility_path(std::string_view root_path) {
    return fmt::format("{}.vis", root_path);
}

Result<VisibilityTable> read_visibility(core::ByteView bytes, std::string_view name) {
    core::ByteReader reader{bytes};
    if (reader.read<core::Tag>() != signature) {
        return core::error("bad-header", {name, 0}, "this is not a table of visibility");
    }
    if (const auto version = reader.read<std::uint32_t>();
        version != VisibilityTable::version && !reader.failed()) {
        return core::error("unknown-version", {name, 4},
                           fmt::format("version {} is from a newer Diorama", version));
    }
    VisibilityTable table{reader.read<std::uint64_t>(), reader.read<std::uint32_t>()};
    table.entries = reader.read_array<std::uint8_t>(
        core::size_product(table.groups + std::uint64_t{1}, table.groups));
    if (reader.failed()) {
        return core::error("cut-off", {name, reader.offset()}, "the table is cut off");
    }
    return table;
}

core::Bytes write_visibility(const VisibilityTable& table) {
    core::ByteWriter writer;
    writer.write(signature);
    writer.write(VisibilityTable::version);
    writer.write(table.fingerprint);
    writer.write(static_cast<std::uint32_t>(table.groups));
    writer.write_array(table.entries);
    return writer.finish();
}

} // namespace diorama::wow
