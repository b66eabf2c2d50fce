#include "api/request_options.hpp"

#include "api/games.hpp"
#include "core/limits.hpp"
#include "core/math.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::api {
namespace {

using Values = std::vector<std::string>;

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

Option time(std::string name, std::string help, std::optional<Time>& target) {
    const auto spell = [](Time value) { return fmt::format("{}", core::to_milliseconds(value)); };
    return {std::move(name), "MS", std::move(help),
            [&target](const std::string& value) { return read_time(value, target); },
            [&target, spell] { return spelled(target, spell); }};
}

Option point(std::string name, std::string help, std::optional<Vec3>& target) {
    const auto spell = [](Vec3 at) {
        return fmt::format("{},{},{}", at.x + 0.0F, at.y + 0.0F, at.z + 0.0F);
    };
    return {std::move(name), "X,Y,Z", std::move(help),
            [&target](const std::string& value) { return read_point(value, target); },
            [&target, spell] { return spelled(target, spell); }};
}

Option data(std::vector<std::string>& layers) {
    const auto read = [&layers](const std::string& path) {
        layers.push_back(path);
        return !path.empty();
    };
    return {
        "--data", "PATH",
        "A folder, archive or installation to search. Repeat it; the last wins. Also DIORAMA_DATA",
        read, [&layers] { return layers; }};
}

Option encoding(std::string& name) {
    return {"--encoding", "NAME",
            "The code page of names and text that are not Unicode: gbk, big5, cp949, shift_jis, "
            "cp1251 and so on (default: cp1252)",
            [&name](const std::string& value) {
                name = value;
                return !value.empty();
            },
            [&name] { return name.empty() ? Values{} : Values{name}; }};
}

Option limit(Limits& limits) {
    std::vector<std::string_view> names;
    std::ranges::transform(core::named_limits(), std::back_inserter(names),
                           &core::NamedLimit::name);
    const auto values = [&limits] {
        Values all;
        for (const core::NamedLimit& one : core::named_limits()) {
            all.push_back(fmt::format("{}={}", one.name, limits.*one.field));
        }
        return all;
    };
    return {"--limit", "NAME=N", fmt::format("Change a limit: {}", fmt::join(names, ", ")),
            [&limits](const std::string& value) { return read_limit(value, limits); }, values};
}

Option size(PictureRequest& picture) {
    return {"--size", "WxH", "In pixels (default: 512x512)",
            [&picture](const std::string& value) { return read_size(value, picture); },
            [&picture] { return Values{fmt::format("{}x{}", picture.width, picture.height)}; }};
}

Option samples(int& count) {
    const auto read = [&count](const std::string& value) {
        count = value == "1" ? 1 : 4;
        return value == "1" || value == "4";
    };
    return {"--samples", "1|4", "Samples a pixel (default: 4)", read,
            [&count] { return Values{std::to_string(count)}; }};
}

Option background(Color& color) {
    const auto values = [&color] {
        const auto byte = [](float channel) { return std::lround(channel * 255); };
        return Values{color.a < 1 ? "transparent"
                                  : fmt::format("{:02x}{:02x}{:02x}", byte(color.r), byte(color.g),
                                                byte(color.b))};
    };
    return {"--background", "RRGGBB|transparent", "Behind the model (default: 2b2f36)",
            [&color](const std::string& value) { return read_background(value, color); }, values};
}

Option culling(Culling& target) {
    static constexpr std::array<std::string_view, 3> names{"portals", "frustum", "none"};
    const auto read = [&target](const std::string& value) {
        const auto found = std::ranges::find(names, value);
        target = found == names.end() ? target : static_cast<Culling>(found - names.begin());
        return found != names.end();
    };
    return {"--culling", "portals|frustum|none", "What is left out of a view (default: portals)",
            read,
            [&target] { return Values{std::string{names[static_cast<std::size_t>(target)]}}; }};
}

std::vector<Option> general_options(Request& request) {
    Option threads = number("--threads", "N", "Threads to use, from 1 (default: all cores)",
                            request.play.stage.threads, 1, 4096);
    threads.values = [] { return Values{}; }; // No result depends on it.
    return {data(request.input.data), encoding(request.input.encoding),
            flag("--strict", "Fail when a dependency is missing, or found at another path",
                 request.input.strict),
            threads, limit(request.input.limits)};
}

std::vector<Option> layer_options(InputRequest& input) {
    return {text("--listfile", "PATH", "Lines of id;path, for files that name others by number",
                 input.list_file),
            choice("--art", "hd", "sd", "Reforged's art or the classic (default: sd)", input.hd),
            text("--product", "NAME",
                 "Of an installation that has several, such as wow_classic (default: wow or w3)",
                 input.product),
            text("--locale", "NAME",
                 "The game's language, such as deDE (default: the installed one)", input.locale),
            text("--tileset", "LETTER",
                 "Whose cliffs, water and skins to take (default: the map's own)", input.tileset)};
}

std::vector<Option> playing_options(PlayRequest& play) {
    std::vector<Option> options{
        text("--sequence", "NAME|INDEX|none",
             "What to play; none is the rest pose (default: one that shows well)", play.sequence),
        time("--time", "Milliseconds from the start of play (default for a picture: a good moment)",
             play.time),
        time("--duration", "Milliseconds to play (default for a clip: one pass and its effects)",
             play.duration),
        number("--fps", "N", "Frames a second, up to 1000 (default: 30)", play.fps, 0.01, 1000.0),
        number("--seed", "N", "Seeds every random choice (default: 0)", play.stage.seed,
               std::uint64_t{0}, UINT64_MAX),
        number("--team", "N", "Whose colour to wear, from 0 (red) to 27", play.team, 0, 27)};
    std::ranges::move(variant_options(play.variants), std::back_inserter(options));
    std::ranges::move(appearance_options(play.appearance), std::back_inserter(options));
    options.insert(
        options.end(),
        {choice("--effects", "all", "none", "With none, only the meshes are drawn", play.effects),
         number("--particle-rate", "FACTOR", "Scales steady emission, up to 100 (default: 1)",
                play.stage.particle_rate, 0.0F, 100.0F),
         flag("--stand-ins",
              "Show PopcornFX emitters, and events that the mounted tables lack, with generated "
              "effects",
              play.stage.stand_ins),
         choice("--decal-sounds", "on", "off",
                "Play the sound that a decal's row names (default: on)", play.stage.decal_sounds),
         number("--copies", "N", "A grid of instances, each at its own phase", play.copies,
                std::size_t{1}, SIZE_MAX)});
    return options;
}

std::vector<Option> ground_options(GroundRequest& ground) {
    return {text("--ground", "none|flat|terrain|HEIGHTMAP",
                 "What takes decals (default: an unseen plane at height 0)", ground.kind),
            number("--ground-size", "UNITS", "A height map's width (default: 1024)", ground.size,
                   1e-3F, largest),
            number("--ground-relief", "UNITS",
                   "From a height map's black to its white (default: 128)", ground.relief, -largest,
                   largest),
            number("--water", "HEIGHT", "Flood the ground to this height", ground.water, -largest,
                   largest)};
}

std::vector<Option> picture_options(PictureRequest& picture) {
    return {
        size(picture),
        samples(picture.samples),
        background(picture.background),
        point("--eye",
              "Where the camera is, in the file's own space (default: framed on what is visible)",
              picture.eye),
        point("--target", "What the camera looks at", picture.target),
        number("--fov", "DEGREES",
               "Vertical field of view, up to 170 (default: 45 with --eye, else 32)",
               picture.fov_degrees, 0.1F, 170.0F),
        text("--camera", "NAME|INDEX",
             "One of the file's cameras; game for a player's view of --target; none for the whole",
             picture.camera),
        flag("--turntable", "Circle the model once during a clip", picture.turntable),
        culling(picture.culling),
        choice("--lighting", "default", "none", "With none, textures show as they are",
               picture.lighting),
        choice("--lightmaps", "on", "off",
               "With off, a baked building shows its vertex light, as in the game",
               picture.lightmaps)};
}

std::vector<Option> single_options(Request& request) {
    PlayRequest& play = request.play;
    return {number("--difficulty", "N", "Of a map, from 0 to 2 (default: the map's own, or else 0)",
                   play.difficulty, 0, 2),
            choice("--scripts", "on", "off", "Whether a map's scripts run", play.scripts),
            text("--save", "FILE", "Save the entities and scripts at the end of play", play.save),
            text("--restore", "FILE", "Go on from a save, on the same clock", play.restore),
            number("--cut", "Z",
                   "The height at which a map's plan is cut (default: the player's eyes)",
                   request.picture.cut, -1e6F, 1e6F),
            flag("--plan", "Draw the floor plan of a building or a map", request.picture.plan)};
}

} // namespace

std::vector<Option> variant_options(Variants& variants, std::string_view lead) {
    std::vector<Option> options;
    for (const asset::Variant* variant : api::games().variants()) {
        const std::string name{variant->name};
        const auto read = [&variants, name](const std::string& value) {
            variants[name] = value;
            return true;
        };
        const auto values = [&variants, name] {
            return Values{variants.contains(name) ? variants.at(name) : ""};
        };
        options.push_back({"--" + name, variant->may_be_none ? "NAME|INDEX|none" : "NAME|INDEX",
                           fmt::format("{}{}", lead, variant->help), read, values});
    }
    return options;
}

std::vector<Option> appearance_options(Appearance& appearance, std::string_view lead) {
    const auto read_skin = [&appearance](const std::string& path) {
        appearance.skins.push_back(path);
        return !path.empty();
    };
    const auto read_geosets = [&appearance](const std::string& list) {
        appearance.geosets.clear();
        const std::vector<std::string_view> words = core::split(list, ", ");
        for (const std::string_view word : words) {
            if (const auto id = core::parse_number<std::uint16_t>(word)) {
                appearance.geosets.push_back(*id);
            }
        }
        return !words.empty() && appearance.geosets.size() == words.size();
    };
    const auto geosets = [&appearance] {
        const std::string list = fmt::format("{}", fmt::join(appearance.geosets, ","));
        return list.empty() ? Values{} : Values{list};
    };
    return {
        {"--skin", "FILE",
         fmt::format("{}A texture for an M2's replaceable slot, or a Warcraft model's main "
                     "texture. Repeat it for further slots",
                     lead),
         read_skin, [&appearance] { return appearance.skins; }},
        {"--geosets", "N,N...",
         fmt::format("{}Of an M2: 402 shows variant 2 of group 4, in place of the usual one", lead),
         read_geosets, geosets}};
}

std::vector<RequestOption> options_of(Request& request) {
    std::vector<RequestOption> all;
    const auto add = [&all](Section section, std::vector<Option> options) {
        for (Option& option : options) {
            all.push_back({section, std::move(option)});
        }
    };
    add(Section::member, {text("--member", "PATH", "The file to take when the input is an archive",
                               request.input.member)});
    add(Section::general, general_options(request));
    add(Section::layers, layer_options(request.input));
    add(Section::playing, playing_options(request.play));
    add(Section::ground, ground_options(request.play.ground));
    add(Section::picture, picture_options(request.picture));
    add(Section::single, single_options(request));
    return all;
}

std::vector<Setting> settings_of(Request request) {
    Request usual;
    const std::vector<RequestOption> defaults = options_of(usual);
    const std::vector<RequestOption> options = options_of(request);
    std::vector<Setting> settings;
    for (std::size_t i = 0; i < options.size(); ++i) {
        const Option& option = options[i].option;
        const Values implied = defaults[i].option.values();
        for (const std::string& value : option.values()) {
            if (std::ranges::count(implied, value) == 0) {
                settings.push_back(
                    {option.name, option.form.empty() ? std::nullopt : std::optional{value}});
            }
        }
    }
    return settings;
}

} // namespace diorama::api
