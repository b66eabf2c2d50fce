#include "games/wow/play/doodad_skins.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "vfs/path.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace diorama::wow {
namespace {

constexpr std::uint32_t character_body = 1;
constexpr std::uint32_t object_skin = 2;
constexpr std::uint32_t first_creature_skin = 11;
constexpr std::uint32_t last_creature_skin = 13;
/// The game knows under thirty.
constexpr std::uint32_t last_type = 255;

constexpr std::uint16_t geosets_a_group = 100;
constexpr std::uint16_t usual_ears = 702;
constexpr std::uint16_t head = 3201;
constexpr std::uint16_t usual_face = 3202;

bool is_creature_skin(std::uint32_t type) {
    return type >= first_creature_skin && type <= last_creature_skin;
}

std::string name_of(std::string_view path) {
    return core::lower_case(core::stem_of(path));
}

bool has(std::string_view name, std::string_view part) {
    return name.find(part) != std::string_view::npos;
}

/// The textures in the model's folder that it does not name itself, by their names.
std::map<std::string, std::string> spare_textures(const m2::Model& model,
                                                  const vfs::Location& location,
                                                  const vfs::FileSystem& files) {
    const std::string_view folder = vfs::folder_of(location.path);
    std::map<std::string, std::string> spare;
    for (const std::vector<vfs::Location>& mount : files.list(folder)) {
        for (const vfs::Location& file : mount) {
            // The tops of two layers are not one folder.
            if ((!folder.empty() || file.layer == location.layer) &&
                core::equal_ignoring_case(vfs::extension_of(file.path), ".blp")) {
                spare.emplace(name_of(file.path), file.path);
            }
        }
    }
    for (const m2::Texture& texture : model.textures) {
        spare.erase(name_of(texture.path));
    }
    return spare;
}

} // namespace

std::vector<std::uint32_t> skin_types(const m2::Model& model) {
    std::set<std::uint32_t> all;
    for (const m2::Texture& texture : model.textures) {
        if (texture.type != 0 && texture.type <= last_type) {
            all.insert(texture.type);
        }
    }
    std::vector<std::uint32_t> types{all.begin(), all.end()};
    std::ranges::stable_partition(
        types, [](std::uint32_t type) { return type == character_body || is_creature_skin(type); });
    return types;
}

std::vector<std::string> guess_skins(const m2::Model& model, const vfs::Location& location,
                                     const vfs::FileSystem& files) {
    const std::vector<std::uint32_t> types = skin_types(model);
    if (types.empty() || (types[0] > object_skin && !is_creature_skin(types[0]))) {
        return {};
    }
    const std::string own = name_of(location.path);
    const std::string whole = core::lower_case(location.name());
    const std::vector<std::string_view> folders = core::split(whole, "/\\:");
    const bool has_own_folder = folders.size() > 1 && own.starts_with(folders[folders.size() - 2]);

    const std::map<std::string, std::string> spare = spare_textures(model, location, files);
    std::vector<std::string> fitting;
    for (const auto& [name, path] : spare) {
        if (name.starts_with(own) || (has_own_folder && has(name, "skin"))) {
            fitting.push_back(name);
        }
    }
    if (fitting.empty()) {
        return {};
    }
    const std::string first = std::ranges::min(fitting, {}, [&](const std::string& name) {
        const bool is_effect = has(name, "glow") || has(name, "reflect");
        return std::tuple{is_effect, !has(name, "skin"), !name.starts_with(own), name.size()};
    });
    // A creature's further skins have the first one's name, with a 2 and a 3 for its 1.
    std::vector<std::string> skins{spare.at(first)};
    const std::size_t digit = first.find('1', first.starts_with(own) ? own.size() : 0);
    for (std::string next = first; digit != std::string::npos && skins.size() < types.size() &&
                                   is_creature_skin(types[skins.size()]);) {
        ++next[digit];
        skins.push_back(spare.contains(next) ? spare.at(next) : "");
    }
    return skins;
}

std::vector<std::uint16_t> geoset_ids_of(const m2::Model& model) {
    std::set<std::uint16_t> ids;
    for (const m2::Submesh& submesh : model.submeshes) {
        ids.insert(submesh.geoset);
    }
    return {ids.begin(), ids.end()};
}

std::vector<std::uint16_t> shown_geosets(const m2::Model& model,
                                         std::span<const std::uint16_t> chosen) {
    const std::vector<std::uint16_t> ids = geoset_ids_of(model);
    const bool is_character =
        std::ranges::count(model.textures, character_body, &m2::Texture::type) > 0;
    std::set<std::uint16_t> shown{chosen.begin(), chosen.end()};
    std::set<int> settled;
    for (const std::uint16_t id : chosen) {
        settled.insert(id / geosets_a_group);
    }
    const auto offer = [&](std::uint16_t id) {
        if (std::ranges::binary_search(ids, id) && settled.insert(id / geosets_a_group).second) {
            shown.insert(id);
        }
    };
    shown.insert(0);
    if (is_character) {
        shown.insert(head);
        offer(usual_ears);
        offer(usual_face);
    }
    // A character's first variant is the bare one. Where there is none, it wears nothing.
    for (const std::uint16_t id : ids) {
        if (id != 0 && (!is_character || id % geosets_a_group == 1)) {
            offer(id);
        }
    }
    return {shown.begin(), shown.end()};
}

} // namespace diorama::wow
