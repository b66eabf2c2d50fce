// Checks each file that a walk finds, and gathers the findings and the repairs.
#include "inspect/check.hpp"

#include "api/games.hpp"
#include "api/input.hpp"
#include "core/hash.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/try.hpp"
#include "inspect/confirm.hpp"
#include "inspect/imports.hpp"
#include "inspect/whole_map.hpp"
#include "output/file_set.hpp"
#include "output/portable_name.hpp"
#include "platform/disk.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"

#include <fmt/format.h>

#include <mutex>

namespace diorama::inspect {
namespace {

namespace fs = std::filesystem;
using vfs::FileKind;
using Use = asset::WarningRule::Use;
using core::to_utf8;

std::string code_for(const Diagnostic& diagnostic) {
    const std::string& code = diagnostic.code;
    const asset::WarningRule* rule = api::games().warning_rule(code);
    const bool is_damage = code.ends_with("-unreadable") || (rule && rule->use == Use::damage);
    return api::games().code(code) != nullptr       ? code
           : diagnostic.severity == Severity::error ? "unreadable"
           : code.ends_with("-missing")             ? "file-missing"
           : is_damage                              ? "damaged"
                                                    : "oddity";
}

Subject subject_of(const Diagnostic& diagnostic) {
    return diagnostic.line     ? asset::at_line(*diagnostic.line)
           : diagnostic.offset ? Subject{Subject::Kind::offset, "offset",
                                         static_cast<std::size_t>(*diagnostic.offset)}
                               : Subject{};
}

/// What the loader advised when it missed a path, as the end of a sentence.
std::string advice_on(std::string_view path, const std::vector<Diagnostic>& warnings) {
    const std::string quoted = fmt::format("\"{}\"", path);
    const auto warning = std::ranges::find_if(warnings, [&](const Diagnostic& one) {
        return !one.advice.empty() && one.code.ends_with("-missing") &&
               one.message.find(quoted) != std::string::npos;
    });
    return warning == warnings.end() ? "" : "; " + warning->advice;
}

/// A map lists its script as a companion.
bool has_script(const Description& map) {
    return std::ranges::count(map.dependencies, DependencyKind::companion, &Dependency::kind) > 0;
}

/// Whether it is about a part of a map that could not be read, and that may have named files.
bool hides_uses(const Diagnostic& warning) {
    return warning.code.ends_with("-unreadable");
}

class Checker {
public:
    Checker(const vfs::FileSystem& data, const CheckOptions& options)
        : data_{data}, options_{options}, output_{options.output} {}

    void visit(const FoundFile& walked) {
        imports_.note_file(walked, data_);
        const FileKind kind = data_.conventions().kind_of(walked.location.path);
        if (!status_ || (kind == FileKind::sound && !walked.named)) {
            return;
        }
        vfs::FileSystem layers = walked.layers(data_);
        layers.watch([this, user = walked.location.name()](
                         std::string_view, const std::optional<vfs::Location>& found) {
            if (found) {
                const std::scoped_lock lock{mutex_};
                imports_.note_use(*found, user);
            }
        });
        asset::Loader loader{layers, api::games(), {.threads = 1}};
        Result<vfs::File> file = data_.read(walked.location);
        is_in_map_ = walked.map != nullptr;
        const Result<const asset::Format*> format =
            file.and_then([&](const vfs::File& read) { return loader.format_of(read); });
        if (!format) {
            if (walked.named || kind != FileKind::other) {
                unreadable(walked, format.error());
                note_unseen_uses(walked);
            }
            return;
        }
        // Much other text looks like a guessed format, and the games read those by their
        // extensions.
        if (const auto& own = (*format)->guessed_from;
            !walked.named && !own.empty() &&
            std::ranges::count(own, extension_in(walked.location.path)) == 0) {
            return;
        }
        // A part is checked with its whole.
        if (!walked.named && kind == FileKind::model_or_part && !(*format)->can_play(file->bytes)) {
            return;
        }
        ++checked_.files;
        // What lies in an archive within a map stays as it is.
        if (options_.fix &&
            (replacements_ == nullptr || (is_in_map_ && walked.archives.size() < 2))) {
            status_ = fix(walked, *file, layers);
        }
        const std::string name = file->name;
        if (is_in_map_ && kind != FileKind::texture) {
            contents_[to_utf8(name)] = core::stable_hash(core::as_text(file->bytes));
        }
        const auto document = (*format)->open(*std::move(file), loader);
        const Result<Description> description =
            document.and_then([](const auto& open) { return asset::description_of(*open); });
        if (walked.map && data_.conventions().is_map_file(walked.location.path) &&
            !(description && has_script(*description))) {
            imports_.note_unknown_uses(walked);
            checked_.notes.push_back(
                to_utf8(walked.map->name()) +
                " has no script that can be read, so none of its imports is called unused.");
        }
        if (description) {
            const std::size_t known = checked_.findings.size();
            std::vector<Diagnostic> warnings = loader.warnings().take();
            if (std::ranges::any_of(warnings, hides_uses) && walked.map &&
                data_.conventions().is_map_file(walked.location.path)) {
                imports_.note_unknown_uses(walked);
                checked_.notes.push_back(
                    to_utf8(walked.map->name()) +
                    " has damaged data, so none of its imports is called unused.");
            }
            examine(**document, *description, std::move(warnings));
            note_uses((*document)->uses());
            if (std::ranges::any_of(
                    std::span{checked_.findings}.subspan(known),
                    [](const Finding& one) { return one.code->code == "damaged"; })) {
                note_unseen_uses(walked);
            }
        } else {
            add(description.error(), name);
            note_unseen_uses(walked);
        }
    }

    /// `warnings` are those that were taken from the document's loader already.
    void examine(asset::Document& document, const Description& description,
                 std::vector<Diagnostic> warnings) {
        const std::string& name = document.file().name;
        asset::Findings findings;
        // The check has room for its own warnings, however many files were missed.
        std::ranges::move(document.loader().warnings().take(), std::back_inserter(warnings));
        if (std::ranges::count(warnings, "warnings-full", &Diagnostic::code) > 0) {
            document.loader().warnings().start_scope();
        }
        document.check(findings);
        for (const auto& [code, subject, message] : findings.all()) {
            add(code, name, subject, message);
        }

        const bool game = has_game(data_);
        std::ranges::move(document.loader().warnings().take(), std::back_inserter(warnings));
        for (const auto& [path, kind, found] : description.dependencies) {
            const bool is_misplaced = found && is_in_map_ && kind != DependencyKind::companion &&
                                      core::is_ascii(path) &&
                                      !document.loader().find(kind, path, nullptr);
            if ((found && !is_misplaced) || kind == DependencyKind::other) {
                continue;
            }
            if (!game && kind != DependencyKind::group && looks_stock(path, is_in_map_)) {
                stock_.insert(path);
                continue;
            }
            imports_.note_missing(path);
            const std::string code = fmt::format("{}-missing", to_string(kind));
            add(api::games().code(code) ? code : "file-missing", name, {},
                fmt::format(
                    "the {} \"{}\" is {}{}", to_string(kind), path,
                    is_in_map_ && !game
                        ? "not in the map"
                        : fmt::format("in none of: {}",
                                      fmt::join(document.loader().files().layer_names(), ", ")),
                    is_misplaced
                        ? "; there is " + found->path + ", but the game looks only at the very path"
                        : advice_on(path, warnings)));
        }
        for (const Diagnostic& warning : warnings) {
            const asset::WarningRule* rule = api::games().warning_rule(warning.code);
            if (rule && rule->use == Use::wants_game && !game) {
                stock_.insert(to_utf8(rule->lacking.empty() ? warning.message : rule->lacking));
            } else if ((!rule || rule->use != Use::ignore) && warning.code != "warnings-full" &&
                       !(is_in_map_ && warning.code == "loose-match")) {
                add(warning, name);
            }
        }
    }

    /// Of a choice that mounting made.
    void note(const Diagnostic& choice) {
        checked_.notes.push_back(
            to_utf8(fmt::format("{}: {}; {}.", choice.file, choice.message, choice.advice)));
    }

    void skip(SkippedFile file) { checked_.skipped.push_back(std::move(file)); }

    void unreadable(const FoundFile& walked, const Diagnostic& error) {
        if (walked.named && error.code == "file-missing") {
            status_ = error;
        }
        ++checked_.files;
        add(error, error.file);
    }

    void note_mentions(const vfs::File& text) { imports_.note_mentions(text); }

    /// From now on, repairs are kept here and not written.
    void collect_repairs(Replacements& repairs) { replacements_ = &repairs; }

    Result<Checked> finish() {
        // Nothing is written before all inputs are known, since an output may be named like one.
        if (status_ && outputs_) {
            status_ = outputs_->commit();
            for (const Diagnostic& note : outputs_->take_notes()) {
                checked_.notes.push_back(to_utf8(note.file) + " has been edited, and was kept.");
            }
            if (const std::vector<std::string> left = outputs_->untouched(); !left.empty()) {
                checked_.notes.push_back(
                    fmt::format("{} also holds repairs from an earlier run, which may be out of "
                                "date: {}.",
                                to_utf8(core::text_of(output_)), core::some_of(left, 20)));
            }
        }
        DIORAMA_TRY(status_);
        std::erase_if(checked_.findings, [this](const Finding& one) { return is_needless(one); });
        for (const std::string& name : imports_.unused()) {
            add("import-unused", name, {}, "nothing that was checked uses it");
        }
        std::ranges::stable_sort(checked_.findings, {}, [](const Finding& one) {
            return std::tuple{std::string_view{one.file}, -static_cast<int>(one.code->grade),
                              one.code->code};
        });
        if (!stock_.empty()) {
            const std::vector<std::string> some{
                stock_.begin(),
                std::next(stock_.begin(), std::min<std::ptrdiff_t>(std::ssize(stock_), 3))};
            checked_.notes.push_back(fmt::format(
                "No game is mounted, so {} {} {}. Pass its folder as --data.", stock_.size(),
                stock_.size() == 1 ? "thing that looks like its own was not checked:"
                                   : "things that look like its own were not checked, such as",
                fmt::join(some, "; ")));
        }
        return std::move(checked_);
    }

private:
    /// Of a model that cannot be read whole: any name in its bytes may be that of a file that it
    /// uses.
    void note_unseen_uses(const FoundFile& walked) {
        if (const Result<vfs::File> file =
                is_in_map_ ? data_.read(walked.location) : Diagnostic{}) {
            imports_.note_mentions(*file);
        }
    }

    /// Models are told by their contents, since a protected map has lost their names.
    void note_uses(const asset::MapUses& uses) {
        imports_.note_pieces(uses.pieces);
        std::map<std::string, std::uint64_t> hashes;
        for (const auto& [location, needless] : uses.models) {
            const auto [hash, is_new] = hashes.try_emplace(location.name());
            if (const Result<vfs::File> file = is_new ? data_.read(location) : Diagnostic{}) {
                hash->second = core::stable_hash(core::as_text(file->bytes));
            }
            needless_[hash->second].insert(needless);
        }
    }

    /// Whether it applies to none of its model's uses.
    bool is_needless(const Finding& finding) const {
        const auto content = contents_.find(finding.file);
        const auto uses =
            content == contents_.end() ? needless_.end() : needless_.find(content->second);
        return uses != needless_.end() &&
               std::ranges::all_of(uses->second, [&](std::string_view codes) {
                   return core::is_among(finding.code->code, codes);
               });
    }

    void add(std::string_view code, std::string_view file, Subject subject,
             std::string_view message) {
        checked_.findings.push_back({api::games().code(code), to_utf8(file), std::move(subject),
                                     data_.code_page().to_utf8(message)});
    }

    /// One about another file, such as a def that a map uses, comes once.
    void add(const Diagnostic& diagnostic, const std::string& file) {
        const std::string& its_file =
            diagnostic.file.empty() || file.ends_with(diagnostic.file) ? file : diagnostic.file;
        const Subject subject = subject_of(diagnostic);
        if (said_.insert(its_file + to_string(subject) + diagnostic.message).second) {
            add(code_for(diagnostic), its_file, subject, diagnostic.message);
        }
    }

    /// Leaves the repaired bytes in `file`.
    Result<> fix(const FoundFile& walked, vfs::File& file, const vfs::FileSystem& layers) {
        asset::Loader loader{layers, api::games(), {.threads = 1}};
        const auto document = loader.open(file);
        asset::Repaired repaired = document ? (*document)->repair() : asset::Repaired{};
        const bool alone = walked.named && options_.paths.size() == 1;
        if (!repaired.clean_ups.all().empty()) {
            const Result<bool> alike = confirmer_.plays_alike(
                {file.location, file.name, repaired.changed, file.code_page},
                {file.location, file.name, repaired.cleaned, file.code_page}, layers);
            DIORAMA_TRY(alike);
            if (!*alike) {
                checked_.notes.push_back(
                    to_utf8(file.name) +
                    " was not cleaned up, since it would then have played otherwise.");
                repaired.clean_ups = {};
                repaired.cleaned = repaired.changed;
            }
        }
        const std::size_t before = checked_.repairs.size();
        for (const asset::Findings* list : {&repaired.changes, &repaired.clean_ups}) {
            for (const auto& [code, subject, message] : list->all()) {
                checked_.repairs.push_back(
                    {code, to_utf8(file.name), subject, message, list == &repaired.clean_ups});
            }
        }
        if (replacements_ != nullptr) {
            if (checked_.repairs.size() > before) {
                (*replacements_)[std::exchange(file.bytes, repaired.cleaned)] = repaired.cleaned;
            }
            return {};
        }
        if (checked_.repairs.size() > before) {
            file.bytes = std::move(repaired.cleaned);
        } else if (!alone) {
            DIORAMA_TRY(open_folder());
            outputs_->drop(place_of(walked)); // The repair of an older input.
            return {};
        }
        return alone && !platform::is_folder(output_) ? write_named(file, loader)
                                                      : write_in_folder(place_of(walked), file);
    }

    fs::path place_of(const FoundFile& walked) const {
        return walked.archives.empty() ? output::below(output_, vfs::clean(walked.name).text)
                                       : output::below(output_, output::portable_path(walked.name));
    }

    /// In the format that the output's extension names.
    Result<> write_named(const vfs::File& file, asset::Loader& loader) {
        const vfs::Conventions& conventions = data_.conventions();
        const std::string extension = extension_in(core::text_of(output_));
        const auto document = loader.open(file);
        const bool is_same_format =
            document && extension == fmt::format(".{}", (*document)->format());
        // A name such as "Imp.fixed" says nothing of the format.
        const bool keeps_format = is_same_format ||
                                  (conventions.kind_of(extension) == FileKind::other &&
                                   std::ranges::count(vfs::archive_extensions, extension) == 0) ||
                                  (extension == extension_in(file.name) &&
                                   conventions.alternatives_to(extension).empty());
        loader.warnings().take();
        const Result<core::Bytes> bytes =
            keeps_format ? file.bytes : document.and_then([&](const auto& open) {
                const Result<asset::Written> made = open->write(extension, {});
                return made ? Result<core::Bytes>{made->bytes} : made.error();
            });
        DIORAMA_TRY(bytes);
        for (const Diagnostic& loss : loader.warnings().take()) {
            checked_.notes.push_back(to_utf8(core::text_of(output_)) + ": " +
                                     to_utf8(loss.message));
        }
        checked_.outputs.push_back(to_utf8(core::text_of(output_)));
        return outputs_.emplace(output::Gate{data_})
            .add(output_, *bytes, output::Replaces::anything);
    }

    Result<> open_folder() {
        if (!outputs_) {
            Result<output::Receipt> receipt =
                output::Receipt::open(output_ / core::path_of(output::folder_receipt_name));
            DIORAMA_TRY(receipt);
            outputs_.emplace(output::Gate{data_}, *std::move(receipt), "check --fix");
        }
        return {};
    }

    Result<> write_in_folder(const fs::path& path, const vfs::File& file) {
        DIORAMA_TRY(open_folder());
        checked_.outputs.push_back(to_utf8(core::text_of(path)));
        return outputs_->add(path, file.bytes, output::Replaces::own);
    }

    const vfs::FileSystem& data_;
    const CheckOptions& options_;
    fs::path output_;
    Checked checked_;
    Result<> status_;
    std::mutex mutex_;
    Imports imports_;
    Confirmer confirmer_;
    std::set<std::string> stock_;
    std::set<std::string> said_;
    std::optional<output::FileSet> outputs_;
    Replacements* replacements_ = nullptr;
    bool is_in_map_ = false;                        ///< Of the file at hand.
    std::map<std::string, std::uint64_t> contents_; ///< The hashes of the models in maps.
    std::map<std::uint64_t, std::set<std::string_view>> needless_; ///< For each use of each.
};

} // namespace

Result<Checked> check_document(asset::Document& document, const Description& description,
                               std::vector<Diagnostic> warnings, const vfs::FileSystem& data) {
    const CheckOptions options;
    Checker checker{data, options};
    checker.examine(document, description, std::move(warnings));
    return checker.finish();
}

} // namespace diorama::inspect

namespace diorama {

Result<Checked> check_files(const InputRequest& input, const CheckOptions& options) {
    using namespace inspect;
    if (options.fix == options.output.empty()) {
        return core::caller_error("usage", {}, "--fix and -o go together",
                                  "name a new file or folder for the repairs");
    }
    std::string no_file;
    const auto shared = std::make_shared<vfs::SharedFiles>();
    const Result<Files> data = api::mount_data(input, no_file, shared);
    DIORAMA_TRY(data);
    Checker checker{data->system(), options};
    std::ranges::for_each(data->notes(), std::bind_front(&Checker::note, &checker));
    Result<> mentioned;
    Walk{.data = data->system(),
         .on_file =
             [&](const FoundFile& file) {
                 const Result<vfs::File> text = data->system().read(file.location);
                 text ? checker.note_mentions(*text) : void(mentioned = text.error());
             },
         .on_error = [&](const FoundFile&, const Diagnostic& error) { mentioned = error; }}
        .run(options.mentions);
    DIORAMA_TRY(mentioned);
    std::optional<WholeMap> map;
    Replacements repairs;
    if (options.fix && is_map_name(options.output) && !platform::is_folder(options.output)) {
        Result<WholeMap> whole =
            options.paths.size() == 1
                ? WholeMap::read(options.paths[0], data->system())
                : core::caller_error("usage", {}, "a repaired map is made from one map");
        DIORAMA_TRY(whole);
        map.emplace(*std::move(whole));
        checker.collect_repairs(repairs);
    }
    const auto visit = [&](const FoundFile& file) {
        checker.visit(file);
        // A sound is not checked, so it tells nothing of which archives are in use.
        if (data->system().conventions().kind_of(file.location.path) != vfs::FileKind::sound) {
            shared->close_idle_archives();
        }
    };
    Walk{.data = data->system(),
         .avoid = {options.output},
         .on_file = visit,
         .on_error = std::bind_front(&Checker::unreadable, &checker),
         .on_skipped = std::bind_front(&Checker::skip, &checker)}
        .run(options.paths);
    Result<Checked> checked = checker.finish();
    if (checked && map) {
        map->replace(repairs);
        DIORAMA_TRY(output::write_file({options.output, output::Gate{data->system()}},
                                       map->write(core::Workers{})));
        checked->outputs.push_back(to_utf8(core::text_of(options.output)));
    }
    return checked;
}

} // namespace diorama
