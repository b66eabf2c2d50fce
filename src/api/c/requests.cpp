#include "api/c/requests.hpp"

#include "api/request_options.hpp"
#include "vfs/file_system.hpp"

#include <algorithm>
#include <cmath>

namespace diorama::c_api {
namespace {

using api::RequestOption;
using api::Section;

bool is_for_files(const RequestOption& one) {
    return one.section == Section::layers || one.option.name == "--limit";
}

bool is_for_view(const RequestOption& one) {
    return one.section >= Section::playing || one.option.name == "--threads";
}

Result<> apply(const diorama_setting* list, std::size_t count,
               bool (*is_allowed)(const RequestOption&), Request& request) {
    if (count == 0) {
        return {};
    }
    DIORAMA_TRY(require(list, "settings"));
    const std::vector<RequestOption> options = api::options_of(request);
    for (const diorama_setting& setting : std::span{list, count}) {
        const std::string name = text_or_empty(setting.name);
        const auto found = std::ranges::find(
            options, "--" + name, [](const RequestOption& one) { return one.option.name; });
        if (found == options.end() || !is_allowed(*found)) {
            return misuse(fmt::format("there is no setting \"{}\" here", name));
        }
        const api::Option& option = found->option;
        const std::string value = text_or_empty(setting.value);
        if ((option.form.empty() && !value.empty()) || !option.read(value)) {
            return misuse(fmt::format("the setting \"{}\" cannot be \"{}\"", name, value),
                          option.form.empty()
                              ? "it takes no value"
                              : fmt::format("give {}. {}", option.form, option.help));
        }
    }
    return {};
}

Result<> read_view(const diorama_view& view, Request& request) {
    PictureRequest& picture = request.picture;
    if (view.width < 0 || view.height < 0) {
        return misuse(fmt::format("a picture cannot be {} by {}", view.width, view.height));
    }
    picture.width = view.width > 0 ? view.width : picture.width;
    picture.height = view.height > 0 ? view.height : picture.width;
    if (view.camera != nullptr) {
        picture.camera = view.camera;
    }
    if (view.background != nullptr) {
        const Result<Color> color = color_of(view.background);
        DIORAMA_TRY(color);
        picture.background = *color;
    }
    if (view.time_ms != nullptr) {
        const Result<Time> time = time_of(*view.time_ms, "time_ms");
        DIORAMA_TRY(time);
        request.play.time = *time;
    }
    DIORAMA_TRY(team_of(view.team));
    request.play.team = view.team;
    request.play.sequence = text_or_empty(view.sequence);
    DIORAMA_TRY(apply(view.settings, view.setting_count, is_for_view, request));
    if (picture.eye ? picture.camera.has_value() : picture.target.has_value()) {
        return misuse("\"target\" needs \"eye\", and \"eye\" excludes a camera");
    }
    return {};
}

} // namespace

Result<Color> color_of(const float* rgba) {
    DIORAMA_TRY(require(rgba, "rgba"));
    if (!std::all_of(rgba, rgba + 4, [](float part) { return part >= 0 && part <= 1; })) {
        return misuse("each part of a colour is from 0 to 1");
    }
    return Color{rgba[0], rgba[1], rgba[2], rgba[3]};
}

Result<Time> time_of(double milliseconds, std::string_view name) {
    constexpr double most = 1e12;
    if (milliseconds >= 0 && milliseconds <= most) {
        return Time{std::llround(milliseconds * 1000)};
    }
    return misuse(fmt::format("`{}` cannot be {}", name, milliseconds));
}

Result<int> team_of(int team) {
    constexpr int last = 27;
    if (team < 0 || team > last) {
        return misuse(fmt::format("there is no team {}", team), fmt::format("give 0 to {}", last));
    }
    return team;
}

Result<Job> job_of(const diorama_input* input, const diorama_view* view) {
    const Result<diorama_input> given = whole(input, "input");
    DIORAMA_TRY(given);
    if (given->file == nullptr || *given->file == 0) {
        return misuse("the input names no file");
    }
    Job job;
    InputRequest& wanted = job.request.input;
    wanted.file = given->file;
    wanted.member = text_or_empty(given->member);
    wanted.strict = given->strict != 0;
    if (given->files != nullptr) {
        wanted.mounted = &given->files->layers;
        wanted.limits = wanted.mounted->system().limits();
        job.warnings = wanted.mounted->notes();
    }
    DIORAMA_TRY(whole(view, "view").and_then([&](const diorama_view& shown) {
        return read_view(shown, job.request);
    }));
    return job;
}

Result<InputRequest> layers_of(const diorama_files_options* options) {
    const Result<diorama_files_options> given = whole(options, "options");
    DIORAMA_TRY(given);
    Request request{.input = {.hd = given->hd != 0, .encoding = text_or_empty(given->encoding)}};
    DIORAMA_TRY(apply(given->settings, given->setting_count, is_for_files, request));
    return request.input;
}

} // namespace diorama::c_api
