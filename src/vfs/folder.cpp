#include "vfs/folder.hpp"

#include "vfs/disk.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

/// Asks only what the listing has told already, so that it costs no system call.
fs::file_type type_of(const fs::directory_entry& entry) {
    std::error_code ignored;
    if (entry.is_symlink(ignored)) {
        return fs::file_type::symlink;
    }
    if (entry.is_directory(ignored)) {
        return fs::file_type::directory;
    }
    return entry.is_regular_file(ignored) ? fs::file_type::regular : fs::file_type::unknown;
}

bool is_under(const fs::path& root, const fs::path& path) {
    return std::mismatch(root.begin(), root.end(), path.begin(), path.end()).first == root.end();
}

/// The file's folder; for an id Tech map somewhere in maps/, the folder above that.
fs::path root_for(const fs::path& file, const fs::path& real_file) {
    const std::string real = real_file.string();
    const std::optional<std::string_view> game = game_folder_of(real);
    return game ? fs::path{*game}.parent_path() : file.parent_path();
}

} // namespace

FolderLayer::FolderLayer(const fs::path& root)
    : Layer{root.empty() ? "." : root.string()}, shown_root_{root} {
    std::error_code ignored;
    real_root_ = fs::canonical(name(), ignored);
}

Location FolderLayer::around(const fs::path& file) {
    std::error_code ignored;
    const fs::path real =
        fs::canonical(file.has_parent_path() ? file.parent_path() : ".", ignored) / file.filename();
    auto layer = std::make_shared<FolderLayer>(root_for(file, real));
    std::string path = real.lexically_relative(layer->real_root_).string();
    layer->named_ = {path, real};
    layer->named_as_ = file.string();
    return {std::move(layer), std::move(path)};
}

const FolderLayer::Listing& FolderLayer::listing(const fs::path& real) const {
    const std::scoped_lock lock{mutex_};
    const auto [slot, is_new] = listings_.try_emplace(real.string());
    Listing& entries = slot->second;
    if (is_new) {
        std::error_code failure;
        for (fs::directory_iterator at{real, failure}; at != fs::directory_iterator{};
             at.increment(failure)) {
            Entry entry{at->path().filename().string(), type_of(*at)};
            std::vector<Entry>& alike = entries[fold(entry.name)];
            const auto place = std::ranges::upper_bound(alike, entry.name, {}, &Entry::name);
            alike.insert(place, std::move(entry));
        }
    }
    return entries;
}

void FolderLayer::step(const Match& folder, std::string_view name, fs::file_type wanted,
                       std::vector<Match>& matches) const {
    const Listing& entries = listing(folder.real);
    const auto found = entries.find(fold(name));
    if (found == entries.end()) {
        return;
    }
    std::vector<Entry> alike = found->second;
    if (const auto exact = std::ranges::find(alike, name, &Entry::name); exact != alike.end()) {
        std::rotate(alike.begin(), exact, exact + 1);
    }
    for (Entry& entry : alike) {
        fs::path real = folder.real / entry.name;
        if (entry.type == fs::file_type::symlink) {
            std::error_code ignored;
            real = fs::canonical(real, ignored);
            entry.type = is_under(real_root_, real) ? fs::status(real, ignored).type() : entry.type;
        }
        // Dropping repeats keeps a loop of links from multiplying the matches.
        if (entry.type == wanted && std::ranges::count(matches, real, &Match::real) == 0) {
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

std::vector<std::string> FolderLayer::files_in(std::string_view folder) const {
    std::vector<std::string> paths;
    for (const Match& place : walk(folder, fs::file_type::directory)) {
        for (const auto& [name, entries] : listing(place.real)) {
            std::vector<Match> files;
            step(place, name, fs::file_type::regular, files);
            if (!files.empty()) {
                paths.push_back(std::move(files.front().spelling));
            }
        }
    }
    return paths;
}

std::optional<fs::path> FolderLayer::on_disk(const std::string& path) const {
    if (named_ && path == named_->spelling) {
        return named_->real;
    }
    std::vector<Match> matches = walk(path, fs::file_type::regular);
    return matches.empty() ? std::nullopt : std::optional{std::move(matches.front().real)};
}

Result<core::Bytes> FolderLayer::read(const std::string& path, const Limits& limits) const {
    const std::optional<fs::path> real = on_disk(path);
    if (!real) {
        return missing(path);
    }
    const auto file = DiskFile::open(*real, name_of(path));
    if (!file) {
        return file.error();
    }
    if (const auto fits = check_size(path, file->size(), limits); !fits) {
        return fits.error();
    }
    return file->read(0, file->size());
}

std::string FolderLayer::name_of(const std::string& path) const {
    return named_ && path == named_->spelling ? named_as_ : (shown_root_ / path).string();
}

std::vector<std::string> FolderLayer::list(std::string_view folder) const {
    std::vector<std::string> names;
    if (const auto matches = walk(folder, fs::file_type::directory); !matches.empty()) {
        for (const auto& [name, entries] : listing(matches.front().real)) {
            names.push_back(name);
        }
    }
    return names;
}

} // namespace diorama::vfs
