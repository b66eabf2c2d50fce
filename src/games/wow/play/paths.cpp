#include "games/wow/play/paths.hpp"

#include "core/extensions.hpp"
#include "core/text.hpp"
#include "games/wow/format/manifest.hpp"
#include "games/wow/play/doodad_skins.hpp"
#include "games/wow/play/materials.hpp"
#include "games/wow/play/side_files.hpp"
#include "vfs/list_file.hpp"
#include "vfs/path.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow {
namespace {

using Kind = asset::Loader::Kind;

/// The one that the user named, or else one in the layers.
std::shared_ptr<const vfs::ListFile> list_file(asset::Loader& loader, const vfs::Location& from) {
    if (const auto& named = loader.files().edition().list) {
        return {named, &named->get()};
    }
    for (const std::string_view name : vfs::list_file_names) {
        if (const std::optional<vfs::Location> location = loader.find(Kind::other, name, &from)) {
            return loader.kept<vfs::ListFile>("list file\n" + location->name(), [&] {
                const std::optional<vfs::File> file = loader.read(Kind::other, name, &from);
                return file ? std::make_shared<vfs::ListFile>(file->bytes) : nullptr;
            });
        }
    }
    return nullptr;
}

/// It is empty when there is none.
std::shared_ptr<const Manifest> manifest_of(const vfs::Location& model, asset::Loader& loader) {
    return loader.cached<Manifest>("manifest\n" + model.name(), [&] {
        const std::optional<vfs::File> file = read_beside(model, manifest_path(model.path), loader);
        Result<Manifest> read = file ? read_manifest(file->bytes, file->name) : Manifest{};
        if (!read) {
            loader.warn_unreadable(Kind::companion, read.error());
        }
        return std::make_shared<Manifest>(read ? *std::move(read) : Manifest{});
    });
}

/// Empty unless the file is there. An export that shares its textures keeps them in the game's own
/// folders, so what follows the steps up is a game path.
std::string exported_path(std::uint32_t id, const vfs::Location& from, asset::Loader& loader) {
    const std::shared_ptr<const Manifest> manifest = manifest_of(from, loader);
    const auto listed = manifest->paths.find(id);
    if (listed == manifest->paths.end()) {
        return {};
    }
    const std::string path =
        vfs::clean(std::string{vfs::folder_of(from.path)} + listed->second).text;
    return loader.find(Kind::other, path, &from) ? path : "";
}

} // namespace

std::string as_m2(std::string_view name) {
    return name.empty() ? "" : core::with_ending(name, ".m2");
}

std::string texture_name(const wmo::Root& root, std::uint32_t field) {
    if (root.texture_names.empty()) {
        return field == 0 ? "" : vfs::path_for_id(field);
    }
    return core::to_utf8(wmo::name_at(root.texture_names, field));
}

std::string model_name(const wmo::Root& root, const wmo::Doodad& doodad) {
    if (root.doodad_ids.empty()) {
        return as_m2(core::to_utf8(wmo::name_at(root.doodad_names, doodad.name())));
    }
    return doodad.name() < root.doodad_ids.size() ? vfs::path_for_id(root.doodad_ids[doodad.name()])
                                                  : "";
}

std::string material_name(const wmo::Root& root, std::size_t material) {
    const std::string texture = texture_name(root, root.materials[material].first_texture);
    return fmt::format("{} {}", texture.empty() ? "Material" : core::stem_of(texture), material);
}

std::string Paths::by_id(std::uint32_t id, std::string_view extension,
                         std::string otherwise) const {
    std::string numbered = fmt::format("{}{}", id, extension);
    if (id == 0) {
        return otherwise;
    }
    if (std::string exported = exported_path(id, from, loader); !exported.empty()) {
        return exported;
    }
    if (loader.find(Kind::other, numbered, &from)) {
        return numbered;
    }
    // A name is tried first, since a user's own file may go by it.
    const std::optional<vfs::Location> stored = loader.files().find(vfs::path_for_id(id));
    const bool is_stored_by_name = stored && !vfs::id_in(stored->path);
    const auto list = is_stored_by_name ? nullptr : list_file(loader, from);
    const std::string_view listed = is_stored_by_name ? stored->path
                                    : list            ? list->path_of(id)
                                                      : "";
    const auto exists = [&](std::string_view path) {
        return !path.empty() && loader.find(Kind::other, path, &from);
    };
    if (stored) {
        return exists(otherwise) ? otherwise
               : exists(listed)  ? std::string{listed}
                                 : vfs::path_for_id(id);
    }
    if (!listed.empty() && (otherwise.empty() || exists(listed))) {
        return std::string{listed};
    }
    if (!list && otherwise.empty() && !vfs::id_in(from.path)) {
        Diagnostic hint = core::warning(
            "no-list-file", {from.name()}, "it names files by numbers that no layer has",
            "pass a game that has them as --data, or a list of `id;path` lines as --listfile");
        hint.severity = Severity::note;
        loader.warnings().add_once({}, std::move(hint));
    }
    return otherwise.empty() ? numbered : otherwise;
}

std::string Paths::group(const wmo::Root& root, std::size_t index) const {
    // The name comes first, since a baked copy keeps the ids of the groups that it was made from.
    std::string named = wmo::group_path(from.path, index);
    return index >= root.group_ids.size() || loader.find(Kind::other, named, &from)
               ? named
               : by_id(root.group_ids[index], ".wmo", named);
}

std::string Paths::texture(const wmo::Root& root, std::uint32_t field) const {
    return root.texture_names.empty() ? by_id(field, ".blp")
                                      : std::string{wmo::name_at(root.texture_names, field)};
}

std::string Paths::doodad(const wmo::Root& root, const wmo::Doodad& doodad) const {
    if (root.doodad_ids.empty()) {
        return as_m2(wmo::name_at(root.doodad_names, doodad.name()));
    }
    return doodad.name() < root.doodad_ids.size() ? by_id(root.doodad_ids[doodad.name()], ".m2")
                                                  : "";
}

std::string Paths::skybox(const wmo::Root& root) const {
    return by_id(root.skybox_id.empty() ? 0 : root.skybox_id[0], ".m2",
                 as_m2(wmo::name_at(root.skybox, 0)));
}

std::vector<std::string> Paths::textures(const m2::Model& model) const {
    std::vector<std::string> paths;
    std::set<std::uint32_t> named;
    for (const m2::Texture& texture : model.textures) {
        paths.push_back(texture.type == 0 ? by_id(texture.file_id, ".blp", texture.path) : "");
        named.insert(texture.file_id);
    }
    const std::vector<std::uint32_t> slots = skin_types(model);
    if (slots.empty()) {
        return paths;
    }
    std::vector<std::string> skins;
    for (const std::uint32_t id : manifest_of(from, loader)->textures) {
        if (named.insert(id).second) {
            skins.push_back(exported_path(id, from, loader));
        }
    }
    skins = skins.empty() ? guess_skins(model, from, loader.files()) : skins;
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const std::size_t slot = std::ranges::find(slots, model.textures[i].type) - slots.begin();
        paths[i] = slot < std::min(slots.size(), skins.size()) ? skins[slot] : paths[i];
    }
    return paths;
}

std::string Paths::companion(const m2::Companion& companion) const {
    return by_id(companion.file_id, companion.suffix.substr(companion.suffix.rfind('.')),
                 companion.is_inherited ? "" : core::with_ending(from.path, companion.suffix));
}

std::optional<wmo::Group> load_group(const vfs::Location& location, const wmo::Root& root,
                                     std::size_t index, asset::Loader& loader) {
    const std::optional<vfs::File> file =
        loader.read(Kind::group, Paths{loader, location}.group(root, index), &location);
    if (!file) {
        return std::nullopt;
    }
    Result<wmo::Group> group = wmo::read_group(file->bytes, file->name, loader.warnings());
    if (!group) {
        loader.warn_unreadable(Kind::group, group.error());
        return std::nullopt;
    }
    return *std::move(group);
}

std::vector<NeededFile> files_needed(const wmo::Root& root, const vfs::Location& location,
                                     const LightSources& lights, const asset::Loader& loader) {
    const std::unique_ptr<asset::Loader> quiet = loader.fork();
    std::vector<NeededFile> files;
    const auto add = [&](Kind kind, std::string_view path, const vfs::Location& from) {
        if (!path.empty()) {
            files.push_back({kind, std::string{path}, quiet->find(kind, path, &from)});
        }
    };
    const auto add_manifest = [&](const vfs::Location& of) {
        if (!manifest_of(of, *quiet)->paths.empty()) {
            add(Kind::other, manifest_path(of.path), of);
        }
    };
    for (const Emission& emission : lights.emissions) {
        add(Kind::texture, emission.texture, location);
    }
    const Paths paths{*quiet, location};
    for (const wmo::Material& material : root.materials) {
        for (const std::uint32_t field : used_textures(material)) {
            add(Kind::texture, paths.texture(root, field), location);
        }
    }
    if (root.texture_names.empty() || !root.doodad_ids.empty()) {
        for (const std::string_view name : vfs::list_file_names) {
            add(Kind::other, name, location);
        }
    }
    std::set<std::string> models{paths.skybox(root)};
    for (const wmo::Doodad& doodad : root.doodads) {
        models.insert(paths.doodad(root, doodad));
    }
    for (const std::string& path : models) {
        add(Kind::doodad, path, location);
        const std::optional<vfs::File> file = quiet->read(Kind::doodad, path, &location);
        if (!file) {
            continue;
        }
        const Result<m2::Model> model = read_m2(*file, *quiet, [&](const std::string& companion) {
            add(Kind::companion, companion, file->location);
        });
        if (model) {
            add_manifest(file->location);
            for (const std::string& texture : Paths{*quiet, file->location}.textures(*model)) {
                add(Kind::texture, texture, file->location);
            }
        }
    }
    return files;
}

Result<m2::Model> read_m2(const vfs::File& file, asset::Loader& loader,
                          const std::function<void(const std::string&)>& needs) {
    const auto read = [&](const m2::Companion& companion) {
        const std::string path = Paths{loader, file.location}.companion(companion);
        if (needs) {
            needs(path);
        }
        std::optional<vfs::File> found = loader.read(Kind::companion, path, &file.location);
        return found ? std::move(found->bytes) : core::Bytes{};
    };
    return m2::read_model(file.bytes, file.name, read, loader.warnings());
}

} // namespace diorama::wow
