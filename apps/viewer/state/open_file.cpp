#include "viewer/state/open_file.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "platform/disk.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

bool is_damage(const Diagnostic& warning) {
    return warning.code.ends_with("cut-off") || warning.code.ends_with("cut-short") ||
           warning.code.ends_with("-unreadable") || warning.code == "wrong-size";
}

} // namespace

Result<std::unique_ptr<OpenFile>> OpenFile::open(const Request& wanted, vfs::Watch& watch) {
    watch.add(core::path_of(wanted.input.file));
    auto document = std::make_unique<OpenFile>();
    Request& request = document->request = wanted;
    Result<Files> files = api::mount_data(wanted.input, request.input.file);
    DIORAMA_TRY(files);
    document->files = *files;
    document->warnings = files->notes();
    watch.follow(document->files.system());
    request.input.mounted = &document->files;

    Result<api::Parsed> parsed = api::parse_input(request);
    DIORAMA_TRY(parsed);
    asset::Document& file = *parsed->document;
    Result<Description> description = asset::description_of(file);
    DIORAMA_TRY(description);
    document->description = *std::move(description);
    document->outline = file.outline();
    if (const core::Bytes& bytes = file.file().bytes;
        !file.loader().games().format_of(bytes)->can_play(bytes)) {
        std::ranges::move(file.loader().warnings().take(), std::back_inserter(document->warnings));
        document->picture = file.picture();
        return document;
    }
    Result<preview::Preview> preview = preview::Preview::open(request, *parsed);

    DIORAMA_TRY(preview);
    request.play.time = document->preview.emplace(*std::move(preview)).director().opening();
    DIORAMA_TRY(document->plan_for(request.play.sequence));
    document->collect_warnings();
    if (std::ranges::any_of(document->warnings, asset::lacks_dependency)) {
        // What is missing may turn up beside it.
        watch.add(platform::absolute(core::path_of(wanted.input.file)).parent_path());
    }
    return document;
}

Result<> OpenFile::plan_for(const std::string& sequence) {
    request.play.sequence = sequence;
    const Result<preview::Shot> made =
        preview::plan_shot(*preview, preview::Purpose::clip_with_sound);
    DIORAMA_TRY(made);
    plan = *made;
    return {};
}

void OpenFile::collect_warnings() {
    if (preview) {
        std::ranges::move(preview->stage().take_warnings(), std::back_inserter(warnings));
    }
}

std::optional<Diagnostic> OpenFile::damage_since(const OpenFile& earlier) const {
    const auto fresh = std::ranges::find_if(warnings, [&](const Diagnostic& warning) {
        return is_damage(warning) &&
               std::ranges::none_of(earlier.warnings, [&](const Diagnostic& old) {
                   return old.code == warning.code && old.file == warning.file;
               });
    });
    return fresh == warnings.end() ? std::nullopt : std::optional{*fresh};
}

std::string file_to_open(const std::vector<std::string>& dropped) {
    const auto model = std::ranges::find_if(dropped, [](const std::string& path) {
        const vfs::FileKind kind = api::games().conventions().kind_of(path);
        return kind == vfs::FileKind::model || kind == vfs::FileKind::model_or_part;
    });
    return model != dropped.end() ? *model : dropped.front();
}

} // namespace diorama::viewer
