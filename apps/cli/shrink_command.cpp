#include "shrink_command.hpp"

#include "check_command.hpp"
#include "core/json.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"

#include <fmt/core.h>

namespace diorama::cli {
namespace {

std::string text_of(const std::string& output, const Shrunk& shrunk) {
    std::string text = fmt::format("{}: {} bytes, from {}", core::printable(output),
                                   shrunk.size_after, shrunk.size_before);
    for (const auto& [name, saved, files] : shrunk.steps) {
        text += fmt::format("\n{:>12} saved by {}{}{}", saved, name, files.empty() ? "" : ": ",
                            core::printable(core::some_of(files, 3)));
    }
    for (const std::string& note : shrunk.notes) {
        text += "\nNote: " + core::printable(note);
    }
    return text;
}

Json json_of(const std::string& output, const Shrunk& shrunk) {
    Json steps = Json::array();
    for (const auto& [name, saved, files] : shrunk.steps) {
        steps.push_back({{"step", name}, {"saved", saved}, {"files", files}});
    }
    return {{"output", core::to_utf8(output)},
            {"size_before", shrunk.size_before},
            {"size_after", shrunk.size_after},
            {"steps", steps},
            {"notes", shrunk.notes}};
}

} // namespace

void add_shrink_options(const Group& group, Arguments& arguments) {
    ShrinkOptions& options = arguments.shrinking;
    require(group.text("-o,--output", "OUT.w3x", "The new map", arguments.output));
    group.flag("--keep-unused", "Keep the imports that nothing uses", options.keep_unused);
    add_mentions_option(group, options.mentions);
    group.number("--key-error", "E",
                 "Drop keys while each node stays within E units, degrees and percent",
                 options.key_error, 0.0F, 90.0F);
    group.number("--texture-error", "E",
                 "Compress BLPs while their mean error stays within E of 255",
                 options.texture_error, 0.0F, 255.0F);
}

Result<> run_shrink(const Arguments& arguments, Console& /*console*/) {
    const Result<Shrunk> shrunk =
        shrink_map(arguments.request, core::path_of(arguments.output), arguments.shrinking);
    DIORAMA_TRY(shrunk);
    return arguments.json    ? Console::print(core::to_line(json_of(arguments.output, *shrunk)))
           : arguments.quiet ? Result<>{}
                             : Console::print(text_of(arguments.output, *shrunk));
}

} // namespace diorama::cli
