#include "inspect/whole_map.hpp"

#include "core/extensions.hpp"
#include "core/limits.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/sizes.hpp"
#include "core/try.hpp"
#include "inspect/walk.hpp"
#include "platform/disk.hpp"
#include "vfs/folder.hpp"
#include "vfs/path.hpp"

namespace diorama::inspect {
namespace {

Diagnostic no_map(const std::string& path) {
    return core::error("not-a-map", {path},
                       "it is no Warcraft III map, since it has no war3map.w3e at its top");
}

/// What the classic game wants before the archive. It takes all else from the members.
core::Bytes header_for(std::string_view name) {
    constexpr std::size_t size = 512;
    const std::string text = std::string{"HM3W\0\0\0\0", 8}.append(name.substr(0, size / 2));
    core::Bytes header{text.begin(), text.end()};
    header.resize(size);
    return header;
}

Result<> read_folder(const std::filesystem::path& folder, const std::string& prefix,
                     const vfs::FileSystem& data, WholeMap& map) {
    auto [entries, failure] = platform::list_folder(folder);
    if (failure) {
        return core::error("file-unreadable", {core::text_of(folder)}, failure.message());
    }
    std::ranges::sort(entries, {}, &platform::FolderEntry::name);
    for (const auto& [name, type] : entries) {
        // Hidden names are those of version control, and the others belong to the archive that it
        // came from.
        if (name.starts_with('.') || core::is_among(name, "(listfile) (attributes) (signature)")) {
            continue;
        }
        if (type == std::filesystem::file_type::directory) {
            DIORAMA_TRY(read_folder(folder / core::path_of(name), prefix + name + '/', data, map));
            continue;
        }
        Result<vfs::File> file =
            type == std::filesystem::file_type::regular
                ? data.read({map.layer, prefix + name})
                : core::error("file-unreadable", {map.layer->name_of(prefix + name)},
                              "it is a link or a device, and would be lost",
                              "put a copy in its place");
        DIORAMA_TRY(file);
        map.size += file->bytes.size();
        if (map.size > data.limits().file_bytes) {
            return core::over_limit(map.layer->name(), data.limits(), &Limits::file_bytes,
                                    core::to_size(map.size));
        }
        vfs::MpqItem item{.name = prefix + name, .stored_size = file->bytes.size()};
        item.bytes = std::move(file->bytes);
        std::ranges::replace(item.name, '/', '\\');
        map.contents.items.push_back(std::move(item));
    }
    return {};
}

} // namespace

Result<WholeMap> WholeMap::read(const std::string& path, const vfs::FileSystem& data) {
    WholeMap map{.code_page = data.code_page()};
    if (const std::filesystem::path folder = core::path_of(path); platform::is_folder(folder)) {
        map.layer = std::make_shared<vfs::FolderLayer>(folder, data.disk_cache());
        map.contents.prefix = header_for(core::stem_of(core::text_of(platform::real_path(folder))));
        DIORAMA_TRY(data.conventions().map_in(*map.layer) ? read_folder(folder, "", data, map)
                                                          : no_map(path));
        return map;
    }
    vfs::FileSystem files = data;
    const Result<vfs::Location> location = files.locate(path);
    DIORAMA_TRY(location);
    const Result<vfs::Archive> archive = vfs::open_archive(*location, files);
    DIORAMA_TRY(archive);
    if (!data.conventions().map_in(**archive)) {
        return no_map(path);
    }
    files.mount(*archive); // So that no output takes its place.
    const Result<vfs::SourceFile> source = location->layer->open(location->path, data.limits());
    Result<vfs::MpqContents> contents = source.and_then(
        [&](const vfs::SourceFile& file) { return vfs::unpack_mpq(file, data.limits()); });
    DIORAMA_TRY(contents);
    return WholeMap{*std::move(contents), *archive, data.code_page(), *source, source->size()};
}

std::string WholeMap::name_of(const vfs::MpqItem& item) const {
    return item.name.empty()
               ? ""
               : core::to_utf8(layer->name_of(vfs::clean(code_page.to_utf8(item.name)).text));
}

void WholeMap::replace(const Replacements& replacements) {
    for (vfs::MpqItem& item : contents.items) {
        if (const auto found = replacements.find(item.bytes); found != replacements.end()) {
            item.bytes = found->second;
            item.packed.clear();
        }
    }
}

void WholeMap::pack(const core::Workers& workers) {
    workers.for_each(contents.items.size(), 1, [this](std::size_t i) {
        if (vfs::MpqItem& item = contents.items[i]; item.packed.empty()) {
            item.packed = vfs::mpq_pack(item.bytes);
        }
    });
}

core::Bytes WholeMap::write(const core::Workers& workers) {
    pack(workers);
    return vfs::write_mpq(contents);
}

bool is_map_name(const std::filesystem::path& path) {
    return core::is_among(extension_in(core::text_of(path)), ".w3x .w3m");
}

} // namespace diorama::inspect
