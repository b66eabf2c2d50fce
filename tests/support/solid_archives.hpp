// Builders of 7z and RAR archives. They need libarchive and libdeflate.
#pragma once

#include "core/bytes.hpp"
#include "core/paths.hpp"
#include "platform/utf8_locale.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <libdeflate.h>

#include <map>

namespace diorama::test {

/// All of its members are one stream.
inline std::string seven_zip_by(const char* method,
                                const std::map<std::string, std::string>& files) {
    const platform::Utf8Locale names_in_utf8;
    std::string bytes(std::size_t{1} << 20, '\0');
    std::size_t size = 0;
    archive* writer = archive_write_new();
    archive_write_set_format_7zip(writer);
    archive_write_set_format_option(writer, nullptr, "compression", method);
    archive_write_set_format_option(writer, nullptr, "compression-level", "0");
    archive_write_set_bytes_in_last_block(writer, 1);
    archive_write_open_memory(writer, bytes.data(), bytes.size(), &size);
    for (const auto& [path, text] : files) {
        archive_entry* entry = archive_entry_new();
#ifdef _WIN32
        archive_entry_copy_pathname_w(entry, core::path_of(path).c_str());
#else
        archive_entry_set_pathname(entry, path.c_str());
#endif
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_entry_set_size(entry, std::ssize(text));
        archive_write_header(writer, entry);
        archive_write_data(writer, text.data(), text.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return bytes.substr(0, size);
}

inline std::string seven_zip(const std::map<std::string, std::string>& files) {
    return seven_zip_by("lzma2", files);
}

/// In the format of RAR 4, with its members stored plain.
inline std::string rar(const std::map<std::string, std::string>& files) {
    const auto checksum = [](std::string_view text) {
        return libdeflate_crc32(0, text.data(), text.size());
    };
    const auto block = [&](std::uint8_t type, std::uint16_t flags, core::ByteView fields) {
        core::ByteWriter writer;
        writer.write(type);
        writer.write(flags);
        writer.write(static_cast<std::uint16_t>(7 + fields.size()));
        const std::string rest =
            std::string{core::as_text(writer.finish())}.append(core::as_text(fields));
        const std::uint32_t sum = checksum(rest);
        return std::string{static_cast<char>(sum), static_cast<char>(sum >> 8)} + rest;
    };
    constexpr std::uint8_t main_block = 0x73, file_block = 0x74, last_block = 0x7B;
    constexpr std::uint8_t from_windows = 2, version = 20, stored = 0x30;
    constexpr std::uint16_t has_data = 0x8000;
    std::string bytes = std::string{"Rar!\x1A\x07\0", 7} + block(main_block, 0, core::Bytes(6));
    for (const auto& [path, text] : files) {
        core::ByteWriter fields;
        fields.write(static_cast<std::uint32_t>(text.size()));
        fields.write(static_cast<std::uint32_t>(text.size()));
        fields.write(from_windows);
        fields.write(checksum(text));
        fields.write(std::uint32_t{0}); // Its time.
        fields.write(version);
        fields.write(stored);
        fields.write(static_cast<std::uint16_t>(path.size()));
        fields.write(std::uint32_t{0}); // Its attributes.
        const std::string header = std::string{core::as_text(fields.finish())} + path;
        bytes += block(file_block, has_data, core::as_bytes(header)) + text;
    }
    return bytes + block(last_block, 0, {});
}

} // namespace diorama::test
