#include "arguments.hpp"

#include "bake_command.hpp"
#include "batch_command.hpp"
#include "build_command.hpp"
#include "check_command.hpp"
#include "convert_command.hpp"
#include "core/limits.hpp"
#include "options.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <fmt/format.h>

#include <cmath>

namespace diorama::cli {
namespace {

using namespace tools;

constexpr float largest = 1e9F;

bool read_time(const std::string& text, std::optional<Time>& time) {
    const double milliseconds = core::parse_number<double>(text).value_or(-1);
    if (milliseconds >= 0 && milliseconds <= 1e12) {
        time = Time{std::llround(milliseconds * 1000)};
        return true;
    }
    return false;
}

bool read_point(const std::string& text, std::optional<Vec3>& point) {
    std::vector<float> numbers;
    for (const std::string_view part : core::split(text, ",")) {
        numbers.push_back(core::parse_number<float>(part).value_or(NAN));
    }
    if (numbers.size() != 3 ||
        !std::ranges::all_of(numbers, [](float n) { return std::abs(n) <= largest; })) {
        return false;
    }
    point = Vec3{numbers[0], numbers[1], numbers[2]};
    return true;
}

bool read_size(const std::string& text, PictureRequest& picture) {
    const std::size_t cross = text.find_first_of("xX");
    picture.width = core::parse_number<int>(text.substr(0, cross)).value_or(0);
    picture.height = cross == std::string::npos
                         ? picture.width
                         : core::parse_number<int>(text.substr(cross + 1)).value_or(0);
    return picture.width > 0 && picture.height > 0;
}

bool read_background(std::string_view text, Color& color) {
    if (core::equal_ignoring_case(text, "transparent")) {
        color = {0, 0, 0, 0};
        return true;
    }
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    unsigned rgb = 0;
    const char* end = std::from_chars(text.data(), text.data() + text.size(), rgb, 16).ptr;
    const auto channel = [rgb](int shift) {
        return static_cast<float>((rgb >> shift) & 0xFF) / 255;
    };
    color = {channel(16), channel(8), channel(0), 1};
    return text.size() == 6 && end == text.data() + text.size();
}

bool read_limit(const std::string& text, Limits& limits) {
    const std::vector<std::string_view> parts = core::split(text, "=");
    const auto amount =
        parts.size() == 2 ? core::parse_number<std::size_t>(parts[1]) : std::nullopt;
    for (const core::NamedLimit& limit : core::named_limits()) {
        if (amount && limit.name == parts[0]) {
            limits.*limit.field = *amount;
            return true;
        }
    }
    return false;
}

bool read_shown(const std::string& text, Traced& traced) {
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

void add_general(CLI::App& command, Arguments& arguments) {
    InputRequest& input = arguments.request.input;
    std::vector<std::string_view> limit_names;
    std::ranges::transform(core::named_limits(), std::back_inserter(limit_names),
                           &core::NamedLimit::name);

    const Group group{command, "General"};
    group.option(
        "--data", "PATH",
        "A folder, archive or installation to search. Repeat it; the last wins. Also DIORAMA_DATA",
        [&input](const std::string& path) {
            input.data.push_back(path);
            return !path.empty();
        });
    group.flag("--json", "Print the result as JSON", arguments.json);
    group.flag("-q,--quiet", "Print no warnings, progress or summary", arguments.quiet);
    group.flag("--strict", "Fail when a dependency is missing", input.strict);
    group.number("--threads", "N", "Threads to use, from 1 (default: all cores)",
                 arguments.request.play.stage.threads, 1, 4096);
    group.option("--limit", "NAME=N",
                 fmt::format("Change a limit: {}", fmt::join(limit_names, ", ")),
                 [&input](const std::string& text) { return read_limit(text, input.limits); });
}

void add_layers(CLI::App& command, InputRequest& input) {
    const Group group{command, "General"};
    group.text("--listfile", "PATH", "Lines of id;path, for files that name others by number",
               input.list_file);
    group.choice("--art", "hd", "sd", "Reforged's art or the classic (default: sd)", input.hd);
}

void add_file(CLI::App& command, InputRequest& input) {
    command.add_option("FILE", input.file, "A path on disk, or a game path in the data layers")
        ->required()
        ->type_name("");
    const Group group{command, "General"};
    group.text("--member", "PATH", "The file to take when FILE is an archive", input.member);
    add_layers(command, input);
}

void add_seed(const Group& group, PlayRequest& play) {
    group.number("--seed", "N", "Seeds every random choice (default: 0)", play.stage.seed,
                 std::uint64_t{0}, UINT64_MAX);
}

void add_difficulty(const Group& group, PlayRequest& play) {
    group.number("--difficulty", "N", "Of a map, from 0 to 2 (default: the map's own, or else 0)",
                 play.difficulty, 0, 2);
}

void add_playing(CLI::App& command, PlayRequest& play) {
    const Group group{command, "Playing"};
    group.text("--sequence", "NAME|INDEX|none",
               "What to play; none is the rest pose (default: one that shows well)", play.sequence);
    group.option("--time", "MS",
                 "Milliseconds from the start of play (default for a picture: a good moment)",
                 [&play](const std::string& text) { return read_time(text, play.time); });
    group.option("--duration", "MS",
                 "Milliseconds to play (default for a clip: one pass and its effects)",
                 [&play](const std::string& text) { return read_time(text, play.duration); });
    group.number("--fps", "N", "Frames a second, up to 1000 (default: 30)", play.fps, 0.01, 1000.0);
    add_seed(group, play);
    group.number("--team", "N", "Whose colour to wear, from 0 (red) to 27", play.team, 0, 27);
    group.text("--actor", "NAME|INDEX", "Who plays an Ecstatica action (default: the first)",
               play.actor);
    group.text("--doodad-set", "NAME|INDEX|none", "A building's furniture, besides its first set",
               play.doodad_set);
    group.choice("--effects", "all", "none", "With none, only the meshes are drawn", play.effects);
    group.number("--particle-rate", "FACTOR", "Scales steady emission, up to 100 (default: 1)",
                 play.stage.particle_rate, 0.0F, 100.0F);
    group.flag("--stand-ins", "Show events that the mounted tables lack with generated effects",
               play.stage.stand_ins);
    group.choice("--decal-sounds", "on", "off",
                 "Play the sound that a decal's row names (default: on)", play.stage.decal_sounds);
    group.number("--copies", "N", "A grid of instances, each at its own phase", play.copies,
                 std::size_t{1}, SIZE_MAX);

    add_difficulty({command, "Maps"}, play);

    GroundRequest& ground = play.ground;
    const Group scenery{command, "Ground"};
    scenery.text("--ground", "none|flat|HEIGHTMAP",
                 "What takes decals (default: an unseen plane at height 0)", ground.kind);
    scenery.number("--ground-size", "UNITS", "A height map's width (default: 1024)", ground.size,
                   1e-3F, largest);
    scenery.number("--ground-relief", "UNITS",
                   "From a height map's black to its white (default: 128)", ground.relief, -largest,
                   largest);
    scenery.number("--water", "HEIGHT", "Flood the ground to this height", ground.water, -largest,
                   largest);
}

void add_picture(CLI::App& command, PictureRequest& picture) {
    const Group group{command, "Picture"};
    group.option("--size", "WxH", "In pixels (default: 512x512)",
                 [&picture](const std::string& text) { return read_size(text, picture); });
    group.option("--samples", "1|4", "Samples a pixel (default: 4)",
                 [&picture](const std::string& text) {
                     picture.samples = text == "1" ? 1 : 4;
                     return text == "1" || text == "4";
                 });
    group.option(
        "--background", "RRGGBB|transparent", "Behind the model (default: 2b2f36)",
        [&picture](const std::string& text) { return read_background(text, picture.background); });
    CLI::Option* eye = group.option(
        "--eye", "X,Y,Z",
        "Where the camera is, in the file's own space (default: framed on what is visible)",
        [&picture](const std::string& text) { return read_point(text, picture.eye); });
    group
        .option("--target", "X,Y,Z", "What the camera looks at",
                [&picture](const std::string& text) { return read_point(text, picture.target); })
        ->needs(eye);
    group.number("--fov", "DEGREES",
                 "Vertical field of view, up to 170 (default: 45 with --eye, else 32)",
                 picture.fov_degrees, 0.1F, 170.0F);
    group
        .text("--camera", "NAME|INDEX",
              "Look through one of the model's or the map's cameras; none frames a whole map",
              picture.camera)
        ->excludes(eye);
    group.flag("--turntable", "Circle the model once during a clip", picture.turntable);
    group.option("--culling", "portals|frustum|none",
                 "What a building leaves out (default: portals)",
                 [&picture](const std::string& text) {
                     picture.culling = text == "none"      ? Culling::none
                                       : text == "frustum" ? Culling::frustum
                                                           : Culling::portals;
                     return picture.culling != Culling::portals || text == "portals";
                 });
    group.choice("--lighting", "default", "none", "With none, textures show as they are",
                 picture.lighting);
    group.choice("--lightmaps", "on", "off",
                 "With off, a baked building shows its vertex light, as in the game",
                 picture.lightmaps);
}

CLI::App& add_command(CLI::App& app, Arguments& arguments, Command which, const std::string& name,
                      const std::string& summary, const std::string& examples) {
    CLI::App& command = *app.add_subcommand(name, summary);
    command.callback([&arguments, which] { arguments.command = which; });
    command.footer("Examples:\n" + examples);
    return command;
}

void add_explain(CLI::App& app, Arguments& arguments) {
    CLI::App& explain = add_command(
        app, arguments, Command::explain, "explain",
        "Print the final keys of an entityDef or of a map's entity, and where each came from",
        "  diorama explain atdm:ai_guard --data darkmod\n"
        "  diorama explain guard_3 --map maps/manor.map --data darkmod --difficulty 2");
    explain.add_option("NAME", arguments.name, "A def; with --map, also an entity's name or index")
        ->required()
        ->type_name("");
    const Group group{explain, "Options"};
    group.text("--map", "FILE", "The map whose entities and difficulty rules count",
               arguments.request.input.file);
    group.text("--member", "PATH", "The map to take when FILE is an archive",
               arguments.request.input.member);
    add_difficulty(group, arguments.request.play);
    add_seed(group, arguments.request.play);
    add_general(explain, arguments);
}

void add_build(CLI::App& app, Arguments& arguments) {
    CLI::App& build =
        add_command(app, arguments, Command::build, "build",
                    "Make a building, with rooms and portals, from a mesh or a project file",
                    "  diorama build keep.glb -o keep.wmo --game-path World/wmo/Keep\n"
                    "  diorama build keep.project.json -o keep.wmo");
    build
        .add_option("MESH", arguments.request.input.file,
                    "A glTF, OBJ or FBX file, or a project file")
        ->required()
        ->type_name("");
    const Group group{build, "Options"};
    group
        .text("-o,--output", "OUT.wmo", "The root. Its groups and textures go beside it",
              arguments.output)
        ->required();
    group.text("--member", "PATH", "The mesh to take when MESH is an archive",
               arguments.request.input.member);
    add_build_options(group, arguments);
    add_general(build, arguments);
}

void add_convert(CLI::App& app, Arguments& arguments) {
    CLI::App& convert = add_command(
        app, arguments, Command::convert, "convert",
        "Between MDX and MDL, or FANT and its text; textures to PNG or BLP; any model to glTF",
        "  diorama convert Imp.mdx -o Imp.mdl --version 800\n"
        "  diorama convert Imp.mdx -o Imp.glb --team 1\n"
        "  diorama convert skin.png -o skin.blp\n"
        "  diorama convert hero.fan -o hero.json");
    const Group group{convert, "Options"};
    group
        .text("-o,--output", "OUT", "A .mdx, .mdl, .fan, .json, .png, .blp, .glb or .gltf file",
              arguments.output)
        ->required();
    add_convert_options(group, arguments);
    add_file(convert, arguments.request.input);
    add_general(convert, arguments);
}

void add_view(CLI::App& app, Arguments& arguments) {
    Request& request = arguments.request;
    CLI::App& view = add_command(app, arguments, Command::view, "view",
                                 "Look at any file in a window, or edit a building",
                                 "  diorama view\n"
                                 "  diorama view Imp.mdx --data \"Warcraft III\"\n"
                                 "  diorama view keep.project.json");
    view.add_option("FILE", request.input.file,
                    "As for render; also a folder, a texture or a project file (default: the demo)")
        ->type_name("");
    Group{view, "General"}.text("--member", "PATH", "The file to take when FILE is an archive",
                                request.input.member);
    add_layers(view, request.input);
    add_general(view, arguments);
    add_playing(view, request.play);
    Group{view, "Maps"}.text("--restore", "FILE", "Go on from a save", request.play.restore);
    add_picture(view, request.picture);
}

void add_check(CLI::App& app, Arguments& arguments) {
    CLI::App& check = add_command(app, arguments, Command::check, "check",
                                  "Find the faults in files, folders, archives and maps",
                                  "  diorama check Map.w3x --data \"Warcraft III\"\n"
                                  "  diorama check Imp.mdx --fix -o Imp-fixed.mdx");
    check.add_option("PATH", arguments.check.paths, "Files, folders and archives")
        ->required()
        ->type_name("");
    add_check_options({check, "Options"}, arguments);
    add_layers(check, arguments.request.input);
    add_general(check, arguments);
}

void add_batch(CLI::App& app, Arguments& arguments) {
    CLI::App& batch =
        add_command(app, arguments, Command::batch, "batch",
                    "Render every asset in folders and archives, with a manifest and a gallery",
                    "  diorama batch uploads -o previews --isolate\n"
                    "  diorama batch Map.w3x -o clips --format webp --each-sequence");
    batch.add_option("PATH", arguments.batch.paths, "Files, folders and archives")->type_name("");
    const Group group{batch, "Options"};
    group
        .text("-o,--output", "DIR", "Where to write. What is there and up to date is kept",
              arguments.output)
        ->required();
    add_batch_options(group, arguments);
    add_playing(batch, arguments.request.play);
    add_picture(batch, arguments.request.picture);
    add_layers(batch, arguments.request.input);
    add_general(batch, arguments);
}

void add_commands(CLI::App& app, Arguments& arguments) {
    Request& request = arguments.request;
    CLI::App& demo = add_command(app, arguments, Command::demo, "demo",
                                 "Render the built-in demo, and write its files beside the result",
                                 "  diorama demo -o first-look");
    Group{demo, "Options"}.text("-o,--output", "DIR", "Where to write (default: diorama-demo)",
                                arguments.output);

    Group{demo, "Options"}.flag("--sources-only", "Write its files, and render nothing",
                                arguments.sources_only);

    CLI::App& render = add_command(
        app, arguments, Command::render, "render", "Make a picture, a clip or its sound",
        "  diorama render Imp.mdx -o imp.png\n"
        "  diorama render Imp.mdx -o imp.webp --sequence attack --background transparent\n"
        "  diorama render Map.w3x --member Boss.mdx --data \"Warcraft III\" -o boss.mp4");
    Group{render, "Options"}
        .text("-o,--output", "OUT", "A .png, .jpg, .webp, .gif, .mp4, .webm or .wav file",
              arguments.output)
        ->required();

    Group{render, "Options"}.flag("--plan", "Draw a building's floor plan: its groups and portals",
                                  request.picture.plan);

    add_view(app, arguments);
    add_build(app, arguments);
    CLI::App& bake =
        add_command(app, arguments, Command::bake, "bake",
                    "Light a building: vertex colours, lightmaps and tables of visibility",
                    "  diorama bake keep.wmo -o keep-lit.wmo\n"
                    "  diorama bake Inn.wmo --data WoW --daylight off -o night/Inn.wmo\n"
                    "  diorama bake Inn.wmo --visibility-only");
    add_bake_options({bake, "Options"}, arguments);

    add_convert(app, arguments);

    CLI::App& info =
        add_command(app, arguments, Command::info, "info",
                    "Say what is in a model, texture, table or archive, and what it needs",
                    "  diorama info Imp.mdx\n  diorama info Map.w3x --json");

    CLI::App& trace =
        add_command(app, arguments, Command::trace, "trace",
                    "Print what happens as a model plays, as JSON Lines",
                    "  diorama trace Imp.mdx --sequence death --time 900 --show draws   (why is a "
                    "part invisible?)\n"
                    "  diorama trace Imp.mdx --sequence walk --duration 2000 --show events,stats");
    Group{trace, "Options"}
        .option(
            "--show", "WHAT", "A comma list of pose, draws, view, entities, events and stats",
            [&arguments](const std::string& text) { return read_shown(text, arguments.traced); })
        ->required();

    for (CLI::App* command : {&render, &trace}) {
        add_playing(*command, request.play);
        const Group map{*command, "Maps"};
        map.text("--save", "FILE", "Save the entities and scripts at the end of play",
                 request.play.save);
        map.text("--restore", "FILE", "Go on from a save, on the same clock", request.play.restore);
        add_picture(*command, request.picture);
    }
    for (CLI::App* command : {&render, &info, &trace, &bake}) {
        add_file(*command, request.input);
    }
    for (CLI::App* command : {&demo, &render, &info, &trace, &bake}) {
        add_general(*command, arguments);
    }
}

} // namespace

CLI::Option* Group::option(const std::string& name, const std::string& form,
                           const std::string& help,
                           const std::function<bool(const std::string&)>& read) const {
    const auto read_all = [=](const CLI::results_t& values) {
        for (const std::string& value : values) {
            if (!read(value)) {
                throw CLI::ValidationError{fmt::format("{} cannot be \"{}\"; it takes {}: {}", name,
                                                       core::printable(value), form, help)};
            }
        }
        return true;
    };
    return command.add_option(name, read_all, help)->type_name(form)->group(title)->take_all();
}

void Group::flag(const std::string& name, const std::string& help, bool& target) const {
    command.add_flag_callback(name, [&target] { target = true; }, help)->group(title);
}

std::variant<Arguments, ExitStatus> parse_arguments(int count, char** words) {
    Arguments arguments{.words = {words + 1, words + count}};
    if (const char* layers = std::getenv("DIORAMA_DATA")) {
        for (const std::string_view layer : core::split(layers, ":")) {
            arguments.request.input.data.emplace_back(layer);
        }
    }
    CLI::App app{"Plays classic game assets without the game, a GPU or a display.", "diorama"};
    app.set_version_flag("--version", "diorama " DIORAMA_VERSION);
    app.require_subcommand(0, 1);
    app.get_formatter()->column_width(36);
    add_commands(app, arguments);
    add_check(app, arguments);
    add_batch(app, arguments);
    add_explain(app, arguments);
    app.footer("Start with `diorama demo`. `diorama COMMAND --help` lists a command's options.\n"
               "Exit status: 0 done, 1 faults or failures, 2 wrong usage, 3 unreadable input, 4 "
               "the machine failed.");
    try {
        app.parse(count, words);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? done : wrong_usage;
    }
    if (app.get_subcommands().empty()) {
        std::fputs(app.help().c_str(), stderr);
        return wrong_usage;
    }
    return arguments;
}

} // namespace diorama::cli
