#include "games/idtech/game/save_file.hpp"

#include "core/diagnostics.hpp"
#include "core/try.hpp"

#include <fmt/core.h>
#include <libdeflate.h>

namespace diorama::idtech {
namespace {

using core::ByteReader;
using core::ByteWriter;
using Count = std::uint32_t;

constexpr std::string_view magic = "DIORSAVE";
constexpr std::uint32_t format_version = 1;

struct Header {
    std::uint32_t version = format_version;
    std::uint32_t checksum = 0;
    std::uint64_t size = 0; ///< Of all that follows.
};

/// In the order of the alternatives in Fields.
enum class Type : std::uint8_t { integers, floats, texts };

void put(ByteWriter& out, const std::string& text) {
    out.write(static_cast<Count>(text.size()));
    out.write_bytes(core::as_bytes(text));
}

void put(ByteWriter& out, core::Plain auto number) {
    out.write(number);
}

void put(ByteWriter& out, const Fields& fields) {
    out.write(fields.version);
    out.write(static_cast<Count>(fields.values.size()));
    for (const auto& [name, value] : fields.values) {
        put(out, name);
        out.write(static_cast<Type>(value.index()));
        std::visit(
            [&out](const auto& list) {
                out.write(static_cast<Count>(list.size()));
                for (const auto& one : list) {
                    put(out, one);
                }
            },
            value);
    }
}

std::string take_text(ByteReader& in) {
    return std::string{core::as_text(in.take(in.read<Count>()))};
}

/// Reads a count, and then takes that many while the bytes last.
void take_each(ByteReader& in, const auto& take_one) {
    for (auto left = in.read<Count>(); left > 0 && !in.failed(); --left) {
        take_one();
    }
}

Fields take_fields(ByteReader& in) {
    Fields fields{in.read<std::uint32_t>()};
    take_each(in, [&] {
        auto& value = fields.values[take_text(in)];
        const auto type = in.read<Type>();
        if (type == Type::integers) {
            value = in.read_array<std::int64_t>(in.read<Count>());
        } else if (type == Type::floats) {
            value = in.read_array<double>(in.read<Count>());
        } else {
            auto& texts = value.emplace<Fields::Texts>();
            take_each(in, [&] { texts.push_back(take_text(in)); });
        }
    });
    return fields;
}

Result<> check_header(ByteReader& in, std::string_view file) {
    const std::string_view start = core::as_text(in.take(std::min(in.remaining(), magic.size())));
    if (start.empty() || !magic.starts_with(start)) {
        return core::error("save-foreign", {file, 0}, "this is not a Diorama save");
    }
    const std::size_t size = in.offset() + in.remaining();
    const auto header = in.read<Header>();
    if (header.version > format_version) {
        return core::error("save-newer", {file, magic.size()},
                           fmt::format("the save has version {}, and this program reads up to {}",
                                       header.version, format_version),
                           "use a newer Diorama");
    }
    if (in.failed() || in.remaining() < header.size) {
        return core::error("save-cut-off", {file, size}, "the save is cut off here");
    }
    if (checksum(ByteReader{in}.take(in.remaining())) != header.checksum) {
        return core::error("save-damaged", {file, in.offset()},
                           "the save is damaged: its checksum does not match");
    }
    return {};
}

} // namespace

const Fields& Record::section(std::string_view name) const {
    static const Fields none;
    const auto found = sections.find(name);
    return found == sections.end() ? none : found->second;
}

std::uint32_t checksum(core::ByteView bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

core::Bytes write_save(std::span<const Record> records) {
    ByteWriter body;
    body.write(static_cast<Count>(records.size()));
    for (const Record& record : records) {
        put(body, record.kind);
        body.write(static_cast<Count>(record.sections.size()));
        for (const auto& [name, fields] : record.sections) {
            put(body, name);
            put(body, fields);
        }
    }
    const core::Bytes bytes = body.finish();
    ByteWriter out;
    out.write_bytes(core::as_bytes(magic));
    out.write(Header{.checksum = checksum(bytes), .size = bytes.size()});
    out.write_bytes(bytes);
    return out.finish();
}

Result<std::vector<Record>> read_save(core::ByteView bytes, std::string_view file) {
    ByteReader in{bytes};
    DIORAMA_TRY(check_header(in, file));
    std::vector<Record> records;
    take_each(in, [&] {
        Record& record = records.emplace_back(Record{take_text(in)});
        take_each(in, [&] {
            Fields& section = record.sections[take_text(in)];
            section = take_fields(in);
        });
    });
    if (in.failed() || records.empty()) {
        return core::error("save-damaged", {file, in.offset()},
                           "the save is damaged: a record runs past its end");
    }
    return records;
}

} // namespace diorama::idtech
