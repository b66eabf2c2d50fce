#include "common_options.hpp"

#include <map>

namespace diorama::cli {

void add_section(const Group& group, Section section, Request& request) {
    std::map<std::string, CLI::Option*> added;
    for (const api::RequestOption& one : api::options_of(request)) {
        if (one.section == section) {
            added[one.option.name] = group.add(one.option);
        }
    }
    if (section == Section::picture) {
        excludes(added.at("--camera"), added.at("--eye"));
    }
}

void add_option(const Group& group, std::string_view name, Request& request) {
    for (const api::RequestOption& one : api::options_of(request)) {
        if (one.option.name == name) {
            group.add(one.option);
        }
    }
}

void add_general(CLI::App& command, Arguments& arguments) {
    const Group group{command, "General"};
    add_section(group, Section::general, arguments.request);
    group.flag("--json", "Print the result as JSON", arguments.json);
    group.flag("-q,--quiet", "Print no warnings, progress or summary", arguments.quiet);
}

void add_layers(CLI::App& command, Request& request) {
    add_section({command, "General"}, Section::layers, request);
}

void add_file(CLI::App& command, Request& request) {
    require(add_operand(command, "FILE", "A path on disk, or a game path in the data layers",
                        request.input.file));
    add_section({command, "General"}, Section::member, request);
    add_layers(command, request);
}

void add_playing(CLI::App& command, Request& request) {
    add_section({command, "Playing"}, Section::playing, request);
    add_option({command, "id Tech maps"}, "--difficulty", request);
    add_option({command, "id Tech maps"}, "--scripts", request);
    add_section({command, "Ground"}, Section::ground, request);
}

void add_picture(CLI::App& command, Request& request) {
    add_section({command, "Picture"}, Section::picture, request);
}

} // namespace diorama::cli
