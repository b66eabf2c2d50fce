#include "cli/batch/jobs.hpp"

#include "cli/batch/names.hpp"
#include "core/extensions.hpp"
#include "core/listing.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "image/rendering_mark.hpp"
#include "inspect/assets.hpp"
#include "media/media.hpp"
#include "platform/disk.hpp"
#include "vfs/disk_cache.hpp"
#include "vfs/layer.hpp"
#include "vfs/path.hpp"

#include <algorithm>

namespace diorama::batch {
namespace {

namespace fs = std::filesystem;

/// Such as an output of an earlier batch into this folder.
bool is_rendering(const inspect::FoundFile& file, const Limits& limits) {
    constexpr std::size_t marked_within = 128;
    const auto& [layer, path, rule] = file.location;
    if (!core::is_among(inspect::extension_in(path), ".png .jpg .jpeg")) {
        return false;
    }
    const Result<core::Bytes> start = layer->read_start(path, marked_within, limits);
    return start && image::is_rendering(*start);
}

/// On a disk that ignores case, the path as that disk spells it. So it is the same input however
/// it is typed.
std::string as_on_disk(const std::string& typed, vfs::DiskCache& disk) {
    const std::string path = core::text_of(core::path_of(typed));
    std::string spelled;
    for (std::size_t start = 0; start <= path.size();) {
        const std::size_t end = std::min(path.find('/', start), path.size());
        std::string name = path.substr(start, end - start);
        if (platform::exists(core::path_of(spelled + core::upper_case(name))) &&
            platform::exists(core::path_of(spelled + core::lower_case(name))) &&
            platform::exists(core::path_of(spelled + name))) {
            const auto& alike =
                disk.entries(disk.real_path(core::path_of(spelled + '.')), vfs::fold(name));
            name = alike.size() == 1 ? alike[0].name : name;
        }
        spelled += name + (end < path.size() ? "/" : "");
        start = end + 1;
    }
    return spelled == path ? typed : spelled;
}

Result<std::vector<std::string>> paths_of(const BatchOptions& options,
                                          const vfs::FileSystem& data) {
    std::vector<std::string> paths = options.paths;
    for (const std::string& file : options.lists) {
        const Result<vfs::Location> location =
            vfs::FileSystem{data.conventions(), data.limits()}.locate(file);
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
    vfs::DiskCache disk;
    for (std::string& path : paths) {
        path = as_on_disk(path, disk);
    }
    return paths;
}

/// But for those that are named as the output of another job is. The first release did not mark
/// its pictures as renderings.
void add_extras(std::vector<Job> extras, std::vector<Job>& jobs) {
    std::set<std::string, std::less<>> names;
    std::ranges::transform(jobs, std::inserter(names, names.end()), &Job::name);
    std::erase_if(extras, [&](const Job& extra) {
        const std::string_view stem = core::without_extension(extra.name);
        return !vfs::extension_of(stem).empty() && names.contains(stem) &&
               media::medium_of(core::path_of(extra.name));
    });
    std::ranges::move(extras, std::back_inserter(jobs));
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
    std::vector<Job> extras;
    const auto is_texture = [&](const std::string& name) {
        return data.system().conventions().kind_of(name) == vfs::FileKind::texture;
    };
    const auto add = [&](const inspect::FoundFile& file) {
        const bool is_named_texture = file.named && is_texture(file.name);
        jobs.all.push_back({file.input, file.member, file.root, file.fence, file.name,
                            is_named_texture ? Job::Role::named_texture : Job::Role::model});
    };
    const auto on_file = [&](const inspect::FoundFile& file) {
        // A terrain has no glTF.
        if (options.format == "glb" && core::lower_case(file.location.path).ends_with(".w3e")) {
            return;
        }
        if (file.named || inspect::is_model(file, data.system())) {
            add(file);
        } else if (options.textures && options.format != "wav" && options.format != "glb" &&
                   is_texture(file.location.path) && !is_rendering(file, data.system().limits())) {
            extras.push_back({file.input, file.member, file.root, file.fence, file.name,
                              Job::Role::found_texture});
        }
    };
    inspect::Walk{.data = data.system(),
                  .isolate = options.isolate,
                  .avoid = {folder, folder / core::path_of(journal_name),
                            folder / core::path_of(gallery_files_name)},
                  .on_file = on_file,
                  // What cannot be opened is a job too, which fails as `render` would.
                  .on_error = [&](const inspect::FoundFile& file, const Diagnostic&) { add(file); },
                  .on_skipped = [&](SkippedFile file) { jobs.skipped.push_back(std::move(file)); }}
        .run(*paths);
    add_extras(std::move(extras), jobs.all);

    std::vector<WantedName> wanted;
    wanted.reserve(jobs.all.size());
    for (const Job& job : jobs.all) {
        wanted.push_back({job.name, options.each_sequence && job.role == Job::Role::model});
    }
    std::vector<std::string> names = output_names(wanted, folder);
    for (std::size_t i = 0; i < names.size(); ++i) {
        jobs.all[i].name = std::move(names[i]);
    }
    return jobs;
}

} // namespace diorama::batch
