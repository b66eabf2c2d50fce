#include "games/wow/build/build_files.hpp"

#include "api/input.hpp"
#include "core/extensions.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/wow/build/building_files.hpp"
#include "games/wow/build/dependencies.hpp"
#include "games/wow/build/implied_lights.hpp"
#include "games/wow/build/sources.hpp"
#include "games/wow/format/lightmap_file.hpp"
#include "games/wow/play/potential_sight.hpp"
#include "games/wow/play/side_files.hpp"
#include "platform/disk.hpp"
#include "vfs/source_file.hpp"

#include <fmt/core.h>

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

/// A building that came with no lights file gets one only when its records would not say it all.
Result<> add_lights(const Building& building, const PortalGraph& graph, api::Opened& source,
                    BuildingFiles& files) {
    auto& [file, loader] = source;
    LightSources sources = building.light_sources;
    if (!building.has_all_sources) {
        if (!building.has_new_lights && sources.emissions.empty() &&
            !platform::exists(core::path_of(light_sources_path(files.root())))) {
            return {};
        }
        std::vector<const wmo::Group*> groups;
        std::ranges::transform(building.groups, std::back_inserter(groups),
                               [](const wmo::Group& group) { return &group; });
        wmo::Root root = building.root;
        if (building.is_lit_by_paint) {
            root.lights.clear();
            sources.keeps_painted_light = true;
        }
        const LightSources implied = implied_sources(root, graph, groups, {loader, file.location});
        std::ranges::copy_if(implied.lights, std::back_inserter(sources.lights),
                             [](const LightSource& light) { return !light.is_lamp(); });
        std::ranges::copy_if(implied.emissions, std::back_inserter(sources.emissions),
                             [&](const Emission& one) {
                                 return std::ranges::count(building.light_sources.emissions,
                                                           one.material, &Emission::material) == 0;
                             });
    }
    const std::optional<vfs::File> own =
        wmo::is_wmo(file.bytes) && !building.has_new_lights
            ? read_beside(file.location, light_sources_path(file.location.path), loader)
            : std::nullopt;
    return files.add_lights(own ? own->bytes : write_light_sources(sources), loader.warnings());
}

/// Of a building that is its source: its coarser groups, and its lightmap while that still fits.
Result<> add_side_files(const Building& building, api::Opened& source, BuildingFiles& files) {
    auto& [file, loader] = source;
    const auto coarser = [](std::string_view root, std::size_t group, int level) {
        return core::with_ending(wmo::group_path(root, group), fmt::format("_lod{}.wmo", level));
    };
    for (std::size_t i = 0; i < building.groups.size(); ++i) {
        const std::vector<std::size_t>& numbers = building.layout.groups[i].numbers;
        for (int level = 1; level <= 3 && !numbers.empty(); ++level) {
            if (const auto side = read_beside(
                    file.location, coarser(file.location.path, numbers[0], level), loader)) {
                DIORAMA_TRY(
                    files.add_copy(core::path_of(coarser(files.root(), i, level)), side->bytes));
            }
        }
    }
    const auto side = read_beside(file.location, lightmap_path(file.location.path), loader);
    const Result<Lightmaps> lightmaps =
        side ? read_lightmaps(side->bytes, side->name) : Diagnostic{};
    const bool fits =
        lightmaps && lightmaps->fingerprint == lightmap_fingerprint(building.root) &&
        std::ranges::equal(lightmaps->groups, building.groups, {}, &GroupLightmap::fingerprint,
                           [](const wmo::Group& group) { return lightmap_fingerprint(group); });
    return fits ? files.add_derived(lightmap_path(files.root()), side->bytes) : Result<>{};
}

/// All but the root and the project.
Result<> add_parts(const Building& building, api::Opened& source, const InputRequest& input,
                   BuildingFiles& files) {
    auto& [file, loader] = source;
    const std::string& root = files.root();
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
    if (wmo::is_wmo(file.bytes)) {
        DIORAMA_TRY(add_side_files(building, source, files));
        DIORAMA_TRY(add_dependencies(building.root, building.light_sources, file.location, input,
                                     loader, files));
    }
    return add_lights(building, graph, source, files);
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
        built.groups.push_back({core::to_utf8(wmo::name_at(root.group_names, header.name)),
                                (header.flags & wmo::group_flag::interior) != 0,
                                group.index_count() / 3,
                                group.batches.size(),
                                {core::plain(header.bounds.low), core::plain(header.bounds.high)}});
    }
    for (const Layout::Portal& portal : building.layout.portals) {
        built.portals.push_back({portal.groups});
        for (const glm::vec3 corner : portal.corners) {
            built.portals.back().corners.push_back(core::plain(corner));
        }
    }
    return built;
}

} // namespace

Result<BuiltProject> build_files(const Request& request, const fs::path& root,
                                 const BuildOptions& options, const Observer& observer,
                                 const Project* project, Session* session) {
    const std::string output = core::text_of(root);
    if (!core::equal_ignoring_case(core::text_of(root.extension()), ".wmo")) {
        return core::caller_error("unknown-output", output, "a building's name ends in .wmo");
    }
    const Result<Inputs> inputs = open_inputs(request, options, project);
    DIORAMA_TRY(inputs);
    auto& [file, loader] = *inputs->mesh;
    const bool from_mesh = inputs->project_file.empty();
    Result<Building> building =
        build_from(file, loader, inputs->project, core::text_of(root.stem()),
                   from_mesh ? file.name : inputs->project_file, session);
    DIORAMA_TRY(building);

    Built built = summary_of(*building);
    built.project = from_mesh ? core::text_of(fs::path{root}.replace_extension(".project.json"))
                              : inputs->project_file;
    Result<BuildingFiles> files =
        BuildingFiles::open(output, building->root, BuildingFiles::by_build, loader.files());
    DIORAMA_TRY(files);
    DIORAMA_TRY(add_parts(*building, *inputs->mesh, request.input, *files));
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
        wow::build::build_files(request, output, options, observer, nullptr, nullptr);
    DIORAMA_TRY(built);
    return std::move(built->summary);
}

} // namespace diorama
