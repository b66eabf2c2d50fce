#include "build_command.hpp"

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::cli {
namespace {

Json json_of(const Built& built, const Console& console) {
    Json groups = Json::array();
    for (const Built::Group& group : built.groups) {
        groups.push_back({{"name", group.name},
                          {"indoor", group.indoor},
                          {"triangles", group.triangles},
                          {"batches", group.batches},
                          {"minimum", core::json_of(group.bounds.minimum)},
                          {"maximum", core::json_of(group.bounds.maximum)}});
    }
    Json portals = Json::array();
    for (const Built::Portal& portal : built.portals) {
        Json corners = Json::array();
        for (const Vec3& corner : portal.corners) {
            corners.push_back(core::json_of(corner));
        }
        portals.push_back({{"groups", portal.groups}, {"corners", corners}});
    }
    Json diagnostics = Json::array();
    for (const Diagnostic& warning : console.warnings()) {
        diagnostics.push_back(core::json_of(warning));
    }
    return {{"outputs", built.outputs}, {"project", built.project},     {"groups", groups},
            {"portals", portals},       {"materials", built.materials}, {"lights", built.lights},
            {"doodads", built.doodads}, {"diagnostics", diagnostics}};
}

std::string counted(std::size_t count, std::string_view noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string summary_of(const std::string& output, const Built& built) {
    std::size_t triangles = 0;
    for (const Built::Group& group : built.groups) {
        triangles += group.triangles;
    }
    return core::printable(
        fmt::format("{}: {} ({} indoors), {}, {}, {}; its project file is {}", output,
                    counted(built.groups.size(), "group"),
                    std::ranges::count(built.groups, true, &Built::Group::indoor),
                    counted(built.portals.size(), "portal"), counted(triangles, "triangle"),
                    counted(built.lights, "light"), built.project));
}

} // namespace

void add_build_options(const Group& group, Arguments& arguments) {
    BuildOptions& options = arguments.build;
    group.choice("--up", "z", "y", "The mesh's up axis (default: y, or what the file says)",
                 options.z_up);
    group.number("--scale", "F",
                 "Yards in one of the mesh's units (default: from the file's units, or else 1)",
                 options.scale, 1e-9F, 1e9F);
    group.text("--game-path", "PREFIX",
               "The textures' folder in the game's data (default: Textures)", options.game_path);
}

Result<> run_build(const Arguments& arguments, Console& console) {
    const Result<Built> built = build_building(arguments.request, core::path_of(arguments.output),
                                               arguments.build, console.observer());
    DIORAMA_TRY(built);
    if (arguments.json) {
        return Console::print(core::to_line(json_of(*built, console)));
    }
    return arguments.quiet ? Result<>{} : Console::print(summary_of(arguments.output, *built));
}

} // namespace diorama::cli
