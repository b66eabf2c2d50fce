#include "games/warcraft/convert.hpp"

#include "asset/omissions.hpp"
#include "core/extensions.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "games/warcraft/check/check.hpp"
#include "games/warcraft/exchange/edits.hpp"
#include "games/warcraft/exchange/import.hpp"
#include "games/warcraft/format/read.hpp"
#include "games/warcraft/format/versions.hpp"
#include "games/warcraft/format/visitor.hpp"
#include "games/warcraft/format/write.hpp"
#include "games/warcraft/play/limits.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace diorama::warcraft {
namespace {

constexpr std::uint32_t first_loadable_hd_version = 1000;

/// Outside the quotes of an MDL file, a slash can only start a comment.
bool has_comments(core::ByteView mdl) {
    bool quoted = false;
    return std::ranges::any_of(core::decode_text(mdl), [&](char letter) {
        quoted = quoted != (letter == '"');
        return letter == '/' && !quoted;
    });
}

Result<> check_version(const ConvertOptions& options, std::string_view file) {
    if (options.version && !mdx::is_known_version(*options.version)) {
        return core::caller_error("unknown-version", file,
                                  fmt::format("there is no version {}", *options.version),
                                  "use 800 for the classic game, or from 900 to 1800 in hundreds");
    }
    return {};
}

void report(const std::set<std::string>& losses, const LoadContext& context) {
    for (const std::string& loss : losses) {
        context.loader.warnings().add(asset::dropped(context.file.name, loss));
    }
}

/// Puts it into the version and the form that were asked for, and reads that again to see what is
/// lost.
Result<mdx::Model> write_as_asked(const LoadContext& context, bool is_text,
                                  const ConvertOptions& options, core::Bytes& bytes) {
    mdx::Model model = context.records;
    if (options.version) {
        mdx::change_version(model, *options.version);
    }
    bytes = is_text ? write_mdl(model,
                                options.game_dialect ? mdx::Dialect::game : mdx::Dialect::classic)
                    : write_mdx(model);
    core::Warnings repeated;
    Result<mdx::Model> written = mdx::read_model(bytes, context.file.name, repeated);
    if (!written) {
        return core::error("not-convertible", {context.file.name},
                           "it cannot be written so: " + written.error().message);
    }
    if (is_text && std::ranges::any_of(model.events, [](const auto& event) {
            return event.global_sequence != mdx::no_id;
        })) {
        context.warn(
            "editor-lacks-track",
            "an event on a global sequence is kept, and the Magos editor cannot read that");
    }
    return written;
}

/// The last step for a model whose textures change. `model` is of the version that was asked for.
Result<asset::Written> write_with_textures(mdx::Model& model, Pictures pictures,
                                           const LoadContext& context, bool is_text,
                                           const ConvertOptions& options) {
    std::set<std::string> losses;
    Result<std::vector<asset::Companion>> files =
        companions_of(model, std::move(pictures), options, losses);
    DIORAMA_TRY(files);
    report(losses, context);
    asset::Written written{.companions = *std::move(files)};
    DIORAMA_TRY(
        write_as_asked({model, context.file, context.loader}, is_text, options, written.bytes));
    return written;
}

/// The faults that came in with its properties.
void warn_of_faults(const mdx::Model& model, const LoadContext& context) {
    Findings findings;
    for (const auto check_part : {check_surfaces, check_geosets, check_nodes, check_tracks}) {
        check_part(model, findings);
    }
    for (const auto& [code, subject, message] : findings.all()) {
        if (context.loader.games().code(code)->grade >= Grade::severe) {
            const std::string part = to_string(subject);
            context.loader.warnings().add(
                core::warning("fault-kept", {context.file.name},
                              fmt::format("the result keeps a fault: {}{}{} [{}]", part,
                                          part.empty() ? "" : ": ", core::to_utf8(message), code),
                              "`diorama check` says how to mend it"));
        }
    }
}

} // namespace

Result<mdx::Model> edited(const LoadContext& context, const ModelEdits& edits) {
    DIORAMA_TRY(check_limits(context));
    mdx::Model model = context.records;
    Pictures none;
    std::set<std::string> losses;
    DIORAMA_TRY(edit_sequences(model, edits, context.file.name));
    DIORAMA_TRY(edit_texture_paths(model, none, edits, context.file));
    place_model(model, edits, losses);
    report(losses, context);
    return model;
}

Result<asset::Written> convert_model(const LoadContext& context, std::string_view extension,
                                     const ConvertOptions& options) {
    DIORAMA_TRY(check_version(options, context.file.name));
    const Result<mdx::Model> model = edited(context, options.edits);
    DIORAMA_TRY(model);
    const bool is_text = extension == ".mdl";
    asset::Written written;
    Result<mdx::Model> reread =
        write_as_asked({*model, context.file, context.loader}, is_text, options, written.bytes);
    DIORAMA_TRY(reread);
    const std::vector<std::string> differences = mdx::differences(*model, *reread);
    report({differences.begin(), differences.end()}, context);
    if (is_text && !mdx::is_mdx(context.file.bytes) && has_comments(context.file.bytes)) {
        report({"comments"}, context);
    }
    if (options.version != mdx::version::classic ||
        std::ranges::none_of(reread->textures, is_modern_texture)) {
        return written;
    }
    // The classic game loads every texture that a model lists, and HD maps are now unused.
    Pictures pictures;
    std::set<std::string> losses;
    keep_team_color(*model, *reread, context, pictures, losses);
    report(losses, context);
    Findings unsaid;
    remove_unused(*reread, unsaid);
    load_modern_textures(*reread, context, pictures);
    return write_with_textures(*reread, std::move(pictures), context, is_text, options);
}

Result<asset::Written> write_neutral_model(model::Model source, std::string_view name,
                                           const ConvertOptions& options,
                                           asset::Document& document) {
    const vfs::File& file = document.file();
    DIORAMA_TRY(check_version(options, file.name));
    if (options.version == mdx::version::reforged) {
        return core::caller_error(
            "unknown-version", file.name, "the game no longer loads version 900",
            "use 800 for the classic game, or 1000 and later for HD materials");
    }
    Result<Imported> made =
        import_model(std::move(source), core::stem_of(name), options, file, document.loader());
    DIORAMA_TRY(made);
    const LoadContext context{made->records, file, document.loader()};
    report(made->losses, context);

    const bool is_text = core::lower_case(name).ends_with(".mdl");
    core::Bytes bytes;
    ConvertOptions loadable = options;
    if (!options.version && made->records.version == mdx::version::reforged) {
        loadable.version = first_loadable_hd_version;
    }
    Result<mdx::Model> reread = write_as_asked(context, is_text, loadable, bytes);
    DIORAMA_TRY(reread);
    if (reread->version < made->records.version) {
        const std::vector<std::string> differences = mdx::differences(made->records, *reread);
        report({differences.begin(), differences.end()}, context);
    }
    Findings unsaid;
    remove_unused(*reread, unsaid);
    Result<asset::Written> written =
        write_with_textures(*reread, std::move(made->pictures), context, is_text, options);
    warn_of_faults(*reread, context);
    return written;
}

} // namespace diorama::warcraft
