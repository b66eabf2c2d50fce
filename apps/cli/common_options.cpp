#include "common_options.hpp"

#include "core/limits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace diorama::cli {

namespace {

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

} // namespace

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
    group.flag("--strict", "Fail when a dependency is missing, or found at another path",
               input.strict);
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
    require(add_operand(command, "FILE", "A path on disk, or a game path in the data layers",
                        input.file));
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
    needs(group.option(
              "--target", "X,Y,Z", "What the camera looks at",
              [&picture](const std::string& text) { return read_point(text, picture.target); }),
          eye);
    group.number("--fov", "DEGREES",
                 "Vertical field of view, up to 170 (default: 45 with --eye, else 32)",
                 picture.fov_degrees, 0.1F, 170.0F);
    excludes(
        group.text("--camera", "NAME|INDEX",
                   "Look through one of the model's or the map's cameras; none frames a whole map",
                   picture.camera),
        eye);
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

} // namespace diorama::cli
