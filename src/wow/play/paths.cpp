#include "wow/play/paths.hpp"

#include "wow/format/list_file.hpp"

#include <fmt/core.h>

namespace diorama::wow {
namespace {

using Kind = stage::Loader::Kind;

std::shared_ptr<const ListFile> list_file(stage::Loader& loader, const vfs::Location& from) {
    for (const std::string_view name :
         {list_file_name, std::string_view{"community-listfile.csv"}}) {
        if (const std::optional<vfs::Location> location = loader.find(Kind::other, name, &from)) {
            return loader.kept<ListFile>("list file\n" + location->name(), [&] {
                const std::optional<vfs::File> file = loader.read(Kind::other, name, &from);
                return file ? std::make_shared<ListFile>(file->bytes) : nullptr;
            });
        }
    }
    return nullptr;
}

std::string_view without_extension(std::string_view path) {
    const std::size_t dot = path.find_last_of("./\\");
    return dot != std::string_view::npos && path[dot] == '.' ? path.substr(0, dot) : path;
}

/// Buildings call their models ".mdx" or ".mdl".
std::string as_m2(std::string_view name) {
    return name.empty() ? "" : fmt::format("{}.m2", without_extension(name));
}

} // namespace

std::string Paths::by_id(std::uint32_t id, std::string_view extension,
                         std::string otherwise) const {
    std::string numbered = fmt::format("{}{}", id, extension);
    if (id == 0) {
        return otherwise;
    }
    if (loader.find(Kind::other, numbered, &from)) {
        return numbered;
    }
    const std::shared_ptr<const ListFile> list = list_file(loader, from);
    const std::string_view listed = list ? list->path_of(id) : "";
    if (!listed.empty() && (otherwise.empty() || loader.find(Kind::other, listed, &from))) {
        return std::string{listed};
    }
    if (!list && otherwise.empty()) {
        Diagnostic hint = core::warning("no-list-file", {from.name()}, "it names files by number",
                                        "pass a list of `id;path` lines as --listfile");
        hint.severity = Severity::note;
        loader.warnings().add_once({}, std::move(hint));
    }
    return otherwise.empty() ? numbered : otherwise;
}

std::string Paths::group(const wmo::Root& root, std::size_t index) const {
    return by_id(index < root.group_ids.size() ? root.group_ids[index] : 0, ".wmo",
                 wmo::group_path(from.path, index));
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

std::string Paths::texture(const m2::Texture& texture) const {
    return texture.type == 0 ? by_id(texture.file_id, ".blp", texture.path) : "";
}

std::string Paths::companion(const m2::Companion& companion) const {
    return by_id(companion.file_id, companion.suffix.substr(companion.suffix.rfind('.')),
                 fmt::format("{}{}", without_extension(from.path), companion.suffix));
}

Result<m2::Model> read_m2(const vfs::File& file, stage::Loader& loader,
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
