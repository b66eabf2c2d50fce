#include "api/input.hpp"

#include "api/formats.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/ecstatica/play/game.hpp"
#include "games/wow/play/paths.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::api {

namespace {

void mount_game(Files& files, std::string& file) {
    std::error_code absent;
    const bool is_code_file = core::upper_case(file).ends_with(ecstatica::code_file_path);
    const std::filesystem::path folder =
        is_code_file ? std::filesystem::absolute(file, absent).parent_path().parent_path()
                     : std::filesystem::path{file};
    Files game{files.system().limits()};
    if (std::filesystem::is_directory(folder, absent) && game.mount(folder) &&
        game.layer_of(ecstatica::code_file_path) && files.mount(folder)) {
        file = ecstatica::code_file_path;
    }
}

} // namespace

Result<Files> mount_data(const InputRequest& input, std::string& file,
                         std::shared_ptr<vfs::SharedFiles> shared) {
    if (input.mounted != nullptr) {
        file = input.file;
        return *input.mounted;
    }
    Files files{input.limits};
    files.system().share(std::move(shared));
    files.prefer_hd(input.hd);
    for (const std::string& layer : input.data) {
        DIORAMA_TRY(files.mount(layer));
    }
    file = input.file;
    mount_game(files, file);
    if (input.list_file.empty()) {
        return files;
    }
    vfs::FileSystem system = files.system();
    const Result<vfs::Location> list = system.locate(input.list_file);
    DIORAMA_TRY(list);
    files.mount(input.list_file, [system, location = *list](std::string_view path) {
        Result<vfs::File> read = path == wow::list_file_name ? system.read(location) : Diagnostic{};
        return read ? std::optional{std::move(read->bytes)} : std::nullopt;
    });
    return files;
}

Opened::Opened(vfs::File read, vfs::FileSystem layers, const StageOptions& options)
    : file{std::move(read)}, loader{std::move(layers), formats(), options} {}

Result<std::unique_ptr<Opened>> open_input(const Request& request, bool whole_archive) {
    const InputRequest& input = request.input;
    std::string path;
    const Result<Files> files = mount_data(input, path);
    DIORAMA_TRY(files);
    vfs::FileSystem system = files->system();
    const Result<vfs::Location> location = whole_archive && input.member.empty()
                                               ? system.locate(path)
                                               : system.open(path, input.member);
    DIORAMA_TRY(location);
    Result<vfs::File> file = system.read(*location);
    DIORAMA_TRY(file);
    return std::make_unique<Opened>(*std::move(file), std::move(system), request.play.stage);
}

bool is_level(const Files& files, const std::string& path) {
    const std::optional<vfs::Location> location = files.system().find(path);
    const Result<vfs::File> file = files.system().read(location.value_or(vfs::Location{}));
    return file && std::ranges::any_of(formats(), [&](const asset::Format* format) {
               return format->is_level() && format->sniff(file->bytes);
           });
}

Result<> report(const std::vector<Diagnostic>& warnings, const InputRequest& input,
                const Observer& observer) {
    std::ranges::for_each(warnings, observer.warn);
    const auto lacking = std::ranges::count_if(warnings, asset::lacks_dependency);
    if (input.strict && lacking > 0) {
        return core::error("strict", {input.file},
                           fmt::format("{} of its dependencies are missing, unreadable or at "
                                       "another path, and --strict was given",
                                       lacking));
    }
    if (input.strict && std::ranges::count(warnings, Severity::error, &Diagnostic::severity) > 0) {
        return core::error("strict", {input.file}, "a script has failed, and --strict was given");
    }
    return {};
}

} // namespace diorama::api
