#include "bake_command.hpp"

#include "core/json.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::cli {
namespace {

bool read_quality(const std::string& text, BakeLighting& settings) {
    constexpr std::array names{"draft", "normal", "high"};
    const auto found = std::ranges::find(names, core::lower_case(text));
    settings.quality = static_cast<BakeQuality>(found - names.begin());
    return found != names.end();
}

bool read_sun(const std::string& text, BakeLighting& settings) {
    const std::vector<std::string_view> parts = core::split(text, ",");
    const auto angle = [&](std::size_t i) {
        return (parts.size() == 2 ? core::parse_number<float>(parts[i]) : std::nullopt)
            .value_or(NAN);
    };
    settings.sun = {angle(0), angle(1)};
    return std::abs(angle(0)) <= 360 && angle(1) >= 0 && angle(1) <= 90;
}

Json json_report(const Baked& baked, const Console& console) {
    Json report{
        {"outputs", baked.outputs}, {"groups", baked.groups}, {"mean_visible", baked.mean_visible}};
    if (const auto& light = baked.light) {
        report.update({{"lamps", light->lamps},
                       {"glowing_triangles", light->glowing_triangles},
                       {"texels", light->texels},
                       {"texel_size", core::json_of(light->texel_size)},
                       {"bounces", light->bounces},
                       {"rays", light->rays},
                       {"added_triangles", light->added_triangles}});
    }
    Json& warnings = report["warnings"] = Json::array();
    for (const Diagnostic& warning : console.warnings()) {
        warnings.push_back(core::json_of(warning));
    }
    return report;
}

std::string text_report(const Baked& baked) {
    if (const auto& light = baked.light) {
        return fmt::format("{}: groups {}, lamps {}, glowing triangles {}; {} texels of {:.2g} "
                           "yards, bounces {}, {:.1f} million rays{}",
                           baked.outputs.back(), baked.groups, light->lamps,
                           light->glowing_triangles, light->texels, light->texel_size,
                           light->bounces, static_cast<double>(light->rays) / 1e6,
                           light->added_triangles > 0
                               ? fmt::format("; {} triangles added", light->added_triangles)
                               : "");
    }
    return fmt::format("{}: from one of its {} groups, {:.1f} may be seen on average",
                       baked.outputs.back(), baked.groups, baked.mean_visible);
}

} // namespace

void add_bake_options(const Group& group, Arguments& arguments) {
    BakeLighting& light = arguments.bake.light;
    group.text("-o,--output", "OUT.wmo",
               "Save the lit building here, with its side files; name the input to replace it",
               arguments.output);
    group.flag("--visibility-only",
               "No light: only the tables of visibility, which without -o go beside the input",
               arguments.bake.visibility_only);
    group.option("--quality", "draft|normal|high", "How many texels and rays (default: normal)",
                 [&light](const std::string& text) { return read_quality(text, light); });
    group.choice("--daylight", "on", "off", "The sun and the sky (default: on)", light.daylight);
    group.option("--sun", "AZIMUTH,ELEVATION",
                 "Where the sun stands, in degrees from +X towards +Y and above the horizon "
                 "(default: the building's own sun, or -60,45)",
                 [&light](const std::string& text) { return read_sun(text, light); });
    group.number("--exposure", "STOPS", "Each stop doubles all light, from -20 to 20 (default: 0)",
                 light.exposure, -20.0F, 20.0F);
    group.number("--bounces", "N", "The most bounces, up to 64 (default: until the light settles)",
                 light.bounces, 0, 64);
    group.number("--texel-size", "YARDS", "Of the lightmaps (default: by the building's size)",
                 light.texel_size, 1e-3F, 1e3F);
    group.number("--subdivide", "TRIANGLES",
                 "Add up to this many triangles where the light changes fast, since the game shows "
                 "only the light at vertices (default: 0)",
                 light.subdivide, std::size_t{0}, std::size_t{10'000'000});
    group.choice("--fill", "on", "off",
                 "Hang lamps in rooms that have none (default: on for a building with no lights "
                 "and no .lights file)",
                 light.fill);
    group.choice("--doodad-shadows", "on", "off",
                 "Whether the doodads that always show cast shadows (default: on)",
                 light.doodad_shadows);
}

Result<> run_bake(const Arguments& arguments, Console& console) {
    const Result<Baked> baked =
        bake_building(arguments.request, core::path_of(arguments.output), arguments.bake,
                      console.observer(Console::Progress::baking));
    DIORAMA_TRY(baked);
    if (arguments.json) {
        return Console::print(core::to_line(json_report(*baked, console)));
    }
    return arguments.quiet ? Result<>{} : Console::print(core::printable(text_report(*baked)));
}

} // namespace diorama::cli
