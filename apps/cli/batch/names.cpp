#include "cli/batch/names.hpp"

#include "cli/batch/hash.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "media/media.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// In bytes. Both leave room for a mark, a sequence's name and an extension.
constexpr std::size_t longest_name = 180;
constexpr std::size_t longest_folder_path = 1024;

/// The mark depends on the original alone, so a changed name stays apart from every other, and
/// stays the same whatever else is uploaded.
std::string marked(std::string_view name, std::string_view original) {
    constexpr std::size_t digits = 8;
    return fmt::format("{}~{}", name, Hash{}.add(original).text().substr(digits));
}

class Namer {
public:
    explicit Namer(fs::path output) : output_{std::move(output)} {}

    std::string name_for(std::string_view path, bool is_folder) {
        const std::size_t slash = path.rfind('/');
        const std::string_view own = path.substr(slash + 1);
        std::string parent =
            slash == std::string_view::npos ? "" : folder_for(path.substr(0, slash)) + '/';
        std::string_view original = own;
        if (parent.size() > longest_folder_path) {
            parent.resize(parent.find('/') + 1);
            original = path;
        }
        const std::string safe = safe_name(own);
        const bool fits = safe == original && (!is_folder || can_be_folder(parent + safe));
        return parent + (fits ? safe : marked(safe, original));
    }

    /// Folded, since some disks take names that differ only by case for one.
    std::set<std::string> folders() const {
        std::set<std::string> names;
        for (const auto& [path, name] : folders_) {
            names.insert(vfs::fold(name));
        }
        return names;
    }

private:
    const std::string& folder_for(std::string_view path) {
        const auto known = folders_.find(path);
        return known != folders_.end() ? known->second
                                       : folders_.emplace(path, name_for(path, true)).first->second;
    }

    /// Not when a file of the batch's could have that name, or something else has it already.
    bool can_be_folder(const std::string& name) const {
        const fs::file_type type = platform::own_type_of(output_ / core::path_of(name));
        return !media::medium_of(core::path_of(name)) &&
               !core::equal_ignoring_case(name, gallery_name) &&
               vfs::fold(name) != gallery_files_name &&
               !core::equal_ignoring_case(name, manifest_name) &&
               (type == fs::file_type::directory || type == fs::file_type::not_found ||
                type == fs::file_type::none);
    }

    fs::path output_;
    std::map<std::string, std::string, std::less<>> folders_;
};

} // namespace

std::string safe_name(std::string_view name) {
    std::string safe = core::to_utf8(name);
    if (safe.size() > longest_name) {
        // Not in the middle of a character.
        std::size_t end = longest_name;
        while ((safe[end] & 0xC0) == 0x80) {
            --end;
        }
        safe.resize(end);
    }
    return output::portable_name(safe.empty() || safe.starts_with('.') ? '_' + safe : safe);
}

std::string page_name(std::string_view name) {
    constexpr std::size_t digits = 16;
    return fmt::format("{}-{}.html", safe_name(vfs::file_name_of(name)),
                       fingerprint_of(core::as_bytes(name)).substr(0, digits));
}

std::vector<std::string> output_names(std::span<const WantedName> wanted, const fs::path& folder) {
    Namer namer{folder};
    std::vector<std::string> names;
    names.reserve(wanted.size());
    for (const auto& [path, is_folder] : wanted) {
        names.push_back(namer.name_for(path, is_folder));
    }
    // Every name is given out once before any gets a number, so a number takes nobody's own.
    std::set<std::string> taken = std::ranges::any_of(wanted, &WantedName::is_folder)
                                      ? namer.folders()
                                      : std::set<std::string>{};
    std::vector<std::string*> repeats;
    for (std::string& name : names) {
        if (!taken.insert(vfs::fold(name)).second) {
            repeats.push_back(&name);
        }
    }
    std::map<std::string, int> last_numbers;
    for (std::string* name : repeats) {
        const std::string plain = *name;
        int& number = last_numbers.try_emplace(vfs::fold(plain), 1).first->second;
        while (!taken.insert(vfs::fold(*name)).second) {
            *name = fmt::format("{}~{}", plain, ++number);
        }
    }
    return names;
}

} // namespace diorama::batch
