// Checking and converting.
#include "api/c/requests.hpp"
#include "api/input.hpp"
#include "core/math.hpp"
#include "core/paths.hpp"
#include "inspect/reports.hpp"

using namespace diorama;
using namespace diorama::c_api;

namespace {

/// A member is sought in its archive, so that the rest of that is not checked.
Result<Checked> check(InputRequest input, const std::filesystem::path& fix_to) {
    CheckOptions options{.paths = {input.file}, .fix = !fix_to.empty(), .output = fix_to};
    if (input.member.empty()) {
        return check_files(input, options);
    }
    Result<Files> files = api::mount_data(input, input.file);
    DIORAMA_TRY(files);
    const Result<std::string> path = files->open(input.file, input.member);
    DIORAMA_TRY(path);
    input.mounted = &*files;
    options.paths = {*path};
    return check_files(input, options);
}

Result<> add_edit(std::string_view name, const std::string& value, ModelEdits& edits) {
    const std::size_t sign = value.find('=');
    if (name == "drop-sequence") {
        edits.dropped_sequences.push_back(value);
    } else if (name == "rename-sequence" && sign != std::string::npos && sign + 1 < value.size()) {
        edits.renamed_sequences.emplace_back(value.substr(0, sign), value.substr(sign + 1));
    } else if (name == "texture-path" && sign != std::string::npos) {
        edits.texture_paths.emplace_back(value.substr(0, sign), value.substr(sign + 1));
    } else {
        return misuse("an edit is drop-sequence, or rename-sequence or texture-path with OLD=NEW");
    }
    return {};
}

Result<> read_edits(const diorama_convert_options& given, ConvertOptions& options) {
    constexpr int longest_side = 16'384;
    const Vec3 turn{given.turn[0], given.turn[1], given.turn[2]};
    const Vec3 move{given.move[0], given.move[1], given.move[2]};
    if (!(given.scale >= 0 && given.scale <= 1e6F) ||
        !core::is_finite(core::to_glm(turn) + core::to_glm(move))) {
        return misuse("`scale` is above 0 and at most a million, and `turn` and `move` are finite");
    }
    if (given.quality < 0 || given.quality > 100 || given.texture_size < 0 ||
        given.texture_size > longest_side) {
        return misuse("`quality` is from 1 to 100, and `texture_size` from 1 to 16384");
    }
    options.editable = given.editable != 0;
    options.edits = {given.scale > 0 ? given.scale : 1, turn, move};
    options.quality = given.quality > 0 ? given.quality : options.quality;
    options.texture_size = {given.texture_size};
    if (!std::isfinite(given.key_error) || (given.edit_count > 0 && given.edits == nullptr)) {
        return misuse("`key_error` is not finite, or `edits` has a count and is null");
    }
    options.key_error = given.key_error == 0 ? options.key_error : std::max(given.key_error, 0.0F);
    for (const diorama_setting& edit : std::span{given.edits, given.edit_count}) {
        DIORAMA_TRY(add_edit(text_or_empty(edit.name), text_or_empty(edit.value), options.edits));
    }
    return {};
}

Result<ConvertOptions> conversion_of(const diorama_convert_options& given) {
    constexpr double most_fps = 1000;
    DIORAMA_TRY(team_of(given.team));
    ConvertOptions options{.game_dialect = given.game_dialect != 0, .team = given.team};
    if (given.version != 0) {
        options.version = given.version;
    }
    if (given.fps >= 1 && given.fps <= most_fps) {
        options.fps = given.fps;
    } else if (given.fps != 0) {
        return misuse("`fps` is from 1 to 1000");
    }
    for (const auto& [name, value] :
         {std::pair{"doodad-set", given.doodad_set}, std::pair{"actor", given.actor}}) {
        if (value != nullptr) {
            options.variants[name] = value;
        }
    }
    if ((given.skin_count > 0 && given.skins == nullptr) ||
        (given.geoset_count > 0 && given.geosets == nullptr)) {
        return misuse("`skins` or `geosets` has a count, and is null");
    }
    for (const char* skin : std::span{given.skins, given.skin_count}) {
        options.appearance.skins.push_back(text_or_empty(skin));
    }
    options.appearance.geosets.assign(given.geosets, given.geosets + given.geoset_count);
    DIORAMA_TRY(read_edits(given, options));
    return options;
}

} // namespace

diorama_error* diorama_check(const diorama_input* input, const diorama_check_options* options,
                             char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        const Result<Job> job = job_of(input);
        DIORAMA_TRY(job);
        const Result<diorama_check_options> given = whole(options, "options");
        DIORAMA_TRY(given);
        const Result<Checked> checked =
            check(job->request.input, core::path_of(text_or_empty(given->fix_to)));
        DIORAMA_TRY(checked);
        give_report(inspect::report_of(*checked), report);
        return {};
    });
}

diorama_error* diorama_convert(const diorama_input* input, const char* output,
                               const diorama_convert_options* options, char** report) {
    clear(report);
    return guarded([&]() -> Result<> {
        DIORAMA_TRY(require(output, "output"));
        Result<Job> job = job_of(input);
        DIORAMA_TRY(job);
        const Result<ConvertOptions> conversion = whole(options, "options").and_then(conversion_of);
        DIORAMA_TRY(conversion);
        std::vector<std::string> written;
        DIORAMA_TRY(convert_file(job->request, core::path_of(output), *conversion, job->observer(),
                                 &written));
        give_report(inspect::conversion_report(written, job->warnings), report);
        return {};
    });
}
