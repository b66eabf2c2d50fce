#include "inspect/members.hpp"

#include "api/input.hpp"
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"
#include "vfs/casc/storage_layer.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"
#include "vfs/search.hpp"

#include <fmt/core.h>

#include <unordered_set>

namespace diorama::inspect {
namespace {

namespace fs = std::filesystem;

bool matches(std::string_view pattern, std::string_view text) {
    std::size_t star = std::string_view::npos; // The last one, and how far it has reached.
    std::size_t reached = 0;
    std::size_t at = 0;
    for (std::size_t next = 0; next < text.size();) {
        if (at < pattern.size() && pattern[at] == '*') {
            star = at++;
            reached = next;
        } else if (at < pattern.size() && (pattern[at] == '?' || pattern[at] == text[next])) {
            ++next;
            while (pattern[at] == '?' && next < text.size() && (text[next] & 0xC0) == 0x80) {
                ++next; // The rest of a letter of UTF-8.
            }
            ++at;
        } else if (star != std::string_view::npos) {
            at = star + 1;
            next = ++reached;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*', at) == std::string_view::npos;
}

/// A pattern may match any run of whole names in a path.
bool is_wanted(const std::vector<std::string>& patterns, std::string_view path) {
    const std::string text = patterns.empty() ? "" : '/' + vfs::fold(path) + '/';
    return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
               return matches("*/" + vfs::fold(vfs::clean(pattern).text) + "/*", text);
           });
}

/// Each MPQ has its own, which say nothing of the game.
bool is_bookkeeping(std::string_view path) {
    return core::is_among(path, "(listfile) (attributes) (signature) (patch_metadata)");
}

/// Each archive of a game numbers its own.
std::string folder_of_nameless(const vfs::ArchiveLayer& archive) {
    return std::string{core::stem_of(archive.name())} + '/';
}

std::vector<vfs::Member> members_of(const vfs::ArchiveLayer& archive,
                                    std::vector<Diagnostic>& faults) {
    const auto* storage = dynamic_cast<const vfs::casc::StorageLayer*>(&archive);
    if (storage == nullptr) {
        return archive.contents().members;
    }
    vfs::casc::Listing listing = storage->list();
    std::ranges::move(listing.faults, std::back_inserter(faults));
    return std::move(listing.members);
}

} // namespace

Members::Members(const Files& files, std::string name, vfs::Layers layers)
    : files_{files}, name_{std::move(name)}, layers_{std::move(layers)} {
    std::ranges::reverse(layers_);
    for (const auto& layer : layers_) {
        if (auto archive = std::dynamic_pointer_cast<const vfs::ArchiveLayer>(layer)) {
            archives_.push_back(std::move(archive));
        }
    }
}

Result<Members> Members::open(const InputRequest& input, const Observer& observer) {
    std::string ignored;
    Result<Files> files = api::mount_data(input, ignored);
    DIORAMA_TRY(files);
    vfs::FileSystem& system = files->system();
    if (platform::is_folder(core::path_of(input.file))) {
        DIORAMA_TRY(system.mount(core::path_of(input.file)));
    } else {
        const Result<vfs::Archive> archive =
            system.locate(input.file).and_then([&](const vfs::Location& file) {
                return vfs::open_archive(file, system);
            });
        DIORAMA_TRY(archive);
        system.mount(*archive);
    }
    std::ranges::for_each(system.notes(), observer.warn);
    Members members{*files, input.file, system.last_mount()};
    if (members.archives_.empty()) {
        return core::error("archive-unknown", {input.file},
                           "this folder is not that of an installed game",
                           "name the game's own folder, or one archive");
    }
    return members;
}

std::uint64_t Members::packed_size() const {
    std::uint64_t size = 0;
    for (const vfs::Archive& archive : archives_) {
        for (const fs::path& file : archive->disk_files()) {
            size += platform::status_of(file).size;
        }
    }
    return size;
}

std::optional<vfs::Location> Members::topmost(const std::string& path) const {
    for (const vfs::Archive& archive : archives_) {
        if (std::optional<std::string> spelling = archive->find(path)) {
            return vfs::Location{archive, *std::move(spelling)};
        }
        if (archive->removes(path)) {
            break;
        }
    }
    return std::nullopt;
}

std::vector<Members::Item> Members::list(const std::vector<std::string>& patterns,
                                         std::vector<Diagnostic>& faults,
                                         const Observer& observer) const {
    std::vector<Item> items;
    std::unordered_set<std::string> seen;
    for (const vfs::Archive& archive : archives_) {
        const std::vector<vfs::Member> members = members_of(*archive, faults);
        if (std::ranges::any_of(members, &vfs::Member::is_name_guessed)) {
            observer.warn(vfs::names_guessed(archive->name()));
        }
        for (const vfs::Member& member : members) {
            Item item{member.path, member.size, {archive, member.path}};
            const bool competes = archives_.size() > 1 && !vfs::id_in(member.path);
            if (competes && !member.named) {
                item.name.insert(0, folder_of_nameless(*archive));
            }
            if (!is_wanted(patterns, item.name)) {
                continue;
            }
            if (competes && member.named) {
                // A higher archive may have the file and not list it.
                const std::optional<vfs::Location> top = topmost(member.path);
                if (!top || is_bookkeeping(member.path) ||
                    !seen.insert(vfs::fold(member.path)).second) {
                    continue;
                }
                item.location = *top;
            }
            items.push_back(std::move(item));
        }
    }
    return items;
}

Result<vfs::Archive> Members::enter(const vfs::Layers& layers, std::string& path) const {
    for (auto slash = path.find('/'); slash != std::string::npos;
         slash = path.find('/', slash + 1)) {
        const std::string start = path.substr(0, slash);
        if (const std::optional<vfs::Location> outer = vfs::search(layers, {start}, files())) {
            path.erase(0, slash + 1);
            return vfs::open_if_archive(*outer, files());
        }
    }
    for (const vfs::Archive& archive : archives_) {
        const std::string folder = folder_of_nameless(*archive);
        if (archives_.size() > 1 && core::starts_ignoring_case(path, folder)) {
            path.erase(0, folder.size());
            return archive;
        }
    }
    return vfs::Archive{};
}

Result<vfs::Location> Members::find(std::string_view member) const {
    vfs::Layers layers = layers_;
    std::string path = vfs::clean(member).text;
    for (std::size_t depth = 0; depth < vfs::deepest_nesting; ++depth) {
        if (auto found = vfs::search(layers, {depth == 0 ? member : path}, files())) {
            return *std::move(found);
        }
        const Result<vfs::Archive> inner = enter(layers, path);
        DIORAMA_TRY(inner);
        if (!*inner) {
            break;
        }
        layers = {*inner};
    }
    return core::error("member-missing", {name_},
                       fmt::format("it has no member '{}'", core::to_utf8(member)),
                       "'diorama extract --list' lists its members");
}

} // namespace diorama::inspect
