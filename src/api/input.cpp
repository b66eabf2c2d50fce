#include "api/input.hpp"

#include "api/games.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace diorama::api {

namespace {

/// `main_file` lies in a folder at the top of its game.
void mount_game(std::string_view main_file, Files& files, std::string& file) {
    const bool is_main_file = core::lower_case(file).ends_with(core::lower_case(main_file));
    const std::filesystem::path folder =
        is_main_file ? platform::absolute(core::path_of(file)).parent_path().parent_path()
                     : core::path_of(file);
    Files game{files.system().limits()};
    if (platform::is_folder(folder) && game.mount(folder) && game.layer_of(main_file) &&
        files.mount(folder)) {
        file = main_file;
    }
}

/// Gives `layers` what the file brings along.
Result<vfs::File> read_input(const InputRequest& input, bool whole_archive, Files& layers) {
    std::string path;
    const Result<Files> data = mount_data(input, path);
    DIORAMA_TRY(data);
    layers = *data;
    vfs::FileSystem& system = layers.system();
    const Result<vfs::Location> location = whole_archive && input.member.empty()
                                               ? system.locate(path)
                                               : system.open(path, input.member);
    DIORAMA_TRY(location);
    return system.read(*location);
}

/// Whoever mounted the layers has had their notes already.
void pass_on_notes(const InputRequest& input, asset::Loader& loader) {
    if (input.mounted == nullptr) {
        for (const Diagnostic& note : loader.files().notes()) {
            loader.warnings().add(note);
        }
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
    DIORAMA_TRY(input.encoding.empty() ? Result<>{} : files.set_encoding(input.encoding));
    files.set_product(input.product);
    DIORAMA_TRY(files.set_locale(input.locale));
    DIORAMA_TRY(files.set_tileset(input.tileset));
    // A storage needs the list when it is mounted, but a list may also lie in the layers.
    const bool has_list = !input.list_file.empty() && files.set_list_file(input.list_file);
    for (const std::string& layer : input.data) {
        DIORAMA_TRY(files.mount(core::path_of(layer)));
    }
    file = input.file;
    for (const vfs::GameLayout& layout : games().conventions().layouts()) {
        if (!layout.main_file.empty()) {
            mount_game(layout.main_file, files, file);
        }
    }
    if (!input.list_file.empty() && !has_list) {
        DIORAMA_TRY(files.set_list_file(input.list_file));
    }
    return files;
}

Opened::Opened(vfs::File read, vfs::FileSystem layers, const StageOptions& options)
    : file{std::move(read)}, loader{std::move(layers), games(), options} {}

Result<std::unique_ptr<Opened>> open_input(const Request& request) {
    Files layers;
    Result<vfs::File> file = read_input(request.input, false, layers);
    DIORAMA_TRY(file);
    auto opened = std::make_unique<Opened>(*std::move(file), layers.system(), request.play.stage);
    pass_on_notes(request.input, opened->loader);
    return opened;
}

Result<Parsed> parse_input(const Request& request, const Observer& observer, bool whole_archive) {
    Files layers;
    Result<vfs::File> file = read_input(request.input, whole_archive, layers);
    DIORAMA_TRY(file);
    auto loader = std::make_shared<asset::Loader>(layers.system(), games(), request.play.stage);
    pass_on_notes(request.input, *loader);
    Result<std::unique_ptr<asset::Document>> document = loader->open(*std::move(file));
    if (!document) {
        std::ranges::for_each(loader->warnings().take(), observer.warn);
        return document.error();
    }
    return Parsed{std::move(loader), *std::move(document)};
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
