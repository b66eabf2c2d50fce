#include "cli/batch/jobs.hpp"

#include "api/games.hpp"
#include "cli/batch/names.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "inspect/walk.hpp"
#include "platform/disk.hpp"

#include <algorithm>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// A file that is named like a model counts even when it is broken, so that the user hears of it.
bool is_asset(const inspect::FoundFile& file, const vfs::FileSystem& data) {
    using vfs::FileKind;
    const FileKind kind = data.conventions().kind_of(file.location.path);
    if (file.named || (kind != FileKind::other && kind != FileKind::model_or_part)) {
        return file.named || kind == FileKind::model;
    }
    const Result<vfs::File> read = data.read(file.location);
    const asset::Format* format = read ? api::games().format_of(read->bytes) : nullptr;
    return format != nullptr ? format->can_play(read->bytes) : kind == FileKind::model_or_part;
}

Result<std::vector<std::string>> paths_of(const BatchOptions& options,
                                          const vfs::FileSystem& data) {
    std::vector<std::string> paths = options.paths;
    if (!options.list.empty()) {
        const Result<vfs::Location> location =
            vfs::FileSystem{data.conventions(), data.limits()}.locate(options.list);
        DIORAMA_TRY(location);
        const Result<vfs::File> list = data.read(*location);
        DIORAMA_TRY(list);
        const std::string text = core::decode_text(list->bytes);
        for (const std::string_view line : core::split(text, "\n")) {
            // As Explorer's "Copy as path" gives it.
            const bool is_quoted = line.size() > 2 && line.starts_with('"') &&
                                   line.ends_with('"') && !platform::exists(core::path_of(line));
            paths.emplace_back(is_quoted ? line.substr(1, line.size() - 2) : line);
        }
    }
    return paths;
}

} // namespace

fs::path origin_of(const std::string& path) {
    const fs::path whole = core::normal(platform::absolute(core::path_of(path)));
    return whole.has_filename() ? whole : whole.parent_path();
}

bool Jobs::cover(fs::path origin) const {
    while (!named.contains(origin) && origin.has_relative_path()) {
        origin = origin.parent_path();
    }
    return named.contains(origin);
}

Result<Jobs> find_jobs(const BatchOptions& options, const Files& data, const fs::path& folder) {
    const Result<std::vector<std::string>> paths = paths_of(options, data.system());
    DIORAMA_TRY(paths);
    Jobs jobs;
    std::ranges::transform(*paths, std::inserter(jobs.named, jobs.named.end()), origin_of);
    std::vector<std::string> wanted;
    const auto add = [&](const inspect::FoundFile& file) {
        jobs.all.push_back({file.input, file.member, file.root, file.fence});
        wanted.push_back(file.name);
    };
    const auto on_file = [&](const inspect::FoundFile& file) {
        if (is_asset(file, data.system())) {
            add(file);
        }
    };
    inspect::Walk{.data = data.system(),
                  .isolate = options.isolate,
                  .avoid = {folder, folder / core::path_of(journal_name)},
                  .on_file = on_file,
                  // What cannot be opened is a job too, which fails as `render` would.
                  .on_error = [&](const inspect::FoundFile& file, const Diagnostic&) { add(file); },
                  .on_skipped = [&](SkippedFile file) { jobs.skipped.push_back(std::move(file)); }}
        .run(*paths);

    std::vector<std::string> names = output_names(wanted, folder, options.each_sequence);
    for (std::size_t i = 0; i < names.size(); ++i) {
        jobs.all[i].name = std::move(names[i]);
    }
    return jobs;
}

} // namespace diorama::batch
