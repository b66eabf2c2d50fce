#include "viewer/state/open_file.hpp"

#include "api/input.hpp"
#include "core/try.hpp"
#include "image/image.hpp"

#include <algorithm>

namespace diorama::viewer {
namespace {

/// Answers whether it is one that plays.
Result<bool> read(OpenFile& document) {
    const Result<std::unique_ptr<api::Opened>> opened = api::open_input(document.request);
    DIORAMA_TRY(opened);
    auto& [file, loader] = **opened;
    const Result<const asset::Format*> format = loader.format_of(file);
    DIORAMA_TRY(format);
    DIORAMA_TRY((*format)->describe(file, loader, document.description));
    document.description["file"] = core::to_utf8(file.name);
    const bool plays = (*format)->plays(file.bytes);
    if (!plays) {
        document.warnings = loader.warnings().take();
        std::vector<Diagnostic> known; // Describing it has warned of these.
        if (Result<Image> picture =
                image::decode(file.bytes, file.name,
                              {.max_pixels = loader.limits().image_pixels, .warnings = &known})) {
            document.picture = *std::move(picture);
        }
    }
    return plays;
}

bool is_damage(const Diagnostic& warning) {
    return warning.code.ends_with("cut-off") || warning.code.ends_with("cut-short") ||
           warning.code.ends_with("-unreadable") || warning.code == "wrong-size";
}

} // namespace

Result<std::unique_ptr<OpenFile>> OpenFile::open(const Request& wanted, vfs::Watch& watch) {
    watch.add(wanted.input.file);
    auto document = std::make_unique<OpenFile>();
    Request& request = document->request = wanted;
    Result<Files> files = api::mount_data(wanted.input, request.input.file);
    DIORAMA_TRY(files);
    document->files = *files;
    watch.follow(document->files.system());
    request.input.mounted = &document->files;

    const Result<bool> plays = read(*document);
    DIORAMA_TRY(plays);
    if (!*plays) {
        return document;
    }
    Result<preview::Preview> preview = preview::Preview::open(request);
    DIORAMA_TRY(preview);
    request.play.time = document->preview.emplace(*std::move(preview)).opening();
    DIORAMA_TRY(document->direct(request.play.sequence));
    document->collect_warnings();
    if (std::ranges::any_of(document->warnings, asset::lacks_dependency)) {
        // What is missing may turn up beside it.
        std::error_code absent;
        watch.add(std::filesystem::absolute(wanted.input.file, absent).parent_path());
    }
    return document;
}

Result<> OpenFile::direct(const std::string& sequence) {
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

const Json& OpenFile::list(const char* name) const {
    static const Json none = Json::array();
    return description.contains(name) && description[name].is_array() ? description[name] : none;
}

} // namespace diorama::viewer
