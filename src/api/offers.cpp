#include "api/offers.hpp"

#include "core/paths.hpp"
#include "platform/disk.hpp"
#include "vfs/installed_game.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <set>

namespace diorama::api {

std::vector<Installation> installations_to_offer(const std::vector<std::string>& files,
                                                 const std::vector<std::string>& data) {
    const auto is_mounted = [&](const Installation& game) {
        return std::ranges::any_of(data, [&](const std::string& layer) {
            const std::filesystem::path folder = platform::real_path(core::path_of(layer));
            return !folder.empty() && vfs::stands_for(folder, platform::real_path(game.folder));
        });
    };
    std::vector<Installation> offers;
    std::set<std::string> extensions;
    std::set<std::string> settled_games;
    for (const std::string& file : files) {
        if (!extensions.insert(file.empty() ? "any" : vfs::fold(vfs::extension_of(file))).second) {
            continue;
        }
        std::vector<Installation> found = find_installations(file);
        std::ranges::stable_partition(found, is_mounted);
        for (const Installation& one : found) {
            if (settled_games.insert(one.game).second && !is_mounted(one)) {
                offers.push_back(one);
            }
        }
    }
    return offers;
}

} // namespace diorama::api
