#include "games/wow/build/build_files.hpp"

#include "api/input.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/build.hpp"
#include "games/wow/build/building_files.hpp"
#include "games/wow/play/potential_sight.hpp"
#include "model/import/looks.hpp"
#include "model/import/read.hpp"
#include "vfs/disk.hpp"

#include <algorithm>

namespace diorama::wow {
namespace {

namespace fs = std::filesystem;
namespace wmo = wow::wmo;
using wow::build::Building;
using wow::build::Project;

struct Inputs {
    std::unique_ptr<api::Opened> mesh;
    Project project;
    std::string project_file; ///< Empty when the mesh was named.
};

Result<std::unique_ptr<api::Opened>> open_mesh(const Inputs& inputs, Request opening) {
    std::string mesh = inputs.project.mesh;
    std::ranges::replace(mesh, '\\', '/');
    // What is not beside the project may be a game path.
    const fs::path beside = fs::path{inputs.project_file}.parent_path() / mesh;
    std::error_code absent;
    const bool on_disk = fs::exists(beside, absent) || opening.input.data.empty();
    opening.input.file = on_disk ? beside.string() : mesh;
    opening.input.member = inputs.project.member;
    Result<std::unique_ptr<api::Opened>> opened = api::open_input(opening);
    if (!opened) {
        Diagnostic error = opened.error();
        error.advice = "it is the \"mesh\" of " + inputs.project_file;
        return error;
    }
    return opened;
}

Result<Inputs> open_inputs(const BuildRequest& request) {
    Request opening{request.input};
    opening.play.stage.threads = request.threads;
    Inputs inputs;
    if (request.project != nullptr) {
        inputs.project = *request.project;
        inputs.project_file = request.input.file;
    }
    Result<std::unique_ptr<api::Opened>> opened =
        request.project ? open_mesh(inputs, opening) : api::open_input(opening);
    if (opened && (wow::build::is_project((*opened)->file.bytes) ||
                   core::lower_case((*opened)->file.name).ends_with(".project.json"))) {
        const vfs::File& file = (*opened)->file;
        Result<Project> project = wow::build::read_project(file.bytes, file.name);
        DIORAMA_TRY(project);
        inputs.project = *std::move(project);
        inputs.project_file = file.name;
        opened = open_mesh(inputs, opening);
    }
    DIORAMA_TRY(opened);
    inputs.mesh = *std::move(opened);
    const BuildOptions& options = request.options;
    Project& project = inputs.project;
    project.z_up = options.z_up ? options.z_up : project.z_up;
    project.scale = options.scale ? options.scale : project.scale;
    project.game_path = options.game_path.empty() ? project.game_path : options.game_path;
    return inputs;
}

/// All but the root and the project.
Result<> add_parts(const Building& building, const std::string& root, asset::Loader& loader,
                   BuildingFiles& files) {
    for (const auto& [path, bytes] : building.textures) {
        DIORAMA_TRY(files.add_texture(files.place_for(path), bytes));
    }
    for (std::size_t i = 0; i < building.groups.size(); ++i) {
        DIORAMA_TRY(files.add_group(wmo::group_path(root, i), wmo::write(building.groups[i])));
    }
    const wow::PortalGraph graph{building.root, root, loader.warnings()};
    DIORAMA_TRY(files.add_derived(
        wow::visibility_path(root),
        wow::write_visibility(wow::compute_visibility(building.root, graph, loader.workers()))));
    return files.add_lights(wow::write_light_sources(building.light_sources), loader.warnings());
}

bool may_replace(const fs::path& project) {
    if (std::error_code absent; !fs::exists(project, absent)) {
        return true;
    }
    const Result<core::Bytes> bytes = vfs::read_whole(project);
    return bytes && wow::build::is_untouched_starter(*bytes);
}

core::Bytes starter_for(Project project, const Building& building, const BuildRequest& request) {
    std::error_code failed;
    const fs::path folder = fs::absolute(request.output, failed).parent_path();
    const fs::path mesh = fs::absolute(request.input.file, failed);
    project.mesh = fs::exists(mesh, failed)
                       ? (fs::proximate(mesh.parent_path(), folder, failed) / mesh.filename())
                             .lexically_normal()
                             .string()
                       : request.input.file;
    project.member = request.input.member;
    for (const wow::build::Layout::Group& group : building.layout.groups) {
        // The two halves of a group that was too large have one name.
        if (!group.rooms.empty() &&
            std::ranges::count(project.groups, group.name, &Project::Group::name) == 0) {
            project.groups.push_back({group.name, group.rooms});
        }
    }
    return wow::build::write_starter(project);
}

Built summary_of(const Building& building) {
    const wmo::Root& root = building.root;
    Built built{.materials = root.materials.size(),
                .lights = root.lights.size(),
                .doodads = root.doodads.size()};
    for (const wmo::Group& group : building.groups) {
        const wmo::GroupHeader& header = group.header;
        built.groups.push_back({std::string{wmo::name_at(root.group_names, header.name)},
                                (header.flags & wmo::group_flag::interior) != 0,
                                group.faces.size(),
                                group.batches.size(),
                                {core::plain(header.bounds.low), core::plain(header.bounds.high)}});
    }
    for (const wmo::Portal& portal : root.portals) {
        std::vector<Vec3>& corners = built.portals.emplace_back().corners;
        for (std::size_t i = 0; i < portal.corner_count; ++i) {
            corners.push_back(core::plain(root.portal_corners[portal.first_corner + i]));
        }
    }
    for (const wmo::PortalReference& reference : root.portal_references) {
        built.portals[reference.portal].groups[reference.side < 0 ? 0 : 1] = reference.group_beyond;
    }
    return built;
}

} // namespace

Result<Built> build_files(const BuildRequest& request, const Observer& observer) {
    const fs::path root = request.output;
    if (!core::equal_ignoring_case(root.extension().string(), ".wmo")) {
        return core::caller_error("unknown-output", request.output,
                                  "a building's name ends in .wmo");
    }
    const Result<Inputs> inputs = open_inputs(request);
    DIORAMA_TRY(inputs);
    auto& [file, loader] = *inputs->mesh;
    const Result<importing::MeshFile> read = importing::read_mesh(file, loader);
    DIORAMA_TRY(read);
    const std::vector<Image> pictures = importing::pictures_of(read->model, file.location, loader);
    const bool from_mesh = inputs->project_file.empty();
    Result<Building> building =
        wow::build::build({read->model, pictures, importing::is_gltf(read->kind),
                           root.stem().string(), from_mesh ? file.name : inputs->project_file},
                          inputs->project, loader.workers(), loader.warnings());
    DIORAMA_TRY(building);

    Built built = summary_of(*building);
    built.project = from_mesh ? fs::path{root}.replace_extension(".project.json").string()
                              : inputs->project_file;
    Result<BuildingFiles> files = BuildingFiles::open(request.output, building->root,
                                                      BuildingFiles::by_build, loader.files());
    DIORAMA_TRY(files);
    DIORAMA_TRY(add_parts(*building, request.output, loader, *files));
    if (from_mesh && may_replace(built.project)) {
        DIORAMA_TRY(
            files->add_other(built.project, starter_for(inputs->project, *building, request)));
    } else if (from_mesh) {
        loader.warnings().add(
            core::warning("project-not-used", {built.project},
                          "it has been edited, so it is left as it is, and was not used",
                          "name it in place of the mesh to build with its edits"));
    }
    DIORAMA_TRY(api::report(loader.warnings().take(), request.input, observer));
    Result<std::vector<std::string>> outputs = files->commit(wmo::write(building->root), observer);
    DIORAMA_TRY(outputs);
    built.outputs = *std::move(outputs);
    built.layout = std::make_shared<wow::build::Layout>(std::move(building->layout));
    return built;
}

} // namespace diorama::wow
