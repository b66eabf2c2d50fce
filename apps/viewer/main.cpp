// The `diorama-view` program, which `diorama view` starts.
#include "viewer/ui/app.hpp"

#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "demo/demo.hpp"
#include "diorama/version.hpp"
#include "platform/disk.hpp"
#include "platform/process.hpp"
#include "viewer/system/folders.hpp"
#include "viewer/system/last_words.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

namespace fs = std::filesystem;

Result<std::string> demo_file(const Request& request) {
    const fs::path folder = cache_folder() / "demo-" DIORAMA_VERSION_TEXT;
    // The user is welcome to have edited it.
    const Result<> written = demo::write_sources(folder);
    const Result<> made = written || written.error().blame == Blame::caller
                              ? demo::make_keep(folder, request, {})
                              : written;
    DIORAMA_TRY(made);
    return core::text_of(folder / "portal.mdl");
}

Result<> run(const cli::Arguments& arguments, cli::Console& /*console*/) {
    const Request& request = arguments.request;
    const Result<std::unique_ptr<Window>> window = Window::open();
    DIORAMA_TRY(window);
    Result<GlRenderer> renderer = GlRenderer::create();
    const Result<std::string> file = !renderer                    ? renderer.error()
                                     : request.input.file.empty() ? demo_file(request)
                                                                  : request.input.file;
    DIORAMA_TRY(file);
    const fs::path settings = settings_folder();
    Session session{request, settings.empty() ? settings : settings / "viewer.json"};
    const std::optional<Diagnostic> forgotten = session.error;
    session.request.picture.width = 720;
    session.request.picture.height = 690;
    session.open(*file, request.input.member);
    if (session.error && !session.document() && session.error->code == "file-missing") {
        return *session.error;
    }
    session.error = session.error ? session.error : forgotten;
    return App{**window, *std::move(renderer), session}.run(arguments.json);
}

int start(std::vector<std::string> words) {
    // Explorer hands over all the files that were dropped on the program.
    if (words.size() > 1 && std::ranges::all_of(words, [](const std::string& word) {
            return !word.starts_with('-') && platform::exists(core::path_of(word));
        })) {
        words = {file_to_open(words)};
    }
    words.insert(words.begin(), "view");
    const std::variant<cli::Arguments, cli::ExitStatus> parsed =
        cli::parse_arguments(std::move(words));
    const auto* arguments = std::get_if<cli::Arguments>(&parsed);
    return arguments ? cli::run_to_the_end(*arguments, run) : std::get<cli::ExitStatus>(parsed);
}

} // namespace
} // namespace diorama::viewer

// NOLINTNEXTLINE(bugprone-exception-escape): only a lack of memory throws.
int main(int count, char** words) {
    using namespace diorama;
    return viewer::with_last_words_shown(
        [&] { return viewer::start(platform::command_line(count, words)); });
}
