#include "vfs/folder.hpp"

#include "core/paths.hpp"
#include "core/try.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"
#include "vfs/source_file.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

/// The file's folder, or the one above it that its game counts paths from.
fs::path root_for(const fs::path& file, const fs::path& real_file, const Conventions& conventions,
                  const Fence& fence) {
    const std::string real_text = core::text_of(real_file);
    const std::optional<std::string_view> game = conventions.root_above(real_text);

    const fs::path above = game ? core::path_of(*game).parent_path() : fs::path{};
    return game && is_under(fence.folder, above) ? above : file.parent_path();
}

} // namespace

bool is_under(const fs::path& root, const fs::path& path) {
    return std::mismatch(root.begin(), root.end(), path.begin(), path.end()).first == root.end();
}

FolderLayer::FolderLayer(const fs::path& root, std::shared_ptr<DiskCache> disk, const Fence& fence)
    : Layer{root.empty() ? "." : core::text_of(root)},
      disk_{disk ? std::move(disk) : std::make_shared<DiskCache>()}, shown_root_{root},
      real_root_{disk_->real_path(core::path_of(name()))}, is_fenced_{!fence.folder.empty()} {}

Location FolderLayer::around(const fs::path& file, const FileSystem& files, const Fence& fence) {
    const std::shared_ptr<DiskCache> disk =
        files.disk_cache() ? files.disk_cache() : std::make_shared<DiskCache>();
    const fs::path real =
        disk->real_path(file.has_parent_path() ? file.parent_path() : ".") / file.filename();
    auto layer = std::make_shared<FolderLayer>(root_for(file, real, files.conventions(), fence),
                                               disk, fence);
    std::string path = core::text_of(real.lexically_relative(layer->real_root_));
    layer->named_ = {path, real};
    layer->named_as_ = core::text_of(file);
    layer->loose_files_only_ = fence.loose_files_only;
    return {std::move(layer), std::move(path)};
}

bool FolderLayer::shows(const fs::path& real, const DiskCache::Entry& entry) const {
    if (!loose_files_only_) {
        return entry.target.empty() || is_under(real_root_, real);
    }
    const bool is_archive =
        std::ranges::count(archive_extensions, fold(extension_of(core::text_of(real)))) > 0;
    return entry.type == fs::file_type::regular && real.parent_path() == real_root_ &&
           (!is_archive || real == named_->real);
}

void FolderLayer::step(const Match& folder, std::string_view name, fs::file_type wanted,
                       std::vector<Match>& matches) const {
    using Entry = DiskCache::Entry;
    std::vector<Entry> alike = disk_->entries(folder.real, fold(name));
    if (const auto exact = std::ranges::find(alike, name, &Entry::name); exact != alike.end()) {
        std::rotate(alike.begin(), exact, exact + 1);
    }
    for (const Entry& entry : alike) {
        fs::path real =
            entry.target.empty() ? folder.real / core::path_of(entry.name) : entry.target;
        // Dropping repeats keeps a loop of links from multiplying the matches.
        if (entry.type == wanted && shows(real, entry) &&
            std::ranges::count(matches, real, &Match::real) == 0) {
            const char* slash = folder.spelling.empty() ? "" : "/";
            matches.push_back({folder.spelling + slash + entry.name, std::move(real)});
        }
    }
}

std::vector<FolderLayer::Match> FolderLayer::walk(std::string_view path,
                                                  fs::file_type wanted) const {
    std::vector<Match> matches{{"", real_root_}};
    while (!path.empty() && !matches.empty()) {
        const std::string_view name = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(name.size() + 1, path.size()));
        std::vector<Match> next;
        for (const Match& folder : matches) {
            step(folder, name, path.empty() ? wanted : fs::file_type::directory, next);
        }
        matches = std::move(next);
    }
    return matches;
}

std::optional<std::string> FolderLayer::find(std::string_view path) const {
    std::vector<Match> matches = walk(path, fs::file_type::regular);
    if (path.empty() || matches.empty()) {
        return std::nullopt;
    }
    return std::move(matches.front().spelling);
}

std::vector<std::string> FolderLayer::files(std::string_view folder,
                                            const std::optional<std::string>& extension) const {
    std::vector<std::string> paths;
    for (const Match& place : walk(folder, fs::file_type::directory)) {
        for (const std::string& name : disk_->names(place.real, extension)) {
            std::vector<Match> files;
            step(place, name, fs::file_type::regular, files);
            if (!files.empty()) {
                paths.push_back(std::move(files.front().spelling));
            }
        }
    }
    return paths;
}

std::vector<std::string> FolderLayer::files_in(std::string_view folder) const {
    return files(folder, std::nullopt);
}

std::vector<std::string> FolderLayer::files_ending(std::string_view folder,
                                                   std::string_view extension) const {
    return files(folder, std::string{extension});
}

std::optional<fs::path> FolderLayer::on_disk(const std::string& path) const {
    std::vector<Match> matches = named_ && path == named_->spelling
                                     ? std::vector{*named_}
                                     : walk(path, fs::file_type::regular);
    if (matches.empty()) {
        return std::nullopt;
    }
    disk_->will_read(matches.front().real);
    return std::move(matches.front().real);
}

Result<SourceFile> FolderLayer::open(const std::string& path, const Limits& /*limits*/) const {
    const std::optional<fs::path> real = on_disk(path);
    return real ? SourceFile::open(*real, name_of(path)) : missing(path);
}

Result<core::Bytes> FolderLayer::read(const std::string& path, const Limits& limits) const {
    return open(path, limits).and_then([&](const SourceFile& file) {
        return file.read_all(limits);
    });
}

std::string FolderLayer::name_of(const std::string& path) const {
    return named_ && path == named_->spelling ? named_as_
                                              : core::text_of(shown_root_ / core::path_of(path));
}

bool FolderLayer::has_folder(std::string_view path) const {
    return !walk(path, fs::file_type::directory).empty();
}

std::optional<fs::path> FolderLayer::subfolder(std::string_view name) const {
    for (const DiskCache::Entry& entry : disk_->entries(real_root_, fold(name))) {
        if (entry.type == fs::file_type::directory) {
            return shown_root_ / core::path_of(entry.name);
        }
    }
    return std::nullopt;
}

std::vector<std::string> FolderLayer::folders_in(std::string_view folder) const {
    const std::vector<Match> matches = walk(folder, fs::file_type::directory);
    return matches.empty() ? std::vector<std::string>{} : disk_->subfolders(matches.front().real);
}

} // namespace diorama::vfs
