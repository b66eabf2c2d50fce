// The bytes of a save: named records of named fields, under a checksum. docs/entities.md has the
// layout.
#pragma once

#include "core/bytes.hpp"
#include "diorama/fields.hpp"
#include "diorama/result.hpp"

namespace diorama::idtech {

struct Record {
    std::string kind;
    std::map<std::string, Fields, std::less<>> sections;

    /// With no fields when it is absent.
    const Fields& section(std::string_view name) const;
};

std::uint32_t checksum(core::ByteView bytes);

core::Bytes write_save(std::span<const Record> records);
Result<std::vector<Record>> read_save(core::ByteView bytes, std::string_view file);

} // namespace diorama::idtech
