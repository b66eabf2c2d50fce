#include "inspect/check.hpp"

#include "api/formats.hpp"
#include "api/input.hpp"
#include "asset/conversion.hpp"
#include "asset/findings.hpp"
#include "core/json.hpp"
#include "core/listing.hpp"
#include "core/try.hpp"
#include "inspect/confirm.hpp"
#include "inspect/imports.hpp"
#include "output/file_set.hpp"
#include "vfs/path.hpp"
#include "vfs/pick.hpp"

#include <fmt/format.h>

#include <mutex>

namespace diorama::inspect {
namespace {

namespace fs = std::filesystem;
using core::is_among;
using core::to_utf8;

/// Warnings of loading that are about this program, or that a format's own check says better.
constexpr std::string_view passed_over =
    "bad-face bad-geoset-id bad-global-sequence bad-material-id bad-parent bad-pivot bad-portal "
    "bad-batch bad-texture-animation-id bad-texture-id repeated-object-id unbound-vertices "
    "unknown-filter-mode unknown-replaceable-id unsorted-keys popcorn-not-drawn ribbons-not-drawn "
    "particles-unsupported decl-repeated texture-missing model-missing sound-missing "
    "group-missing doodad-missing companion-missing ignored database-texture particle-limit "
    "pool-limit squirt-without-keys";
/// Those that a game would answer, if it were mounted.
constexpr std::string_view wanting_game =
    "def-missing parent-missing material-missing no-event-tables no-list-file";

std::string code_for(const Diagnostic& diagnostic) {
    const std::string& code = diagnostic.code;
    return meaning_of(code) != nullptr              ? code
           : diagnostic.severity == Severity::error ? "unreadable"
           : code.ends_with("-missing")             ? "file-missing"
           : code.ends_with("-unreadable") ||
                   is_among(code, "wrong-size damaged-record not-a-number map-cut-short")
               ? "damaged"
               : "oddity";
}

class Checker {
public:
    Checker(const vfs::FileSystem& data, const CheckOptions& options, fs::path output)
        : data_{data}, options_{options}, output_{std::move(output)} {}

    void visit(const FoundFile& walked) {
        imports_.note_file(walked, data_);
        const FileKind looks = kind_by_name(walked.location.path);
        if (!status_ || (looks == FileKind::sound && !walked.named)) {
            return;
        }
        vfs::FileSystem layers = walked.layers(data_);
        layers.watch([this](std::string_view, const std::optional<vfs::Location>& found) {
            if (found) {
                const std::scoped_lock lock{mutex_};
                imports_.note_use(*found);
            }
        });
        asset::Loader loader{layers, api::formats(), {.threads = 1}};
        Result<vfs::File> file = data_.read(walked.location);
        const Result<const asset::Format*> format =
            file.and_then([&](const vfs::File& read) { return loader.format_of(read); });
        if (!format) {
            if (walked.named || looks != FileKind::other ||
                extension_in(walked.location.path) == ".wmo") {
                unreadable(walked, format.error());
            }
            return;
        }
        // A group is checked with its root.
        if (!walked.named && extension_in(file->name) == ".wmo" && !(*format)->plays(file->bytes)) {
            return;
        }
        ++checked_.files;
        Json description;
        if (options_.fix) {
            status_ = fix(walked, **format, *file, layers);
        }
        if (const Result<> read = (*format)->describe(*file, loader, description); !read) {
            add(read.error(), file->name);
            return;
        }
        examine(**format, *file, loader, description);
    }

    void skip(SkippedFile file) { checked_.skipped.push_back(std::move(file)); }

    void unreadable(const FoundFile& walked, const Diagnostic& error) {
        if (walked.named && error.code == "file-missing") {
            status_ = error;
        }
        ++checked_.files;
        add(error, error.file);
    }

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
                                to_utf8(output_.string()), core::some_of(left, 20)));
            }
        }
        DIORAMA_TRY(status_);
        for (const std::string& name : imports_.unused()) {
            add("import-unused", name, "", "nothing that was checked uses it");
        }
        std::ranges::stable_sort(checked_.findings, {}, [](const Finding& one) {
            return std::tuple{std::string_view{one.file}, -static_cast<int>(one.meaning->grade),
                              one.meaning->code};
        });
        if (!stock_.empty()) {
            const std::vector<std::string> some{
                stock_.begin(),
                std::next(stock_.begin(), std::min<std::ptrdiff_t>(std::ssize(stock_), 3))};
            checked_.notes.push_back(fmt::format("No game is mounted, so {} things that look like "
                                                 "its own were not checked, such as {}. Pass its "
                                                 "folder as --data.",
                                                 stock_.size(), fmt::join(some, "; ")));
        }
        return std::move(checked_);
    }

private:
    void add(std::string_view code, std::string_view file, std::string_view where,
             std::string_view message) {
        checked_.findings.push_back(
            {meaning_of(code), to_utf8(file), to_utf8(where), to_utf8(message)});
    }

    /// One about another file, such as a def that a map uses, comes once.
    void add(const Diagnostic& diagnostic, const std::string& file) {
        const std::string& its_file =
            diagnostic.file.empty() || file.ends_with(diagnostic.file) ? file : diagnostic.file;
        const std::string where = diagnostic.line     ? fmt::format("line {}", *diagnostic.line)
                                  : diagnostic.offset ? fmt::format("offset {}", *diagnostic.offset)
                                                      : "";
        if (said_.insert(its_file + where + diagnostic.message).second) {
            add(code_for(diagnostic), its_file, where, diagnostic.message);
        }
    }

    void examine(const asset::Format& format, const vfs::File& file, asset::Loader& loader,
                 const Json& description) {
        asset::Findings findings;
        format.check(file, loader, findings);
        for (const asset::Finding& fault : findings.all()) {
            add(fault.code, file.name, fault.where, fault.message);
        }
        const bool game = has_game(data_);
        for (const Json& dependency : description.value("dependencies", Json::array())) {
            const std::string path = dependency["path"];
            const std::string kind = dependency["kind"];
            if (dependency["found"] || kind == "other") {
                continue;
            }
            if (!game && kind != "group" && looks_stock(path)) {
                stock_.insert(path);
            } else {
                add(meaning_of(kind + "-missing") ? kind + "-missing" : "file-missing", file.name,
                    "",
                    fmt::format("the {} \"{}\" is in none of: {}", kind, path,
                                fmt::join(loader.files().layer_names(), ", ")));
            }
        }
        for (const Diagnostic& warning : loader.warnings().take()) {
            if (is_among(warning.code, wanting_game) && !game) {
                stock_.insert(warning.code == "no-event-tables" ? "the event tables"
                                                                : to_utf8(warning.message));
            } else if (!is_among(warning.code, passed_over)) {
                add(warning, file.name);
            }
        }
    }

    /// Leaves the repaired bytes in `file`.
    Result<> fix(const FoundFile& walked, const asset::Format& format, vfs::File& file,
                 const vfs::FileSystem& layers) {
        asset::Loader loader{layers, api::formats(), {.threads = 1}};
        asset::Repaired repaired;
        format.repair(file, loader, repaired);
        const bool alone = walked.named && options_.paths.size() == 1;
        if (!repaired.clean_ups.all().empty()) {
            const Result<bool> alike =
                confirmer_.plays_alike({file.location, file.name, repaired.changed},
                                       {file.location, file.name, repaired.cleaned}, layers);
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
            for (const asset::Finding& done : list->all()) {
                checked_.repairs.push_back({done.code, to_utf8(file.name), to_utf8(done.where),
                                            done.message, list == &repaired.clean_ups});
            }
        }
        if (checked_.repairs.size() > before) {
            file.bytes = std::move(repaired.cleaned);
        } else if (!alone) {
            DIORAMA_TRY(open_folder());
            outputs_->drop(output_ / vfs::clean(walked.name).text); // The repair of an older input.
            return {};
        }
        std::error_code absent;
        return alone && !fs::is_directory(output_, absent)
                   ? write_named(format, file, loader)
                   : write_in_folder(output_ / vfs::clean(walked.name).text, file);
    }

    /// In the format that the output's extension names.
    Result<> write_named(const asset::Format& format, const vfs::File& file,
                         asset::Loader& loader) {
        const std::string extension = extension_in(output_.string());
        Json description;
        const bool is_same_format = format.describe(file, loader, description) &&
                                    extension == '.' + description.value("format", "");
        // A name such as "Imp.fixed" says nothing of the format.
        const bool keeps_format =
            is_same_format ||
            (kind_by_name("name" + extension) == FileKind::other && extension != ".wmo" &&
             std::ranges::count(vfs::archive_extensions, extension) == 0) ||
            (extension == extension_in(file.name) && !is_among(extension, ".mdx .mdl"));
        loader.warnings().take();
        const Result<core::Bytes> bytes =
            keeps_format ? file.bytes : format.convert(file, {.extension = extension}, loader);
        DIORAMA_TRY(bytes);
        for (const Diagnostic& loss : loader.warnings().take()) {
            checked_.notes.push_back(to_utf8(output_.string()) + ": " + to_utf8(loss.message));
        }
        checked_.outputs.push_back(to_utf8(output_.string()));
        return outputs_.emplace(output::Gate{data_})
            .add(output_, *bytes, output::Replaces::anything);
    }

    Result<> open_folder() {
        if (!outputs_) {
            Result<output::Receipt> receipt =
                output::Receipt::open(output_ / output::folder_receipt_name);
            DIORAMA_TRY(receipt);
            outputs_.emplace(output::Gate{data_}, *std::move(receipt), "check --fix");
        }
        return {};
    }

    Result<> write_in_folder(const fs::path& path, const vfs::File& file) {
        DIORAMA_TRY(open_folder());
        checked_.outputs.push_back(to_utf8(path.string()));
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
};

} // namespace

Result<Checked> check(const Request& request, const CheckOptions& options, const fs::path& output) {
    if (options.fix == output.empty()) {
        return core::caller_error("usage", {}, "--fix and -o go together",
                                  "name a new file or folder for the repairs");
    }
    std::string no_file;
    const auto shared = std::make_shared<vfs::SharedFiles>();
    const Result<Files> data = api::mount_data(request.input, no_file, shared);
    DIORAMA_TRY(data);
    Checker checker{data->system(), options, output};
    const auto visit = [&](const FoundFile& file) {
        checker.visit(file);
        // A sound is not checked, so it tells nothing of which archives are in use.
        if (kind_by_name(file.location.path) != FileKind::sound) {
            shared->close_idle_archives();
        }
    };
    Walk{.data = data->system(),
         .avoid = {output},
         .on_file = visit,
         .on_error = std::bind_front(&Checker::unreadable, &checker),
         .on_skipped = std::bind_front(&Checker::skip, &checker)}
        .run(options.paths);
    return checker.finish();
}

} // namespace diorama::inspect
