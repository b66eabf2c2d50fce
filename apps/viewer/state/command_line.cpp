#include "viewer/state/command_line.hpp"

#include "core/limits.hpp"
#include "core/math.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

namespace diorama::viewer {
namespace {

class Words {
public:
    std::string text;

    void add(std::string_view option, const std::string& value) {
        text += value.empty() ? "" : fmt::format(" --{} {}", option, core::shell_word(value));
    }

    /// With '=', since a number may begin with a minus.
    template <class T>
    void add(std::string_view option, T value, T usual) {
        text += value == usual ? "" : fmt::format(" --{}={}", option, value);
    }

    template <class T>
    void add(std::string_view option, const std::optional<T>& value) {
        text += value ? fmt::format(" --{}={}", option, spelled(*value)) : "";
    }

    void add_if(bool wanted, std::string_view words) {
        text += wanted ? fmt::format(" --{}", words) : "";
    }

private:
    static auto spelled(auto number) { return number; }
    static double spelled(Time time) { return core::to_milliseconds(time); }
    static std::string spelled(Vec3 point) {
        return fmt::format("{},{},{}", point.x + 0.0F, point.y + 0.0F, point.z + 0.0F);
    }
};

void add_input(const InputRequest& input, Words& words) {
    words.add("member", input.member);
    for (const std::string& layer : input.data) {
        words.add("data", layer);
    }
    words.add("listfile", input.list_file);
    words.add_if(input.hd, "art hd");
    for (const core::NamedLimit& limit : core::named_limits()) {
        words.add_if(input.limits.*limit.field != Limits{}.*limit.field,
                     fmt::format("limit {}={}", limit.name, input.limits.*limit.field));
    }
}

void add_play(const PlayRequest& play, Words& words) {
    const PlayRequest usual;
    words.add("sequence", play.sequence);
    words.add("time", play.time);
    words.add("duration", play.duration);
    words.add("fps", play.fps, usual.fps);
    words.add("team", play.team, usual.team);
    words.add("doodad-set", play.doodad_set);
    words.add("actor", play.actor);
    words.add("difficulty", play.difficulty);
    words.add("restore", play.restore);
    words.add_if(!play.effects, "effects none");
    words.add("copies", play.copies, usual.copies);
    words.add("seed", play.stage.seed, usual.stage.seed);
    words.add("particle-rate", play.stage.particle_rate, usual.stage.particle_rate);
    words.add_if(play.stage.stand_ins, "stand-ins");
    words.add_if(!play.stage.decal_sounds, "decal-sounds off");
    words.add("ground", play.ground.kind);
    words.add("ground-size", play.ground.size, usual.ground.size);
    words.add("ground-relief", play.ground.relief, usual.ground.relief);
    words.add("water", play.ground.water);
}

void add_picture(const PictureRequest& picture, Words& words) {
    const PictureRequest usual;
    const auto byte = [](float channel) { return std::lround(channel * 255); };
    const Color back = picture.background;
    words.add("size", fmt::format("{}x{}", picture.width, picture.height));
    words.add("samples", picture.samples, usual.samples);
    words.add("background", back == usual.background ? ""
                            : back.a < 1             ? "transparent"
                                         : fmt::format("{:02x}{:02x}{:02x}", byte(back.r),
                                                       byte(back.g), byte(back.b)));
    words.add("camera", picture.camera.value_or(""));
    words.add("eye", picture.eye);
    words.add("target", picture.target);
    words.add("fov", picture.fov_degrees);
    words.add_if(!picture.lighting, "lighting none");
    words.add_if(!picture.lightmaps, "lightmaps off");
    words.add_if(picture.culling != Culling::portals,
                 picture.culling == Culling::none ? "culling none" : "culling frustum");
}

} // namespace

std::string render_command(const Request& request, const std::string& output) {
    Words words{"diorama render " + core::shell_word(request.input.file)};
    add_input(request.input, words);
    add_play(request.play, words);
    add_picture(request.picture, words);
    return words.text + " -o " + core::shell_word(output);
}

} // namespace diorama::viewer
