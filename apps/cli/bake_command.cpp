#include "bake_command.hpp"

#include "core/diagnostics.hpp"
#include "tools/json.hpp"

#include <fmt/core.h>

namespace diorama::cli {

using namespace tools;

void add_bake_options(const Group& group, Arguments& arguments) {
    group.text("-o,--output", "OUT.wmo",
               "Save a copy of the building here, with the tables beside the copy",
               arguments.output);
    group.flag("--visibility-only", "Only portal distances and potentially visible sets",
               arguments.bake.visibility_only);
}

Result<> run_bake(const Arguments& arguments, Console& console) {
    if (!arguments.bake.visibility_only) {
        return core::caller_error("usage", arguments.request.input.file,
                                  "bake needs --visibility-only");
    }
    const Result<Baked> baked =
        bake_visibility(arguments.request, arguments.output, console.observer());
    if (!baked) {
        return baked.error();
    }
    if (arguments.json) {
        return Console::print(to_line({{"outputs", baked->outputs},
                                       {"groups", baked->groups},
                                       {"mean_visible", baked->mean_visible}}));
    }
    return arguments.quiet ? Result<>{}
                           : Console::print(core::printable(fmt::format(
                                 "{}: from one of its {} groups, {:.1f} may be seen on average",
                                 baked->outputs.back(), baked->groups, baked->mean_visible)));
}

} // namespace diorama::cli
