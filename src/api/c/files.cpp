// Mounting.
#include "api/c/requests.hpp"
#include "api/input.hpp"
#include "core/paths.hpp"

using namespace diorama;
using namespace diorama::c_api;

namespace {

Result<core::Bytes> copy_of(const void* bytes, std::size_t count) {
    DIORAMA_TRY(count > 0 ? require(bytes, "bytes") : Result<>{});
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    return core::Bytes{first, first + count};
}

} // namespace

diorama_error* diorama_files_create(const diorama_files_options* options, diorama_files** files) {
    clear(files);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(static_cast<void*>(files), "files"));
        const Result<Files> layers = layers_of(options).and_then([](const InputRequest& input) {
            std::string no_file;
            return api::mount_data(input, no_file);
        });
        DIORAMA_TRY(layers);
        *files = new diorama_files{*layers};
        return {};
    });
}

void diorama_files_free(diorama_files* files) {
    delete files;
}

diorama_error* diorama_mount(diorama_files* files, const char* path) {
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(files, "files"));
        DIORAMA_TRY(require(path, "path"));
        return files->layers.mount(core::path_of(path));
    });
}

diorama_error* diorama_mount_memory(diorama_files* files, const char* name,
                                    const diorama_memory_file* list, size_t count) {
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(files, "files"));
        DIORAMA_TRY(require(name, "name"));
        DIORAMA_TRY(count > 0 ? require(list, "list") : Result<>{});
        std::map<std::string, core::Bytes> contents;
        for (const diorama_memory_file& file : std::span{list, count}) {
            DIORAMA_TRY(require(file.path, "path"));
            Result<core::Bytes> bytes = copy_of(file.bytes, file.byte_count);
            DIORAMA_TRY(bytes);
            contents[file.path] = *std::move(bytes);
        }
        files->layers.mount_bytes(name, std::move(contents));
        return {};
    });
}

diorama_error* diorama_mount_archive(diorama_files* files, const char* name, const void* bytes,
                                     size_t byte_count) {
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(files, "files"));
        DIORAMA_TRY(require(name, "name"));
        return copy_of(bytes, byte_count).and_then([&](core::Bytes copy) {
            return files->layers.mount_archive(name, bytes_in_memory(std::move(copy)));
        });
    });
}
