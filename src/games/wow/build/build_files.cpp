#include "games/wow/build/build_files.hpp"

#include "api/input.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/build.hpp"
#include "games/wow/build/building_files.hpp"
#include "games/wow/play/potential_sight.hpp"
#include "model/flatten.hpp"
#include "model/import/pictures.hpp"
#include "model/import/read.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <algorithm>

namespace diorama::wow::build {
namespace {

namespace fs = std::filesystem;

struct Inputs {
    std::unique_ptr<api::Opened> mesh;
    Project project;
    std::string project_file; ///< Empty when the mesh was named.
};

Result<std::unique_ptr<api::Opened>> open_mesh(const Inputs& inputs, Request opening) {
    std::string mesh = inputs.project.mesh;
    std::ranges::replace(mesh, '\\', '/');
    // What is not beside the project may be a game path.
    const fs::path beside = core::path_of(inputs.project_file).parent_path() / core::path_of(mesh);
    const bool on_disk = platform::exists(beside) || opening.input.data.empty();
    opening.input.file = on_disk ? core::text_of(beside) : mesh;
    opening.input.member = inputs.project.member;
    Result<std::unique_ptr<api::Opened>> opened = api::open_input(opening);
    if (!opened) {
        Diagnostic error = opened.error();
        error.advice = "it is the \"mesh\" of " + inputs.project_file;
        return error;
    }
    return opened;
}

Result<Inputs> open_inputs(const Request& request, const BuildOptions& options,
                           const Project* given) {
    Inputs inputs;
    if (given != nullptr) {
        inputs.project = *given;
        inputs.project_file = request.input.file;
    }
    Result<std::unique_ptr<api::Opened>> opened =
        given ? open_mesh(inputs, request) : api::open_input(request);
    if (opened && (is_project((*opened)->file.bytes) ||
                   core::lower_case((*opened)->file.name).ends_with(".project.json"))) {
        const vfs::File& file = (*opened)->file;
        Result<Project> project = read_project(file.bytes, file.name);
        DIORAMA_TRY(project);
        inputs.project = *std::move(project);
        inputs.project_file = file.name;
        opened = open_mesh(inputs, request);
    }
    DIORAMA_TRY(opened);
    inputs.mesh = *std::move(opened);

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
        DIORAMA_TRY(files.add_texture(files.place_for(core::path_of(path)), bytes));
    }
    for (std::size_t i = 0; i < building.groups.size(); ++i) {
        DIORAMA_TRY(files.add_group(wmo::group_path(root, i), wmo::write(building.groups[i])));
    }
    const PortalGraph graph{building.root, root, loader.warnings()};
    DIORAMA_TRY(files.add_derived(
        visibility_path(root),
        write_visibility(compute_visibility(building.root, graph, loader.workers()))));
    return files.add_lights(write_light_sources(building.light_sources), loader.warnings());
}

/// Notes what the mesh shows and a building cannot hold.
void note_unused(const model::Model& model, std::string_view file, core::Warnings& warnings) {
    const auto is_painted = [](const model::Mesh& mesh) {
        return std::ranges::any_of(mesh.surfaces,
                                   [](auto& one) { return !one.color_sets.empty(); });
    };
    const auto has_more_maps = [](const model::Material& one) {
        return one.normal_map || one.metal_rough_map || one.occlusion_map;
    };
    if (std::ranges::any_of(model.meshes, is_painted)) {
        asset::note_ignored(warnings, file, "vertex colours in `build`, where they hold the light");
    }
    if (std::ranges::any_of(model.materials, has_more_maps)) {
        asset::note_ignored(warnings, file, "normal, roughness and occlusion maps in `build`");
    }
}

bool may_replace(const fs::path& project) {
    if (!platform::exists(project)) {
        return true;
    }
    const Result<core::Bytes> bytes = vfs::read_whole(project);
    return bytes && is_untouched_starter(*bytes);
}

core::Bytes starter_for(Project project, const Building& building, const Request& request,
                        const fs::path& root) {
    const fs::path folder = platform::real_path_so_far(platform::absolute(root).parent_path());
    const fs::path mesh = platform::absolute(core::path_of(request.input.file));
    project.mesh = platform::exists(mesh)
                       ? core::text_of(core::relative(
                             platform::real_path(mesh.parent_path()) / mesh.filename(), folder))
                       : request.input.file;
    project.member = request.input.member;
    for (const Layout::Group& group : building.layout.groups) {
        // The two halves of a group that was too large have one name.
        if (!group.rooms.empty() &&
            std::ranges::count(project.groups, group.name, &Project::Group::name) == 0) {
            project.groups.push_back({group.name, group.rooms});
        }
    }
    return write_starter(project);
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

Result<BuiltProject> build_files(const Request& request, const fs::path& root,
                                 const BuildOptions& options, const Observer& observer,
                                 const Project* project) {
    const std::string output = core::text_of(root);
    if (!core::equal_ignoring_case(core::text_of(root.extension()), ".wmo")) {
        return core::caller_error("unknown-output", output, "a building's name ends in .wmo");
    }
    const Result<Inputs> inputs = open_inputs(request, options, project);
    DIORAMA_TRY(inputs);
    auto& [file, loader] = *inputs->mesh;
    Result<importing::MeshFile> read = importing::read_mesh(file, loader);
    DIORAMA_TRY(read);
    read->model = model::flatten(std::move(read->model));
    note_unused(read->model, file.name, loader.warnings());
    const std::vector<Image> pictures = importing::pictures_of(read->model, file.location, loader);
    const bool from_mesh = inputs->project_file.empty();
    Result<Building> building =
        build({read->model, pictures, read->model.photometric, core::text_of(root.stem()),
               from_mesh ? file.name : inputs->project_file},
              inputs->project, loader.workers(), loader.warnings());
    DIORAMA_TRY(building);

    Built built = summary_of(*building);
    built.project = from_mesh ? core::text_of(fs::path{root}.replace_extension(".project.json"))
                              : inputs->project_file;
    Result<BuildingFiles> files =
        BuildingFiles::open(output, building->root, BuildingFiles::by_build, loader.files());
    DIORAMA_TRY(files);
    DIORAMA_TRY(add_parts(*building, output, loader, *files));
    if (from_mesh && may_replace(core::path_of(built.project))) {
        DIORAMA_TRY(files->add_other(built.project,
                                     starter_for(inputs->project, *building, request, root)));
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
    return BuiltProject{std::move(built), std::make_shared<Layout>(std::move(building->layout))};
}

} // namespace diorama::wow::build

namespace diorama {

Result<Built> build_building(const Request& request, const std::filesystem::path& output,
                             const BuildOptions& options, const Observer& observer) {
    Result<wow::build::BuiltProject> built =
        wow::build::build_files(request, output, options, observer, nullptr);
    DIORAMA_TRY(built);
    return std::move(built->summary);
}

} // namespace diorama
