#include "vfs/disk_cache.hpp"

#include "core/paths.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace diorama::vfs {
namespace {

namespace fs = std::filesystem;

/// The first character of a question. A name or an extension follows the first two.
enum Asks : char {
    for_name = '=',
    for_extension = '*',
    for_all_names = 'a',
    for_subfolders = 'd',
    for_real_path = 'p',
    for_contents = 'r',
};

/// Only a link costs a system call; the listing has told the rest already.
DiskCache::Entry entry_of(const fs::path& folder, platform::FolderEntry listed) {
    DiskCache::Entry entry{std::move(listed.name), listed.type};
    if (entry.type == fs::file_type::symlink) {
        entry.target = platform::real_path(folder / core::path_of(entry.name));
        entry.type = platform::status_of(entry.target).type;
    }
    return entry;
}

} // namespace

DiskCache::Listing DiskCache::list(const fs::path& folder) {
    Listing listing;
    for (platform::FolderEntry& listed : platform::list_folder(folder).entries) {
        Entry entry = entry_of(folder, std::move(listed));
        std::vector<Entry>& alike = listing.entries[fold(entry.name)];
        const auto place = std::ranges::upper_bound(alike, entry.name, {}, &Entry::name);
        alike.insert(place, std::move(entry));
    }
    for (const auto& [name, alike] : listing.entries) {
        listing.by_extension[std::string{extension_of(name)}].push_back(name);
        if (std::ranges::count(alike, fs::file_type::directory, &Entry::type) > 0) {
            listing.subfolders.push_back(name);
        }
    }
    return listing;
}

void DiskCache::note(const fs::path& path, char kind, std::string_view detail) {
    if (record_) {
        (*record_)[core::text_of(path)].insert(kind + std::string{detail});
    }
}

const DiskCache::Listing& DiskCache::listing(const fs::path& folder, char kind,
                                             std::string_view detail) {
    const std::scoped_lock lock{mutex_};
    note(folder, kind, detail);
    const auto [slot, is_new] = listings_.try_emplace(core::text_of(folder));
    if (is_new) {
        slot->second = list(folder);
    }
    return slot->second;
}

const std::string& DiskCache::stamp(const fs::path& file) {
    const auto [slot, is_new] = stamps_.try_emplace(core::text_of(file));
    if (is_new) {
        slot->second = platform::change_stamp(file);
    }
    return slot->second;
}

fs::path DiskCache::real_path(const fs::path& path) {
    const fs::path whole = platform::absolute(path);
    const std::scoped_lock lock{mutex_};
    note(whole, for_real_path);
    const auto [slot, is_new] = real_paths_.try_emplace(core::text_of(whole));
    if (is_new) {
        slot->second = platform::real_path(whole);
    }
    return slot->second;
}

const std::vector<DiskCache::Entry>& DiskCache::entries(const fs::path& folder,
                                                        const std::string& name) {
    static const std::vector<Entry> none;
    const auto& all = listing(folder, for_name, name).entries;
    const auto found = all.find(name);
    return found == all.end() ? none : found->second;
}

std::vector<std::string> DiskCache::names(const fs::path& folder,
                                          const std::optional<std::string>& extension) {
    std::vector<std::string> names;
    if (extension) {
        const auto& all = listing(folder, for_extension, *extension).by_extension;
        const auto found = all.find(*extension);
        return found == all.end() ? names : found->second;
    }
    for (const auto& [name, alike] : listing(folder, for_all_names, {}).entries) {
        names.push_back(name);
    }
    return names;
}

std::vector<std::string> DiskCache::subfolders(const fs::path& folder) {
    return listing(folder, for_subfolders, {}).subfolders;
}

void DiskCache::will_read(const fs::path& file) {
    const std::scoped_lock lock{mutex_};
    if (record_) {
        note(file, for_contents);
        stamp(file);
    }
}

void DiskCache::start_record() {
    const std::scoped_lock lock{mutex_};
    record_.emplace();
}

Questions DiskCache::take_record() {
    const std::scoped_lock lock{mutex_};
    return std::exchange(record_, std::nullopt).value_or(Questions{});
}

std::string DiskCache::answer(const std::string& path, const std::string& question) {
    const auto joined = [](const std::vector<std::string>& texts) {
        return fmt::format("{}", fmt::join(texts, "/"));
    };
    switch (question.empty() ? '\0' : question.front()) {
    case for_name: {
        std::string text;
        for (const auto& [name, type, target] : entries(core::path_of(path), question.substr(1))) {
            text +=
                fmt::format("{}/{}{}{}", name, static_cast<int>(type), core::text_of(target), '\0');
        }
        return text;
    }
    case for_extension:
        return joined(names(core::path_of(path), question.substr(1)));
    case for_all_names:
        return joined(names(core::path_of(path), std::nullopt));
    case for_subfolders:
        return joined(subfolders(core::path_of(path)));
    case for_real_path:
        return core::text_of(real_path(core::path_of(path)));
    default:
        break;
    }
    const std::scoped_lock lock{mutex_};
    return stamp(core::path_of(path));
}

bool DiskCache::was_read(const std::set<std::string>& questions) {
    return questions.contains(std::string(1, for_contents));
}

} // namespace diorama::vfs
