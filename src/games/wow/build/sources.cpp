#include "games/wow/build/sources.hpp"

#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/game_paths.hpp"
#include "games/wow/build/reassemble.hpp"
#include "games/wow/build/revise.hpp"
#include "games/wow/play/building.hpp"
#include "games/wow/play/extras.hpp"
#include "games/wow/play/paths.hpp"
#include "games/wow/play/side_files.hpp"
#include "model/flatten.hpp"
#include "model/import/pictures.hpp"
#include "model/import/read.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::wow::build {
namespace {

Result<> check_game_path(std::string_view folder, std::string_view file) {
    if (folder.find(':') != std::string_view::npos ||
        std::ranges::count(core::split(folder, "/\\"), std::string_view{".."}) > 0) {
        return core::caller_error(
            "bad-game-path", file,
            fmt::format("the game path \"{}\" leaves the game's data", folder),
            "give one such as World/wmo/Keep");
    }
    return {};
}

Result<Draft> read_building(const vfs::File& file, asset::Loader& loader) {
    Result<wow::Layout> layout = read_layout(file, loader);
    DIORAMA_TRY(layout);
    std::vector<wmo::Group> groups;
    while (groups.size() < layout->root.groups.size()) {
        std::optional<wmo::Group> group =
            load_group(file.location, layout->root, groups.size(), loader);
        if (!group) {
            return core::error(
                "missing-group", {file.name},
                fmt::format("its group \"{}\" is missing or broken, and a copy would lack it",
                            Paths{loader, file.location}.group(layout->root, groups.size())),
                "put the building's groups beside it, or pass the game as --data");
        }
        groups.push_back(*std::move(group));
    }
    std::optional<LightSources> lights;
    if (const auto side =
            read_beside(file.location, light_sources_path(file.location.path), loader)) {
        Result<LightSources> read = read_light_sources(side->bytes, side->name);
        DIORAMA_TRY(read);
        lights = *std::move(read);
    }
    return draft_of(std::move(layout->root), std::move(groups), std::move(lights));
}

Result<> read_model(const vfs::File& file, asset::Loader& loader, Session& session) {
    Result<importing::MeshFile> read = importing::read_mesh(file, loader, extra::markers_scene);
    DIORAMA_TRY(read);
    model::Model& model = session.model.emplace(
        is_exported(read->model) ? std::move(read->model) : model::flatten(std::move(read->model)));
    // That exporter gives each corner the colour of another, which would pass for paint.
    if (is_exported(model) && read->generator.starts_with("Khronos glTF Blender I/O v3.4.")) {
        for (model::Mesh& mesh : model.meshes) {
            std::ranges::for_each(mesh.surfaces,
                                  [](model::Surface& one) { one.color_sets.clear(); });
        }
        asset::note_ignored(
            loader.warnings(), file.name,
            "any new paint, since Blender 3.4 scrambles vertex colours as it exports");
    }
    const auto has_more_maps = [](const model::Material& one) {
        return one.normal_map || one.metal_rough_map || one.occlusion_map;
    };
    if (std::ranges::any_of(model.materials, has_more_maps)) {
        asset::note_ignored(loader.warnings(), file.name,
                            "normal, roughness and occlusion maps in `build`");
    }
    session.pictures = importing::pictures_of(model, file.location, loader);
    session.warnings = loader.warnings().take();
    loader.warnings().start_scope();
    return {};
}

} // namespace

Result<Building> build_from(const vfs::File& file, asset::Loader& loader, const Project& project,
                            std::string_view name, std::string_view blamed, Session* session) {
    DIORAMA_TRY(check_game_path(texture_folder(project), blamed));
    core::Warnings& warnings = loader.warnings();
    if (wmo::is_wmo(file.bytes)) {
        if (project.z_up == false || project.scale.value_or(1) != 1) {
            return core::caller_error(
                "not-for-a-building", blamed,
                "a building is in yards with Z up already, so it takes no other up or scale");
        }
        Result<Draft> draft = read_building(file, loader);
        DIORAMA_TRY(draft);
        return revise(*std::move(draft), project, loader.workers(), blamed, warnings);
    }

    Session fresh;
    Session& kept = session != nullptr ? *session : fresh;
    DIORAMA_TRY(kept.model ? Result<>{} : read_model(file, loader, kept));
    std::ranges::for_each(kept.warnings, [&](const Diagnostic& one) { warnings.add(one); });
    const Source source{*kept.model, kept.pictures, kept.model->photometric,
                        name,        blamed,        session != nullptr ? &session->cache : nullptr};
    if (!is_exported(source.model)) {
        return build(source, project, loader.workers(), warnings);
    }
    Project edits = project;
    Result<Draft> draft = reassemble(source, edits, loader.workers(), warnings);
    DIORAMA_TRY(draft);
    return revise(*std::move(draft), edits, loader.workers(), blamed, warnings);
}

} // namespace diorama::wow::build
