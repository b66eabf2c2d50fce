// Builders of archives, and a fixture with a scratch folder and a file system.
#pragma once

#include "diorama/files.hpp"
#include "support/check.hpp"
#include "support/scratch.hpp"
#include "vfs/archive.hpp"
#include "vfs/layer.hpp"

#include <StormLib.h>
#include <fmt/core.h>
#include <zip.h>

namespace diorama::vfs::fixtures {

using test::failure;
using test::must;
using testing::HasSubstr;

using Files = std::map<std::string, std::string>;

inline void close_new_archive(HANDLE archive) {
    SFileCloseArchive(archive);
#ifndef _WIN32
    // StormLib 9.22 closes descriptor 0 when it creates an archive. No file of ours may get that.
    std::ignore = std::freopen("/dev/null", "r", stdin);
#endif
}

inline std::string mpq(const Files& files, bool listed = true, DWORD flags = MPQ_FILE_COMPRESS,
                       DWORD version = MPQ_FORMAT_VERSION_1) {
    const test::Scratch scratch;
    SFILE_CREATE_MPQ options{.cbSize = sizeof options,
                             .dwMpqVersion = version,
                             .dwSectorSize = 4096,
                             .dwMaxFileCount = 16};
    options.dwFileFlags1 = listed ? MPQ_FILE_EXISTS : 0;
    HANDLE archive = nullptr;
    EXPECT_TRUE(SFileCreateArchive2(scratch.name_of("a.mpq").c_str(), &options, &archive));
    for (const auto& [path, text] : files) {
        HANDLE file = nullptr;
        SFileCreateFile(archive, path.c_str(), 0, text.size(), 0, flags, &file);
        SFileWriteFile(file, text.data(), text.size(), MPQ_COMPRESSION_ZLIB);
        SFileFinishFile(file);
    }
    close_new_archive(archive);
    return std::string{core::as_text(scratch.read("a.mpq"))};
}

inline std::string map(const Files& files) {
    return "HM3W" + std::string(508, '\0') + mpq(files);
}

inline std::string zip(const Files& files) {
    const test::Scratch scratch;
    zip_t* archive = zip_open(scratch.name_of("a.zip").c_str(), ZIP_CREATE, nullptr);
    for (const auto& [path, text] : files) {
        zip_file_add(archive, path.c_str(), zip_source_buffer(archive, text.data(), text.size(), 0),
                     0);
    }
    EXPECT_EQ(zip_close(archive), 0);
    return std::string{core::as_text(scratch.read("a.zip"))};
}

inline std::shared_ptr<const Layer> memory(std::string name, const Files& files) {
    std::map<std::string, core::Bytes> bytes;
    for (const auto& [path, text] : files) {
        bytes[path].assign(text.begin(), text.end());
    }
    return memory_layer(std::move(name), std::move(bytes));
}

class Vfs : public testing::Test {
protected:
    /// Writes the files under a folder of the scratch folder, and returns that folder.
    std::filesystem::path folder(const std::string& name, const Files& contents) const {
        for (const auto& [path, text] : contents) {
            scratch.write(fmt::format("{}/{}", name, path), text);
        }
        return scratch / name;
    }

    /// The file's text, or "(none)".
    std::string text_at(const std::optional<Location>& location) const {
        return location ? std::string{core::as_text(must(files.read(*location)).bytes)} : "(none)";
    }

    std::string text_of(std::string_view path) const { return text_at(files.find(path)); }

    Result<Location> open(const std::string& contents, std::string_view member = {}) {
        return files.open(core::text_of(scratch.write("download", contents)), member);
    }

    test::Scratch scratch;
    FileSystem files = diorama::Files{}.system();
};

} // namespace diorama::vfs::fixtures
