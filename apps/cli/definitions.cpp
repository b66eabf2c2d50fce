#include "definitions.hpp"

#include "bake_command.hpp"
#include "batch_command.hpp"
#include "build_command.hpp"
#include "check_command.hpp"
#include "common_options.hpp"
#include "convert_command.hpp"
#include "extract_command.hpp"
#include "shrink_command.hpp"

#include <map>

namespace diorama::cli {
namespace {

bool read_shown(const std::string& text, inspect::Traced& traced) {
    const std::map<std::string_view, bool*> kinds{
        {"pose", &traced.pose},         {"draws", &traced.draws},   {"view", &traced.view},
        {"entities", &traced.entities}, {"events", &traced.events}, {"stats", &traced.stats}};
    const std::vector<std::string_view> names = core::split(text, ",");
    for (const std::string_view name : names) {
        if (!kinds.contains(name)) {
            return false;
        }
        *kinds.at(name) = true;
    }
    return !names.empty();
}

void add_explain(CLI::App& app, Arguments& arguments) {
    CLI::App& explain = add_command(
        app, arguments.command, Command::explain, "explain",
        "Print the final keys of an entityDef or of a map's entity, and where each came from",
        "diorama explain atdm:ai_guard --data darkmod\n"
        "diorama explain guard_3 --map maps/manor.map --data darkmod --difficulty 2");
    require(add_operand(explain, "NAME", "A def; with --map, also an entity's name or index",
                        arguments.name));
    const Group group{explain, "Options"};
    group.text("--map", "FILE", "The map whose entities and difficulty rules count",
               arguments.request.input.file);
    add_section(group, Section::member, arguments.request);
    add_option(group, "--difficulty", arguments.request);
    add_option(group, "--seed", arguments.request);
    add_general(explain, arguments);
}

void add_build(CLI::App& app, Arguments& arguments) {
    CLI::App& build =
        add_command(app, arguments.command, Command::build, "build",
                    "Make a building, with rooms and portals, from a mesh or a project file",
                    "diorama build keep.glb -o keep.wmo --game-path World/wmo/Keep\n"
                    "diorama build keep.project.json -o keep.wmo");
    require(add_operand(build, "MESH", "A glTF, OBJ or FBX file, or a project file",
                        arguments.request.input.file));
    const Group group{build, "Options"};
    require(group.text("-o,--output", "OUT.wmo", "The root. Its groups and textures go beside it",
                       arguments.output));
    add_section(group, Section::member, arguments.request);
    add_build_options(group, arguments);
    add_general(build, arguments);
}

void add_convert(CLI::App& app, Arguments& arguments) {
    CLI::App& convert = add_command(
        app, arguments.command, Command::convert, "convert",
        "Any model to MDX, MDL or glTF; textures to BLP, DDS, TGA or PNG; FANT to its text and "
        "back",
        "diorama convert Imp.mdx -o Imp.glb --editable\n"
        "diorama convert Fox.glb -o Fox.mdx --scale 0.02 --rename-sequence Survey=Stand\n"
        "diorama convert Imp.mdx -o Imp.mdl --version 800\n"
        "diorama convert icons -o blp --format blp --size 64x64\n"
        "diorama convert hero.fan -o hero.json");
    const Group group{convert, "Options"};
    require(group.text("-o,--output", "OUT",
                       "A .mdx, .mdl, .glb, .gltf, .blp, .dds, .tga, .png, .fan or .json file",
                       arguments.output));
    add_convert_options(group, arguments);
    add_file(convert, arguments.request);
    add_general(convert, arguments);
}

void add_extract(CLI::App& app, Arguments& arguments) {
    CLI::App& extract =
        add_command(app, arguments.command, Command::extract, "extract",
                    "Get files out of an archive or an installed game",
                    "diorama extract Map.w3x -o map\n"
                    "diorama extract \"Warcraft III\" --only Units/Human -o human\n"
                    "diorama extract \"World of Warcraft\" --member id:123 -o bear.m2");
    require(add_operand(extract, "SOURCE", "An archive, or a game's folder",
                        arguments.request.input.file));
    const Group group{extract, "Options"};
    add_extract_options(group, arguments);
    add_section(group, Section::member, arguments.request);
    add_layers(extract, arguments.request);
    add_general(extract, arguments);
}

void add_view(CLI::App& app, Arguments& arguments) {
    Request& request = arguments.request;
    CLI::App& view = add_command(app, arguments.command, Command::view, "view",
                                 "Look at any file in a window, or edit a building",
                                 "diorama view\n"
                                 "diorama view Imp.mdx --data \"Warcraft III\"\n"
                                 "diorama view keep.project.json");
    add_operand(view, "FILE",
                "As for render; also a folder, a texture or a project file (default: the demo)",
                request.input.file);
    add_section({view, "General"}, Section::member, request);
    add_layers(view, request);
    add_general(view, arguments);
    add_playing(view, request);
    add_option({view, "id Tech maps"}, "--restore", request);
    add_picture(view, request);
}

void add_check(CLI::App& app, Arguments& arguments) {
    CLI::App& check = add_command(app, arguments.command, Command::check, "check",
                                  "Find the faults in files, folders, archives and maps",
                                  "diorama check Map.w3x --data \"Warcraft III\"\n"
                                  "diorama check Imp.mdx --fix -o Imp-fixed.mdx");
    require(add_operand(check, "PATH", "Files, folders and archives", arguments.check.paths));
    add_check_options({check, "Options"}, arguments);
    add_layers(check, arguments.request);
    add_general(check, arguments);
}

void add_shrink(CLI::App& app, Arguments& arguments) {
    CLI::App& shrink =
        add_command(app, arguments.command, Command::shrink, "shrink",
                    "Write a smaller copy of a Warcraft III map",
                    "diorama shrink Map.w3x -o Small.w3x\n"
                    "diorama shrink Map.w3x -o Small.w3x --key-error 0.5 --texture-error 4");
    require(add_operand(shrink, "MAP", "An archive or a folder", arguments.request.input.file));
    add_shrink_options({shrink, "Options"}, arguments);
    add_layers(shrink, arguments.request);
    add_general(shrink, arguments);
}

void add_batch(CLI::App& app, Arguments& arguments) {
    CLI::App& batch =
        add_command(app, arguments.command, Command::batch, "batch",
                    "Render every asset in folders and archives, with a manifest and a gallery",
                    "diorama batch uploads -o previews\n"
                    "diorama batch Map.w3x -o clips --format webp --each-sequence");
    add_operand(batch, "PATH", "Files, folders and archives", arguments.batch.paths);
    const Group group{batch, "Options"};
    require(group.text("-o,--output", "DIR",
                       "Where to write. Its own earlier outputs are kept, redone or deleted",
                       arguments.output));
    add_batch_options(group, arguments);
    add_playing(batch, arguments.request);
    add_picture(batch, arguments.request);
    add_layers(batch, arguments.request);
    add_general(batch, arguments);
}

} // namespace

void add_commands(CLI::App& app, Arguments& arguments) {
    Request& request = arguments.request;
    CLI::App& demo = add_command(app, arguments.command, Command::demo, "demo",
                                 "Render the built-in demo, and write its files beside the result",
                                 "diorama demo -o first-look");
    Group{demo, "Options"}.text("-o,--output", "DIR", "Where to write (default: diorama-demo)",
                                arguments.output);

    Group{demo, "Options"}.flag("--sources-only", "Write its files, and render nothing",
                                arguments.sources_only);

    CLI::App& render = add_command(
        app, arguments.command, Command::render, "render", "Make a picture, a clip or its sound",
        "diorama render Imp.mdx -o imp.png\n"
        "diorama render Imp.mdx -o imp.webp --sequence attack --background transparent\n"
        "diorama render Map.w3x --member Boss.mdx --data \"Warcraft III\" -o boss.mp4");
    require(Group{render, "Options"}.text("-o,--output", "OUT",
                                          "A .png, .jpg, .webp, .gif, .mp4, .webm or .wav file",
                                          arguments.output));

    add_option({render, "Options"}, "--plan", request);
    add_option({render, "Options"}, "--cut", request);

    add_view(app, arguments);
    add_build(app, arguments);
    CLI::App& bake =
        add_command(app, arguments.command, Command::bake, "bake",
                    "Light a building: vertex colours, lightmaps and tables of visibility",
                    "diorama bake keep.wmo -o keep-lit.wmo\n"
                    "diorama bake Inn.wmo --data WoW --daylight off -o night/Inn.wmo\n"
                    "diorama bake Inn.wmo --visibility-only");
    add_bake_options({bake, "Options"}, arguments);

    add_convert(app, arguments);
    add_extract(app, arguments);

    CLI::App& info =
        add_command(app, arguments.command, Command::info, "info",
                    "Say what is in a model, texture, table or archive, and what it needs",
                    "diorama info Imp.mdx\ndiorama info Map.w3x --json");

    CLI::App& trace =
        add_command(app, arguments.command, Command::trace, "trace",
                    "Print what happens as a model plays, as JSON Lines",
                    "diorama trace Imp.mdx --sequence death --time 900 --show draws\n"
                    "diorama trace Imp.mdx --sequence walk --duration 2000 --show events,stats");
    require(Group{trace, "Options"}.option(
        "--show", "WHAT", "A comma list of pose, draws, view, entities, events and stats",
        [&arguments](const std::string& text) { return read_shown(text, arguments.traced); }));

    for (CLI::App* command : {&render, &trace}) {
        add_playing(*command, request);
        const Group map{*command, "id Tech maps"};
        add_option(map, "--save", request);
        add_option(map, "--restore", request);
        add_picture(*command, request);
    }
    for (CLI::App* command : {&render, &info, &trace, &bake}) {
        add_file(*command, request);
    }
    for (CLI::App* command : {&demo, &render, &info, &trace, &bake}) {
        add_general(*command, arguments);
    }
    add_check(app, arguments);
    add_shrink(app, arguments);
    add_batch(app, arguments);
    add_explain(app, arguments);
}

} // namespace diorama::cli
