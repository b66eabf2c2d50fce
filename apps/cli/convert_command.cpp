#include "convert_command.hpp"

#include "api/request_options.hpp"
#include "core/paths.hpp"
#include "diorama/convert.hpp"
#include "inspect/reports.hpp"

namespace diorama::cli {

void add_convert_options(const Group& group, Arguments& arguments) {
    ConvertOptions& conversion = arguments.conversion;
    group.number(
        "--version", "N",
        "Of MDX or MDL, from 800 to 1800 (default: the input's); of BLP, 1 or 2 (default: 1)",
        conversion.version, std::uint32_t{1}, UINT32_MAX);
    group.choice("--dialect", "game", "classic",
                 "MDL as Reforged writes it, or as editors do (default: classic)",
                 conversion.game_dialect);
    group.number("--team", "N", "For glTF: whose colour to wear, from 0 (red) to 27",
                 conversion.team, 0, 27);
    for (const Option& option : api::variant_options(conversion.variants, "For glTF. ")) {
        group.add(option);
    }
    for (const Option& option : api::appearance_options(conversion.appearance, "For glTF. ")) {
        group.add(option);
    }
    group.number("--fps", "N", "For glTF: samples a second, up to 1000 (default: 30)",
                 conversion.fps, 1.0, 1000.0);
}

Result<> run_convert(const Arguments& arguments, Console& console) {
    Result<> converted = convert_file(arguments.request, core::path_of(arguments.output),
                                      arguments.conversion, console.observer());
    if (!converted || !arguments.json) {
        return converted;
    }
    return Console::print(
        core::to_line(inspect::conversion_report(arguments.output, console.warnings())));
}

} // namespace diorama::cli
